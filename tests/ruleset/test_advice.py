"""What people write before they have read the manual gets an error that leads to the fix."""

import re

import pytest

import ludo_kit
from file_warnings import file_warnings

SAMPLE = """\
extends: classic
rules:
  lucky_star:
    says: >
      A star earns another roll.
    hook: |
      on land if move.target is star
      then roll again
    enabled: on
  safe_squares: off
examples:
  - play: [roll 1]
    expect:
      turn: green
""".split("\n")
ONE_ENTERS = "add `include: [one_enters]`"


def faults_of(text):
    try:
        rules = ludo_kit.loads(text if text.startswith("extends") else f"extends: classic\n{text}")
    except ludo_kit.RulesetError as error:
        return list(error.faults)
    return [fault for result in ludo_kit.check(rules) for fault in result.faults]


def with_hook(hook):
    return f"rules:\n  mine:\n    hook: |\n      {hook}"


def indented(number, spaces):
    lines = list(SAMPLE)
    lines[number - 1] = " " * spaces + lines[number - 1].strip()
    return "\n".join(lines)


@pytest.mark.parametrize("number", range(2, len(SAMPLE)))
def test_wrong_indentation_is_blamed_on_its_own_line_and_the_advice_fixes_it(number):
    right = len(SAMPLE[number - 1]) - len(SAMPLE[number - 1].lstrip())
    wrong = {max(0, right + by) for by in (-2, -1, 1, 2)} - {right}
    found = [faults for spaces in wrong if (faults := faults_of(indented(number, spaces)))]
    assert found
    for (fault,) in found:
        assert fault.line == number
        assert len(set(re.findall(r"line (\d+)", fault.message))) == 2
        wanted = re.search(r"indent line \d+ by (\d+)|at the left edge", fault.message)
        assert faults_of(indented(number, int(wanted[1] or 0))) == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "rules:\n  mine:\n     says: Again.\n    hook: on capture then roll again",
            "this line is indented by 5 spaces, but must line up with `hook` on line 5; "
            "indent line 4 by 4 spaces",
        ),
        (
            "rules:\n  mine:\n  says: Again.\n  hook: on capture then roll again",
            "this line is indented by 2 spaces, but belongs under `mine` on line 3; "
            "move lines 4 to 5 right by 2 spaces",
        ),
        ("rules:\n  a:\n    says: A\n     hook: on home then rol again", "indent line 5 by 4"),
        ("rules:\n  a:\n    says: A\n     label: B\n  b:\n   says: C\n    label: D", "line 5 by 4"),
        # These are indented rightly, though indenting would make YAML of them.
        ("rules:\n  a:\n    says: A\n    hook on home then win", "a colon and a space are missing"),
        ("rules:\n  a:\n    says: >\n      A\n    hok: on home then win", "did you mean `hook`"),
        ("rules:\n  a\n    hook: on home then win", "put a colon after this name"),
    ],
)
def test_what_is_said_of_indentation(text, said):
    assert said in faults_of(text)[0].message


WHOLE = """\
extends: classic
description: >
  Our game.
sources:
  - Gran
include:
  - duels
  - head_start
board:
  tags:
    bog: [3]
  look:
    icons:
      bog: B
    goal: 1
  jumps:
    4: 17
dice:
  faces: 6
rules:
  lucky:
    options:
      steps: 2
    says: >
      A bog earns steps.
    state:
      player.luck:
        label: Luck
    hook: |
      on land if move.target is bog
      then grant steps
    enabled: on
  other:
    hook:
      - on home then grant 1
      - on pass then emit sigh
    options:
      odd: 1
  safe_squares: off
  need_six_to_enter:
    faces: [1, 6]
plugins:
  blocks:
    size: 3
  gun_fight: on
examples:
  - position:
      red: [1]
      blue: []
    rules:
      must_capture: on
    play:
      - roll 1
    expect:
      state:
        red.luck: 0
      turn: red
pieces: 4""".split("\n")


