"""Why moves were refused. The actions are played again on a machine that notes each refusal."""

from itertools import dropwhile, islice, takewhile

from ludo_kit.game.cards.seen import SeenSession
from ludo_kit.game.events import Event, annotated, is_kind
from ludo_kit.game.machines.explainer import Explainer, cause
from ludo_kit.game.moves import Refusal, is_roll_or_card
from ludo_kit.game.rule_errors import rule_errors
from ludo_kit.game.session import Session
from ludo_kit.game.start import place_pieces


def refusals(session: Session, player: str | None = None) -> list[Refusal]:
    """The moves refused since the last roll, by the latest action that evaluated any.

    It adds why the cards of `player` could not be played, and says that of no other player's.
    """
    since_roll = list(
        takewhile(lambda action: not is_roll_or_card(action), session.latest_actions())
    )
    latest = session.length - len(since_roll) - 1
    machine = session.new_machine(Explainer)
    found: list[Refusal] = []
    if latest < 0 and not isinstance(session, SeenSession):  # moves can come before any roll
        _begin(session, machine)
        found = machine.refused
    latest = max(latest, session.floor)
    for done in session.replay(machine, latest):
        rolled = done == session.length - len(since_roll)
        evaluated = machine.refused or (machine.choices and not machine.is_choosing_a_card())
        if done > latest and (rolled or evaluated):
            found = machine.refused
        machine.refused = []
    return list(dict.fromkeys([*found, *machine.refused_cards.get(player or "", ())]))


def with_reasons_for_passes(session: Session, count: int) -> list[Event]:
    """The latest `count` events, each `pass` with the sentences of the rules that refused."""
    events = list(islice(session.latest_events(), count))[::-1]
    passes = [at for at, event in enumerate(events) if is_kind(event, "pass")]
    explained = {id(event): twin for event, twin in session.explained_passes}
    if new := list(dropwhile(lambda at: id(events[at]) in explained, passes)):
        # A pass is evaluated in the action that it is told in, and each action has an event.
        since = max(0, session.length - (len(events) - new[0]))
        machine = session.new_machine(Explainer)
        if not since:
            _begin(session, machine)
        list(session.replay(machine, since))
        for at, rules in zip(reversed(new), reversed(machine.passes), strict=False):
            sentences = (cause(machine.program, rule)[1] for rule in rules)
            explained[id(events[at])] = annotated(events[at], " ".join(dict.fromkeys(sentences)))
    pairs = [(events[at], explained.get(id(events[at]), events[at])) for at in passes]
    session.explained_passes = pairs
    for at, (_, twin) in zip(passes, pairs, strict=True):
        events[at] = twin
    return events


def _begin(session: Session, machine: Explainer) -> None:
    place_pieces(machine, session.ruleset, session.start.position)
    with rule_errors(session.ruleset):
        session.begin(machine)
