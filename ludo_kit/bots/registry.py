"""Finds bots by name, and makes the record that chooses for the built-in ones."""

import os
from collections.abc import Callable, Sequence
from functools import partial

from ludo_kit.bots import simple
from ludo_kit.bots.lumi import search, tables
from ludo_kit.bots.lumi.builders import NewMachine, new_lumi, new_simple, new_trained_lumi
from ludo_kit.bots.lumi.inputs import Inputs
from ludo_kit.bots.lumi.shipped import shipped_network
from ludo_kit.bots.lumi.trained_file import TrainedFile, read_trained
from ludo_kit.core.machine import Machine
from ludo_kit.errors import UsageError, did_you_mean, quoted
from ludo_kit.game import Game
from ludo_kit.game.moves import Move
from ludo_kit.game.rule_errors import plugin_error
from ludo_kit.ruleset.model import Ruleset, program_of

Bot = Callable[[Game], Move | str]
"""A function from a game to one of its legal moves."""
BuiltIn = int | TrainedFile  # the number of a strategy, or a trained Lumi

_TRAINED = "lumi:"

BUILT_IN = {
    "random": simple.RANDOM,
    "leader": simple.LEADER,
    "greedy": simple.GREEDY,
    "lumi:easy": search.EASY,
    "lumi": search.NORMAL,
    "lumi:hard": search.HARD,
}


def bot_names(ruleset: Ruleset) -> list[str]:
    """The built-in bots, and those that the ruleset's plugins offer."""
    return list(dict.fromkeys([*BUILT_IN, *_offered(ruleset)]))


def find_bot(
    bot: str | Bot, ruleset: Ruleset, players: Sequence[str] | None = None
) -> BuiltIn | Bot:
    """The bot of that name, or the function itself. A trained file must suit the game."""
    if callable(bot):
        return bot
    name = str(bot).strip()
    if name.lower() in BUILT_IN:
        return BUILT_IN[name.lower()]
    if name in (offered := _offered(ruleset)):
        return offered[name]
    advice = did_you_mean(name, bot_names(ruleset))
    if not name.lower().startswith(_TRAINED):
        raise UsageError(f"there is no bot {quoted(name)}{advice}")
    if isinstance(bot, _NameWithFile):
        trained = bot.trained
    elif os.path.exists(path := os.path.expanduser(name[len(_TRAINED) :])):
        trained = read_trained(path)
    else:
        raise UsageError(f"there is no bot {quoted(name)}, and no file {quoted(path)}{advice}")
    trained.entry_for(ruleset, players)
    return trained


class _NameWithFile(str):
    trained: TrainedFile


def packed(bot: str | Bot, ruleset: Ruleset) -> str | Bot:
    """The same bot, but a trained one carries its file's content, for processes that lack it."""
    found = find_bot(bot, ruleset)
    if not isinstance(found, TrainedFile):
        return bot
    name = _NameWithFile(bot)
    name.trained = found
    return name


def name_of(bot: str | Bot) -> str:
    return bot.strip() if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def new_chooser(
    ruleset: Ruleset,
    teams: Sequence[int],
    bots: Sequence[BuiltIn],
    new_machine: NewMachine | None = None,
) -> simple.Simple:
    """A record that can play all those bots. Lumi is costly, so is prepared only if needed."""
    program = program_of(ruleset)
    new_machine = new_machine or partial(program.new_machine, Machine, teams)
    files = _files_among(bots)
    shipped = shipped_network(ruleset, tuple(teams)) if search.HARD in bots else None
    if files or shipped:
        inputs = Inputs(program, teams)
        networks = [file.network_for(ruleset, inputs) for file in files]
        lumi = new_trained_lumi(inputs, [*networks, shipped] if shipped else networks, new_machine)
        lumi.hard = search.TRAINED + len(files) if shipped else search.HARD
        return lumi
    if max(strategies_of(bots)) < search.EASY:
        return new_simple(program, new_machine)
    return new_lumi(program, teams, tables.shipped_weights(), new_machine)


def strategies_of(bots: Sequence[BuiltIn]) -> list[int]:
    """The number by which a chooser knows each of those bots."""
    files = _files_among(bots)
    return [bot if isinstance(bot, int) else search.TRAINED + files.index(bot) for bot in bots]


def _files_among(bots: Sequence[BuiltIn]) -> list[TrainedFile]:
    return list(dict.fromkeys(bot for bot in bots if isinstance(bot, TrainedFile)))


def _offered(ruleset: Ruleset) -> dict[str, Bot]:
    offered: dict[str, Bot] = {}
    for hook in program_of(ruleset).implementations("offer_bots"):
        try:
            offered.update(hook.function() or {})  # type: ignore[call-overload]
        except Exception as error:
            raise plugin_error(error, hook.plugin_name) from error
    return offered
