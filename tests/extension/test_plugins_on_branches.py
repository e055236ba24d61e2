"""A plugin that takes a step for a number is refused if a branch has squares of its own."""

import textwrap

import pytest

import ludo_kit
from playing import act, moves, set_up

BOARD = """
    board:
      players:
        red: {route: [a1, e1, e5, a5]}
        yellow: {route: [a1, e1, e5, a5]}
      branches: BRANCHES
    pieces: 2
    rules:
      first_home: {hook: on home then win}
"""
FORKED = BOARD.replace("BRANCHES", "{down: {line: [c1, c5]}}")  # c2, c3 and c4 count as 8, 9 and 10
PLAIN = BOARD.replace("BRANCHES", "{across: {hops: [c1, c5]}}")  # no square is off the route
PLUGIN = """\
from dataclasses import dataclass
import ludo_kit

def behind(step):
    return step - 1

def same(step):
    return step

@dataclass(frozen=True)
class Toll:
    target: int = 3
    kept: ludo_kit.Variable = ludo_kit.state("game")
    other: ludo_kit.Variable = ludo_kit.state("game")

    def leading(self, table):
        return table.steps[table.leader(table.player)]

    @ludo_kit.hookimpl
    def on_turn(self, table):
        table.set(self.kept, table.steps[0])

    @ludo_kit.hookimpl
    def on_land(self, table, move):
"""


@pytest.fixture
def toll(write):
    return lambda code: [write(PLUGIN + textwrap.indent(code, " " * 8) + "\n", "toll.py")]


@pytest.mark.parametrize(
    ("code", "blamed"),
    [
        ("table.send(move.piece, move.target - 1)", "move.target - 1"),
        ("if move.origin < 5 <= move.target: table.win()", "move.origin < 5 <= move.target"),
        ("if table.steps[1] >= table.home: table.win()", "table.steps[1] >= table.home"),
        ("if move.target < table.home: table.roll_again()", "move.target < table.home"),
        ("step = move.target\nstep += 2", "step += 2"),
        ("one, two = 1, move.origin\ntable.grant(one + 1)\ntable.grant(-two)", "-two"),
        ("table.grant(move.origin)", "table.grant(move.origin)"),
        ("table.set(self.other, max(table.steps))", "max(table.steps)"),
        ("max(range(2), key=lambda p: table.steps[p])", "max(range(2), key=lambda p: "),
        ("any(s > 9 for p, s in enumerate(table.steps) if p > 0)", "s > 9"),
        ("any(s > 9 for o, s in zip(table.owners, table.steps))", "s > 9"),
        ("table.square(behind(step=table.path_step(move, 0)))", "step - 1"),
        ("if same(move.target) > 3: table.win()", "same(move.target) > 3"),
        ("if self.leading(table) > 3: table.win()", "self.leading(table) > 3"),
        ("if table.get(self.kept) > 3: table.win()", "table.get(self.kept) > 3"),
        ("if (s := table.step_on(4, 0)) and s % 2: table.win()", "s % 2"),
        ("seen = []\nseen.append(move.target)\nsum(seen)", "sum(seen)"),
        ("s = move.target\nif move.captures: s = 1\ns * 2", "s * 2"),
        ("s = 0\nwhile s < 2:\n    s = table.next_tagged(1, s)", "s < 2"),
    ],
)
def test_a_sum_with_a_step_is_refused_at_its_line(write, faults, toll, code, blamed):
    [fault] = faults(FORKED, plugins=toll(code))
    assert fault.message.startswith(f"in the plugin `toll`, `{blamed}")
    assert fault.file == "toll.py"
    assert blamed in fault.excerpt
    assert "toll" in ludo_kit.load(write(PLAIN), plugins=toll(code)).plugins


@pytest.mark.parametrize(
    "code",
    [
        "if move.origin > 0 and move.target != table.home: table.send(move.piece, move.origin)",
        "if move.target > table.home or move.origin <= table.home: table.roll_again()",
        "s = move.target\ns = table.progress_at(s, table.player)\ntable.grant(s // 2)",
        "table.send(0, table.get(self.kept))\ntable.grant(table.get(self.other) + self.target)",
        "table.grant(sum(s == 0 for s in table.steps) + len(table.steps) + (not move.origin))",
        "for piece, s in enumerate(table.steps):\n    table.send(piece // 2, same(s))",
        "table.grant(table.rivals_on(table.square(move.target)) + behind(move.count))",
        "table.emit('toll', (move.target,), says='paid at {0:step}')",
    ],
)
def test_a_step_can_be_kept_tested_and_used_as_a_place(write, toll, code):
    assert "toll" in ludo_kit.load(write(FORKED), plugins=toll(code)).plugins


def with_rule(hook, plugins="{}"):
    return f"{FORKED}      own:\n        hook: {hook}\n    plugins: {plugins}\n"


WORDS = """
    from dataclasses import dataclass
    from ludo_kit import word

    @dataclass(frozen=True)
    class Scan:
        @word
        def crowded(self, table, where, least) -> bool:
            return table.rivals_on(table.square(where)) > least - 1

        @word
        def twice(self, table, number) -> int:
            return 2 * number
"""


def test_a_word_gets_a_place_as_its_square_and_a_number_as_its_progress(write):
    hook = "on check if scan.crowded(move.target, 1) and scan.twice(move.target) == 18 then forbid"
    rules = ludo_kit.load(write(with_rule(hook)), plugins=[write(WORDS, "scan.py")])
    assert moves(act(set_up(rules, red=[3, 13], yellow=["c3"]), 2)) == ["3 to 5"]
    assert moves(act(set_up(rules, red=[3, 13], yellow=[9]), 2)) == ["3 to 5", "3 to c3"]


@pytest.mark.parametrize(
    ("step", "problem"),
    [("move.target + 1", "is no place"), ("player.next.leader.step", "own route")],
)
def test_a_word_is_given_no_step_that_has_lost_its_square(write, faults, step, problem):
    hook = f"on check if scan.crowded({step}, 1) then forbid"
    [fault] = faults(with_rule(hook), plugins=[write(WORDS, "scan.py")])
    assert problem in fault.message


@pytest.mark.parametrize(
    ("result", "blamed"),
    [("table.square(number + 1)", "number + 1"), ("table.steps[number]", "table.steps[number]")],
)
def test_a_word_that_adds_to_a_step_or_gives_one_is_refused(write, faults, result, blamed):
    plugin = write(WORDS.replace("2 * number", result), "scan.py")
    [fault] = faults(with_rule("on land if scan.twice(1) > 0 then win"), plugins=[plugin])
    assert f"`{blamed}` takes a step for a number" in fault.message


def test_a_block_on_a_branch_is_found_by_its_word(write):
    rules = ludo_kit.load(
        write(
            with_rule(
                "on land if blocks.holds(move.origin) then win",
                "{blocks: {stops_owner: on, size: 2}}",
            ).replace("pieces: 2", "pieces: 3")
        )
    )
    assert act(set_up(rules, red=["c3"] * 3, yellow=[1]), 1, "c3 to c4").winners == ("red",)
    assert not act(set_up(rules, red=["c3", 9, 9], yellow=[1]), 1, "c3 to c4").winners
