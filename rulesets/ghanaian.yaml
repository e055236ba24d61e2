extends: classic
name: Ghanaian Ludo
description: Classic Ludo with blocks and the back kick, a move backwards that must capture.
sources:
  - Playing the game of Ludu, allghanadata.com/culture/blogs/playing-the-game-of-ludu.
  - The README of the web game Ghana Ludo, for the kicks.
choices:
  - says: A piece that kicks back across its own start has those squares to walk again.
    while: {back_kick: on}
  - says: Safe squares and blocks hold against a back kick too.
    while: {back_kick: on, safe_squares: on, blocks: on}
  - Other texts give every 6 another roll, and have no safe squares. Both are switches.
  - The home kick of some tables is left out. The side kick is a house rule.

rules:
  back_kick:
    says: A piece on the track may move backwards by the roll, but only to capture.
    otherwise: No piece kicks backwards.
    hook: |
      on offer if not move.enters and move.origin <= 51 then offer backward
      on check if move.backward and move.captures == 0 then forbid

plugins:
  blocks: on

examples:
  - name: a piece may kick back, or go on
    position: {red: [33], yellow: [4]}
    play: [roll 3]
    expect: {moves: [33 to 36, 33 to 30]}
  - name: with nobody behind it, it can only go on
    position: {red: [33], yellow: []}
    play: [roll 3]
    expect: {moves: [33 to 36], refused: {33: back_kick}}
  - name: a kick across the start ends on a negative step
    position: {red: [2], yellow: [24]}
    play: [roll 4, move 2 to -3, roll 1, roll 4]
    expect: {position: {yellow: []}, moves: [-3 to 2]}
  - name: a block stops a kick that would pass it
    position: {red: [33], yellow: [4, 6, 6]}
    play: [roll 3]
    expect: {moves: [33 to 36], refused: {33: blocks}}
