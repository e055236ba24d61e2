extends: classic
name: Quick Ludo
description: >
  Two pieces begin on the start square, and the first piece home wins; but nobody turns into their
  column before making a capture.
sources:
  - The competitive mode in Ludo Rules, gama.joyintech.top/gama/game-rules/ludo-rules.
choices:
  - Two pieces begin on the start, where that text has one.
  - says: One capture frees all of a player's pieces for good.
    while: {capture_to_finish: on}

setup: [1, 1]

rules:
  capture_to_finish: {enabled: on, otherwise: A piece turns into its column with or without a capture.}
  first_piece_home_wins: {enabled: on, otherwise: One piece home is not enough to win.}

examples:
  - name: two pieces are out from the first roll
    play: [roll 3]
    expect: {position: {red: [1, 1], blue: [1, 1]}, moves: [1 to 4]}
  - name: without a capture, a piece passes its column
    position: {red: [50], yellow: []}
    play: [roll 2]
    expect: {moves: [50 to -1]}
  - name: after a capture, one piece home wins
    position: {red: [15, 51], green: [6]}
    play: [roll 4, move 15 to 19, roll 1, roll 6, move 51 to 57]
    expect: {ranking: [red]}
