"""What every part of an SVG drawing is written with."""

import html

from ludo_kit.board.geometry import Point
from ludo_kit.errors import one_line

UNIT = 40  # drawing units to a square


def escape(text: str) -> str:
    """XML has no way to write a control code, so those are replaced."""
    return html.escape(one_line(text))


def scaled(*lengths: float) -> list[str]:
    return [f"{length * UNIT:z.1f}".removesuffix(".0") for length in lengths]


def at(x: float, y: float, angle: float = 0) -> str:
    turned = f" rotate({angle:.1f})" if angle else ""
    return f'transform="translate({" ".join(scaled(x, y))}){turned}"'


def box(width: float, height: float, corner: float, more: str) -> str:
    sizes = scaled(-width / 2, -height / 2, width, height, corner)
    return '<rect x="{}" y="{}" width="{}" height="{}" rx="{}" '.format(*sizes) + f"{more}/>"


def in_units(point: Point) -> Point:
    return round(point[0] * UNIT, 1), round(point[1] * UNIT, 1)
