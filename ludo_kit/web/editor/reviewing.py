"""What only playing a draft can show. It takes longer than a check, so it is asked for apart."""

from dataclasses import asdict

from ludo_kit.review.verdict import review
from ludo_kit.web.editor.checking import fault_view
from ludo_kit.web.editor.reading import Reading
from ludo_kit.web.editor.unfelt import unfelt_rules
from ludo_kit.web.library import Draft
from ludo_kit.web.wire import Json


def review_draft(draft: Draft) -> Json:
    ruleset, reading = draft.load(), Reading(draft)
    found = review(ruleset)
    unfelt = [] if found.faults else unfelt_rules(ruleset)  # in a dead game, none is felt
    return {
        "faults": [fault_view(reading, fault) for fault in found.faults],
        "warnings": [*map(asdict, unfelt), *(fault_view(reading, one) for one in found.warnings)],
    }
