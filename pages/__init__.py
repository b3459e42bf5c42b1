"""Everything a person sees. docs/architecture.md is the map."""
