"""`review`, in positions whose truth is known and over many small games."""

import json
from functools import cache
from itertools import product
from statistics import correlation, fmean, stdev

import pytest

import ludo_kit
import playing
from card_games import EXCHANGE, card_game
from ludo_kit import Game, UsageError, review
from ludo_kit.bots.choosing import act as bot_acts
from ludo_kit.game.model import session_of
from ludo_kit.reviewing.model import new_judge
from playing import ROOT, act, play_on, set_up

HOME = 12
ONE_TURN = "on turn if turn.number == 2 then win"  # the first player must win at once
FIGHT = "on clash if random(5) < 3 then spare"
DUEL = f"""
board: {{line: {HOME}}}
players: {{max: 2}}
pieces: 2
dice: {{faces: [1, 2, 3]}}
rules:
  all_home_wins: {{hook: on home if player.at_home == 2 then win}}
"""


@cache
def with_hook(*hooks):
    """A review studies each new ruleset and plays quick games of it, so the tests share theirs."""
    return playing.with_hook(list(hooks))


@cache
def duel(*hooks):
    """A race on one line, where a piece that is landed on starts again."""
    extra = "".join(f"  extra_{n}: {{hook: {hook}}}\n" for n, hook in enumerate(hooks))
    return ludo_kit.loads(DUEL + extra)


def played(rules, seed, *bots, players=2):
    game = Game(rules, players, seed=seed)
    while not game.over:
        bot_acts(game, bots[game.players.index(game.turn) % len(bots)])
    return game


def is_about_zero(samples):
    return abs(fmean(samples)) < 3 * stdev(samples) / len(samples) ** 0.5


def test_the_last_roll_is_as_lucky_as_it_was_unlikely():
    rules = with_hook(ONE_TURN)  # so red has one roll, and needs a 2
    game = act(set_up(rules, red=[55, 57, 57, 57]), 2, "55 to 57")
    found = review(game)
    assert [it["red"] for it in found.chances] == pytest.approx([1 / 6, 1, 1])
    assert found.luck == pytest.approx({"red": 5 / 6, "yellow": 0})
    assert (found.luckiest, found.best_played) == ("red", None)
    assert found.moments == [(1, "red", "luck", pytest.approx(5 / 6), None)]


def test_a_missed_win_is_an_error_and_the_win_is_the_better_move():
    rules = with_hook("on home then win", ONE_TURN)
    game = act(set_up(rules, red=[55, 10]), 2, "10 to 12")
    found = review(game)
    assert (found.errors["red"], found.accuracy) == (pytest.approx(1), {"red": 0, "yellow": None})
    assert (found.best_played, str(found.moments[-1].better)) == (None, "55 to 57")
    game.undo()
    game.play(found.to_dict()["actions"][1]["better"])
    assert game.winner == "red"


@pytest.mark.parametrize("seed", range(3))
def test_a_draw_of_random_is_luck_and_no_error(seed):
    rules = with_hook("on land if random(3) == 1 then win", ONE_TURN)
    game = act(Game(rules, position={"red": [5], "yellow": []}, turn="red", seed=seed), 2, "5 to 7")
    roll, move = review(game).actions
    assert (roll.luck["red"], move.error) == (pytest.approx(0, abs=0.34), 0)
    assert move.luck["red"] == pytest.approx((game.winner == "red") - 1 / 3)


def test_the_luck_of_a_card_follows_the_stock():
    rules = card_game(ONE_TURN)
    first, second = rules.board.players[:2]

    def luck(stock):
        game = Game(rules, position={first: [7], second: []}, turn=first, stock=stock)
        game.roll("five")
        return review(game).luck[first]

    assert luck({"five": 1, "ace": 3}) == pytest.approx(3 / 4)
    assert luck({"five": 3, "ace": 1}) == pytest.approx(1 / 4)


