"""Lumi, the bot that knows no game in advance.

`probe` tries one move on the engine, and `study` has it try every count from every step. `tables`
turns the findings into costs and threats, by which `appraiser` puts a worth on a position. `tree`
searches, `search` has the levels, and `builders` puts them together.

A trained Lumi corrects the appraisal with a `network`, whose `inputs` depend on the rules.
`learner` finds its weights, `trained_file` keeps them, and `digest` tells which rules they fit.
`shipped` has the networks of the presets.
"""
