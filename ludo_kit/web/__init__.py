"""The table: a small server that judges every action, and the page that shows it."""
