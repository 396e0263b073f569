"""Trees, huts and props that stand on the ground. Their origin is the middle of the bottom edge."""

import math

from ..art.canvas import Canvas, framed, grid, noise, symmetric
from ..art.palette import LEAF, WOOD, pick
from ..art.sheet import Sheet
from .textures import cobbles, foliage


def trunk(height: int) -> Canvas:
    def bark(x: int, y: int) -> str:
        half = 3 + max(0, y - height + 8) ** 2 / 14
        across = (x - 23.5 - math.sin(y / 7)) / half
        return pick("eEbB", 0.55 - across * 0.35 - 0.3 * (noise(x, y // 4) < 0.25)) if abs(across) < 1 else "."
    return Canvas(48, height).fill(0, height - 30, 48, 30, bark)


def oak(ramp: str = LEAF) -> Canvas:
    crown = foliage(48, 64, ((24, 13, 11), (13, 22, 10), (35, 21, 10), (10, 34, 8), (38, 33, 8),
                             (29, 35, 9), (20, 29, 11)), ramp)
    return trunk(64).fill(21, 40, 6, 6, "e").blit(crown).outlined()


def pine() -> Canvas:
    tree = trunk(64)
    for top, depth, spread in ((30, 23, 19), (20, 21, 15), (10, 19, 12), (1, 16, 8)):
        for x in range(-spread, spread + 1):
            bottom = depth - int(abs(x) ** 2 / spread / 5) - abs(x % 5 - 2)
            for y in range(int(abs(x) / spread * (depth - 6)), bottom + 1):
                light = 0.2 - x / spread * 0.3 + y / depth * 0.45 + noise(x, (y - abs(x)) // 3, top) * 0.2
                tree.put(24 + x, top + y, "f" if y == bottom else pick("fFgG", light))
    return tree.outlined()


def hut(roof: str, pennant: str) -> Canvas:
    house = Canvas(64, 64)
    wall = cobbles("sStT")
    for x in range(8, 56):
        base = 57 + int(6 * math.sqrt(1 - ((x - 31.5) / 24.5) ** 2))
        house.fill(x, 34, 1, base - 34, lambda column, y: wall.get(column % 16, y % 16))
    house = house.map(lambda x, y, colour: dict(zip("sStT", "nsSt"))[colour] if x > 46 or y < 46 else colour)
    house.fill(25, 46, 14, 17, "b").fill(25, 46, 1, 17, "B").fill(27, 48, 10, 15, "k").fill(27, 61, 10, 2, "e")
    house.blit(symmetric(" ".join(row.replace("x", pennant) for row in ("xxxxx", "xxx..", "xx...", "x....", "x...."))),
               27, 48)
    for x in (13, 44):
        house.blit(grid(".bbbbb. bkkEkkb bknEnkb bknEnkb BBBBBBB"), x, 48)
    house.line((27, 1), (33, 9), "b", 2).line((35, 1), (29, 9), "B", 2)
    for top, depth, narrow, wide in ((24, 15, 21, 30), (15, 13, 12, 23), (6, 12, 2, 15)):
        for x in range(64):
            across = (x - 31.5) / wide
            if abs(across) > 1:
                continue
            bottom = depth + int(5 * math.sqrt(1 - across**2) - noise(x // 2, top) * 2.5)
            start = max(0, int((abs(x - 31.5) - narrow) / (wide - narrow) * (depth - 3)))
            for y in range(start, bottom + 1):
                straw = noise(int((x - 31.5) / (top + y) * 34 + 99), top)
                light = 0.38 - across * 0.3 + straw * 0.24 + y / bottom * 0.25
                house.put(x, top + y, roof[0] if y == bottom else pick(roof, light - 0.25 * (y == bottom - 1)))
    return house.outlined()


def bush() -> Canvas:
    return foliage(16, 16, ((8, 9, 6),)).outlined()


def rock() -> Canvas:
    return framed(grid("....TTTt.... ..TTTtttS... .TTttttSSS.. .TtttttSSSs. TtttStSSSSs. "
                       "tttSSSSsSSss gGSSSSSssssg .gsssssssgg."))


def pot() -> Canvas:
    clay = Canvas(14, 13).ball(7, 8, 6, 5, "EbBc").fill(2, 7, 10, 2, lambda x, y: "r" if (x + y) % 2 else ".")
    return framed(clay.blit(grid(".ccccBB. cekkkkeb .BBBBbb. ..EEEE.."), 3, 0))


def barrel() -> Canvas:
    return framed(grid("..cccccc.. .cBBBBBBb. .cBbbbbBb. BbccccBbEE tTTtttSSSs BcBbBBbbEE BcBbBBbbEE "
                       "BcBbBBbbEE tTTtttSSSs .BBbBbbEE. ..bbbEEE.."))


def well() -> Canvas:
    wall = cobbles("sStT")
    picture = Canvas(32, 40).ball(16, 32, 12, 7, "t").fill(4, 26, 24, 6, "t")
    picture = picture.map(lambda x, y, _: wall.get(x % 16, y % 16))
    picture.ball(16, 26, 12, 5.5, "tT").ball(16, 26, 8.5, 3.4, "n").ball(16, 27.5, 6, 1.8, "U")
    picture.fill(5, 10, 2, 17, "b").fill(25, 10, 2, 17, "E").fill(7, 15, 18, 2, "B").fill(16, 15, 1, 8, "c")
    picture.fill(1, 3, 30, 9, lambda x, y: "." if abs(x - 15.5) > y + 6 else "rRRo"[(x // 3 + y) % 2 + y % 3])
    return picture.outlined()


def totem() -> Canvas:
    pole = symmetric("""
        .......Rr Tw...cccc .Tww.BBBB ..TwwBwkB ...TTBkkB .....BBBy .....bBBo .....EEEE .....cccc .....aaBB
        .....BwkB .....BBBb .....Bkkk .....Bkwk .....bBBB .....EEEE .....cccc .....RBRB .....BRBR .....BkBB
        .....BBBb .....BBkk .....bBBB .....bbbb ....SttTt ...sSSSSS""")
    return framed(pole.map(lambda x, y, colour: {"B": "b", "b": "E", "c": "B"}.get(colour, colour)
                           if x > 10 else colour), 32, 40)


def bed() -> Canvas:
    picture = Canvas(32, 40).fill(6, 10, 20, 29, "b").fill(6, 10, 20, 1, "B").fill(7, 12, 18, 24, "c")
    picture.ball(16, 16, 7, 3, "Tww").fill(7, 20, 18, 16, lambda x, y: "RRrRRo"[(y + abs(x % 6 - 3)) % 6])
    return picture.fill(7, 20, 18, 2, "w").fill(6, 37, 20, 2, "E").outlined()


def table() -> Canvas:
    picture = Canvas(32, 40).fill(7, 30, 3, 9, "E").fill(22, 30, 3, 9, "E").ball(16, 30, 14, 6, "E")
    picture.ball(16, 28, 14, 6, "bBBc")
    return picture.blit(grid("..R.h... .RoRGG.. wwwwwwTt .TTTTtt."), 12, 24).outlined()


def sheets() -> list[Sheet]:
    trees = Sheet("trees", "For either view; origin 24 64, box -5 -6 10 6")
    trees.add("oak", oak()).add("autumn oak", oak("erRoy")).add("blossom", oak("NPqQm")).add("pine", pine())
    huts = Sheet("huts", "Origin 32 64, box -24 -24 48 22; the door is 10 wide, in the middle")
    huts.add("straw", hut(WOOD, "R")).add("red", hut("erRoy", "a")).add("turf", hut(LEAF, "y"))
    props = Sheet("props", "Origin 8 16").add("bush", bush()).add("rock", rock()).add("pot", pot())
    large = Sheet("props_large", "Origin 16 40").add("well", well()).add("totem", totem())
    shadows = Sheet("shadows", "Draw under things seen from above, at opacity 0.3; origin 32 8")
    for label, radius_x, radius_y in (("person", 6, 2.5), ("tree", 17, 6), ("hut", 30, 8)):
        shadows.add(label, Canvas(64, 16).ball(32, 8, radius_x, radius_y, "k"))
    return [trees, huts, shadows,
            props.add("barrel", barrel()), large.add("bed", bed()).add("table", table())]
