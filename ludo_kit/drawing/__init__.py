"""Boards as text and as SVG, and the rulebook."""
