"""The rule editor's side of the table."""
