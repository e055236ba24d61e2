"""What the match screen is offered, and what it may ask for."""

import pytest
from table_support import PEOPLE

import ludo_kit


def test_the_switches_come_from_the_ruleset(table):
    setup = table.post("setup", ruleset="ludo_fighters")
    rules = ludo_kit.load("ludo_fighters").rules
    assert [plugin["name"] for plugin in setup["plugins"]] == ["two_dice", "gun_fight"]
    assert {rule["name"]: rule["says"] for rule in setup["rules"]} == {
        name: rule.says for name, rule in rules.items() if rule.switch
    }
    no_limit = {"two_dice": {"doubles_limit": -1}}
    trouble = table.post("setup", ruleset="ludo_fighters", plugins=no_limit)["trouble"]
    assert trouble == ["Doubles limit must be at least 0, not -1."]


@pytest.mark.slow
def test_house_rules_that_do_not_fit_say_why(table):
    def misfits(preset):
        offers = table.post("house-rules", ruleset=preset)["house_rules"]
        return {house["name"]: house["misfit"] for house in offers if "misfit" in house}

    assert misfits("ghanaian")["roll_for_partner"] == "Not for Ghanaian Ludo: it needs teams."
    assert set(misfits("ghanaian")) == {"roll_for_partner", "doubling_cube"}
    assert misfits("senet")["bank_sixes"] == "Not for Senet: its dice never show 6."
    lonely = {name for name, why in misfits("goose").items() if "only one piece" in why}
    assert lonely == {"huff", "no_stacking", "pairs", "partner_blocks"}
    assert "last six points" in misfits("backgammon")["no_stacking"]
    assert (
        "no block could form" in table.post("setup", ruleset="ghanaian")["obstacles"]["no_stacking"]
    )

    setup = table.post("setup", ruleset="classic", include=["huff", "no_stacking"])
    switches = {it["name"]: it["obstacle"] for it in setup["rules"] + setup["plugins"]}
    assert {name for name, why in switches.items() if why} == {"must_capture", "blocks"}
    assert {name for name, why in setup["obstacles"].items() if why} == {
        "pairs",
        "partner_blocks",
        "swap_places",
    }


def test_a_browser_names_only_bundled_house_rules_and_their_options(table, write):
    for asked, said in [
        ({"include": [write("pieces: 1", "ours.yaml")]}, "there is no house rule `ours.yaml`"),
        ({"include": [["huff"]]}, "there is no house rule"),
        ({"rules": {"mines": {"each": 1}}}, "has no switch `mines`"),
        ({"rules": {"safe_squares": {"Hook": "on home then win"}}}, "has no option `Hook`"),
        ({"include": ["huff"], "rules": {"must_capture": True}}, "Huff clashes with must capture"),
    ]:
        status, error = table.attempt("start", ruleset="classic", seats=PEOPLE, **asked).error
        assert (status, said in error) == (400, True)
    held = table.post(
        "setup", ruleset="classic", include=["both_dice"], plugins={"two_dice": False}
    )
    assert [plugin["name"] for plugin in held["plugins"] if plugin["enabled"]] == ["two_dice"]


def test_the_editor_shows_a_rule_as_the_match_screen_does(table):
    draft = "extends: classic\ninclude: [mines]\nplugins: {blocks: on}\n"
    setup = table.post("setup", draft=draft)
    outline = table.post("draft/inspect", draft=draft)["outline"]
    for section in "rules", "plugins":
        in_editor = {it["name"]: it for it in outline[section]}
        for offered in setup[section]:
            for key in "says", "enabled", "options", "schemas":
                assert in_editor[offered["name"]][key] == offered[key]


def test_faces_are_offered_for_a_list_in_which_a_hook_looks_up_one_die(table):
    def choices(condition, dice=1):
        rule = f"{{options: {{lucky: [2]}}, hook: on land if {condition} then roll again}}"
        draft = f"extends: classic\ndice: {{count: {dice}, faces: 3}}\nrules:\n  ours: {rule}"
        return table.post("setup", draft=draft)["rules"][-1]["schemas"]["lucky"].get("x-choices")

    assert choices("(roll.total) in lucky") == choices("move.count in lucky", 2) == [1, 2, 3]
    assert choices("roll.total in lucky", 2) is choices("move.target in lucky") is None


def test_switches_can_load_no_code_and_add_no_rule(table, tmp_path):
    plugin = tmp_path / "loose.py"
    plugin.write_text("raise SystemExit")
    for switches in (
        {"plugins": {"two_dice": str(plugin)}},
        {"plugins": {"blocks": {}}},
        {"rules": {"all_home_wins": False}},
        {"rules": {"must_capture": {"hook": "on roll then win"}}},
    ):
        answer = table.attempt("start", ruleset="ludo_fighters", seats=PEOPLE, **switches)
        assert answer.status == 400, switches
