import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ludo_kit
from ludo_kit.documents.bundled import BOARDS, PRESETS
from ludo_kit.documents.schemas import schema
from ludo_kit.ruleset.files import Reach
from ludo_kit.ruleset.loading import load_text

ROUTE = "board:\n  ring: [a1, c1, c3, a3]\n  players:\n    red: {route: %s}"

# What follows `extends: classic`, what the caret must stand under, and part of the message.
MISTAKES = [
    ("piecs: 3", "piecs", "did you mean `pieces`"),
    ("pieces: many", "many", "must be a whole number"),
    ("pieces: 2\npieces: 3", "pieces: 3", "duplicate key `pieces`: line 2"),
    ("pieces:", "pieces", "not empty"),
    ("```", "```", "Markdown fence"),
    ("opening: highest", "highest", "did you mean `highest_roll`"),
    ("format: 2", "2", "newer ludo-kit"),
    ("rules: {safe_square: off}", "safe_square", "did you mean `safe_squares`"),
    ("rules: {safe_squares: of}", "of}", "did you mean `off`"),
    ("rules: {blocks: on}", "blocks", "put it under `plugins`"),
    ("rules:\n  safe_squares:", "safe_squares", "`on` or `off`"),
    ("rules:\n  mine: {says: Hello.}", "mine", "needs a `hook`"),
    ("rules:\n  mine: on land then win", "on land", "goes under `hook:`"),
    ("rules:\n  mine: {hook: on land then win, end turn}", "end turn", "put it in quotes"),
    ("rules:\n  mine: {hook: on land if roll.total in (1, 6) then win}", "6) then", "the comma"),
    ("rules:\n  mine: {hook: on land then win, state: [score]}", "score", "`player.score`"),
    ("rules:\n\tsafe_squares: off", "\t", "indented with a tab"),
    ("name: Gran: the rules", ": the", "put text that holds"),
    ("name: Game #2", "#2", "begins a comment"),
    ('name: "Gran', '"Gran', "quote is not closed"),
    ("name: !!python/name:os.system x", "!!", "tags are not read"),
    ("setup: [1, 2", "[1", "not closed"),
    ("setup: [1, 99]", "99", "off the route"),
    ("setup: [1, 1, 1, 1, 2]", "2]", "a player has 4"),
    ("players: {max: 6}", "6", "seats only 4"),
    ("teams: [[red, yelow]]", "yelow", "did you mean `yellow`"),
    ("dice: {faces: [1, 2], weights: [1]}", "[1]", "2 faces and 1 weights"),
    ("dice: {faces: 2, weights: [1]}\ndeck: {}", "[1]", "2 faces and 1 weights"),
    ("plugins: {blokcs: on}", "blokcs", "did you mean `blocks`"),
    ("plugins: {blocks: {sise: 3}}", "sise", "did you mean `size`"),
    ("plugins: {blocks: {size: 1}}", "1}", "at least 2"),
    ("plugins: {gun_fight: {weapons: {pistol: 0}}}", "gun_fight", "weight above 0"),
    ("board: ''", "''", "the name of a bundled board or file is missing"),
    ("include: [' ']", "' '", "the name of a house rule or file is missing"),
    ("board: clasic", "clasic", "did you mean `classic`"),
    ("board: {jumps: {4:17}}", "4:17", "`4: 17`"),
    ("board:\n  jumps:\n    4:17", "4:17", "`4: 17`"),
    ("board: {jumps: {4: 170}}", "170", "off the route"),
    ("board: {tags: {star: [a1]}}", "a1", "no route"),
    ("board: {tags: {star: [safe]}}", None, "part of itself"),
    ("board: {line: 9, cross: {}}", "cross", "cannot go together"),
    (ROUTE % "[a1, b3]", "b3", "name the corner between"),
    (ROUTE % "[a1, ring, b2]", "b2", "not a square of the ring"),
    (ROUTE % "[a1, 7b]", "7b", "a square such as"),
    (ROUTE % "[a1, c1]" + "\n    blue: {route: [a1, b1]}", "[a1, b1]", "as long"),
    (
        "board:\n  players:\n    me:\n      route: [a1, c1]\n      colour: #ff0000",
        "#ff",
        "in quotes",
    ),
    ("examples: [{play: [roll 1]}]", "{play", "lacks `expect`"),
]


@pytest.mark.parametrize(("text", "at", "said"), MISTAKES)
def test_a_mistake_is_explained_where_it_was_made(faults, text, at, said):
    (fault,) = [
        f for f in faults(f"extends: classic\n{text}\n") if "no tag `safe`" not in f.message
    ]
    assert said in fault.message
    assert at is None or fault.excerpt[fault.column - 1 :].startswith(at)


def test_a_fault_shows_its_line_and_a_caret(faults):
    (fault,) = faults("extends: clasic")
    assert str(fault) == (
        "rules.yaml:1:10: there is no preset or file `clasic`; did you mean `classic`?\n"
        "    extends: clasic\n"
        "             ^"
    )


