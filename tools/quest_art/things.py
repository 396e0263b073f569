"""Enemies, items, mechanisms and the HUD."""

import math

from ..art.canvas import Canvas, framed, grid, paint, symmetric
from ..art.palette import STONE
from ..art.sheet import Sheet, single
from .textures import bricks, cobbles, flame

HEART = grid(".RR...RR. RQwR.RRRr RQRRRRRRr RRRRRRRRr .RRRRRRr. ..RRRRr.. ...RRr... ....r....")
GEM = grid("..AAAAa.. .AwwAaaU. AAwAAaaUU aaaaaUUuu .aAaaUUu. ..aAaUu.. ...aaU... ....U....")
KEY = grid(".YYy........ Yy.yo....... Y...yYYYYYYy yy.yoooyoyoo .ooo...y.y.. .......o.o..")
COAL = grid("..oyo.. .oYwyR. oyYYyoR RoyyoRr .RooRr. ..rrr..")


def slime(radius_x: float, radius_y: float) -> Canvas:
    body = Canvas(16, 15).ball(8, 17 - radius_y, radius_x, radius_y, "FgGhh")
    top = int(17 - radius_y * 2)
    body.blit(grid(".ww w"), 5, top + 2).blit(grid("wk.wk kk.kk"), 7, min(13, top + 5))
    return Canvas(16, 16).blit(body).outlined()


def bat(wing: str, lift: int) -> Canvas:
    body = symmetric("q.. qpN ppp pYp Npp .wN ..N")
    left = grid(wing).recolour("Pp", "Rr")
    return framed(Canvas(22, 13).blit(left).blit(left.mirrored(), 14).blit(body, 8, 3), 24, 16, lift - 1)


def enemies() -> list[Sheet]:
    up = ".qq..... qPPqq... PpPpPq.. p.ppPpq. ...pppPq ...p.ppp .......p"
    level = ". . . ...qqq.. .qqPPPqq qPpPpPpp Pp.pp.pp p..p...."
    down = ". . . . . ......qq ....qqPp ...qPpPp ..qPpPp. ..Ppp.p. ..Pp.... ..p....."
    return [Sheet("slime", "Faces right; origin 8 16")
            .add("crawl", slime(6.5, 6), slime(7, 5.2), slime(6.5, 6), slime(5.5, 7)).add("squashed", slime(7, 3.4)),
            Sheet("bat", "Origin 12 8").add("fly", bat(up, 0), bat(level, 0), bat(down, 1), bat(level, 1))]


def glinting(picture: Canvas, step: int) -> Canvas:
    shine = picture.map(lambda x, y, colour: "w" if 0 <= x + y - step * 4 + 1 < 2 and step else colour)
    return framed(shine, lift=(2, 3, 3, 2)[step])


def burst(step: int, ramp: str, size: float) -> Canvas:
    picture = Canvas(16, 16)
    for spoke in range(6):
        angle, reach, radius = spoke * math.tau / 6 + 0.5, 2 + step * 1.5, size * (1 - step * 0.2)
        picture.ball(8 + math.cos(angle) * reach, 8 + math.sin(angle) * reach, radius, radius, ramp)
    return picture


def items() -> list[Sheet]:
    sheets = [Sheet(name, "Origin 8 8").add("glint", *(glinting(picture, step) for step in range(4)))
              for name, picture in (("gem", GEM), ("heart", HEART), ("key", KEY))]
    ember = Sheet("ember", "Origin 8 24").add("burn", *(
        Canvas(16, 24).stand(flame(14, 20, step / 6), 8, 22).stand(COAL, 8, 23).outlined("r") for step in range(6)))
    effects = Sheet("effects", "Play once; origin 8 8").add("puff", *(burst(step, "tTw", 2.8) for step in range(4)))
    return [*sheets, ember, effects.add("sparkle", *(burst(step, "yYw", 1.7) for step in range(4)))]


def lever(tip: int) -> Canvas:
    picture = Canvas(16, 16).line((7, 12), (tip, 5), "B", 2).ball(tip + 1, 4, 2.6, 2.6, "rRo" if tip < 7 else "gGh")
    return picture.blit(grid("..TTTTtt.. .TttyyttS. TtttooSSSs SSSSSSSsss"), 3, 11).outlined()


def gate(rise: int) -> Canvas:
    bars = Canvas(16, 48)
    for x in (2, 7, 12):
        bars.fill(x, 0, 2, 45, lambda column, y: "TS"[(column - 2) % 5]).fill(x, 45, 1, 2, "T")
    for y in (13, 26, 38):
        bars.blit(grid("BBBBBBBBBBBBBB bybbbbybbbbybb EEEEEEEEEEEEEE"), 1, y)
    return Canvas(16, 48).blit(bars.outlined(), 0, -rise).fill(0, 0, 16, 8, bricks("kStT").get)


