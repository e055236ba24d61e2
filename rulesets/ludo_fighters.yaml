extends: classic
name: Ludo Fighters
description: >
  Classic Ludo with soldiers. Every capture is a gun fight and earns another roll, and a shot at a
  safe square ricochets.
sources:
  - The soldier-themed Ludo of phones, with its custom matches. It follows no written rules.
choices:
  - says: There are no blocks.
    while: {blocks: off}
  - says: The attacker always wins a gun fight, so the weapon is only for show.
    while: {gun_fight: on, duels: off, shields: off}

rules:
  extra_roll_on_capture: {enabled: on, otherwise: A capture earns no roll.}

plugins:
  blocks: remove
  gun_fight: on

examples:
  - name: the winner of a gun fight takes the square and rolls again
    position: {red: [15], green: [6]}
    play: [roll 4, move 15 to 19]
    expect: {position: {red: [19], green: []}, turn: red, events: [gun_fight]}
  - name: a shot at a safe square ricochets, and the soldiers share it
    position: {red: [18], green: [9]}
    play: [roll 4, move 18 to 22]
    expect: {position: {red: [22], green: [9]}, turn: green, events: [ricochet]}
  - name: two soldiers on a square stop nobody
    position: {red: [15], green: [4, 4]}
    play: [roll 5]
    expect: {moves: [15 to 20]}
