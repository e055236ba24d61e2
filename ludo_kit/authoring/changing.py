"""Writes a draft's text: one change for a switch, a field or a tap, or the copy of a game."""

from collections.abc import Callable

from ludo_kit import limits
from ludo_kit.authoring import board_changes, branch_changes, rule_changes, trying
from ludo_kit.authoring.board_changes import written_out
from ludo_kit.authoring.draft import Draft
from ludo_kit.authoring.fields import Json, field
from ludo_kit.authoring.keys import get, list_at, mapping_at, put_at_top, put_entry
from ludo_kit.authoring.rewriting import Data, read_data, rewritten
from ludo_kit.authoring.sentences.form import write_sentence
from ludo_kit.authoring.sentences.outdated import update_sentences
from ludo_kit.documents import catalogue
from ludo_kit.documents.nodes import fold
from ludo_kit.documents.text import read_text
from ludo_kit.errors import RulesetError, UsageError, quoted
from ludo_kit.ruleset.model import Ruleset, origin_of

_CHANGES: dict[str, Callable[[Draft, Data, Json], object]] = {
    "switch": rule_changes.switch,
    "option": rule_changes.set_option,
    "forget": rule_changes.forget,
    "include": rule_changes.include,
    "copy": rule_changes.copy_rule,
    "add": rule_changes.add_rule,
    "sentence": write_sentence,
    "update_sentences": update_sentences,
    "setting": rule_changes.set_setting,
    "shape": board_changes.set_shape,
    "size": board_changes.set_size,
    "draw": board_changes.draw,
    "link": board_changes.link_steps,
    "lay_branch": branch_changes.lay_branch,
    "change_branch": branch_changes.change_branch,
    "remove_branch": branch_changes.remove_branch,
    "tag": board_changes.toggle_square,
    "keep": trying.keep_example,
    "accept": trying.accept_example,
    "discard": trying.discard_example,
}


def change_draft(draft: Draft, change: Json) -> Json:
    kind = field(change, "do", str)
    if kind not in _CHANGES:
        raise UsageError(f"there is no change {quoted(kind)}")
    try:
        data = draft.data()
        _CHANGES[kind](draft, data, change)
    except RulesetError as error:
        raise UsageError(f"mend the text first: {error.faults[0].message}") from None
    return {"text": draft.with_data(data).typed}


def copy_of(name: str, ruleset: Ruleset) -> Json:
    """A game's text as a draft, which can name no path.

    A board's file is written out. If the game names other files, the copy extends the game.
    """
    resolved = origin_of(ruleset).resolved
    text = read_text(resolved.paths[0], name, limits.FILE_BYTES)
    data, notes = read_data(name, text), []
    board = get(data, "board")
    if isinstance(board, str) and fold(board) not in catalogue.boards():
        put_at_top(data, "board", written_out(resolved.document.section("board")))
        notes.append(f"The board from {board} is written out in the copy.")
    named = {fold(str(file)) for key in ("extends", "include") for file in list_at(data, key)}
    if not named <= {*catalogue.presets(), *catalogue.house_rules()}:
        put_at_top(data, "extends", name)
        put_at_top(data, "include", None)
        for section in "rules", "plugins":
            for rule, entry in mapping_at(data, section).items():
                if fold(str(entry)) == "remove":  # the file that it extends has done so
                    put_entry(data, section, rule, None)
        notes.append(f"A draft cannot name the other files, so the copy extends {name}.")
    return {"text": rewritten(name, text, data) if notes else text, "note": " ".join(notes)}