@pytest.mark.parametrize("dice", [{"count": 1}, {"count": 2}, {"faces": [0, 1, 4], "count": 1}])
def test_luck_averages_zero_over_the_rolls_of_one_position(dice):
    rules = ludo_kit.loads(DUEL.replace("{faces: [1, 2, 3]}", json.dumps(dice)))
    first, second = rules.board.players
    start, lucks = Game(rules, position={first: [3, 1], second: [5, 7]}, turn=first), []
    for faces, probability in start.outcomes():
        game = start.copy()
        game.roll(*faces)
        lucks.append(probability * review(game).luck[first])
    assert sum(lucks) == pytest.approx(0, abs=1e-9)
    assert max(lucks) > 0.002


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind",
    [
        "dice",
        "hands",
        *(pytest.param(it, marks=pytest.mark.exhaustive) for it in ("random", "deck")),
    ],
)
def test_luck_averages_zero_and_random_errs_more_than_lumi(kind):
    rules = {
        "dice": duel,
        "random": lambda: duel(FIGHT),
        "deck": card_game,
        "hands": lambda: card_game(*EXCHANGE, deal=[3]),
    }[kind]()
    found = [review(played(rules, seed, "lumi", "random")) for seed in range(16)]
    for seat in 0, 1:
        assert is_about_zero([list(it.luck.values())[seat] for it in found])
    lumi, random = (fmean(list(it.errors.values())[seat] for it in found) for seat in (0, 1))
    assert random > 2 * lumi


@cache
def solved_duel():
    """By the steps of whoever is to roll and of the rival, the former's chance of winning."""
    pairs = [pair for pair in product(range(HOME + 1), repeat=2) if pair[0] <= pair[1]]
    states = [(own, rival) for own in pairs[-2::-1] for rival in pairs[-2::-1]]
    chances = dict.fromkeys(states, 0.5)
    for _ in range(12):
        for own, rival in states:
            options = (duel_moves(chances, own, rival, roll).values() for roll in (1, 2, 3))
            chances[own, rival] = fmean(max(it) for it in options)
    return chances


def duel_moves(chances, own, rival, roll):
    found = {}
    for origin, other in own, own[::-1]:
        if origin < HOME:
            target = min(HOME, origin + roll)
            mine = tuple(sorted((target, other)))
            theirs = tuple(sorted(0 if step == target != HOME else step for step in rival))
            found[origin] = 1.0 if mine == (HOME, HOME) else 1 - chances[theirs, mine]
    return found


@pytest.mark.slow
def test_errors_and_chances_follow_the_exact_ones_in_a_solved_game():
    errors, gaps = [], []
    for seed in range(10):
        game = played(duel(), seed, "random")
        found = review(game)
        for action in reversed(found.actions):
            move = session_of(game).actions[-1]
            game.undo()
            if len(game.legal_moves()) > 1:
                sides = sorted(game.players, key=lambda player: player != game.turn)
                own, rival = (tuple(sorted(game.pieces[player])) for player in sides)
                exact = duel_moves(solved_duel(), own, rival, move.count)
                assert exact.keys() == {it.origin for it in game.legal_moves()}
                errors.append((action.error, max(exact.values()) - exact[move.origin]))
                gaps.append(found.chances[action.number - 1][game.turn] - max(exact.values()))
    assert correlation(*zip(*errors, strict=True)) > 0.7
    assert fmean(map(abs, gaps)) < 0.08


def test_partners_share_a_chance_and_a_resignation_is_a_moment_but_no_error():
    game = play_on(Game("team_up", seed=1), 30)
    game.resign("blue")
    found = review(game)
    assert all(it["red"] == it["yellow"] == pytest.approx(1 - it["blue"]) for it in found.chances)
    assert found.chances[-1] == {"red": 1, "green": 0, "yellow": 1, "blue": 0}
    assert found.actions[-1] == (31, "blue", "resign blue", {}, 0, 0, None)
    assert found.moments[-1][:4] == (31, "blue", "resignation", -found.chances[-2]["blue"])


def test_a_side_that_has_resigned_has_no_chance_while_the_others_play_on():
    game = play_on(Game("quick", 3, seed=1), 10)
    game.resign("red")
    last = review(play_on(game, 10)).chances[-1]
    assert (last["red"], sum(last.values()), game.over) == (0, pytest.approx(1), False)


def test_play_for_the_later_places_changes_nothing():
    rules = ludo_kit.load("classic", rules={"play_on": {"hook": "on win then play on"}})
    game = set_up(rules, red=[56, 57, 57, 57], green=[5, 9], yellow=[5, 9])
    found = review(play_on(act(game, 1, "56 to 57"), 12))
    assert len(found.actions) == 14
    assert all(it == {"red": 1, "green": 0, "yellow": 0} for it in found.chances[2:])
    assert found.errors == dict.fromkeys(game.players, 0)


