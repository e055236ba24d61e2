"""Bulk play. `batch` plays games, `pool` shares them out, and `results` measures them."""
