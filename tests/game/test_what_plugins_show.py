"""Named values, emitted sentences and a plugin's entry in the rulebook."""

import json
import pickle
from dataclasses import dataclass

import pytest

from ludo_kit import (
    Event,
    Game,
    RuleError,
    RulesetError,
    UsageError,
    Variable,
    hookimpl,
    load,
    loads,
    option,
    simulate,
    state,
)
from ludo_kit.game.narration import running_text
from ludo_kit.reports.rulebook import sections
from ludo_kit.reports.rulebook_text import as_markdown, as_text
from ludo_kit.table.play.log import events_view
from ludo_kit.wording import wording_of


@dataclass(frozen=True)
class Arena:
    """Each piece has {health} hit points.

    A landing costs one:
    - on any square,
    - and for good.
    """

    health: int = option(3, "Hit points.", minimum=1, was="lives")
    reach: int = option(2, "How far a shot carries.")
    hp: Variable = state("piece", label="Health", start="health", out_of="health")
    role: Variable = state("player", label="Class", values={1: "Scout", 2: "Tank"})

    @hookimpl
    def on_land(self, table, move):
        table.set(self.hp, table.get(self.hp) - 1)
        numbers = (table.squares[move.piece], table.get(self.hp), 2, 2)
        says = "{player} is hit on {0:square} by {2:player}'s {3:role}: {1} of {health} left"
        table.emit("hit", numbers, says=says)
        table.emit("flash", (table.squares[move.piece],), quiet=True)

    @hookimpl
    def on_event(self, event, scene):
        if event.kind == "flash":
            yield Event("where", square=scene.square_name(event.numbers[0]), quiet=True)


def arena(**settings):
    settings = json.dumps(settings or True)
    return loads(f"extends: classic\nplugins: {{arena: {settings}}}", plugins=[Arena])


def after_a_walk(rules, **more):
    game = Game(rules, position={"red": [5], "yellow": []}, turn="red", **more)
    game.roll(2)
    game.play("5 to 7")
    return game


def told(game):
    words = wording_of(game.ruleset)
    return [words.text(line) for line, _ in running_text(game.events, game.ruleset)]


def entries(rules):
    return {label: says for section in sections(rules) for label, says in section.entries}


def with_state(variables):
    rule = f"{{hook: on land then emit x, state: {variables}}}"
    return loads(f"extends: classic\nrules: {{mine: {rule}}}")


def test_named_values_are_read_by_name_and_others_by_number():
    names = "{label: Class, values: {1: Scout, 2: Tank, 3: Sniper}}"
    rules = with_state(
        f"{{piece.role: {names}, player.role: {names}, "
        "game.sky: {label: Sky, values: {0: Calm}}, "
        "square.crate: {label: Crate, values: {0: Empty, 1: Ammo, 2: Medkit}}}"
    )
    values = {"red.0.role": 1, "red.1.role": 7, "red.role": 2}
    values |= {"square.b7.crate": 2, "square.c7.crate": 2, "square.d7.crate": 1}
    game = Game(rules, position={"red": [5, 6], "yellow": []}, state=values)
    for picture in str(game), game.svg():
        for caption in "Class: Tank", "Class: Scout on 5", "Class (7) on 6", "Sky: Calm":
            assert caption in picture
        assert "Crate: Medkit on b7, c7" in picture
        assert "Empty" not in picture
    assert ">Sc<" in game.svg()
    assert {it["name"] for it in game.view()["shown"] if it["player"]} == {"Tank", "Scout", None}
    assert str(Game.loads(game.dumps())) == str(game)


@pytest.mark.parametrize(
    ("about", "message"),
    [
        ("{values: {1: Scout}}", "needs a `label`"),
        ("{label: Class, values: {Scout: 1}}", "whole number"),
        ("{label: Class, values: [Scout]}", "{1: Scout, 2: Tank}"),
        ("{label: Class, values: {1: Scout, 01: Tank}}", "1 has a name already"),
        ("{label: Class, values: {1: ' '}}", "cannot be empty"),
    ],
)
def test_faulty_names_of_values_are_refused(about, message):
    with pytest.raises(RulesetError) as raised:
        with_state(f"{{piece.role: {about}}}")
    assert message in str(raised.value)


@pytest.mark.parametrize(
    "given", [{"values": {1: "Scout"}}, {"label": "Class", "values": ["Scout"]}, {"out_of": 1.5}]
)
def test_a_faulty_state_field_is_refused(given):
    with pytest.raises(UsageError):
        state("piece", **given)


def test_start_and_out_of_follow_an_option():
    game = after_a_walk(arena(health=9))
    assert (game.state["red.0.arena_hp"], game.state["red.1.arena_hp"]) == (8, 9)
    assert "Health (8 of 9) on 7" in str(game)


def test_a_start_that_names_no_option_is_refused():
    @dataclass(frozen=True)
    class Misspelt:
        health: int = 3
        hp: Variable = state("piece", start="helth")

    with pytest.raises(RulesetError, match=r"`start` of `hp` is `helth`.*`health`"):
        load("classic", plugins=[Misspelt])


