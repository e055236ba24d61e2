"""A network fits a game by what its plugins do, and not by their names or their text."""

import json

import pytest

import ludo_kit
from ludo_kit import Game, UsageError, choose
from ludo_kit.bots.lumi.plugin_code import digest_of_play
from ludo_kit.bots.lumi.shipped import shipped_network
from ludo_kit.bots.lumi.trained_file import add_entry, entries_in, new_entry
from ludo_kit.simulation.training import new_learner
from playing import act

RULES = """
board: {line: 12}
players: {max: 2}
pieces: 2
rules: {all_home_wins: {hook: on home if player.at_home == 2 then win}}
"""
PLUGIN = """
from dataclasses import dataclass
import ludo_kit

@dataclass(frozen=True)
class {name}:
    size: int = 2

    @ludo_kit.hookimpl
    def {hook}:
        {code}
"""
BONUS = "if move.count == 6: table.grant(self.size)"


@pytest.fixture
def plugin(write):
    def plugin(code, hook="on_land(self, table, move)", name="Boost"):
        return write(PLUGIN.format(name=name, hook=hook, code=code), f"{name}.py")

    return plugin


@pytest.fixture
def file(tmp_path):
    return tmp_path / "bot.json"


def race(*plugins, more=""):
    return ludo_kit.loads(RULES + more, plugins=plugins)


def add_network(file, rules):
    learner, inputs = new_learner(rules, 2, 1, units=2)
    add_entry(file, new_entry(rules, inputs, learner.appraiser().networks[0], 0, 1))


def move_of(file, rules):
    first, second = rules.board.players[:2]
    game = Game(rules, position={first: [1, 5], second: []}, turn=first)
    return choose(act(game, 2), f"lumi:{file}")


def test_a_file_is_refused_once_a_plugin_plays_otherwise_and_not_when_it_is_rewritten(plugin, file):
    add_network(file, rules := race(plugin(BONUS)))
    rewritten = race(plugin("if move.count > 5:  # a six\n            table.grant(0 + self.size)"))
    assert move_of(file, rewritten) == move_of(file, rules)
    for code in f"{BONUS}; table.roll_again()", "table.grant(1 // 0)":
        with pytest.raises(UsageError, match="with a plugin whose code played otherwise"):
            move_of(file, race(plugin(code)))


def test_a_file_of_the_first_release_is_trusted_until_it_is_trained_again(plugin, file):
    add_network(file, rules := race(plugin(BONUS)))
    data = json.loads(file.read_text())
    del data["rules"][0]["play"]
    file.write_text(json.dumps(data))
    other = race(plugin("pass"))
    assert move_of(file, other)
    for each, entries in (rules, 1), (other, 2), (rules, 2):
        add_network(file, each)
        assert len(entries_in(file)) == entries


def test_the_record_of_play_stays_as_users_have_stored_it(plugin):
    """If the engine must change these games, give the record a new key, and ignore the old one."""
    rules = ludo_kit.load("classic", plugins=[plugin(BONUS)])
    assert digest_of_play(rules, ("red", "yellow")) == "6f7490eeddc5916ae235fc44235ab60a"


def test_a_plugin_that_only_offers_a_bot_takes_no_network_away(plugin, file):
    offer = plugin("return {}", "offer_bots(self)")
    assert shipped_network(ludo_kit.load("classic", plugins=[offer]), (0, 1, 2, 3))
    add_network(file, race())
    assert move_of(file, race(offer)) == move_of(file, race())


def test_an_option_that_a_rule_reads_counts_though_its_plugin_has_no_turn(plugin, file):
    def reading(size):
        more = f"plugins: {{boost: {{size: {size}}}}}\nscore: boost.size * player.at_home"
        return race(plugin("return {}", "offer_bots(self)"), more=more)

    add_network(file, reading(2))
    with pytest.raises(UsageError, match="with other rules"):
        move_of(file, reading(3))


def test_no_shipped_network_fits_other_code_under_a_bundled_name(write):
    code = """
        from dataclasses import dataclass
        from ludo_kit import hookimpl
        from ludo_kit_plugins import blocks

        @dataclass(frozen=True)
        class Blocks(blocks.Blocks):
            @hookimpl
            def on_home(self, table, move):
                table.win()
        """
    rules = ludo_kit.load("parchis", plugins=[write(code, "own.py")])
    assert shipped_network(rules, (0, 1, 2, 3)) is None
