"""Players that are not people.

Lumi knows no game in advance: `probe` tries the rules out, `study` turns what it finds into
tables, `appraiser` judges positions by them, and `lumi` searches.
"""
