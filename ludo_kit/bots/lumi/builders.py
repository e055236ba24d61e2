"""Builds the records that the bots choose with, for one ruleset and seating."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from typing import TypeVar

from ludo_kit.bots.lumi.appraiser import Appraiser, Standing
from ludo_kit.bots.lumi.inputs import Inputs
from ludo_kit.bots.lumi.network import Network, Row, TrainedAppraiser
from ludo_kit.bots.lumi.search import PLAYOUTS, Lumi, TrainedLumi
from ludo_kit.bots.lumi.study import study
from ludo_kit.bots.lumi.tables import Weights, appraiser_for, has_stake, shipped_weights
from ludo_kit.bots.lumi.tree import LONGEST_LINE, SHORTLIST, Node, Tree, even_lucks
from ludo_kit.bots.simple import Simple
from ludo_kit.core.machine import Machine
from ludo_kit.core.position import NOBODY
from ludo_kit.ruleset.compile.program import Program

NewMachine = Callable[[], Machine]  # of the kind that the game is played on

_Lumi = TypeVar("_Lumi", bound=Lumi)
_TURN_WORK = 8  # what a position costs besides its pieces


def new_lumi(
    program: Program, teams: Sequence[int], weights: Weights, new_machine: NewMachine
) -> Lumi:
    return _new_searcher(new_appraiser(program, teams, weights), Lumi, program, teams, new_machine)


def new_trained_lumi(
    inputs: Inputs, networks: list[Network], new_machine: NewMachine
) -> TrainedLumi:
    appraiser = new_trained_appraiser(inputs, networks)
    return _new_searcher(appraiser, TrainedLumi, inputs.program, inputs.teams, new_machine)


def new_simple(program: Program, new_machine: NewMachine) -> Simple:
    """Rules that are off count toward what it needs, so that mixes share a compile."""
    loses = any("lose" in rule.hook.methods for rule in program.hooks)
    tries = len(program.questions) > 1 or loses or "lose" in program.plugin_lookups.seen
    return Simple(
        trial=new_machine() if tries or program.has_hands else None,
        seen=new_machine() if program.has_hands else None,
    )


def _new_searcher(
    appraiser: Appraiser,
    kind: type[_Lumi],
    program: Program,
    teams: Sequence[int],
    new_machine: NewMachine,
) -> _Lumi:
    simple = new_simple(program, new_machine)
    return kind(
        trial=simple.trial,
        seen=simple.seen,
        tree=new_tree(program, teams, appraiser, new_machine),
        die=program.die,
        scratch=new_machine(),
        samples=[0] * PLAYOUTS * program.dice * (2 * len(teams) + 3),
        horizon=len(teams) - teams.count(NOBODY),
        has_stake=has_stake(program, teams),
        counts_per_roll=study(program, tuple(teams)).probe.counts_per_roll,
        first_lasting_slot=program.memory.turn_slots,
        slots=len(program.memory.starts),
        sums=[0.0] * (simple.seen.most_moves if simple.seen else 1),
    )


def new_trained_appraiser(inputs: Inputs, networks: list[Network]) -> TrainedAppraiser:
    plain = new_appraiser(inputs.program, inputs.teams, shipped_weights())
    seats = range(len(inputs.teams))
    units = max(len(network.outputs[0].weights) for network in networks)
    cells = [cell for viewer in seats for cell in inputs.cells(viewer)]
    return TrainedAppraiser(
        **{field.name: getattr(plain, field.name) for field in fields(plain)},
        networks=[_widened(network, units) for network in networks],
        teams=list(inputs.teams),
        ranks=[inputs.rank(viewer, seat) for viewer in seats for seat in seats],
        span=len(inputs.steps),
        first_seat=inputs.blocks["seats"].start,
        first_lead=inputs.blocks["leads"].start,
        first_turn=inputs.blocks["turn"].start,
        first_standing=inputs.blocks["standings"].start,
        slots=[slot for slot, _ in cells],
        slot_inputs=[at for _, at in cells],
        current=inputs.new_view(),
        hidden=Row([0.0] * units),
    )


def _widened(network: Network, units: int) -> Network:
    """Compiled code needs one width for all the networks of a run."""
    spare = [0.0] * (units - len(network.outputs[0].weights))
    if not spare:
        return network
    inputs, outputs = (
        [Row(row.weights + spare) for row in rows] for rows in (network.inputs, network.outputs)
    )
    return replace(network, inputs=inputs, outputs=outputs)


def new_appraiser(program: Program, teams: Sequence[int], weights: Weights) -> Appraiser:
    squares, pieces = len(program.track.tags), len(teams) * program.pieces
    shared = appraiser_for(program, tuple(teams), weights)
    hands = shared.hands
    return replace(
        shared,
        hands=hands and replace(hands, hand=hands.hand[:], indexes=hands.indexes[:]),
        at_risk=[0.0] * (squares + 1),  # the last is for pieces that are on no square
        holders=[0] * squares,
        heights=[0] * len(program.track.routes),
        stacks=[0] * pieces,
        stack_pieces=[0] * pieces,
        standings=[Standing() for _ in teams],
        moves_left=[0.0] * len(teams),
        paces=[0.0] * len(teams),
        scores=[0.0] * len(teams),
        worths=[0.0] * len(teams),
    )


def new_tree(
    program: Program, teams: Sequence[int], appraiser: Appraiser, new_machine: NewMachine
) -> Tree:
    machines = [new_machine() for _ in range(LONGEST_LINE)]
    found, pieces = study(program, tuple(teams)), len(machines[0].steps)
    # Padded to a length that no switch changes, so that one compile serves all.
    rolls, spare = found.rolls, found.most_rolls - len(found.rolls)
    return Tree(
        appraiser=appraiser,
        line=[Node(machine, [0.0] * len(teams), [0.0] * len(teams)) for machine in machines],
        faces=[face for dice in rolls for face in dice] + [0] * spare * program.dice,
        odds=[*rolls.values(), *[0.0] * spare],
        rolls=len(rolls),
        lucks=even_lucks(),
        worths=[0.0] * machines[0].most_moves,
        trials=[0.0] * machines[0].most_moves,
        shortlist=[0] * SHORTLIST,
        has_deck=program.deck is not None,
        has_hands=program.has_hands,
        position_work=pieces + _TURN_WORK,
        # By the rules that are on, so that both engines count alike.
        scouting_work=pieces if program.needs.looks_ahead else 0,
    )