def lift() -> Canvas:
    deck = Canvas(48, 16).fill(1, 1, 46, 7, lambda x, y: "E" if x % 12 == 0 else "cBBBbbE"[y - 1])
    for x in (4, 40):
        deck.blit(grid("TTtS TwtS TttS tttS tyoS tttS SSSs .Ss."), x, 1)
    return deck.blit(symmetric("sSSSSS .sSaAA ..sUaA ....Ua .....U"), 18, 8).outlined()


def sign() -> Canvas:
    return framed(grid("""
        .....Bb.......
        cccccccccccB..
        BBBBBBBBeBBBB.
        BBeeeeeeeeBBBb
        BBBBBBBBeBBBb.
        bBBbBBBBBBbb..
        EEEEEEEEEEE...
        .....EE
        .....Bb
        .....Bb
        ...G.Bb.G
        ...gGbEGg"""))


def campfire(phase: float | None) -> Canvas:
    logs = Canvas(24, 32).line((5, 27), (15, 22), "E", 3).line((16, 27), (7, 22), "b", 3).line((8, 22), (17, 26), "B")
    picture = logs.outlined()
    if phase is not None:
        picture.stand(flame(16, 24, phase), 12, 28)
    ring = Canvas(24, 32)
    for x in (3.5, 20.5, 7.5, 16.5, 12):
        ring.ball(x, 29, 2.6, 2.2, "sStT" if phase is None else "sStc")
    return picture.blit(ring.outlined())


def doorway() -> Canvas:
    rock = cobbles("nsSt")
    mound = Canvas(48, 48).ball(24, 46, 23, 44, "S").map(lambda x, y, _: rock.get(x % 16, y % 16))
    for step in range(11):
        angle = math.pi * step / 10
        stone = Canvas(48, 48).ball(24 + math.cos(angle) * 14, 44 - math.sin(angle) * 27, 4.5, 4.5, STONE[1:])
        mound.blit(stone.outlined("n"))
    mound.ball(24, 46, 11, 26, "n").ball(24, 48, 9, 25, "k")
    for x in range(11, 37):
        top = next(y for y in range(48) if mound.get(x, y) != ".")
        mound.line((x, top), (x, top + 2 + x * 7 % 4), "g").fill(x, top, 1, 2, "G").put(x, top, "h")
    return mound.outlined()


def dialogue(width: int, height: int) -> Canvas:
    def shade(x: int, y: int) -> str:
        across, down = min(x, width - 1 - x), min(y, height - 1 - y)
        depth = min(across, down, across + down - 2)
        return "." if depth < 0 else ("kcbkn" if y < height / 2 else "kBEkn")[min(depth, 4)]
    panel = paint(width, height, shade)
    for x in (1, width - 7):
        for y in (1, height - 7):
            panel.blit(grid(".kkkk. kYYyok kYRrok kyrrok koooBk .kkkk."), x, y)
    return panel


def hud() -> Sheet:
    sheet = Sheet("hud")
    for label, icon in (("heart", HEART), ("lost heart", HEART.recolour("RQwr", "Nppn")), ("gem", GEM), ("key", KEY),
                        ("ember", flame(10, 12, 0.2)), ("menu cursor", grid("Y YY YyY Yyyy yyo yo o")),
                        ("more text", grid("YYYYYYy .yyyyo. ..yyo.. ...o...")),
                        ("talk bubble", grid(".wwwwwww. wwwwwwwww wkwwkwwkw wwwwwwwwT .TTwwTTT. ...wT ...T"))):
        sheet.add(label, framed(icon, lift=(14 - icon.height) // 2))
    return sheet


def sheets() -> list[Sheet]:
    fire = Sheet("campfire", "Also the village hearth; origin 12 32").add("unlit", campfire(None))
    return [*enemies(), *items(), hud(), fire.add("burn", *(campfire(step / 6) for step in range(6))),
            Sheet("lever", "Origin 8 16").add("off", lever(3)).add("on", lever(11)),
            Sheet("gate").add("shut", gate(0)).add("rising", gate(12), gate(24)).add("open", gate(36)),
            single("lift", "moving platform", lift(), "Box 0 1 48 7"), single("sign", "sign", sign(), "Origin 8 16"),
            single("doorway", "cave doorway", doorway(), "Origin 24 48"),
            single("dialogue", "frame", dialogue(304, 52), "Draw at 8 122; a portrait fits at 18 132"),
            single("panel", "frame for menus", dialogue(128, 72))]
