"""What the editor can ask. Whatever reads a draft is a job, which has a deadline."""

import time
from base64 import b64decode
from collections.abc import Callable
from functools import partial

from ludo_kit import limits
from ludo_kit.authoring.changing import change_draft, copy_of
from ludo_kit.authoring.draft import Draft
from ludo_kit.authoring.fields import Json, field
from ludo_kit.authoring.inspection import check_draft, trial_draft
from ludo_kit.authoring.language import language
from ludo_kit.authoring.sentences.demonstration import demonstrate
from ludo_kit.authoring.sentences.form import form_view
from ludo_kit.authoring.sharing import pack, unpack
from ludo_kit.authoring.trying import try_scene
from ludo_kit.documents.text import encoding_notice, text_and_encoding
from ludo_kit.errors import UsageError
from ludo_kit.reports.plots import length_plot
from ludo_kit.ruleset.loading import parent_of
from ludo_kit.simulation.comparing import compare, compared_results_of
from ludo_kit.simulation.differences import MEASURES
from ludo_kit.table import bounds
from ludo_kit.table.encoding import qr_code
from ludo_kit.table.library import Library
from ludo_kit.table.messages import Refused, Route
from ludo_kit.table.services import JobKind, Runner

_SHARE_OF_THE_LIMIT = 0.4  # how much of its time a run aims to use, since its pace is estimated
_PACING_GAMES = 2, 8  # the second run is only for games that are quick
_FEWEST_GAMES = 4
# By measure: its title, and what it means.
_MEANINGS = {
    "rolls": ("Length", "How many rolls a game takes, by all its players together."),
    "first_player": ("Going first", "How often the player who begins also wins."),
    "real_choices": ("Real choices", "How many rolls leave more than one move to pick from."),
    "captures": ("Captures", "How many pieces are captured in a game."),
    "lead_changes": ("Lead changes", "How often in a game another side gets furthest ahead."),
    "draws": ("Draws", "How many games end with every side level."),
    "stalemates": ("Stalemates", "How many games end with nobody able to move, and no winner."),
    "unfinished": ("Unfinished", f"How many games go on past {bounds.COMPARE_ROLLS:,} rolls."),
}  # fmt: skip
_ONLY_IF_SEEN = ("stalemates", "unfinished")
_LONGEST_IN_A_CODE = 1_800  # characters; a camera cannot read a denser QR code off a phone


class Editor:
    def __init__(self, library: Library, runner: Runner) -> None:
        self._library, self._runner = library, runner

    @Route("GET", "draft/language")
    def language(self) -> Json:
        return language()

    @Route("GET", "rulesets/{name}/source")
    def source(self, name: str) -> Json:
        return copy_of(name, self._library.named(name))

    @Route("POST", "draft/open")
    def open(self, body: Json) -> Json:
        """A file's bytes as text, read as the commands read it."""
        try:
            data = b64decode(field(body, "bytes", str), validate=True)
        except ValueError:
            raise Refused(400, "`bytes` must be in Base64") from None
        name = field(body, "name", str)[:100]
        text, encoding = text_and_encoding(data, name, limits.FILE_BYTES)
        return {"text": text, "note": encoding_notice(name, encoding)}

    @Route("POST", "draft/inspect")
    def inspect(self, body: Json) -> Json:
        return self._run("check", check_draft, body)

    @Route("POST", "draft/trial")
    def trial(self, body: Json) -> Json:
        return self._run("trial", trial_draft, body)

    @Route("POST", "draft/change")
    def change(self, body: Json) -> Json:
        return self._run("check", partial(change_draft, change=field(body, "change", dict)), body)

    @Route("POST", "draft/try")
    def try_out(self, body: Json) -> Json:
        return self._run("check", partial(try_scene, scene=field(body, "scene", dict)), body)

    @Route("POST", "draft/sentence")
    def sentence(self, body: Json) -> Json:
        return self._run("check", partial(form_view, picked=field(body, "sentence", dict)), body)

    @Route("POST", "draft/demonstrate")
    def demonstrate(self, body: Json) -> Json:
        return self._run("trial", partial(demonstrate, change=field(body, "change", dict)), body)

    @Route("POST", "draft/share")
    def share(self, body: Json) -> Json:
        """The link is the `address` and then the packed text. A long one has no QR code."""
        text, served = field(body, "draft", str), self._library.served_name
        url = field(body, "address", str) + pack(text)
        code = qr_code(url) if len(url) <= _LONGEST_IN_A_CODE and url.isascii() else ""
        needs = served if self._library.serves_file and served in text else ""
        return {"url": url, "code": code, "needs": needs}

    @Route("POST", "draft/shared")
    def shared(self, body: Json) -> Json:
        return {"text": unpack(field(body, "packed", str))}

    @Route("POST", "draft/compare")
    def compare(self, body: Json) -> Json:
        """A page that comes back with its ticket gets the same run."""
        work = partial(compare_draft, seconds=bounds.COMPARE_SECONDS)
        return self._run("simulation", work, body, field(body, "ticket", str, ""))

    @Route("POST", "draft/compare/cancel")
    def cancel(self, body: Json) -> Json:
        self._runner.cancel("simulation", field(body, "ticket", str))
        return {}

    def _run(self, kind: JobKind, work: Callable[[Draft], Json], body: Json, key: str = "") -> Json:
        draft = self._library.draft(field(body, "draft", str))
        return self._runner.run(kind, partial(work, draft), key)


def compare_draft(draft: Draft, seconds: float) -> Json:
    """Long games are played fewer times, so that they end well within that many seconds."""
    ruleset = draft.load()
    parent = parent_of(ruleset)
    if parent is None:
        raise UsageError("this draft extends nothing, so it has no parent to compare with")
    seats = min(parent.max_players, ruleset.max_players)
    if seats < max(parent.min_players, ruleset.min_players):
        raise UsageError("no number of players suits both this draft and its parent")
    play = partial(
        compare,
        [parent, ruleset],
        players=seats,
        seed=1,
        workers=1,
        engine="python",
        skill=False,
        max_rolls=bounds.COMPARE_ROLLS,
    )
    for games in _PACING_GAMES:
        start = time.perf_counter()
        play(games)
        in_time = int(seconds * _SHARE_OF_THE_LIMIT * games / (time.perf_counter() - start))
        if in_time < 4 * max(_PACING_GAMES):
            break
    comparison = play(max(_FEWEST_GAMES, min(in_time, bounds.COMPARE_GAMES)))
    results = compared_results_of(comparison)
    before, after = results.measures()
    measures = [
        {
            "name": name,
            "title": title,
            "means": means.replace("rolls", "cards") if ruleset.deck and parent.deck else means,
            "figures": [MEASURES[name].show(found[name].value) for found in (before, after)],
        }
        for name, (title, means) in _MEANINGS.items()
        if name in before and name in after
        if name not in _ONLY_IF_SEEN or before[name].value or after[name].value
    ]
    return comparison.to_dict() | {"measures": measures, "plot": length_plot(results.variants)}
