"""The hook language: `parser` reads it, `checker` resolves it and `compiler` builds functions.

Each word and effect is defined once, in `words`.
"""
