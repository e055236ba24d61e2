"""Rules, plugins and house rules as the match screen and the editor both list them."""

from ludo_kit.authoring.fields import Json
from ludo_kit.documents.nodes import Node
from ludo_kit.documents.schemas import Schema
from ludo_kit.ruleset.model import Plugin, Rule, Ruleset, label_for, options_schema_of, program_of

_MOST_FACES = 12  # that are offered as buttons


def rule_view(about: Rule | Plugin, ruleset: Ruleset | None) -> Json:
    """A draft with errors has no ruleset. `schemas` are by option, as a form shows them."""
    schemas = options_schema_of(about).get("properties", {})
    if isinstance(about, Rule):
        faces = _faces_offered(about, ruleset) if ruleset else {}
        schemas = {name: _form_schema(it, faces.get(name, set())) for name, it in schemas.items()}
    return {
        "name": about.name,
        "label": about.label,
        "says": about.says,
        "enabled": about.enabled,
        "options": dict(about.options),
        "schemas": schemas,
    }


def house_rule_view(name: str, file: Node) -> Json:
    says = " ".join(file.get("description", "").split())
    return {"name": name, "label": file.get("name", label_for(name)), "says": says}


def _form_schema(schema: Schema, faces: set[int]) -> Schema:
    """A rule gives an option a label, where a plugin gives it a sentence."""
    view = {("title" if key == "description" else key): value for key, value in schema.items()}
    if 0 < len(faces) <= _MOST_FACES:
        view["x-choices"] = sorted({*faces, *schema["default"]})
    return view


def _faces_offered(rule: Rule, ruleset: Ruleset) -> dict[str, set[int]]:
    """The die's faces, for each option that is a list in which a hook looks up one die's roll."""
    return {
        option: set(ruleset.dice.faces)
        for hook in program_of(ruleset).hooks_of(rule.name)
        for option, word in hook.roll_lists
        if ruleset.dice.count == 1 or word != "roll.total"
    }
