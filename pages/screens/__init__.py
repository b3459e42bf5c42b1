"""One thin module per page: it lists the page's views."""