@pytest.mark.parametrize("trace", [False, True])
def test_an_emitted_sentence_is_told_and_a_quiet_event_is_not(trace):
    game = after_a_walk(arena(), trace=trace)
    square = game.ruleset.board.square("red", 7)
    sentence = f"red is hit on {square} by yellow's Tank: 2 of 3 left"
    hit, flash, where = (it for it in game.events if it.kind in ("hit", "flash", "where"))
    assert (str(hit), where.square) == (sentence, square)
    assert pickle.loads(pickle.dumps(hit)) == hit
    if not trace:
        assert told(game)[1:] == [sentence]
    words = wording_of(game.ruleset, {"red": "Ann", "yellow": "Bo"})
    assert [it["table_lines"] for it in events_view([hit, flash], game.ruleset, words)] == [
        [{"says": f"Ann is hit on {square} by Bo's Tank: 2 of 3 left", "because": ""}],
        [],
    ]


def saying(sentence):
    @dataclass(frozen=True)
    class Crier:
        @hookimpl
        def on_land(self, table):
            table.emit("cry", (-1, 4), says=sentence)

    return after_a_walk(load("classic", plugins=[Crier]))


def test_a_sentence_may_have_terms_braces_and_numbers_that_name_nothing():
    game = saying("{{{a_piece}}} on {:square}, {} for {0:player}")
    assert told(game)[-1] == "{a piece} on no square, 4 for nobody"


def test_a_step_off_the_route_is_shown_as_its_square():
    @dataclass(frozen=True)
    class Guide:
        @hookimpl
        def on_land(self, table, move):
            table.emit("at", (move.origin, move.target), says="from {0:step} to {1:step}")

    text = "extends: classic\nboard: {branches: {across: {line: [f7, j7]}}}"
    game = Game(loads(text, plugins=[Guide]), position={"red": [5], "yellow": []}, turn="red")
    game.roll(2)
    assert "from 5 to h7" in map(str, game.play("5 to h7"))


@pytest.mark.parametrize(
    ("sentence", "message"),
    [
        ("{2}", "`numbers` has 2"),
        ("{who}", "cannot name `who`"),
        ("{0:cell}", "only as `square`"),
        ("{0", "no partner"),
        (7, "takes a sentence"),
    ],
)
def test_a_faulty_sentence_names_its_plugin(sentence, message):
    with pytest.raises(RuleError, match=message) as raised:
        saying(sentence)
    assert "crier" in str(raised.value)


@pytest.mark.slow
def test_sentences_and_quiet_events_compile():
    pytest.importorskip("llvmlite")
    native, plain = (simulate(arena(), 3, seed=1, engine=it) for it in ("native", "python"))
    assert native.engine == "native"
    assert native.wins == plain.wins


def test_the_rulebook_has_the_whole_docstring_and_the_options_that_it_leaves_out():
    rules = arena(health=5)
    assert rules.plugins["arena"].says == "Each piece has 5 hit points."
    assert entries(rules)["Arena"].split("\n") == [
        "Each piece has 5 hit points.",
        "A landing costs one:",
        "- on any square,",
        "- and for good.",
        "How far a shot carries: 2.",
    ]
    assert "\n    - on any square,\n" in as_text(sections(rules)[1])
    assert "points.\n\n  A landing" in as_markdown(rules, "", sections(rules))


def test_a_file_words_a_plugin_and_saves_and_pickles_keep_that():
    rules = arena(label="Duel to {health}", says="Last {lives} hits.", reach=4)
    saved = Game.loads(Game(rules).dumps(), plugins=[Arena]).ruleset
    for it in rules, saved, pickle.loads(pickle.dumps(rules)):
        assert entries(it)["Duel to 3"] == "Last 3 hits. How far a shot carries: 4."
    with pytest.raises(RulesetError, match="`says` must be text"):
        arena(says=["one", "two"])


def test_an_option_called_label_stays_an_option():
    @dataclass(frozen=True)
    class Tagger:
        label: int = 1

    plugin = loads("extends: classic\nplugins: {tagger: {label: 2}}", plugins=[Tagger]).plugins
    assert (plugin["tagger"].label, plugin["tagger"].options) == ("Tagger", {"label": 2})


def test_a_score_is_told_by_its_sentence():
    score = "{formula: player.at_home, says: 'One for each of your {pieces} at home.'}"
    rules = loads(f"extends: classic\nscore: {score}")
    game = Game(rules, position={"red": [57, 57], "yellow": []})
    assert game.scores == {"red": 2, "yellow": 0}
    for it in rules, Game.loads(game.dumps()).ruleset:
        assert entries(it)["Score"].startswith("One for each of your 4 at home. If a rule ends")
    with pytest.raises(RulesetError, match="nope"):
        loads("extends: classic\nscore: {formula: nope}")
