"""The legal moves as the terminal lists them, and what a person may type to pick one."""

from collections.abc import Iterator
from itertools import groupby

from ludo_kit.board.map import Cell, parse_cell
from ludo_kit.board.model import map_of
from ludo_kit.drawing.text import Picture
from ludo_kit.errors import IllegalAction
from ludo_kit.game.cards.piles import hand_of
from ludo_kit.game.consequences import describe_beside_its_text
from ludo_kit.game.moves import Move, Refusal
from ludo_kit.game.narration import refused_move
from ludo_kit.game.numbering import parse_as_shown, spell_as_shown
from ludo_kit.game.session import Session
from ludo_kit.game.view import game_text, open_question
from ludo_kit.game.why import refusals
from ludo_kit.ruleset.model import Card, Ruleset, program_of
from ludo_kit.ruleset.sections.deck import DISCARD
from ludo_kit.wording import Fact, wording_of

_MOST_LISTED = 9  # answers about squares or numbers; more are summed up in a line for each way
_MOST_NAMED = 12  # legal moves, in reply to one that is not


class Menu:
    """The numbered list of moves. A numeric answer gets no number: `[1] bid with 0` misleads."""

    def __init__(self, session: Session) -> None:
        self.session, self.words, legal = session, wording_of(session.ruleset), session.legal
        self.texts = dict(zip(legal, spell_as_shown(legal, session.ruleset), strict=True))
        about = [move for move in legal if _argument(move)]
        self.summed_up = about if len(about) > _MOST_LISTED else []
        listed = [it for it in legal if it.number is None and not (it.square and self.summed_up)]
        self.numbers = {move: str(number) for number, move in enumerate(listed, 1)}

    def picture(self) -> Picture:
        board, labels, offered = map_of(self.session.ruleset.board), {}, set()
        # A move such as `13/8` names its own square, and a label would hide that number.
        named = [it for it in self.session.legal if it.square or not board.design.numbers_down]
        for move in reversed(named):
            square = move.square and parse_cell(move.square.partition(".")[0])
            if square and self.summed_up:
                offered.add(square)
            elif board.branches and move.count:
                continue
            elif move in self.numbers and (cell := square or board.cell(move.player, move.origin)):
                labels[cell] = f"[{self.numbers[move]}]"
        return game_text(self.session, labels | self._destinations(), offered)

    def _destinations(self) -> dict[Cell, str]:
        """The moves' numbers by where they end, on a board where a piece may have several ways."""
        board, numbers = map_of(self.session.ruleset.board), dict[Cell, list[str]]()
        for move, number in self.numbers.items() if board.branches else ():
            if move.count and (cell := board.cell(move.player, move.target)):
                numbers.setdefault(cell, []).append(number)
        return {cell: f"[{','.join(them)}]" for cell, them in numbers.items()}

    def cards(self) -> Iterator[str]:
        """The size of each hand, and the hand of the player in turn; and what the card does."""
        machine, deck = self.session.machine, self.session.ruleset.deck
        if machine.program.has_hands:
            hands = {player: hand_of(machine, player) for player in machine.seated()}
            sizes = [Fact("hand.size", player=it, count=len(hand)) for it, hand in hands.items()]
            yield self.words.text(Fact("hand.sizes", sizes=sizes))
            if hand := hands[machine.in_turn()]:
                yield self.words.text(Fact("hand", player=machine.in_turn(), cards=hand))
        if deck and (card := self._card_in_play()) and card.says:
            yield self.words.text(Fact("card.says", card=card.name, says=card.says))

    def _card_in_play(self) -> Card | None:
        """The latest card, while nothing but its own count waits."""
        machine, deck = self.session.machine, self.session.ruleset.deck
        card = deck.cards.get(machine.program.cards[machine.card]) if deck else None
        return card if card and machine.waiting_counts() == (card.count,) else None

    def heading(self) -> str:
        player, counts = self.session.machine.in_turn(), self.session.machine.waiting_counts()
        if question := open_question(self.session):
            return self.words.text(Fact("offer.answers", player=player, asks=question.because))
        if self.session.machine.is_choosing_a_card():
            is_stuck = self.session.legal[0].way == DISCARD
            return self.words.text(
                Fact("offer.discard" if is_stuck else "offer.hand", player=player)
            )
        if card := self._card_in_play():
            return self.words.text(Fact("offer.card", player=player, card=card.name))
        return self.words.text(
            Fact("offer" if counts else "offer.choices", player=player, counts=counts)
        )

    def lines(self, has_numbers: bool = True) -> Iterator[str]:
        for move, text in self.texts.items():
            if not (self.summed_up and _argument(move)):
                does = describe_beside_its_text(self.session, move)
                yield ": ".join(filter(None, [self.entry(move) if has_numbers else text, does]))
        for way in dict.fromkeys(move.way for move in self.summed_up):
            yield self.words.text(self._summary([it for it in self.summed_up if it.way == way]))

    def entry(self, move: Move) -> str:
        return (
            f"[{self.numbers[move]}] {self.texts[move]}"
            if move in self.numbers
            else self.texts[move]
        )

    def is_a_move(self, typed: str) -> bool:
        """Whether the text is written as a move, legal or not."""
        word, ways = typed.lower().partition(" ")[0], program_of(self.session.ruleset).ways
        is_walk = " to " in typed.lower() or ("/" in typed and self.words.counts_down_from > 0)
        is_card = any(move.card == word for move in self.session.legal)
        return is_walk or is_card or (word != "" and word in ways)

    def pick(self, typed: str) -> Move:
        """Finds a move by its number, text or destination, or by its square, number or card."""
        legal = self.session.legal
        found = [
            move
            for move in legal
            if typed.lower() in {self.numbers.get(move), _argument(move) or move.card}
        ]
        if not found and (cell := parse_cell(typed)) in self._destinations():
            board = map_of(self.session.ruleset.board)
            found = [it for it in legal if it.count and board.cell(it.player, it.target) == cell]
        if not found and self.is_a_move(typed):
            found = self._written(typed)
        if len(found) > 1:
            moves = [self.texts[move] for move in found]
            raise IllegalAction(self.words.text(Fact("illegal.unclear", given=typed, moves=moves)))
        if found or (not typed and len(legal) == 1):
            return (found or legal)[0]
        unlisted = [text for move, text in self.texts.items() if move not in self.numbers]
        examples = [Fact("how_to_pick.text", example=text) for text in unlisted[:1]]
        raise IllegalAction(
            self.words.say("how_to_pick", options=[*self.numbers.values(), *examples])
        )

    def _written(self, typed: str) -> list[Move]:
        session = self.session
        written, player = parse_as_shown(typed, session.ruleset), session.machine.in_turn()
        if found := written.among(session.legal, player):
            is_one = len({(it.player, it.count, it.piece) for it in found}) == 1
            return found[:1] if is_one else found
        texts = list(self.texts.values())
        if len(texts) > _MOST_NAMED:
            texts[_MOST_NAMED - 1 :] = [
                self.words.text(Fact("more", count=len(texts) - _MOST_NAMED + 1))
            ]
        can_play = Fact("can_play", player=player, moves=texts)
        lines = [self.words.text(Fact("illegal.move", given=typed, can_play=can_play))]
        if written.target is not None:
            refused = [why for why in refusals(session) if why.origin == written.origin]
            refused = [why for why in refused if why.target == written.target] or refused
            lines += [f"  {refusal_line(why, session.ruleset)}" for why in refused]
        raise IllegalAction("\n".join(lines))

    def _summary(self, moves: list[Move]) -> Fact:
        way, example = moves[0].way or "", self.texts[moves[0]]
        label = program_of(self.session.ruleset).ways[way]
        if moves[0].square:
            return Fact("offer.square", way=way, example=example, label=label)
        numbers = sorted(move.number or 0 for move in moves)
        runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
        spans = [it for _, run in runs for it in _span([number for _, number in run])]
        return Fact("offer.any", way=way, arguments=spans, label=label)


def refusal_line(why: Refusal, ruleset: Ruleset) -> str:
    kind = "refusal" if why.rule else "refusal.no_rule"
    return wording_of(ruleset).text(Fact(kind, move=refused_move(why, ruleset), **why._asdict()))


def _argument(move: Move) -> str:
    return move.square or ("" if move.number is None else str(move.number))


def _span(run: list[int]) -> list[Fact | int]:
    return [Fact("offer.range", first=run[0], last=run[-1])] if len(run) > 2 else [*run]
