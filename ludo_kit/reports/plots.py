"""Plots of runs, as SVG whose text takes the colour of the page."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from math import floor, log10
from typing import NamedTuple

from ludo_kit.drawing.markup import escape
from ludo_kit.simulation import statistics
from ludo_kit.simulation.results import Results
from ludo_kit.simulation.statistics import Estimate

_COLOURS = ("#2f6fd0", "#e0702a", "#23915a", "#c2458f", "#8a7a1c", "#1db0c2")
_DASHES = ("none", "8 3", "2 3", "8 3 2 3", "14 4")
_WIDTH, _EDGE, _ROW = 560, 24, 22
_LETTER = 6.5  # about how wide one is
MOST_LINES = len(_COLOURS)


class Dot(NamedTuple):
    x: int | str
    estimate: Estimate
    mark: float | None = None  # a level to measure it against


def length_plot(runs: Sequence[Results]) -> str:
    """How the lengths of the finished games are spread, one line for each run that has any."""
    runs = [run for run in runs if run.finished]
    if not runs:
        return ""
    tails = (statistics.quantile(run.tally.rolls, 99) for run in runs)
    longest = max(tails) * 1.05 + 1
    fewest = min(run.finished for run in runs)
    bins = max(8, min(50, round(fewest**0.45), int(longest)))
    curves = []
    for run in runs:
        curve = [0.0] * bins
        for rolls, games in run.tally.rolls.items():
            if rolls < longest:
                curve[int(rolls / longest * bins)] += games / run.finished
        curves.append(curve)
    floor_y, peak = 170, max(map(max, curves)) or 1
    parts = [
        _axis(0, longest, _EDGE, floor_y, "{:,.0f}"),
        _text(_WIDTH / 2, floor_y + 34, "rolls in a finished game"),
    ]
    styles = zip(cycle(_COLOURS), cycle(_DASHES), runs, curves)
    for row, (colour, dashes, run, curve) in enumerate(styles):
        pitch = (_WIDTH - 2 * _EDGE) / bins
        points = " ".join(
            f"{_EDGE + (index + 0.5) * pitch:.1f},{floor_y - share / peak * (floor_y - 10):.1f}"
            for index, share in enumerate(curve)
        )
        pen = _pen(colour, dashes)
        label = f"{run.name}: mean {statistics.mean(run.tally.rolls).value:,.1f}"
        parts += [f'<polyline points="{points}" {pen} stroke-linejoin="round"/>']
        parts += [_legend(floor_y + 56 + row * _ROW, pen, label)]
    return _svg("The lengths of the games", floor_y + 48 + len(runs) * _ROW, parts)


def interval_plot(
    title: str, rows: Sequence[tuple[str, Estimate]], mark: float, is_share: bool
) -> str:
    """A dot and a whisker for each estimate, against a dashed line at `mark`."""
    low, high = min(mark, *(e.low for _, e in rows)), max(mark, *(e.high for _, e in rows))
    margin = (high - low) * 0.08 or 0.01
    low, high, left = low - margin, high + margin, 220
    floor_y = len(rows) * _ROW + 10

    def x(value: float) -> str:
        return f"{left + (value - low) / (high - low) * (_WIDTH - _EDGE - left):.1f}"

    parts = [_axis(low, high, left, floor_y, "{:.1%}" if is_share else "{:,.4g}")]
    parts += [f'<path d="M{x(mark)} 0V{floor_y}" stroke="currentColor" stroke-dasharray="3 4"/>']
    for row, (label, estimate) in enumerate(rows):
        y = 14 + row * _ROW
        whisker = f'd="M{x(estimate.low)} {y}H{x(estimate.high)}"'
        parts += [_text(left - 8, y + 4, _shortened(label, left), "end")]
        parts += [f'<path {whisker} stroke="{_COLOURS[0]}" stroke-width="2.5"/>']
        parts += [f'<circle cx="{x(estimate.value)}" cy="{y}" r="4" fill="{_COLOURS[0]}"/>']
    return _svg(title, floor_y + 24, parts)


def line_plot(
    title: str, x_title: str, lines: Mapping[str, Sequence[Dot]], is_share: bool, marks: str = ""
) -> str:
    """Estimates against words, or whole numbers to scale. `marks` is the key to `Dot.mark`."""
    dots = [dot for line in lines.values() for dot in line]
    levels = [dot.mark for dot in dots if dot.mark is not None]
    levels += [end for dot in dots for end in (dot.estimate.low, dot.estimate.high)]
    margin = (max(levels) - min(levels)) * 0.08 or 0.01
    low, high, left, floor_y = min(levels) - margin, max(levels) + margin, 60, 190
    values = list(dict.fromkeys(dot.x for dot in dots))
    numbers = {value: value for value in values if isinstance(value, int)}
    is_scale = len(numbers) == len(values)
    places = {it: it if is_scale and isinstance(it, int) else at for at, it in enumerate(values)}
    first, last = min(places.values()), max(places.values())
    room = _WIDTH - _EDGE - left
    inset = room / len(values) / 2

    def x(value: int | str) -> float:
        return left + inset + (places[value] - first) / (last - first or 1) * (room - 2 * inset)

    def y(value: float) -> float:
        return round(floor_y - (value - low) / (high - low) * (floor_y - 8), 1)

    parts = [f'<path d="M{left} {floor_y}h{room}" stroke="currentColor" opacity=".5"/>']
    for tick in _ticks(low, high):
        parts += [f'<path d="M{left} {y(tick)}h{room}" stroke="currentColor" opacity=".12"/>']
        said = f"{tick:.1%}" if is_share else f"{tick:,.6g}"
        parts += [_text(left - 6, y(tick) + 4, said, "end")]
    free_from = 0.0
    for value in sorted(values, key=x):
        said = _shortened(str(value), max(2 * inset, 80))
        parts += [f'<path d="M{x(value):.1f} {floor_y}v4" stroke="currentColor"/>']
        if x(value) - len(said) * _LETTER / 2 >= free_from:
            parts += [_text(x(value), floor_y + 17, said)]
            free_from = x(value) + len(said) * _LETTER / 2 + 4
    parts += [_text(left + room / 2, floor_y + 36, _shortened(x_title, room))]
    faint = 'stroke="currentColor" stroke-dasharray="3 3" opacity=".7"'
    for value, mark in dict.fromkeys((dot.x, dot.mark) for dot in dots):
        if mark is not None:
            parts += [f'<path d="M{x(value) - inset:.1f} {y(mark)}h{2 * inset:.1f}" {faint}/>']
    legend = []
    for index, (label, line) in enumerate(lines.items()):
        colour, points = _COLOURS[index % MOST_LINES], []
        pen = _pen(colour, _DASHES[index % len(_DASHES)])
        for dot in sorted(line, key=lambda dot: x(dot.x)):
            across = f"{x(dot.x) + 4 * (index - (len(lines) - 1) / 2):.1f}"  # whiskers side by side
            level, whisker = y(dot.estimate.value), f"{y(dot.estimate.low)}V{y(dot.estimate.high)}"
            parts += [f'<path d="M{across} {whisker}" stroke="{colour}" stroke-width="1.5"/>']
            parts += [f'<circle cx="{across}" cy="{level}" r="3.5" fill="{colour}"/>']
            points += [f"{across},{level}"]
        parts += [f'<polyline points="{" ".join(points)}" {pen}/>']
        legend += [(pen, label)] if label else []
    legend += [(faint, marks)] if marks else []
    parts += [_legend(floor_y + 58 + row * _ROW, *entry) for row, entry in enumerate(legend)]
    return _svg(title, floor_y + 48 + len(legend) * _ROW, parts)


def _pen(colour: str, dashes: str) -> str:
    return f'fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}"'


def _legend(y: int, pen: str, label: str) -> str:
    words = _text(_EDGE + 42, y, _shortened(label, _WIDTH - _EDGE - 42), "start")
    return f'<path d="M{_EDGE} {y - 4}h34" {pen}/>{words}'


def _shortened(label: str, width: float) -> str:
    """The label, cut in the middle to fit, since labels often differ only at their ends."""
    half = int(width / _LETTER) // 2
    return label if len(label) <= 2 * half else f"{label[: half - 1]}\u2026{label[-half:]}"


def _ticks(low: float, high: float) -> list[float]:
    power = 10 ** floor(log10((high - low) / 5))
    pitch = next(power * size for size in (1, 2, 5, 10) if (high - low) / (power * size) <= 6)
    return [tick * pitch for tick in range(-floor(-low / pitch), floor(high / pitch) + 1)]


def _axis(low: float, high: float, left: float, y: float, style: str) -> str:
    parts = [f'<path d="M{left} {y}H{_WIDTH - _EDGE}" stroke="currentColor" opacity=".5"/>']
    for tick in _ticks(low, high):
        x = left + (tick - low) / (high - low) * (_WIDTH - _EDGE - left)
        parts += [f'<path d="M{x:.1f} {y}v4" stroke="currentColor"/>']
        parts += [_text(x, y + 17, style.format(tick))]
    return "".join(parts)


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:g}" text-anchor="{anchor}">{escape(text)}</text>'


def _svg(title: str, height: int, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" class="plot" '
        f'role="img" aria-label="{escape(title)}" font-family="system-ui, sans-serif" '
        f'font-size="12" fill="currentColor">{"".join(parts)}</svg>'
    )