def other_mistakes(index):
    """The file with each of several mistakes at a line, none of them of indentation."""
    above, line, below = WHOLE[:index], WHOLE[index], WHOLE[index + 1 :]
    indent = " " * (len(line) - len(line.lstrip()))
    key, colon, value = line.partition(":")
    for unknown in ("colour: [3]", "colour: 3", "colour:") if colon else ():
        yield [*above, indent + unknown, line, *below]
        yield [*above, line, indent + unknown, *below] if value.strip(" >|") else WHOLE
    yield [*above, f"{key}x{colon}{value}", *below]
    for wrong in ("[99]", "what", "") if value.strip(" >|") else ():
        yield [*above, f"{key}: {wrong}", *below]


def load_faults(lines):
    try:
        ludo_kit.loads("\n".join(lines))
    except ludo_kit.RulesetError as error:
        return [fault.message for fault in error.faults]
    return []


@pytest.mark.slow
def test_no_other_mistake_is_taken_for_wrong_indentation():
    assert load_faults(WHOLE) == []
    files = {tuple(lines) for at in range(len(WHOLE)) for lines in other_mistakes(at)}
    said = [message for lines in sorted(files) for message in load_faults(lines)]
    assert len(said) > 200
    assert [message for message in said if "indented" in message] == []


def test_an_unknown_key_in_a_look_after_tags_is_called_one():
    (fault,) = faults_of("board:\n  tags:\n    bog: [3]\n  look:\n    paint: [3]")
    assert (fault.line, fault.message) == (6, "unknown key `paint`; did you mean `painted`?")


@pytest.mark.parametrize(
    "text", ["line: 9", "extends: board.yaml", "extends: quick\ninclude: board"]
)
def test_a_board_in_place_of_a_rule_file_is_called_one(write, faults, text):
    write("cross: {arms: 4}\ntags: {safe: [1]}", "board.yaml")
    assert [fault.message.partition(";")[0] for fault in faults(text)] == ["this is a board"]


def test_a_word_that_is_reworded_is_no_missing_tag():
    with pytest.raises(ludo_kit.RulesetError) as raised:
        ludo_kit.loads("extends: classic\n" + with_hook("on roll if roll.total is even then win"))
    assert not hasattr(raised.value, "tags")


def test_wrong_indentation_in_an_included_file_is_blamed_there(write, faults):
    write("rules:\n  mine:\n  hook: on capture then roll again", "ours.yaml")
    (fault,) = faults("extends: classic\ninclude: ours.yaml")
    assert (fault.file, fault.line) == ("ours.yaml", 3)
    assert "belongs under `mine` on line 2" in fault.message


