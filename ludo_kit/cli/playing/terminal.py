"""A game at the terminal: bots play on, and people are asked."""

from collections.abc import Callable
from contextlib import nullcontext
from itertools import islice

import typer

from ludo_kit import limits
from ludo_kit.bots.choosing import act, is_cut_short
from ludo_kit.bots.hint import hint
from ludo_kit.cli.console import draw, say, tell
from ludo_kit.cli.files import GameFile
from ludo_kit.cli.options import parse_dice_or_card
from ludo_kit.cli.playing.autosave import Autosave
from ludo_kit.cli.playing.keyboard import Keyboard
from ludo_kit.cli.playing.menu import Menu
from ludo_kit.cli.replay import tell_result
from ludo_kit.cli.why import say_refusals
from ludo_kit.errors import BotError, IllegalAction, RuleError, UsageError, closest, quoted
from ludo_kit.game.cards.shown import hiding_bots_error, undo_floor
from ludo_kit.game.events import ACTIONS, Event, is_built_in, is_kind
from ludo_kit.game.model import game_of
from ludo_kit.game.moves import Roll, is_roll_or_card
from ludo_kit.game.session import Session
from ludo_kit.game.view import open_question
from ludo_kit.reports import rulebook, rulebook_text
from ludo_kit.ruleset.model import rules_and_plugins
from ludo_kit.wording import Fact, wording_of

_HELP = 'Type a move\'s number, or "{}"; or why, hint, undo, rules, save FILE, resign, quit.'
_STUCK = "Nothing was played. Press Enter to try again; or type undo, save FILE or quit."
QUITTING = ("quit", "q", "exit")
_SHORTHANDS = {**dict.fromkeys(QUITTING, "quit"), "?": "help"}
_MOST_TOLD = 5_000  # rolls and moves in a row with no prompt; a game that long may never end
_MOST_SAVED = 100  # of those; later ones follow from the seed, and are saved at the next prompt


