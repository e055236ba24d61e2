extends: classic
name: Team Up
description: >
  Classic Ludo for two pairs. Red and yellow play green and blue, and partners never capture each
  other.
sources:
  - The partnership game of Ludo on phones. It follows no written rules.
choices:
  - A partner with nothing left to move is skipped. Rolling for a partner is a house rule.
  - says: A partner's block can be passed.
    while: {blocks: on}

players: {min: 4}
teams: [[red, yellow], [green, blue]]

rules:
  all_home_wins:
    says: A team wins when all of its pieces are home.
  first_piece_home_wins:
    says: The first piece home wins for its team.
  play_for_places: remove

examples:
  - name: partners share any square
    position: {red: [28], green: [], yellow: [5], blue: []}
    play: [roll 3, move 28 to 31]
    expect: {position: {red: [31], yellow: [5]}}
  - name: four pieces home is not yet a win, and that player is skipped
    position: {red: [56, 57, 57, 57], green: [], yellow: [], blue: []}
    play: [roll 1, move 56 to 57, roll 2, roll 2, roll 2]
    expect: {ranking: [], turn: green}
  - name: the eighth piece wins for both partners
    position: {red: [56, 57, 57, 57], green: [], yellow: [57, 57, 57, 57], blue: []}
    play: [roll 1, move 56 to 57]
    expect: {ranking: [red, yellow]}
