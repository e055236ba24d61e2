"""The sentence that a plugin gives to `table.emit`, with its numbers and names filled in.

Compiled code cannot build text, so a hook passes a template and plain numbers.
"""

from collections.abc import Sequence
from itertools import count
from string import Formatter

from ludo_kit.board.model import map_of
from ludo_kit.core.mistakes import RuleMistake
from ludo_kit.drawing.labels import square_label
from ludo_kit.errors import listed, quoted
from ludo_kit.ruleset.model import Ruleset, program_of
from ludo_kit.ruleset.sections.rule_options import filled
from ludo_kit.wording import Fact, Sentence, wording_of
from ludo_kit.wording.facts import PluginFact


def emitted_sentence(
    template: object, numbers: Sequence[int], player: str, plugin: str, ruleset: Ruleset
) -> Sentence:
    if not isinstance(template, str):
        raise RuleMistake("`says` takes a sentence; numbers go before it, in a tuple")
    try:
        parsed = list(Formatter().parse(template))
    except ValueError:
        raise RuleMistake("`says` has a brace with no partner; write a plain one twice") from None
    words, in_order = wording_of(ruleset), count()
    options = {name.lower(): value for name, value in ruleset.plugins[plugin].options.items()}
    parts: list[Fact | str] = []
    for literal, name, style, _ in parsed:
        parts.append(literal)
        if name is None:
            continue
        if name == "player":
            parts.append(Fact("player", player=player))
        elif not name or name.isdecimal():
            index = int(name) if name else next(in_order)
            if index >= len(numbers):
                raise RuleMistake(f"`says` has `{{{index}}}`, but `numbers` has {len(numbers)}")
            parts.append(_number(numbers[index], style or "", player, plugin, ruleset))
        elif name.lower() in options:
            parts.append(filled(f"{{{name}}}", options))
        elif name in words.terms:
            parts.append(words.terms[name])
        else:
            known = "`{player}`, a number by its place as in `{0}`, an option or a term"
            raise RuleMistake(f"`says` cannot name {quoted(name)}; it can name {known}")
    arguments = {f"part_{at}": part for at, part in enumerate(parts)}
    return words.sentence(PluginFact("".join(f"{{{name}}}" for name in arguments), **arguments))


def _number(number: int, style: str, player: str, plugin: str, ruleset: Ruleset) -> Fact | str:
    board = map_of(ruleset.board)
    if not style:
        return str(number)
    if style == "step":
        is_off_route = 0 < number - board.home <= len(board.off_route[player])
        return str(board.named_step(player, number) if is_off_route else board.number_of(number))
    if style == "player":
        is_player = number in range(len(board.players))
        return Fact("player", player=board.players[number]) if is_player else Fact("nobody")
    if style == "square":
        name = board.square_names[number] if number in range(len(board.square_names)) else ""
        return square_label(name.removesuffix(".home"), ruleset) if name else Fact("no_square")
    named = {
        about.name.partition(".")[2].removeprefix(f"{plugin}_"): about.values
        for about in program_of(ruleset).memory.shown.values()
        if about.owner == plugin and about.values
    }
    if style not in named:
        known = listed([f"`{it}`" for it in ("square", "player", "step", *named)], "or")
        raise RuleMistake(f"`says` cannot show a number as {quoted(style)}, only as {known}")
    return named[style].get(number, str(number))
