"""What has happened, in the table's short lines."""

import re

from ludo_kit.authoring.fields import Json
from ludo_kit.game.events import ACTIONS, is_kind
from ludo_kit.game.narration import Line, lines_of
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.table.play.stored_game import StoredGame
from ludo_kit.wording import Fact, Wording


def table_line(line: Line, ruleset: Ruleset, words: Wording) -> Json:
    """What a rule `tells` of an effect stands in for the usual words."""
    event, says = line.event, words.capitalised(line.fact)
    rule = ruleset.rules.get(str(getattr(event, "rule", "")))
    if rule and (told := rule.tells.get(event.kind)):

        def name(found: re.Match[str]) -> str:
            player = str(getattr(event, found[1], found[0]))
            return words.names.get(player, player)

        says = words.capitalised(re.sub("{(player|victim)}", name, told).removesuffix("."))
    return {"says": says, "because": words.text(line.because)}


def news_of(stored: StoredGame, words: Wording) -> str:
    """What every device must be told, since nothing is animated: an undo, or a resignation."""
    events = [it for it in stored.undone or stored.events if is_kind(it, *ACTIONS)]
    if not events or not (stored.undone or events[0].kind == "resign"):
        return ""
    [[first, *_]] = lines_of(events[:1], stored.game.ruleset)
    if not stored.undone:
        return words.say("stop", status=first.fact)
    what = Fact("undone.more", count=len(events) - 1, what=first.fact) if events[1:] else first.fact
    return words.say("undone.by_host" if stored.party else "undone", what=what)