@pytest.mark.parametrize(
    ("hook", "wrong", "right"),
    [
        ("on check if {} then forbid", "roll.total is 1", "roll.total == 1"),
        ("on check if {} then forbid", "roll.total is not a six", "roll.total != 6"),
        ("on check if {} then forbid", "move.count != 6 or 1", "move.count not in (6, 1)"),
        ("on check if {} then forbid", "move.count == 1 or 5 or 6", "move.count in (1, 5, 6)"),
        ("on check if {} then forbid", "move.count is in [1, 6]", "move.count in (1, 6)"),
        ("on check if {} then forbid", "move.count is greater than 3", "move.count > 3"),
        ("on check if {} then forbid", "move.count is even", "move.count % 2 == 0"),
        ("on check if {} then forbid", "1 < move.count < 6", "1 < move.count and move.count < 6"),
        ("on roll if {} then roll again", "dice == 1", "roll.total == 1"),
        ("on land if {} then roll again", "piece is on a star", "move.target is star"),
        ("on capture if {} then win", "victim is red", "victim.player == red"),
        ("{} then roll again", "on six", "on roll if roll.total == 6"),
        ("{} then roll again", "on kill", "on capture"),
        ("on capture then {}", "another turn", "roll again"),
        ("on capture then {}", "move forward 20", "grant 20"),
        ("on capture then {}", "roll again and grant 20", "roll again, grant 20"),
        ("on land then {}", "go back 3", "send piece to piece.step - 3"),
        ("on capture then {}", "send victim back to start", "send victim to 1"),
    ],
)  # fmt: skip
def test_a_guess_is_told_the_words_that_work(hook, wrong, right):
    (fault,) = faults_of(with_hook(hook.format(wrong)))
    assert fault.message == f"write `{right}`, not `{wrong}`"
    assert faults_of(with_hook(hook.format(right))) == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (with_hook("on home then win red"), "`if player == red then win`"),
        (with_hook("on check then forbid move"), "`forbid` stands alone; remove `move`"),
        (with_hook("on capture then set captures = 1"), "unknown word `captures`"),
        (with_hook("on capture then player.hits += 1"), "begin with `set`"),
        (with_hook("on capture or home then roll again"), "write a hook for each"),
        (with_hook("on roll if roll.total == 1 then enter"), ONE_ENTERS),
        (with_hook("on roll if roll.total == 1 then bring a piece out"), ONE_ENTERS),
        (with_hook("on check if move.enters and move.count == 1 then allow"), ONE_ENTERS),
        (with_hook("a 1 also brings a piece out"), ONE_ENTERS),
        ("rules: [a one also brings a piece out]", ONE_ENTERS),
        ("rules: {enter_on_one: on}", ONE_ENTERS),
        ("rules: {mine: {says: A 1 also brings a piece out.}}", ONE_ENTERS),
        ("rules: {mine: A capture earns another roll}", "`extra_roll_on_capture: on`"),
        ("include: a 1 also enters", ONE_ENTERS),
        ("rules: {need_one_to_enter: on}", ONE_ENTERS),
        ("rules: {need_five_to_enter: on}", "`faces: [6]` can be set"),
        ("rules: {need_six_to_enter: 1 or 6}", "`need_six_to_enter: {faces: [1, 6]}`"),
        ("rules: {need_six_to_enter: {faces: 1 or 6}}", "as in `[1, 6]`"),
        ("safe_squares: off", "put `rules:` on a line above it"),
        ("rules:\n  - safe_squares: off", "no dashes"),
        ("dice: 2", "`{count: 2}`"),
    ],
)
def test_a_guess_leads_to_the_fix(text, said):
    (fault,) = faults_of(text)
    assert said in fault.message


@pytest.mark.parametrize(
    ("play", "said"),
    [
        ("[rol 4]", "did you mean `roll 4`?"),
        ("[red rolls a four]", "did you mean `roll 4`?"),
        ("[roll 6, mov 0 to 1]", "did you mean `move 0 to 1`?"),
        ("[roll 6, move yard to start]", "did you mean `move 0 to 1`?"),
        ("[roll 6, move 5 -> f8]", "did you mean `move 5 to f8`?"),
        ("[roll 6, move E13-e12]", "did you mean `move e13 to e12`?"),
        ("[roll 6, move0 to1]", "did you mean `move 0 to 1`?"),
        ("[rol4]", "did you mean `roll 4`?"),
        ("roll 6, move 0 to 1", "square brackets"),
        ("[roll 6, roll 6]", "put `move 0 to 1` before this"),
        ("[move 0 to 1]", "red must roll first"),
        ("[roll 1, move 0 to 1]", "Only a 6 brings a piece out of the yard. (need_six_to_enter"),
        ("[roll 1]", "Only a 6 brings a piece out of the yard. (need_six_to_enter"),
    ],
)
def test_an_example_that_cannot_be_played_says_why(play, said):
    (fault,) = faults_of(f"examples:\n  - play: {play}\n    expect: {{moves: [0 to 1]}}")
    assert said in fault.message


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("need_six_to_enter:\n    says: A 1 or a 6 enters.", "set its `faces: [6]`"),
        (
            "mine:\n    hook: on home then win\n    says: >\n      Win.\n      enabled: off",
            "read as a part of `says` on line 5",
        ),
    ],
)
def test_what_loads_but_does_not_do_what_it_seems_to_is_warned_of(text, said):
    (warning,) = file_warnings(ludo_kit.loads(f"extends: classic\nrules:\n  {text}"))
    assert said in warning.message