def test_all_faults_come_in_one_run_from_every_file(faults, write):
    write("cross: {arms: 4}\ntags: {safe: [99]}", "board.yaml")
    write("extends: classic\nrules: {old: {hook: on land then lap}}", "parent.yaml")
    text = """
        extends: parent.yaml
        board: board.yaml
        pieces: lots
        plugins: {blocks: {size: 0}}
        rules:
          a: {hok: on land if nope and neither then win}
          b:
            hook: on land then on pass then spare
    """
    places = sorted((fault.file, fault.line) for fault in faults(text))
    own = [("rules.yaml", line) for line in (3, 4, 6, 6, 6, 8, 8)]
    assert places == [("board.yaml", 2), ("parent.yaml", 2), *own]


def hook(text):
    return f"extends: classic\nrules:\n  big:\n    hook: on land if {text} then win"


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
LIMITS = {
    "1 MB": "#" * 1_000_001,
    "100,000 values": BOMB,
    "nesting is over the limit of 50": "a: " + "[" * 400_000,
    "limit of 50": hook("(" * 400_000),
    "150 operations": hook("1+" * 400_000),
    "nesting of sets": hook(
        "".join("any(" for _ in "abcd")
        + "true"
        + "".join(f" for {x} in team.pieces)" for x in "abcd")
    ),
    "8 players": "board: {cross: {arms: 9}}",
    "16 pieces": "extends: classic\npieces: 17",
    "2,000 squares": "board: {players: {red: {route: [a1, zzz1]}}}",
    "limit of 2,000 squares": "board: {cross: {arms: 8, length: 2000}}",
    "500 rules": "extends: classic\nrules:\n" + "".join(f"  r{n}: on\n" for n in range(20_000)),
    "with those inherited": "extends: classic\nrules:\n"
    + "".join(f"  r{n}: {{hook: on land then win}}\n" for n in range(490)),
}


@pytest.mark.slow
@pytest.mark.parametrize("limit", LIMITS)
def test_a_limit_is_refused_by_name(faults, limit):
    assert limit in faults(LIMITS[limit])[0].message


def test_twenty_extends_are_allowed_and_no_more(faults, write):
    for number in range(20):
        write(f"extends: {number - 1}.yaml" if number else "extends: classic", f"{number}.yaml")
    assert ludo_kit.load("19.yaml").pieces == 4
    assert "20 `extends`" in faults("extends: 19.yaml")[0].message


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("extends: rules.yaml", "circle"),
        ("extends: .", "not a file"),
        ("", "there is no board"),
        ("- 1", "must be a mapping"),
        ("a: &a [*a]", "no finished anchor"),
        ("name: a\n---\nname: b", "one document"),
        ("name: é".encode() + b"\n# \xe9", "save it as UTF-8"),
        (b"name: a\x07", "U+0007"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(faults, text, said):
    assert said in faults(text)[0].message


@pytest.mark.parametrize("text", ["extends: rules.yaml", "extends: classic\nboard: ../rules.yaml"])
def test_text_from_elsewhere_can_name_no_path(write, text):
    write("extends: classic")
    with pytest.raises(ludo_kit.RulesetError, match="a path cannot be used"):
        load_text(text, "draft", Reach())


SAMPLES = [file.read_text(encoding="utf-8") for file in sorted(PRESETS.glob("*.yaml"))]
SAMPLES += ["board:\n  " + (BOARDS / "classic.yaml").read_text().replace("\n", "\n  ")]
SCRAPS = st.sampled_from(
    [*"{}[],:#&*!|>'\"-\n\t ", ": ", "null", "on", "0", "-1", "99999", "[]", "{}", "ring"]
)
TOP = schema("ruleset")["properties"]
INNER = "route yard arms hook state enabled blocks size faces weights min max red expect 1 <<"
KEYS = st.sampled_from([*TOP, *TOP["board"]["properties"], *INNER.split()])
VALUES = st.recursive(
    st.sampled_from(
        ["", "on", "remove", "0", "3", "a1", "c1", "ring", "red", "on land then win", "classic"]
    ),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(filter(None, items))}]")
        | st.lists(st.builds("{}: {}".format, KEYS, inner), max_size=3).map(
            lambda e: f"{{{', '.join(e)}}}"
        )
    ),
)


@st.composite
def damaged_samples(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(SCRAPS) + text[at + draw(st.integers(0, 12)) :]
    return text


@pytest.mark.slow
@given(damaged_samples() | st.text() | st.builds("extends: classic\n{}: {}".format, KEYS, VALUES))
@settings(max_examples=300)
def test_only_a_ruleset_error_comes_out_of_the_reader(text):
    try:
        ruleset = load_text(text, "fuzz.yaml", Reach())
    except ludo_kit.RulesetError as error:
        said = " ".join(fault.message for fault in error.faults)
        assert said
        assert not any(raw in said for raw in ("is not valid under", "while parsing", "Unexpected"))
    else:
        assert all(str(result) for result in ludo_kit.check(ruleset))
