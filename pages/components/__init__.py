"""Browser components: a folder each, with its module, its styles and the Python that feeds it."""
