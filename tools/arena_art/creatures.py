"""The heroes, their enemies, and what they throw and drop."""

import math

from ..art.canvas import Canvas, arrange, framed, grid, symmetric
from ..art.palette import FIRE

HERO = """
    ....aa.....
    ...aAaa....
    ...aAaaU...
    ..aAaaaUU..
    ..yyyYyyo..
    aAAaaaaaUUU
    .UUkkkkkUu.
    ..kkYkkYk..
    ..kkYkkYk..
    ..wwwwwTT..
    .aAaaawTUU.
    .aaaaaaUUU.
    """
STEPS = ("..EE...EE..", ".EE....E...", "..EE...EE..", "...E....EE.")


def hero() -> list[Canvas]:
    return [framed(grid(HERO + feet), lift=index % 2) for index, feet in enumerate(STEPS)]


def crawler(step: int) -> Canvas:
    body = Canvas(16, 16)
    for leg in range(3):
        y, swing = 6 + leg * 3, (leg + step) % 2 * 2 - 1
        body.line((4, y), (1, y + swing), "r").line((11, y), (14, y - swing), "r")
    body.ball(8, 7, 5, 5.5, "rRRoQ").line((8, 2), (8, 8), "r")
    return body.blit(symmetric(".eee eYYe eYwe .eee .w.."), 4, 9).outlined()


def bat(step: int) -> Canvas:
    wings = ("q...... qq...q. qPq..PP qPPPPPP .qPpPAP ..p.pPP .....pw", "....... .....q. .....PP ..qqPPP .qPPPAP "
             "qPPppPP qPp..pw qp..... q......")
    return Canvas(16, 16).blit(symmetric(wings[step]), 1, 3).outlined()


def spitter(step: int) -> Canvas:
    body = Canvas(16, 16).ball(8, 9.5, 6.5 - step / 2, 5 + step / 2, "FgGhh")
    for x in (3, 10):
        body.blit(grid("hhh wkw wkw"), x, 3 - step)
    return body.ball(8, 10.5, 2 + step, 1.5 + step, "e").fill(7, 11, 2, 1, "q").outlined()


def brute(step: int) -> Canvas:
    body = Canvas(24, 24)
    body.fill(6, 18, 4, 5 - step * 2, "E").fill(14, 18, 4, 3 + step * 2, "E").ball(12, 12, 8.5, 8, "EbBBc")
    body.ball(4, 14 + step * 2, 3, 4, "EbBc").ball(20, 16 - step * 2, 3, 4, "EbBc")
    face = symmetric("w...... wT..... .TT.... ..T.... ..eee.. ...YYee ...oY.. ....... ...w... ...weee ....eee")
    return body.blit(face, 5, 2).outlined()


def warden(step: int) -> Canvas:
    body = Canvas(40, 40)
    for arm in range(6):
        for part in range(7):
            sway = math.sin(part * 0.8 + arm * 2 + step * math.pi / 2) * 1.5
            body.ball(10 + arm * 4 + (arm - 2.5) * part * 0.3 + sway, 26 + part * 1.8, 2.2 - part * 0.2, 1.6, "NpP")
    body.ball(20, 19, 14, 12, "NpPPq").ball(20, 20, 9, 6.5, "k").ball(20, 20, 8, 5.5, "QTww")
    body.ball(20, 20, 4.5, 4.5, "rRoy").fill(19, 17, 2, 7, "k").fill(17, 17, 1, 2, "w")
    crown = symmetric("........Y Y...Y...y y...y..yy yy.yyy.yy yyyyyyyyA oyyRyyyya ooooooooo")
    return body.blit(crown, 11, 3).outlined()


def pickups() -> list[Canvas]:
    heart = symmetric(".RR.. RQQRR RQRRR RRRRR .RRRR ..rRR ...rR ....r")
    fan = symmetric("....w w...A AA..A .A..a .aa.a ..a.. ...UU ...UU")
    bolt = grid("...wYy ..wYy. .wYy.. wYYYYy ..Yyo. .Yyo.. .yo... yo....")
    return [framed(picture, lift=3) for picture in (heart, fan, bolt)]


def pictures() -> dict[str, Canvas]:
    ember = [framed(symmetric(rows), 8, 8) for rows in (".y yY Yw yY .o", ". Y w Y y")]
    return {
        "heroes": arrange([*hero(), *(frame.recolour("uUaA", "rRoy") for frame in hero())], 4),
        **{draw.__name__: arrange([draw(0), draw(1)], 2) for draw in (crawler, bat, spitter, brute)},
        "warden": arrange([warden(step) for step in range(4)], 4),
        "pickups": arrange(pickups(), 3),
        "ember": arrange(ember, 2),
        "bolt": Canvas(12, 6).ball(6, 3, 6, 2, "T").ball(8, 3, 4, 2.5, "w"),
        "spit": Canvas(10, 10).ball(5, 5, 4, 4, "R").ball(5, 5, 3, 3, "q").ball(5, 5, 2, 2, "w").outlined(),
        "brazier": framed(symmetric(f"..{FIRE[2:5]} ttTTT sSStt .sSSt ...sS ...sS ..sSt")),
        "icon": hero()[0].scaled(4),
    }
