"""The rulebook: `contents` makes it from the rules in force; `plain` and `html` write it out."""
