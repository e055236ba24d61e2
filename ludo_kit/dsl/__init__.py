"""The hook language: `parser` reads it, `checker` checks it, and `compiler` builds it.

Each word is defined once, in `words`, and each effect in `effects`.
"""
