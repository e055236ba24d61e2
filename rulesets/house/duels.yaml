name: Duels
description: Every capture is a duel, which the attacker may lose.
clashes: {no_captures: there is no capture to fight over}

rules:
  duels:
    options:
      odds: {default: 2, label: The attacker loses one duel in, minimum: 2, maximum: 100}
    says: An attacker loses one duel in {odds}, by chance, and goes back to its own yard instead.
    hook: on clash if random(odds) == odds then spare, send piece to yard

examples:
  - name: the attacker loses
    position: {red: [15], green: [6]}
    draws: [2]
    play: [roll 4, move 15 to 19]
    expect: {position: {red: [], green: [6]}}
  - name: the attacker wins
    position: {red: [15], green: [6]}
    draws: [1]
    play: [roll 4, move 15 to 19]
    expect: {position: {red: [19], green: []}}
