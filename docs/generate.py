"""Rewrites the parts of the manual that are drawn from the code. A test fails if one is stale."""

import inspect
import re
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

import ludo_kit
from ludo_kit.board.geometry import geometry_of
from ludo_kit.board.model import map_of
from ludo_kit.core import phases
from ludo_kit.drawing.svg import UNIT, board_svg
from ludo_kit.dsl import words
from ludo_kit.dsl.effects import EFFECTS
from ludo_kit.dsl.names import spelling
from ludo_kit.dsl.values import reducer_spelling
from ludo_kit.extension import hookspecs
from ludo_kit.extension.calling import HOOKS
from ludo_kit.game.events import FIELDS
from ludo_kit.game.model import session_of
from ludo_kit.game.start import arrange
from ludo_kit.game.view import shown
from ludo_kit.reports import house_rule
from ludo_kit.ruleset.bundled_files import bundled_house_rules
from ludo_kit.wording.records import EVENTS

DOCS = Path(__file__).parent
SVG = "http://www.w3.org/2000/svg"
BLOCK = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def where(allowed):
    if is_action(allowed) and not allowed & phases.EVALUATING:
        return ", ".join(filter(None, ["an action", code(phases.names(allowed & ~phases.ACTING))]))
    left_out = phases.names(words.ANYWHERE & ~allowed)
    if len(left_out) < 3:
        return f"all but {code(left_out)}" if left_out else "all"
    return ", ".join(runs_of(phases.names(allowed)))


def runs_of(names):
    """Three or more phases in a row are given by their ends."""
    for is_named, group in groupby(words.PHASES, names.__contains__):
        run = list(group)
        if is_named:
            yield f"`{run[0]}` to `{run[-1]}`" if len(run) > 2 else code(run)


def is_action(allowed):
    return allowed & phases.ACTING == phases.ACTING


def phase_table():
    def effects(phase):
        allowed = {name: it.phases for name, it in EFFECTS.items() if it.phases & phase}
        if not phase & phases.ACTING:
            return code(dict.fromkeys(name.partition(" VARIABLE")[0] for name in allowed))
        own = [name for name, allowed_in in allowed.items() if not is_action(allowed_in)]
        return ", ".join(filter(None, ["actions", code(own)]))

    rows = [
        [f"`{name}`", when, effects(phases.BY_NAME[name]), signature(f"on_{name}")]
        for name, when in words.PHASES.items()
    ]
    return table(["phase", "when", "effects", "in a plugin"], rows)


def signature(hook):
    return f"`{hook}({', '.join(HOOKS[hook])})`"


def dsl_effects():
    rows = [[f"`{name}`", where(it.phases), it.meaning] for name, it in EFFECTS.items()]
    return table(["effect", "phase", "meaning"], rows)


def dsl_words():
    named = {spelling(name): word for name, word in words.WORDS.items()}
    for kind, owned in words.ATTRIBUTES.items():
        named |= {f"{kind.name}.{name}": word for name, word in owned.items()}
    rows = [[f"`{name}`", w.kind.value, where(w.phases), w.meaning] for name, w in named.items()]
    rows += [
        [f"`{reducer_spelling(name)}`", it.kind.value, "all", it.meaning]
        for name, it in words.REDUCERS.items()
    ]
    return table(["word", "is", "phases", "meaning"], rows)


def hooks():
    others = [name for name in HOOKS if name.removeprefix("on_") not in words.PHASES]
    rows = [[signature(name), getattr(hookspecs, name).__doc__] for name in others]
    return table(["hook", "meaning"], rows)


def table_methods():
    def call(method):
        return ", ".join(list(inspect.signature(method).parameters)[1:])

    owners = reversed(ludo_kit.Table.__mro__[:-1])
    methods = [
        item for owner in owners for item in vars(owner).items() if inspect.isfunction(item[1])
    ]
    rows = [
        [f"`{name}({call(method)})`", method.__doc__] for name, method in methods if name[0] != "_"
    ]
    return table(["method", "meaning"], rows)


def events():
    rows = [
        [f"`{kind}`", code(fields), re.sub(r"\{(\w+)\}", r"*\1*", EVENTS[kind]).strip()]
        for kind, fields in FIELDS.items()
    ]
    return table(["kind", "fields", "its `str`"], rows)


def gallery():
    rows = []
    for name in ludo_kit.presets():
        rules = ludo_kit.load(name)
        picture = f'<img src="boards/{name}.svg" width="220" alt="The board of {rules.name}">'
        rows.append(
            [picture, f"**{rules.name}**, [`{name}`](../rulesets/{name}.yaml). {rules.description}"]
        )
    return table(["board", "game"], rows)


