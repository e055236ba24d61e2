extends: classic
name: The rules of ludo-king-engine 0.1.3
description: What that engine's `play_turn` plays, so that Lumi can meet its bots there.

board:
  tags:
    star: [8]
  jumps: {51: 52}   # its last track square and the first of the column are one place

rules:
  extra_roll_on_capture: on
  extra_roll_on_home: on
  unplayable_six_rolls_again: on
  pairs_hold:
    says: Two pieces of one colour cannot be landed on, though they can be passed.
    hook: on check if move.captures > 1 then forbid

examples:
  - name: the last track square is the first of the column
    position: {red: [48], yellow: []}
    play: [roll 3]
    expect: {moves: [48 to 52]}
  - name: a pair can be passed, but not landed on
    position: {red: [28, 29], yellow: [5, 5]}
    play: [roll 3]
    expect: {moves: [29 to 32], refused: {28: pairs_hold}}