class Terminal:
    def __init__(
        self, session: Session, file: GameFile | None, real_dice: bool, quiet: bool
    ) -> None:
        self.session, self.game = session, game_of(session)
        self.real_dice, self.quiet = real_dice, quiet
        self.has_people = len(session.seats) < len(self.game.players)
        self.autosave = Autosave(self.game, file, quiet)
        self.keyboard = Keyboard(session)
        self.words = wording_of(session.ruleset)
        self.how_to_play = _HELP.format("13/8" if self.words.counts_down_from else "5 to 9")
        self.unasked = 0  # rolls and moves since a person was last asked
        self.is_stuck = False  # on an action that a rule or a bot failed in
        self.commands: dict[str, Callable[[str], bool]] = {
            "why": self.why,
            "hint": self.hint,
            "undo": self.undo,
            "rules": self.rules,
            "save": self.save_as,
            "resign": self.resign,
            "help": self.help,
            "quit": self.quit,
        }

    def run(self) -> None:
        with self.autosave.saving_on_exit():
            try:
                self.play()
            except (KeyboardInterrupt, EOFError):
                self.keyboard.wipe()
                say("\nLeft the game.", stderr=self.quiet)
        if self.is_stuck:
            raise typer.Exit(1)

    def play(self) -> None:
        game = self.game
        if not self.quiet:
            self.greet()
        self.save()
        while not game.over and not self.seems_endless():
            try:
                self.take_action()
            except (RuleError, BotError) as error:
                if not self.has_people:
                    raise  # there is nobody to ask
                self.ask_when_stuck(error)
            self.save()
        if not self.quiet:
            tell_result(self.session)
        if not game.over:
            say("It was stopped, since these rules may never end it.", stderr=self.quiet)

    def save(self) -> None:
        if self.has_people and self.unasked < _MOST_SAVED:
            self.autosave.save()

    def seems_endless(self) -> bool:
        """Whether to stop the game. A rule that grants moves can keep it going without a roll."""
        latest = islice(self.session.latest_actions(), _MOST_TOLD)
        never_rolls = self.is_silent and not any(map(is_roll_or_card, latest))
        return never_rolls or is_cut_short(self.game)

    @property
    def is_silent(self) -> bool:
        return self.unasked >= _MOST_TOLD

    def greet(self) -> None:
        game, bots = self.game, self.session.seats
        hides_seed = self.has_people and self.session.machine.program.has_hands  # it has every hand
        say(game.ruleset.name + ("" if hides_seed else f", seed {game.seed}"), "bold")
        say(", ".join(f"{player}: {bots.get(player, 'human')}" for player in game.players))
        if self.has_people:
            say(self.how_to_play, "dim")
            say("The game is saved as you play. `ludo-kit games` lists those with no file.", "dim")
        if not self.session.length and not self.keyboard.is_shared:
            self.tell(game.events)

    def bot_in_turn(self) -> str | None:
        return self.session.seats.get(self.game.turn or "")

    def take_action(self) -> None:
        game, bot = self.game, self.bot_in_turn()
        if bot:
            events = self.let_bot_act(bot)
            try:
                if events[0].kind == "roll" and game.legal_moves() and self.bot_in_turn() == bot:
                    self.save()
                    events += self.let_bot_act(bot)  # a roll and its move are told on one line
            finally:
                self.tell(events)
        elif game.awaiting == "roll" and not self.real_dice:
            events = game.roll()
            self.tell_roll(events)
        else:
            self.ask()
            return
        self.count_unasked(events)

    def let_bot_act(self, bot: str) -> list[Event]:
        with hiding_bots_error(self.session, bot) if self.has_people else nullcontext():
            return act(self.game, bot)

    def count_unasked(self, events: list[Event]) -> None:
        was_silent = self.is_silent
        self.unasked += sum(is_kind(event, *ACTIONS) for event in events)
        if self.is_silent and not was_silent and not self.quiet:
            limit = f"for up to {limits.ROLLS:,} rolls; Ctrl+C leaves it"
            say(f"This game may never end. It goes on untold, {limit}.", "yellow")

    def tell(self, events: list[Event]) -> None:
        if not self.quiet and not self.is_silent:
            tell(events, self.game.ruleset, self.keyboard.holder)

    def tell_roll(self, events: list[Event]) -> None:
        self.tell(events)
        has_moves = self.game.awaiting == "move" and not self.game.question
        if not has_moves and not self.is_silent:  # no prompt at which to ask why
            say_refusals(self.game)

    def ask(self) -> None:
        moves = self.game.legal_moves()
        if self.unasked >= _MOST_SAVED:  # or else it is saved already
            self.autosave.save()
        self.keyboard.pass_to(str(self.game.turn))
        if moves:
            self.offer()
        player = self.game.turn
        prompt = f"{player}> " if moves else self.words.text(Fact("ask_dice", player=player))
        self.prompt_until_done(prompt, self.act)

    def ask_when_stuck(self, error: Exception) -> None:
        def try_again(answer: str) -> None:
            if answer:
                raise IllegalAction(_STUCK)

        self.is_stuck = True
        self.autosave.save()
        say(error, "red", stderr=True)
        say(_STUCK)
        self.prompt_until_done("stuck> ", try_again)
        self.is_stuck = False

    def prompt_until_done(self, prompt: str, take: Callable[[str], None]) -> None:
        """Asks until a command changes the game, or `take` accepts an answer that is no command."""
        self.unasked = 0
        while True:
            answer = input(prompt).strip()
            command, _, argument = answer.partition(" ")
            command = _SHORTHANDS.get(command.lower(), command.lower())
            played = self.session.length
            try:
                if command not in self.commands or self.is_offered(answer):
                    return take(answer)
                if self.commands[command](argument.strip()):
                    return None
            except (IllegalAction, UsageError, RuleError, BotError, OSError) as error:
                say(error, "red")
                if self.session.length != played:  # only the telling failed
                    return None

    def offer(self) -> None:
        menu = Menu(self.session)
        draw(menu.picture())
        for line in menu.cards():
            say(line)
        say(menu.heading(), "bold")
        for line in menu.lines():
            say(f"  {line}")

    def act(self, answer: str) -> None:
        game, menu = self.game, Menu(self.session)
        dice = None if game.legal_moves() else parse_dice_or_card(answer, game.ruleset)
        close = closest(answer.partition(" ")[0].lower(), self.commands)
        if close and not dice and not menu.is_a_move(answer):
            raise IllegalAction(f"{quoted(answer)} is no command; did you mean `{close}`?")
        self.autosave.must_be_kept = True
        if game.legal_moves():
            self.tell(game.play(menu.pick(answer)))
        elif dice is None:
            raise IllegalAction(self.words.say("how_to_roll"))
        else:
            self.tell_roll(game.roll(*dice))

    def is_offered(self, answer: str) -> bool:
        """Whether the answer is a legal move's text. A choice may have the name of a command."""
        return answer.lower() in map(str, self.session.legal)

    # Each command says whether it changed the game.

    def why(self, _: str) -> bool:
        say_refusals(self.game, reader=self.keyboard.holder)
        if question := open_question(self.session):
            sources = {it.name: it.source for it in rules_and_plugins(self.game.ruleset)}
            asked = Fact(
                "asked_by",
                player=question.player,
                says=question.because,
                rule=question.rule,
                source=sources[question.rule],
            )
            say(f"  {self.words.text(asked)}")
        elif not self.game.why(self.keyboard.holder):
            say(f"  {self.words.say('none_refused')}")
        return False

    def hint(self, _: str) -> bool:
        if self.bot_in_turn():
            raise IllegalAction("It is a bot's turn.")
        move, reason = hint(self.game)
        say(f"  {self.words.say('advice', move=Menu(self.session).entry(move), reason=reason)}")
        return False

    def undo(self, _: str) -> bool:
        """Goes back to the latest choice that a person made."""
        session = self.session
        taken = list(zip(session.actions, session.actors(), strict=True))
        made = [
            index
            for index, (action, actor) in enumerate(taken)
            if not isinstance(action, Roll) and actor not in session.seats
        ]
        has_typed = taken and isinstance(taken[-1][0], Roll) and taken[-1][1] not in session.seats
        if self.real_dice and self.game.awaiting == "move" and has_typed:
            self.game.undo()  # a mistyped roll
        elif made:
            # Only the person at the keyboard has seen a card that waits for its move.
            is_latest = self.keyboard.taken_at <= made[-1] == session.length - 1
            told = (it for it in session.latest_events() if is_built_in(it) and it.kind != "trace")
            is_waiting = next(told).kind == "roll"
            if made[-1] < undo_floor(session) and not (is_latest and is_waiting):
                raise IllegalAction(self.words.say("secret.undo"))
            session.rewind(made[-1])
        else:
            raise IllegalAction("There is nothing to undo.")
        return True

    def resign(self, _: str) -> bool:
        if self.bot_in_turn():
            raise IllegalAction("It is a bot's turn.")
        self.autosave.must_be_kept = True
        self.tell(self.game.resign(str(self.game.turn)))
        return True

    def rules(self, _: str) -> bool:
        say("\n".join(map(rulebook_text.as_text, rulebook.rules_of_play(self.game.ruleset))))
        return False

    def save_as(self, name: str) -> bool:
        file = self.autosave.save_as(name.strip("\"'"))
        say(f"  Saved in {file}, and kept there from now on.")
        return False

    def help(self, _: str) -> bool:
        say(self.how_to_play)
        return False

    def quit(self, _: str) -> bool:
        raise EOFError
