"""A picture of palette letters, with the drawing operations that the other modules share."""

import math
import struct
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence

from .palette import CLEAR, COLOURS, pick, rgb

Point = tuple[float, float]
Shader = Callable[[int, int], str]

BAYER = (0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5)


def dither(x: int, y: int) -> float:
    """An ordered threshold between -0.5 and 0.5."""
    return (BAYER[y % 4 * 4 + x % 4] + 0.5) / 16 - 0.5


def noise(*keys: int) -> float:
    """A number from 0 to 1 that depends on the keys alone."""
    value = 0x9E3779B9
    for key in keys:
        value = (value ^ key) * 0x85EBCA6B & 0xFFFFFFFF
        value = (value ^ value >> 15) * 0xC2B2AE35 & 0xFFFFFFFF
        value ^= value >> 13
    return value / 2**32


class Canvas:
    """Drawing methods clip, skip clear pixels and return the canvas; `copy`, `map` and the like make a new one."""

    def __init__(self, width: int, height: int, colour: str = CLEAR) -> None:
        self.width = width
        self.height = height
        self.rows = [[colour] * width for _ in range(height)]

    def get(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else CLEAR

    def put(self, x: float, y: float, colour: str) -> "Canvas":
        if colour != CLEAR and 0 <= x < self.width and 0 <= y < self.height:
            self.rows[int(y)][int(x)] = colour
        return self

    def pixels(self) -> Iterator[tuple[int, int, str]]:
        """Every pixel that is not clear."""
        for y, row in enumerate(self.rows):
            for x, colour in enumerate(row):
                if colour != CLEAR:
                    yield x, y, colour

    def fill(self, left: int, top: int, width: int, height: int, ink: str | Shader) -> "Canvas":
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.put(x, y, ink if isinstance(ink, str) else ink(x, y))
        return self

    def line(self, start: Point, end: Point, colour: str, thickness: int = 1) -> "Canvas":
        steps = max(1, math.ceil(max(abs(end[0] - start[0]), abs(end[1] - start[1]))))
        for step in range(steps + 1):
            x, y = (int(a + (b - a) * step / steps + 0.5) for a, b in zip(start, end))
            self.fill(x, y, thickness, thickness, colour)
        return self

    def ball(self, centre_x: float, centre_y: float, radius_x: float, radius_y: float, ramp: str) -> "Canvas":
        """An ellipse lit from the upper left; a ramp of one colour makes it flat."""
        for y in range(int(centre_y - radius_y) - 1, int(centre_y + radius_y) + 1):
            for x in range(int(centre_x - radius_x) - 1, int(centre_x + radius_x) + 1):
                across, down = (x + 0.5 - centre_x) / radius_x, (y + 0.5 - centre_y) / radius_y
                if across**2 + down**2 <= 1:
                    self.put(x, y, pick(ramp, 1.1 - math.hypot(across + 0.35, down + 0.5) / 1.45))
        return self

    def blit(self, source: "Canvas", left: int = 0, top: int = 0) -> "Canvas":
        for x, y, colour in source.pixels():
            self.put(left + x, top + y, colour)
        return self

    def stand(self, source: "Canvas", x: int, y: int) -> "Canvas":
        """Draws `source` with the middle of its bottom edge at x, y."""
        return self.blit(source, x - source.width // 2, y - source.height)

    def copy(self) -> "Canvas":
        return Canvas(self.width, self.height).blit(self)

    def map(self, change: Callable[[int, int, str], str]) -> "Canvas":
        result = Canvas(self.width, self.height)
        for x, y, colour in self.pixels():
            result.rows[y][x] = change(x, y, colour)
        return result

    def swap(self, table: Mapping[str, str]) -> "Canvas":
        return self.map(lambda x, y, colour: table.get(colour, colour))

    def recolour(self, old: str, new: str) -> "Canvas":
        return self.swap(dict(zip(old, new, strict=True)))

    def mirrored(self) -> "Canvas":
        return paint(self.width, self.height, lambda x, y: self.rows[y][-1 - x])

    def transposed(self) -> "Canvas":
        return paint(self.height, self.width, lambda x, y: self.rows[x][y])

    def outlined(self, ink: str = "k") -> "Canvas":
        """Adds an outline within the present size."""
        result = Canvas(self.width, self.height)
        for x, y, _ in self.pixels():
            result.put(x - 1, y, ink).put(x + 1, y, ink).put(x, y - 1, ink).put(x, y + 1, ink)
        return result.blit(self)

    def scaled(self, factor: int) -> "Canvas":
        return paint(self.width * factor, self.height * factor, lambda x, y: self.rows[y // factor][x // factor])

    def png(self) -> bytes:
        """An indexed PNG whose entry 0 is transparent."""
        index = {letter: number for number, letter in enumerate([CLEAR, *COLOURS])}
        lines = b"".join(b"\0" + bytes(index[colour] for colour in row) for row in self.rows)
        chunks = ((b"IHDR", struct.pack(">IIBBBBB", self.width, self.height, 8, 3, 0, 0, 0)),
                  (b"PLTE", b"".join(map(rgb, index))), (b"tRNS", b"\0"),
                  (b"IDAT", zlib.compress(lines, 9)), (b"IEND", b""))
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
            for kind, body in chunks)


def paint(width: int, height: int, shader: Shader) -> Canvas:
    return Canvas(width, height).fill(0, 0, width, height, shader)


def grid(text: str) -> Canvas:
    """A picture from rows of letters that white space separates. Short rows end clear."""
    rows = text.split()
    return paint(max(map(len, rows)), len(rows), lambda x, y: rows[y][x:x + 1] or CLEAR)


def symmetric(text: str) -> Canvas:
    """A picture from the rows of its left half."""
    half = grid(text)
    return Canvas(half.width * 2, half.height).blit(half).blit(half.mirrored(), half.width)


def framed(picture: Canvas, width: int = 16, height: int = 16, lift: int = 0) -> Canvas:
    """The picture, outlined, standing `lift` pixels above the middle of a frame's bottom edge."""
    return Canvas(width, height).stand(picture, width // 2, height - 1 - lift).outlined()


def arrange(frames: Sequence[Canvas], columns: int) -> Canvas:
    width, height = frames[0].width, frames[0].height
    sheet = Canvas(width * columns, height * math.ceil(len(frames) / columns))
    for number, frame in enumerate(frames):
        if (frame.width, frame.height) != (width, height):
            raise ValueError(f"frame {number} is {frame.width}x{frame.height}, not {width}x{height}")
        sheet.blit(frame, number % columns * width, number // columns * height)
    return sheet
