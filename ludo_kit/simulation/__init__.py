"""Bulk play: `match` plays games, `workers` shares them out, and `summary` tells the result."""
