"""The tile set of the platform scenes."""

import math
from collections.abc import Callable

from ..art.canvas import Canvas, grid, noise, paint
from .scenery import bush, rock
from ..art.sheet import ONE_WAY, SOLID, Sheet
from .textures import bricks, cobbles

TURF_DEPTH = (5, 6, 7, 6, 4, 5, 6, 5, 4, 6, 8, 7, 5, 4, 5, 4)
EARTH = cobbles("eeEb", gap=1.3)
DEEP_EARTH = (Canvas(16, 16, "e").blit(grid(".EE. EEEE .nn."), 2, 2).blit(grid("EE"), 11, 7)
              .blit(grid(".nnn nnn."), 5, 12).put(14, 14, "E"))


def turf(surface: Callable[[int], int], seed: int = 0) -> Canvas:
    """Ground whose top in column x is row surface(x), which may lie above the tile."""
    def shade(x: int, y: int) -> str:
        depth, fringe = y - surface(x), TURF_DEPTH[(x + seed * 5) % 16]
        if depth < 0:
            return "."
        if depth < fringe:
            if depth == 0 or (depth == 1 and noise(x, seed) < 0.4):
                return "h"
            return "G" if depth < fringe - 2 else "g"
        if depth < fringe + 2:
            return "Fe"[depth - fringe]
        return (EARTH if depth < 14 + fringe else DEEP_EARTH).get(x, y)
    return paint(16, 16, shade)


def left_edge(tile: Canvas, is_top: bool) -> Canvas:
    def shade(x: int, y: int, colour: str) -> str:
        if is_top and y < 7:
            return "." if x + y < 2 else "F" if x == 0 else colour
        inset = x - (y % 8 in (2, 3))
        if inset <= 0:
            return "k" if inset == 0 else "."
        return {"e": "E", "E": "b", "b": "B"}[EARTH.get(x, y)] if inset < 4 else EARTH.get(x, y) if x < 9 else colour
    return tile.map(shade)


