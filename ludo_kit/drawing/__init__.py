"""Boards as text and as SVG, and the frame of a page."""