def cookbook_index():
    rows = [
        [f"[`{name}`](#{name})", " ".join(file.get("description").split())]
        for name, file in bundled_house_rules().items()
    ]
    return table(["house rule", "what it does"], rows)


def cookbook():
    return "\n".join(map(recipe, bundled_house_rules()))


def recipe(name):
    rules = ludo_kit.load(name)
    house = house_rule.house_rule_of(rules)
    said = [rules.rules[rule].says for rule in house.document.get("rules", ()) if rule == name]
    notes = [f"Option `{it.label}`: {it.says}" for it in house_rule.options(rules, house)]
    notes += [  # the file, which is shown, has the rest
        f"Not with `{it.label}`: {it.says}"
        for it in house_rule.clashes(house)
        if it.label and it.label not in house.document.get("clashes", ())
    ]
    example = house.document.get("examples")[0]
    caption = f"{example['name'][0].upper()}{example['name'][1:]}"
    text = house.document.source.text.partition("\nexamples:")[0]
    blocks = [
        f"### {name}",
        " ".join(said or [rules.description]),
        "\n".join(f"- {note}" for note in notes),
        f"![{caption}](cookbook/{name}.svg)",
        f"{caption}: {code(example['play'])}. [More examples](../rulesets/house/{name}.yaml).",
        f"```yaml\n# {name}.yaml\n{text}```",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def diagram(name):
    """A house rule's first example: its moves as arrows, and beside that what came of them."""
    game = ludo_kit.check(name)[0].game
    session, rules = session_of(game), game.ruleset
    made = [(it.player, it.origin, it.target) for it in game.events if it.kind == "move"]
    offered = [(it.player, it.origin, it.target) for it in game.legal_moves() if it.count]
    scenes = [board_svg(rules, session.start.position, arrows=made)] if made else []
    scenes.append(board_svg(rules, game.pieces, arrows=offered, shown=shown(session)))
    geometry = geometry_of(map_of(rules.board), rules.pieces)
    places = [(player, step) for player, *steps in made + offered for step in steps]
    for position in session.start.position, game.pieces:
        places += [(player, step) for player in position for step in position[player] if step]
    return side_by_side(scenes, window([geometry.spot(*place) for place in places]))


def window(spots):
    """The left, top, width and height of a part of the board that holds them all."""
    sides = []
    for along in zip(*spots, strict=True):
        length = max(max(along) - min(along) + 2, 5)
        sides.append((UNIT * (max(along) + min(along) - length) / 2, UNIT * length))
    (left, width), (top, height) = sides
    return left, top, width, height


def side_by_side(scenes, box):
    """Each scene is cut to the box, and what is well outside it is left out of the file."""
    left, top, width, height = box
    whole = len(scenes) * (width + UNIT) - UNIT
    scale = min(0.6, 200 / height, 480 / whole)
    sheet = ElementTree.Element("svg", xmlns=SVG, viewBox=f"0 0 {whole:g} {height:g}")
    sheet.attrib |= {"width": f"{whole * scale:.0f}", "height": f"{height * scale:.0f}"}
    for index, scene in enumerate(scenes):
        board = ElementTree.fromstring(scene.replace(f' xmlns="{SVG}"', "", 1))
        board.attrib |= {"x": f"{index * (width + UNIT):g}", "width": f"{width:g}"}
        board.attrib |= {"height": f"{height:g}", "viewBox": " ".join(f"{n:g}" for n in box)}
        for part in list(board):
            at = re.match(r"translate\((\S+) (\S+?)\)", part.get("transform", ""))
            is_out = at and not (
                left - UNIT < float(at[1]) < left + width + UNIT
                and top - UNIT < float(at[2]) < top + height + UNIT
            )
            if is_out or part.get("class") == "legend":
                board.remove(part)
        sheet.append(board)
    return ElementTree.tostring(sheet, encoding="unicode") + "\n"


def opening_picture(rules):
    marks = [item for item in shown(session_of(ludo_kit.Game(rules, seed=1))) if item.cell]
    return board_svg(rules, arrange(rules, None, None), shown=marks) + "\n"


def generated():
    """By path, what each page and picture should hold."""
    files = {}
    for page in DOCS.glob("*.md"):
        text = page.read_text(encoding="utf-8")
        files[page] = BLOCK.sub(lambda block: block[1] + globals()[block[2]]() + block[3], text)
    for name in ludo_kit.presets():
        rules = ludo_kit.load(name)
        files[DOCS / "boards" / f"{name}.svg"] = opening_picture(rules)
    for name in bundled_house_rules():
        files[DOCS / "cookbook" / f"{name}.svg"] = diagram(name)
    return files


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8", newline="\n")