def underside(tile: Canvas) -> Canvas:
    return tile.map(lambda x, y, colour: colour if y < 10 + TURF_DEPTH[x] // 2 else
                    "k" if y == 10 + TURF_DEPTH[x] // 2 else ".")


def add_ground(sheet: Sheet) -> None:
    top = turf(lambda x: 0)
    left, side = left_edge(top, True), left_edge(DEEP_EARTH, False)
    buried = [DEEP_EARTH.copy().blit(grid(find), 4, 4) for find in (
        "..SSs.. .SSsss. SSssssn .sssnn.", "BB....BB .BBBBBb. bb....bb", ".bbbb. b....b b.bb.b b.b..b b..bb. .b....")]
    sheet.add("grass", top, turf(lambda x: 0, 1), turf(lambda x: 0, 2), properties=SOLID)
    sheet.add("grass ends: left, right", left, left.mirrored(), properties=SOLID)
    sheet.add("earth under grass", turf(lambda x: -16), properties=SOLID)
    sheet.add("deep earth: plain, stone, bone, fossil", DEEP_EARTH, *buried, properties=SOLID)
    sheet.add("earth sides: left, right", side, side.mirrored(), properties=SOLID)
    sheet.add("undersides: left, middle, right", *map(underside, (side, turf(lambda x: -16), side.mirrored())),
              properties=SOLID)


def add_slopes(sheet: Sheet) -> None:
    slopes: tuple[tuple[str, Callable[[int], int], str], ...] = (
        ("steep slope up", lambda x: 15 - x, "0 16, 16 0, 16 16"),
        ("steep slope down", lambda x: x, "0 0, 16 16, 0 16"),
        ("gentle slope up, low half", lambda x: 15 - x // 2, "0 16, 16 8, 16 16"),
        ("gentle slope up, high half", lambda x: 7 - x // 2, "0 8, 16 0, 16 16, 0 16"),
        ("gentle slope down, high half", lambda x: x // 2, "0 0, 16 8, 16 16, 0 16"),
        ("gentle slope down, low half", lambda x: 8 + x // 2, "0 8, 16 16, 0 16"))
    for label, surface, polygon in slopes:
        sheet.add(label, turf(surface), properties=f"polygon = {polygon}")
    sheet.add("the tile beneath each of those six slopes, in the same order",
              *(beneath(surface) for _, surface, _ in slopes), properties=SOLID)


def beneath(surface: Callable[[int], int]) -> Canvas:
    return turf(lambda x: surface(x) - 16)


def water(step: int, is_surface: bool) -> Canvas:
    def shade(x: int, y: int) -> str:
        if not is_surface:
            return "U" if y % 8 == 3 and (x + y + (0, 1, 2, 1)[step]) % 16 < 3 else "u"
        depth = y - round(3 + 1.2 * math.sin((x / 16 + step / 4) * math.tau))
        if depth < 0:
            return "."
        return "Aaa"[depth] if depth < 3 else "U" if y < 11 or (y < 14 and (x + y) % 2) else "u"
    return paint(16, 16, shade)


def standing(text: str, outline: str = ".") -> Canvas:
    return Canvas(16, 16).stand(grid(text), 8, 16).outlined(outline)


def add_decorations(sheet: Sheet) -> None:
    sheet.add("tufts", standing("....h....... .h..G...h... .G.hG..hG..h ..GGg.hGg.G. ..gGgGGg.Gg."),
              standing("h........h.. .G.h....G..h .gGG....gGG."))
    flower = "..w......... .wyw.....w.. ..w.....wyw. ..g......w.. .Gg..h...g.. ..gG.G..Gg.. ..g.Gg...gG."
    sheet.add("flowers", standing(flower), standing(flower).mirrored().recolour("wy", "qY"))
    sheet.add("mushrooms", standing("..RRRR..... .RwRRwR.... RRRRRRRr... .rrrrrr.oo. ...mQ..owoR ...mQ...m.. "
                                    "...mQ...m..", "k"))
    sheet.add("bush, rock", Canvas(16, 16).blit(bush(), 0, 1), Canvas(16, 16).blit(rock(), 0, 1))
    sheet.add("reeds", standing("..B..... ..b...B. ..b...b. ..g...b. h.g...g. G.g.h.g. .Gg.G.gG .gg.GGg. ..gGg.g."))
    sheet.add("fence", Canvas(16, 16).fill(0, 7, 16, 7, lambda x, y: "BE...BE"[y - 7])
              .blit(standing(".c. " + "cBb " * 5 + "BBb " * 6, "e")))
    sheet.add("hanging vine", paint(16, 16, lambda x, y: grid(".g.. .gG. Gg.. .F.. ..g. .Gg. ..gG ..F.")
                                    .get(x - 6, y % 8)))
    sheet.add("crystals", standing(".....w..... ....wAa.... ....AAa.... .A..AaU.... .Aa.AaU..A. .AaUAaU.AaU "
                                   "..aUAaUAaU. ..aUaaUaU..", "n"))
    sheet.add("stalactites", Canvas(16, 16).blit(grid("tSSSsstSSs.tSs .tSSs.tSs..Ss .tSSs..Ss..S ..tSs..S ..tS...S "
                                                      "..tS ...S ...S"), 1, 0).outlined("n"))


def tiles() -> Sheet:
    sheet = Sheet("meadow_tiles", tileset="MeadowTiles")
    add_ground(sheet)
    add_slopes(sheet)
    plank = Canvas(16, 16).blit(grid("cccccccccccccccB BBBbBBBBBBbbBBBE BSBBBBbbBBBBBSbE bbbbbbbbbbbbbbbE " + "k" * 16))
    end = plank.copy().blit(grid("kbEk kcBk kbEk kbEk .kk."), 2, 4)
    sheet.add("planks: left, middle, right", end, plank, end.mirrored(), properties=ONE_WAY)
    mossy = bricks("nsSt", 2).blit(turf(lambda x: 0).map(lambda x, y, colour: colour if colour in "hGgF" else "."))
    sheet.add("stone: bricks, small bricks, mossy top, cave rock", bricks("nsSt"), bricks("nsSt", 1, 8), mossy,
              cobbles("nsSt"), properties=SOLID)
    wall = cobbles("knnN")
    sheet.add("back wall: cave, cave with ore, bricks", wall, wall.copy().blit(grid(".a... aU..U .U..."), 4, 7),
              bricks("knnN"))
    sheet.add("spikes", standing(" ".join(row * 3 for row in ("..w..", "..w..", "..Tt.", ".wTt.", ".wTt.", ".TTS.",
                                                              "TTtSS", "SSsss")), "k"), properties="var hurts = true")
    sheet.add("water surface", *(water(step, True) for step in range(4)), properties="var water = true", fps=5)
    sheet.add("deep water", *(water(step, False) for step in range(4)), properties="var water = true", fps=3)
    add_decorations(sheet)
    return sheet
