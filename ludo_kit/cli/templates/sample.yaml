  # A rule of your own is a name, a sentence and a hook.
  star_bonus:
    says: Landing on a star earns another roll.
    hook: on land if move.target is star then roll again

# An example is a test: a position, some rolls and moves, and what must come of them.
# Steps count along each player's own route; `ludo-kit show --steps red` numbers them.
examples:
  - name: a star earns a roll
    position: {red: [5], yellow: []}
    play: [roll 4, move 5 to 9]
    expect: {turn: red, awaiting: roll}
