"""The rulebook's first section: the settings of a game, in its own terms."""

from collections import Counter
from collections.abc import Iterator

from ludo_kit.board.map import BoardMap, Branch
from ludo_kit.board.model import map_of
from ludo_kit.drawing.branches import branch_name, courses, is_open
from ludo_kit.ruleset.model import Card, Deck, Dice, Ruleset, in_force, origin_of, program_of
from ludo_kit.ruleset.seating import player_range
from ludo_kit.wording import Fact, wording_of
from ludo_kit.wording.definitions import definitions_used_by


def basics(ruleset: Ruleset) -> dict[str, tuple[str, str]]:
    """By its topic, each entry's label and what it says."""
    board, words = map_of(ruleset.board), wording_of(ruleset)
    roll_for = program_of(ruleset).roll_for
    jumps = [Fact("book.jump", origin=at, target=to) for at, to in sorted(board.jumps.items())]
    topics = {
        "players": [Fact("book.players.order", range=player_range(ruleset), players=board.players)],
        "teams": [Fact("stop", status=_against(ruleset.teams))] if ruleset.teams else [],
        "pieces": [Fact("book.pieces.each", count=ruleset.pieces), *_setups(ruleset)],
        "partners": [] if roll_for == "self" else [Fact(f"book.partners.{roll_for}")],
        "route": [_route(board)],
        "branches": list(_branches(board)),
        "goal": [Fact("book.goal.slots", count=board.slots)] if board.slots else [],
        "jumps": [Fact("stop", status=jumps)] if jumps else [],
        "dice": [] if ruleset.deck else list(_dice(ruleset.dice)),
        "deck": list(_deck(ruleset.deck, ruleset)) if ruleset.deck else [],
        "deal": list(_deal(ruleset.deck)) if ruleset.deck and ruleset.deck.deal else [],
        "opening": [Fact(f"book.opening.{ruleset.opening}")],
        "turn": [Fact("book.turn.usual")],
        "score": list(_score(ruleset)),
    }
    return {
        topic: (words.say(f"book.{topic}"), " ".join(map(words.text, facts)))
        for topic, facts in topics.items()
        if facts
    }


def _against(teams: tuple[tuple[str, ...], ...]) -> Fact | tuple[str, ...]:
    first, *others = teams
    return Fact("book.teams.against", team=first, others=_against(teams[1:])) if others else first


def _route(board: BoardMap) -> Fact:
    if not board.design.numbers_down:
        return Fact("book.route.up", last=board.home)
    origin = board.home // 2
    target = min(origin + 5, board.home)
    return Fact("book.route.down", first=board.home - 1, origin=origin, target=target)


def _branches(board: BoardMap) -> Iterator[Fact]:
    if board.branches:
        yield Fact("book.branches.choice", example=str(board.branch_squares[0]))
    maze = []
    for name, branch in board.branches.items():
        title = Fact("quoted", text=branch_name(name).capitalize())
        if is_open(branch):
            maze.append(Fact("aside", what=title, asides=_courses(branch)))
            continue
        runs = Fact(f"book.branch.{'line' if branch.is_line else 'hops'}", courses=_courses(branch))
        runs = Fact("book.branch.both_ways", runs=runs) if branch.is_both_ways else runs
        taken = Fact("book.branch.passing" if branch.is_passing else "book.branch.resting")
        yield Fact("book.branch", name=title, runs=runs, taken=taken)
    if maze:
        yield Fact("book.branches.open", lines=maze)


def _courses(branch: Branch) -> list[Fact]:
    named = [[list(map(str, stop)) for stop in course] for course in courses(branch)]
    return [
        Fact(
            "book.branch.course",
            start=start,
            onward=[Fact("book.branch.stop", squares=stop) for stop in onward],
        )
        for start, *onward in named
    ]


def _setups(ruleset: Ruleset) -> Iterator[Fact]:
    own, board = program_of(ruleset).setups, map_of(ruleset.board)
    for player, steps in own.items():
        standing = _standing(steps, board) or Fact("book.pieces.waiting")
        yield Fact("book.pieces.of_player", player=player.capitalize(), standing=standing)
    if len(own) < len(board.players) and (usual := _standing(ruleset.setup, board)):
        yield Fact("book.pieces.of_others" if own else "book.pieces.of_all", standing=usual)


def _standing(steps: tuple[int, ...], board: BoardMap) -> list[Fact]:
    stacks, is_down = Counter(step for step in steps if step), board.design.numbers_down
    is_down = is_down or any(isinstance(step, str) for step in stacks)  # a cell's name is no step
    if max(stacks.values(), default=0) > 1:
        where = "at.step" if is_down else "piece.on_step"
        return [
            Fact("book.pieces.stack", height=height, where=Fact(where, step=step))
            for step, height in stacks.items()
        ]
    apart = Fact("book.pieces.apart_down" if is_down else "book.pieces.apart", steps=list(stacks))
    return [apart] if stacks else []


def _dice(dice: Dice) -> Iterator[Fact]:
    faces = Fact("book.faces.listed", faces=dice.faces)
    if len(set(dice.weights)) > 1:
        faces = Fact(
            "book.faces.weighted", faces=dice.faces, weights=dice.weights, total=sum(dice.weights)
        )
    elif dice.faces == tuple(range(1, len(dice.faces) + 1)) and not dice.names:
        faces = Fact("book.faces.plain", last=len(dice.faces))
    yield Fact("book.dice.with", count=dice.count, faces=faces)
    if dice.play == "each":
        yield Fact("book.dice.each")
    if min(dice.faces) < 0:
        yield Fact("book.dice.negative")


def _deck(deck: Deck, ruleset: Ruleset) -> Iterator[Fact]:
    yield Fact("book.deck.size", count=sum(card.copies for card in deck.cards.values()))
    if "cards" not in origin_of(ruleset).resolved.document.section("deck").value:
        yield Fact("book.deck.faces")
    if not deck.deal:
        yield Fact("book.deck.top")


def _deal(deck: Deck) -> Iterator[Fact]:
    first, *later = deck.deal
    size = Fact("hand.count", count=first)
    yield Fact("book.deal.round" if later else "book.deal.same", size=size, later=later)
    yield Fact(f"book.deal.{deck.stuck}")


def card_entries(ruleset: Ruleset) -> dict[str, tuple[str, str]]:
    """By each card's name, its label with how many there are, and what it does."""
    words = wording_of(ruleset)
    return {
        name: (
            words.say("book.card", label=card.label, copies=card.copies),
            card.says or words.text(_count_of(card)),
        )
        for name, card in (ruleset.deck.cards.items() if ruleset.deck else ())
    }


def _count_of(card: Card) -> Fact:
    kind = "walks" if card.count > 0 else "walks_back" if card.count else "still"
    return Fact(f"book.card.{kind}", count=abs(card.count))


def _score(ruleset: Ruleset) -> Iterator[Fact]:
    """The score's sentence; or else its formula, if no rule's sentence speaks of the score."""
    score = program_of(ruleset).score
    told = [rule.says for rule in in_force(ruleset)]
    told += [rule.otherwise for rule in ruleset.rules.values() if not rule.enabled]
    if score and score.says:
        yield Fact("book.score.said", says=score.says)
    elif score and "score" not in " ".join(told).lower():
        yield Fact("book.score.formula", formula=score.text)
        for heading, body in definitions_used_by(score.text, ruleset).items():
            yield Fact("book.definition", heading=heading, body=body)
