"""What the editor asks about a draft. These run in a worker."""

from dataclasses import asdict

from ludo_kit.drawing.svg import board_svg
from ludo_kit.errors import RulesetError, UsageError
from ludo_kit.game.examples import ExampleResult, check, example_nodes
from ludo_kit.game.start import arrange
from ludo_kit.reports.plots import length_plot
from ludo_kit.ruleset.loading import parent_of
from ludo_kit.ruleset.model import origin_of
from ludo_kit.simulation.comparing import compare
from ludo_kit.web import bounds
from ludo_kit.web.library import Draft
from ludo_kit.web.wire import Json, faults_of

_MOST_BOARDS = 5  # drawn for failed examples


def check_draft(draft: Draft) -> Json:
    try:
        ruleset = draft.load()
    except RulesetError as error:
        return {"faults": faults_of(error)}
    results = check(ruleset)
    drawn = [result for result in results if not result.passed][:_MOST_BOARDS]
    return {
        "faults": [],
        "name": ruleset.name,
        "board": board_svg(ruleset, arrange(ruleset, None, None)),
        "has_parent": origin_of(ruleset).resolved.parent is not None,
        "examples": [
            _example_view(result, with_board=result in drawn) | {"line": node.line}
            for result, node in zip(results, example_nodes(ruleset), strict=True)
        ],
    }


def compare_draft(draft: Draft) -> Json:
    ruleset = draft.load()
    parent = parent_of(ruleset)
    if parent is None:
        raise UsageError("this draft extends nothing, so it has no parent to compare with")
    comparison = compare(
        [parent, ruleset],
        games=bounds.COMPARE_GAMES,
        seed=1,
        workers=1,
        engine="python",
        skill=False,
        max_rolls=bounds.COMPARE_ROLLS,
    )
    return comparison.to_dict() | {"plot": length_plot(comparison.variants)}


def _example_view(result: ExampleResult, with_board: bool) -> Json:
    game = result.game if with_board else None
    return {
        "name": result.name,
        "faults": list(map(asdict, result.faults)),
        "board": game and game.svg(),
    }
