"""The tile set of the top-down scenes."""

import math

from ..art.canvas import Canvas, grid, noise, paint
from ..art.sheet import SOLID, Sheet
from .textures import bricks, cobbles

# A patch is named by the sides on which grass borders it. The last four have grass in one corner only.
PATCHES = {"top left": (-1, -1), "top": (0, -1), "top right": (1, -1), "left": (-1, 0), "middle": (0, 0),
           "right": (1, 0), "bottom left": (-1, 1), "bottom": (0, 1), "bottom right": (1, 1)}
CORNERS = {"top left": (0, 0), "top right": (16, 0), "bottom left": (0, 16), "bottom right": (16, 16)}


def grass(seed: int) -> Canvas:
    tile = Canvas(16, 16, "g")
    for blade in range(seed % 4 + 1):
        tuft = ("G.G .G.", "F.F .F.", "G..G .GG.", ".G G.")[(seed + blade) % 4]
        tile.blit(grid(tuft), int(noise(seed, blade) * 12), (blade * 7 + seed * 3) % 13)
    return tile


def depth_map(name: str, is_corner: bool) -> list[list[float]]:
    """How far each pixel lies inside a patch of path or water; negative on the grass."""
    def depth(x: float, y: float) -> float:
        wobble = 0.55 * (math.sin(x * math.tau / 8) + math.sin(y * math.tau / 8))
        if is_corner:
            return math.dist((x, y), CORNERS[name]) - 2.5 + wobble
        side_x, side_y = PATCHES[name]
        return 7.5 - math.hypot(max(0, (x - 8) * side_x + 2) * abs(side_x),
                                max(0, (y - 8) * side_y + 2) * abs(side_y)) + wobble
    return [[depth(x + 0.5, y + 0.5) for x in range(16)] for y in range(16)]


def path(depths: list[list[float]], seed: int = 0) -> Canvas:
    def shade(x: int, y: int) -> str:
        depth, speck = depths[y][x], noise(x // 2, y, seed)
        if depth < 1.2:
            return "g" if depth < -1.2 else "G" if depth < 0 else "b"
        return "b" if speck < 0.025 else "c" if speck > 0.96 else "B"
    return paint(16, 16, shade)


def pond(depths: list[list[float]], step: int) -> Canvas:
    def shade(x: int, y: int) -> str:
        depth = depths[y][x]
        if depth < 2:
            return "g" if depth < -1.2 else "G" if depth < 0 else "bE"[int(depth)]
        if depth < 3.6 + (0, 0.5, 1, 0.5)[step]:
            return "A" if depth < 2.9 else "a"
        for start, row, lag in ((2, 3, 0), (9, 9, 2), (3, 13, 1)):
            if y == row and 0 <= x - start - step % 3 < (2, 4, 3, 0)[(step + lag) % 4]:
                return "a"
        return "U"
    return paint(16, 16, shade)


def fence(across: bool, down: bool) -> Canvas:
    tile = Canvas(16, 16)
    if across:
        tile.fill(0, 6, 16, 6, lambda x, y: "cb..Bb"[y - 6])
    if down:
        tile.fill(7, 0, 2, 16, lambda x, y: "Bb"[x - 7])
    return tile.outlined("e").blit(Canvas(16, 16).blit(grid(".cc. ccBB " + "BBbE " * 9), 6, 3).outlined("e"))


def add_interior(sheet: Sheet) -> None:
    sheet.add("floor boards", bricks("EbbB", 0, 16, 4).recolour("B", "b"), bricks("EEbb", 3, 16, 4))
    sheet.add("mat", paint(16, 16, lambda x, y: "ycrRRroRy"[int(8 - max(abs(x - 7.5), abs(y - 7.5)))]))
    wall = cobbles("nsSt").fill(0, 0, 16, 3, lambda x, y: "Bbe"[y]).fill(0, 14, 16, 2, "n")
    window = wall.copy().blit(grid(".bbbbbb. bNpEpNNb bPqEqPPb bqQEQqqb bQmEmQQb BBBBBBBB"), 4, 5)
    shelf = wall.copy().blit(grid(".cc......a.. .Bb..RR.aAU. BcBb.Rr.aaU. .Bb..Rr..U.. "
                                  "BBBBBBBBBBBB .E........E."), 2, 5)
    sheet.add("inner wall: plain, window, shelf", wall, window, shelf, properties=SOLID)
    sheet.add("wall top", cobbles("knnN"), properties=SOLID)


def tiles() -> Sheet:
    sheet = Sheet("village_tiles", tileset="VillageTiles").add("grass", *map(grass, range(4)))
    bloom = grid(".w. wyw .w. .F.")
    sheet.add("grass with flowers", *(grass(0).blit(bloom, 2, 3).blit(bloom, 10, 9).recolour("wy", colours)
                                      for colours in ("wy", "qY", "Aw")))
    sheet.add("grass with pebbles", grass(4).blit(grid(".Tt...... TttS..... FSSF...Tt .......SS"), 3, 6))
    shapes = {name: depth_map(name, False) for name in PATCHES}
    shapes.update({f"inner corner {name}": depth_map(name, True) for name in CORNERS})
    sheet.add("paving", cobbles("bStT").recolour("S", "t"), cobbles("FSSt"))
    for seed, (name, depths) in enumerate(shapes.items()):
        sheet.add(f"path, {name}", path(depths, seed))
    for name, depths in shapes.items():
        sheet.add(f"water, {name}", *(pond(depths, step) for step in range(4)), properties=SOLID, fps=3)
    deck = paint(16, 16, lambda x, y: "b" if noise(x, y // 3) < 0.08 and x % 4 < 3 else "cBBE"[x % 4])
    rail = grid("kcBkkkkkkkkkkkkk kBbkcccccccccccc kBbkbbbbbbbbbbbb kbEkeeeeeeeeeeee")
    sheet.add("bridge running east: top rail, middle, bottom rail", deck.copy().blit(rail), deck,
              deck.copy().blit(rail, 0, 12))
    sheet.add("fence, on transparency: across, down, post", fence(True, False), fence(False, True),
              fence(False, False), properties=SOLID)
    cliff = cobbles("eEbB").fill(0, 14, 16, 2, lambda x, y: "F" if y == 15 or x % 3 else "e")
    lip = cliff.copy().fill(0, 0, 16, 6, lambda x, y: "gggGFe.."[min(7, y + x * 5 % 7 // 3)])
    sheet.add("cliff: with grass lip, plain", lip, cliff, properties=SOLID)
    stairs = paint(16, 16, lambda x, y: "TtSs"[y % 4])
    sided = stairs.copy().fill(0, 0, 3, 16, lambda x, y: "ntS"[x])
    sheet.add("stairs: left, middle, right", sided, stairs, sided.mirrored())
    crop = paint(16, 16, lambda x, y: "EbbEEeEE"[y % 8])
    for x, y in ((1, 1), (9, 9)):
        crop.blit(grid("h.G.h .GhG. gGGGg .FoF."), x, y)
    sheet.add("vegetable bed", crop)
    sheet.add("lily pad, on transparency", Canvas(16, 16).blit(grid("..GwqG. .GhqqGG GGGGG.. .gGGGg. ..ggg.."), 4, 5))
    add_interior(sheet)
    return sheet