@pytest.mark.slow
def test_a_stake_that_is_given_up_is_no_error():
    rules = ludo_kit.load("backgammon", include=["doubling_cube"])
    position = dict(zip(rules.board.players, ({24: 1, 25: 14}, {19: 15}), strict=True))
    game = Game(rules, position=position, turn=rules.board.players[0], seed=1)
    act(game, "double", "drop")
    assert (game.over, set(review(game).errors.values())) == (True, {0})


def test_a_move_is_judged_by_what_its_player_could_know():
    rules = card_game(deal=[2])
    first, second = rules.board.players[:2]

    def judged(rivals):
        hands = {first: ["ace", "five"], second: rivals}
        game = Game(rules, position={first: [1, 4], second: [2, 3]}, turn=first, hands=hands)
        game.play(next(move for move in game.legal_moves() if move.card == "ace"))
        game.resign(second)
        return review(game).actions[0]

    assert judged(["two", "two"]) == judged(["back", "five"])
    assert judged(["two", "two"]).random_error > 0


def test_a_game_with_hands_gives_none_away_before_its_end(cli, tmp_path):
    game = play_on(Game(card_game(deal=[2]), seed=987654), 4)
    game.save(file := tmp_path / "game.json")
    for command in "replay", "replay --json":
        assert "987654" not in cli(command, [file]).out
    deals = [
        it for it in json.loads(cli("replay --json", [file]).out)["events"] if it["kind"] == "deal"
    ]
    assert deals
    assert not any(it.get("cards") for it in deals)
    with pytest.raises(UsageError, match="would give the hands away"):
        review(game)


def test_the_review_depends_neither_on_the_dice_to_come_nor_on_where_it_is_begun():
    game = play_on(Game(duel(FIGHT), seed=1), 20)
    saved, reports = game.dumps(), []
    found = review(game, progress=lambda *report: reports.append(report))
    assert found == review(game.copy(seed=2)) == review(Game.loads(saved))
    assert (game.dumps(), reports) == (saved, [(done, 21) for done in range(1, 22)])
    judge = new_judge(session_of(game), "lumi:hard")
    assert list(judge.judgements(0))[7:] == list(judge.judgements(7))


def test_a_rule_that_fails_only_on_a_line_that_was_not_played_does_no_harm():
    rules = with_hook("on roll if roll.total == 5 then grant 1 / (roll.total - 5)")
    game = act(set_up(rules, red=[5, 9], yellow=[5]), 3, "5 to 8", 2, "5 to 7")
    assert all(sum(it.values()) == pytest.approx(1) for it in review(game).chances)


@pytest.mark.parametrize(
    ("players", "bot", "why"), [(1, "lumi:hard", "two sides"), (2, "greedy", "not by `greedy`")]
)
def test_what_cannot_be_reviewed_is_refused(players, bot, why):
    rules = ludo_kit.loads(DUEL.replace("{max: 2}", "{min: 1, max: 2}"))
    with pytest.raises(UsageError, match=why):
        review(Game(rules, players), bot=bot)


def test_the_command_tells_the_review_or_gives_it_as_json(cli, tmp_path):
    game = set_up(with_hook("on home then win", ONE_TURN), red=[55, 10])
    act(game, 2, "10 to 12").save(file := tmp_path / "game.json")
    told = cli("replay --review", [file]).out
    assert "Luckiest: red" in told
    assert "This gave away 100.0 points. Better: 55 to 57" in told
    assert json.loads(cli("replay --review --json", [file]).out) == review(game).to_dict()
    assert "a review of 0 rolls" in cli("replay --review --to 0", [file]).out


@pytest.mark.slow
def test_a_game_that_the_first_release_saved_can_be_reviewed():
    game = Game.load(ROOT / "tests/stored/format_1/two_dice.json")
    assert [it.action for it in review(game).actions] == list(game.history)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ludo_kit.presets())
def test_every_preset_can_be_reviewed(name):
    game = play_on(Game(name, seed=1), 120)
    while not game.over:
        game.resign(next(player for player in game.players if player not in game.places))
    found = review(game)
    assert all(0 <= chance <= 1 + 1e-9 for it in found.chances for chance in it.values())
    assert {player for player, chance in found.chances[-1].items() if chance} == {*game.winners}
    assert any(found.luck.values())
    assert all(bool(it.better) == (it.error > 0) for it in found.actions)
