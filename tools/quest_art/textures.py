"""Materials that several pictures share: stones, bricks, leaves, flames and light."""

import math
from collections.abc import Sequence

from ..art.canvas import Canvas, Point, dither, noise, paint
from ..art.palette import CLEAR, LEAF, WARMER, pick

STONE_CENTRES: Sequence[Point] = ((3, 2), (11.5, 4), (6, 9), (14.5, 11), (8.5, 14.5))


def cobbles(ramp: str, centres: Sequence[Point] = STONE_CENTRES, size: int = 16, gap: float = 1.0) -> Canvas:
    """Rounded stones that tile. The ramp is joint, shadow, face, highlight."""
    around = [(x + i * size, y + j * size) for x, y in centres for i in (-1, 0, 1) for j in (-1, 0, 1)]

    def is_joint(x: int, y: int) -> bool:
        near = sorted(math.hypot(x - cx, (y - cy) * 1.25) for cx, cy in around)
        return near[1] - near[0] < gap

    def shade(x: int, y: int) -> str:
        if is_joint(x, y):
            return ramp[0]
        if is_joint(x, y + 1):
            return ramp[1]
        return ramp[3] if is_joint(x, y - 1) and not is_joint(x + 2, y) else ramp[2]
    return paint(size, size, shade)


def bricks(ramp: str, seed: int = 0, length: int = 16, course: int = 8) -> Canvas:
    """A 16x16 piece of wall. The ramp is joint, shadow, face, highlight."""
    def shade(x: int, y: int) -> str:
        along, down = (x + y // course * length // 2) % length, y % course
        if along == length - 1 or down == course - 1:
            return ramp[0]
        if down == 0 or (along == 0 and down < course // 2):
            return ramp[3] if noise(x, y, seed) > 0.15 else ramp[2]
        return ramp[1] if down == course - 2 or noise(x // 2, y, seed) < 0.08 else ramp[2]
    return paint(16, 16, shade)


def foliage(width: int, height: int, clumps: Sequence[tuple[int, int, int]], ramp: str = LEAF) -> Canvas:
    """A crown of round clumps (x, y, radius), back to front, each covered in small tufts."""
    crown = Canvas(width, height)
    for centre_x, centre_y, radius in clumps:
        crown.ball(centre_x, centre_y + 1, radius, radius * 0.85, ramp[0])
        for y in range(radius, -radius - 1, -2):
            for x in range(-radius + y % 4, radius + 1, 3):
                if math.hypot(x, y / 0.85) < radius - 1:
                    jitter = noise(x, y, centre_x)
                    light = 0.98 - math.hypot(x / radius + 0.35, y / radius + 0.6) * 0.5 + (jitter - 0.5) * 0.22
                    colour = pick(ramp, light - 0.2 * centre_y / height + 0.05)
                    crown.ball(centre_x + x + jitter, centre_y + y, 2.3, 1.7, colour)
    return crown


def flame(width: int, height: int, phase: float) -> Canvas:
    """Three tongues of fire; `phase` loops from 0 to 1."""
    turn = phase * math.tau

    def shade(x: int, y: int) -> str:
        heat = -1.0
        for centre, tall, wide, lag in ((0, 0.93, 0.8, 0), (-0.45, 0.6, 0.5, 2.1), (0.45, 0.68, 0.5, 4.4)):
            up = (height - y - 0.5) / height / (tall + 0.09 * math.sin(turn + lag))
            if up < 1:
                across = (x + 0.5) / width * 2 - 1 - centre - 0.24 * up * math.sin(up * 6 - turn + lag)
                reach = wide * math.sin(math.pi * (0.06 + 0.94 * up) ** 0.55)
                heat = max(heat, (reach - abs(across)) * (1.45 - up * 0.8))
        return pick("RoyYw", heat) if heat > 0 else CLEAR
    return paint(width, height, shade).put(width * (0.5 + 0.3 * math.sin(turn)), (1 - phase) * height * 0.25, "y")


def firelit(picture: Canvas, centre: Point, radius: float) -> Canvas:
    """Warms the picture within an ellipse whose rim is dithered."""
    def shade(x: int, y: int, colour: str) -> str:
        distance = math.hypot(x - centre[0], (y - centre[1]) * 2.6)
        return WARMER.get(colour, colour) if distance < radius * (1 + dither(x, y) * 0.35) else colour
    return picture.map(shade)
