name: Partners' blocks
description: Blocks are on, and in a game of teams two partners' pieces on a square form one.
tested_on: team_up
clashes:
  one_piece_per_square: no block could form
  no_captures: any number of pieces may share a square in this game
  bear_off: the two sides must pass each other, and their blocks would bar the way for good

plugins:
  blocks: {partners: on}

examples:
  - name: a green and a blue piece bar red's way
    position: {red: [15], green: [4], yellow: [], blue: [30]}
    play: [roll 3]
    expect: {refused: {15: blocks}, turn: green}
  - name: their own side passes them
    position: {red: [15, 17], green: [], yellow: [43], blue: []}
    play: [roll 3]
    expect: {moves: [15 to 18, 17 to 20]}
