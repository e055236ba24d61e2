"""From bytes to schema-checked values that know their line and column. Nothing here knows games."""
