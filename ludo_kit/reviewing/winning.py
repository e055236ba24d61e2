"""Turns Lumi's appraisal of a position into each side's chance of winning."""

from collections.abc import Sequence
from functools import cached_property

from ludo_kit.bots.lumi.builders import new_trained_appraiser
from ludo_kit.bots.lumi.inputs import Inputs
from ludo_kit.bots.lumi.network import TrainedAppraiser
from ludo_kit.bots.lumi.shipped import shipped_network
from ludo_kit.bots.lumi.trained_file import TrainedFile
from ludo_kit.core.machine import Machine
from ludo_kit.core.position import NOBODY
from ludo_kit.reviewing.calibration import is_decided, plain_appraiser, sharpness
from ludo_kit.ruleset.model import Ruleset, program_of


class WinningAppraiser:
    """Stands in for an appraiser in Lumi's search. Its `worths` are chances of first place."""

    def __init__(self, ruleset: Ruleset, teams: Sequence[int], file: TrainedFile | None) -> None:
        program = program_of(ruleset)
        inputs = Inputs(program, teams)
        network = (
            file.network_for(ruleset, inputs) if file else shipped_network(ruleset, tuple(teams))
        )
        self._ruleset, self._teams = ruleset, teams
        self.has_network = network is not None
        self.worths = [0.0] * len(teams)
        self._inner = (
            new_trained_appraiser(inputs, [network]) if network else plain_appraiser(program, teams)
        )

    @cached_property
    def _sharpness(self) -> float:
        seats = zip(self._ruleset.board.players, self._teams, strict=True)
        return sharpness(self._ruleset, tuple(name for name, team in seats if team != NOBODY))

    def appraise(self, machine: Machine) -> None:
        inner, strengths = self._inner, [0.0] * len(self.worths)
        if is_decided(machine):
            for team, place in zip(machine.teams, machine.places, strict=True):
                if place == 1:
                    strengths[team] = 1.0
        else:
            inner.appraise(machine)
            is_learned = isinstance(inner, TrainedAppraiser) and inner.knows(machine)
            power = 1.0 if is_learned else self._sharpness
            for team, place in zip(machine.teams, machine.places, strict=True):
                if team != NOBODY and not place:
                    strengths[team] = inner.worths[team] ** power
        total = sum(strengths) or 1.0  # a game can end with no winner
        self.worths[:] = [strength / total for strength in strengths]
