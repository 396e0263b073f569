"""The tiles of Maps/stone.tsx, and what lies on the floor."""

import math

from ..art.canvas import Canvas, arrange, dither, noise, paint
from ..art.palette import CLEAR, DARKER


def flagstone(seed: int) -> Canvas:
    def shade(x: int, y: int) -> str:
        if x == 15 or y == 15 or (seed == 1 and y == 7) or (seed == 2 and 7 in (x, y)):
            return "s" if noise(x, y, seed) < 0.8 else "S"
        lit_edge = (x == 0 or y == 0) and noise(x, y, seed, 1) < 0.45
        return "t" if lit_edge or noise(x, y, seed, 2) < 0.012 else "S"

    tile = paint(16, 16, shade)
    if seed == 3:
        tile.line((3, 0), (6, 6), "s").line((6, 6), (11, 8), "s").line((6, 6), (5, 10), "s")
    if seed == 4:
        tile = tile.map(lambda x, y, colour: "Fg"[(x + y) % 2] if noise(x, y) * (x + y) > 15 else colour)
    return tile


def shaded(tile: Canvas) -> Canvas:
    return tile.map(lambda x, y, colour: DARKER[colour] if y + dither(x, y) * 3 < 4 else colour)


def wall_face() -> Canvas:
    def shade(x: int, y: int) -> str:
        if y % 5 == 0 or (x + y // 5 * 4) % 8 == 0:
            return "n"
        return "P" if y % 5 == 1 and y < 10 else "p" if y < 11 else "N"

    return paint(16, 16, shade)


def banner() -> Canvas:
    tile = wall_face().fill(4, 1, 8, 11, "R").fill(11, 1, 1, 11, "r").fill(3, 0, 10, 1, "y")
    return tile.fill(4, 12, 3, 2, "r").fill(9, 12, 3, 2, "r").ball(8, 6, 2, 3, "oyY")


def wall_top(open_sides: int) -> Canvas:
    """The bits of `open_sides` are north, east, south and west. Each of those gets a rim."""
    tile = paint(16, 16, lambda x, y: "n" if noise(x, y, 7) < 0.08 else "N")
    rims = ((0, 0, 16, 2), (14, 0, 2, 16), (0, 14, 16, 2), (0, 0, 2, 16))
    for side, (left, top, width, height) in enumerate(rims):
        if open_sides >> side & 1:
            tile.fill(left, top, width, height, lambda x, y: "P" if (x + y) % 8 == 0 else "q")
    return tile


def crate(cracked: bool) -> Canvas:
    tile = Canvas(16, 16, "e").fill(1, 1, 14, 14, "B").fill(3, 3, 10, 10, lambda x, y: "b" if x % 3 else "E")
    tile.line((3, 11), (11, 3), "B", 2).fill(1, 1, 14, 1, "c").fill(1, 14, 14, 1, "E")
    return tile.line((5, 1), (8, 7), "k").line((8, 7), (4, 12), "k").line((8, 7), (14, 10), "k") if cracked else tile


def emblem(x: int, y: int) -> str:
    """A sun, inlaid in the middle of the floor."""
    radius, angle = math.hypot(x - 47.5, y - 47.5), math.atan2(y - 47.5, x - 47.5)
    ray = 17 < radius < 38 - abs((angle * 8 / math.tau) % 1 - 0.5) * 60
    inlaid = 44 < radius < 46.5 or 40.5 < radius < 41.5 or 11 < radius < 14 or ray
    return ("B" if noise(x, y) < 0.8 else "b") if inlaid and noise(x // 2, y // 2, 3) < 0.93 else CLEAR


def rift(step: int) -> Canvas:
    def shade(x: int, y: int) -> str:
        radius, angle = math.hypot(x - 15.5, (y - 11.5) * 1.35), math.atan2(y - 11.5, x - 15.5)
        arm = math.sin(angle * 3 + radius * 0.6 + step * math.pi / 2)
        return CLEAR if radius > 14 + arm else "knNpPq"[max(0, min(5, int(radius / 4 + arm * 1.6)))]

    return paint(32, 24, shade)


def pictures() -> dict[str, Canvas]:
    floors = [flagstone(seed) for seed in range(5)]
    first_rows = [*floors, shaded(floors[0]), wall_face(), banner(), crate(False), crate(True)]
    return {
        "stone": arrange([*first_rows, *(wall_top(sides) for sides in range(16))], 13),
        "emblem": paint(96, 96, emblem),
        "rift": arrange([rift(step) for step in range(4)], 4),
    }
