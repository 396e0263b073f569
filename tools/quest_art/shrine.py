"""The isometric shrine. A tile is 32x32; the 32x16 diamond that it stands on fills its lower half."""

import math

from ..art.canvas import Canvas, grid, noise, paint
from ..art.palette import DARKER, pick
from ..art.sheet import SOLID, Sheet, single
from .textures import bricks, cobbles, flame


def slab(ramp: str, seed: int) -> Canvas:
    def shade(x: int, y: int) -> str:
        if max(x, y) == 15:
            return ramp[0]
        return ramp[2] if min(x, y) == 0 else ramp[0] if noise(x // 2, y // 2, seed) < 0.04 else ramp[1]
    return paint(16, 16, shade)


def block(top: Canvas, side: Canvas, height: int) -> Canvas:
    """Projects 16x16 textures onto a block; a height of 0 gives a floor."""
    def shade(x: int, y: int) -> str:
        across, down = (x - 15.5) / 2, y + 0.5 - (16 - height)
        u, v = math.floor(down + across), math.floor(down - across)
        if 0 <= u < 16 and 0 <= v < 16:
            return top.get(u, v)
        below = math.floor(down - 16 + abs(across))
        if not 0 <= below < height:
            return "."
        colour = side.get(x % 16, below)
        return colour if x < 16 else DARKER.get(colour, colour)
    return paint(32, 32, shade)


def steps() -> Canvas:
    """Four steps that climb one block toward the upper right."""
    tile = Canvas(32, 32)
    for v in range(16):
        for u in range(16):
            height = 16 - v // 4 * 4
            x, y = 15 + u - v, 16 + (u + v) // 2
            tile.fill(x, y - height + 1, 1, height, "s").fill(x + 1, y - height + 1, 1, height, "n")
            tile.fill(x, y - height, 2, 1, "T" if v % 4 == 3 else "t")
    return tile


def tiles() -> Sheet:
    wall, floor, cap = bricks("nNpP"), slab("sSt", 0), slab("Pqq", 1).recolour("Pq", "pP")
    sheet = Sheet("shrine_tiles", "For `block = 32 16`; the ground diamond is the lower half", "ShrineTiles")
    cracked = slab("sSt", 2).line((3, 2), (8, 8), "s").line((8, 8), (6, 14), "s")
    mossy = floor.map(lambda x, y, colour: pick("FFg", noise(x, y)) if math.hypot(x - 4, y - 11) < 4 + noise(y, x) * 3
                      else colour)
    carpet = paint(16, 16, lambda x, y: "y" if x in (1, 14) else "R" if abs(x - 7.5) + abs(y - 7.5) < 5 else "r")
    sheet.add("floor: light, dark, cracked, mossy", *(block(top, wall, 0)
                                                      for top in (floor, slab("nsS", 1), cracked, mossy)))
    sheet.add("carpet: running to the upper right, to the upper left", block(carpet, wall, 0),
              block(carpet.transposed(), wall, 0))
    sheet.add("glowing rune", *(block(slab("nsS", 4).ball(8, 8, 6, 6, glow).ball(8, 8, 4, 4, "n")
                                      .ball(8, 8, 2, 2, glow), wall, 0) for glow in "UaAa"), fps=4)
    sheet.add("lava", *(block(cobbles(ramp), wall, 0) for ramp in ("yoRr", "YyRR", "yoRR", "oRrr")),
              properties="var hurts = true", fps=3)
    carved = wall.copy().blit(grid("nnnnnnnn nnnyynnn nnyooynn nyoRRoyn nnyooynn nnnyynnn nnnnnnnn"), 4, 4)
    ivy = wall.map(lambda x, y, colour: pick("FgG", noise(x, y)) if y < noise(x // 2, 7) * 13 else colour)
    sheet.add("wall: plain, carved, overgrown", *(block(cap, side, 16) for side in (wall, carved, ivy)),
              properties=SOLID)
    sheet.add("low wall", block(cap, wall, 8), properties=SOLID)
    sheet.add("dais, one block high", block(slab("StT", 5), bricks("nsSt"), 16), properties=SOLID)
    sheet.add("steps: climbing to the upper right, to the upper left", steps(), steps().mirrored())
    footing = cobbles("knsS").map(lambda x, y, colour: "k" if y > 9 + noise(x) * 6 else colour)
    return sheet.add("footing, for tiles with offset = 0 16 under the floor", block(floor, footing, 16))


def plinth(picture: Canvas, y: int, half: int, height: int) -> Canvas:
    """Draws a square stone whose top is centred on row y."""
    for x in range(-half, half):
        reach = (half - int(abs(x + 0.5)) + 1) // 2
        picture.fill(16 + x, y - reach, 1, reach * 2, "T").fill(16 + x, y + reach, 1, height, "t" if x < 0 else "s")
    return picture


def pillar(is_broken: bool) -> Canvas:
    picture = plinth(Canvas(32, 64), 53, 11, 4)
    top = 36 if is_broken else 12
    for x, colour in enumerate("StTtTTtStSsSss"):
        sag = int(3 * math.sqrt(1 - ((x - 6.5) / 7) ** 2))
        picture.fill(9 + x, top, 1, 53 - top + sag, colour).fill(9 + x, 48 + sag, 1, 2, "y" if x < 8 else "b")
    if is_broken:
        return picture.ball(16, top, 7, 3.5, "StT").ball(12, top - 2, 3, 3, "tT").outlined()
    return plinth(picture, 8, 11, 4).outlined()


def brazier(phase: float | None) -> Canvas:
    stand = plinth(Canvas(32, 40), 33, 7, 2).fill(14, 26, 4, 8, lambda x, y: "BbEe"[x - 14])
    stand = stand.ball(16, 23, 8, 5.5, "EbBy").ball(16, 20.5, 8, 3, "y").ball(16, 20.5, 6, 2, "e").outlined()
    return stand if phase is None else stand.stand(flame(14, 20, phase), 16, 22)


def sheets() -> list[Sheet]:
    altar = plinth(plinth(plinth(Canvas(32, 32), 20, 14, 4), 12, 8, 8), 8, 12, 3).ball(16, 8, 6, 3, "y")
    fire = Sheet("brazier", "Origin 16 35").add("unlit", brazier(None))
    return [tiles(), Sheet("pillars", "Origin 16 57").add("whole", pillar(False)).add("broken", pillar(True)),
            fire.add("burn", *(brazier(step / 6) for step in range(6))),
            single("altar", "altar", altar.ball(16, 8, 4, 2, "e").outlined(), "Origin 16 24; the ember is 14 higher")]
