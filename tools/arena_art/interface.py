"""The logo, the frame of the menus, the hearts and the Keeper's portrait."""

from ..art.canvas import Canvas, arrange, dither, framed, grid, symmetric
from ..art.palette import pick

LETTERS = {
    "A": "..www.. .wwwww. www.www ww...ww ww...ww wwwwwww wwwwwww ww...ww ww...ww",
    "R": "wwwwww. wwwwwww ww...ww ww...ww wwwwww. wwwww.. ww.www. ww..www ww...ww",
    "E": "wwwwwww wwwwwww ww..... wwwww.. wwwww.. ww..... ww..... wwwwwww wwwwwww",
    "N": "ww...ww www..ww wwww.ww wwwwwww ww.wwww ww..www ww...ww ww...ww ww...ww",
}


def logo() -> Canvas:
    word = Canvas(216, 56)
    for index, letter in enumerate("ARENA"):
        word.blit(grid(LETTERS[letter]).scaled(5), 8 + index * 41, 3)
    face = word.map(lambda x, y, _: "w" if word.get(x, y - 1) != "w" else
                    pick("RoyY", 1.05 - y / 50 + dither(x, y) * 0.2))
    picture = Canvas(216, 56)
    for depth in range(4, 0, -1):
        picture.blit(word.swap({"w": "r" if depth < 3 else "e"}), 0, depth)
    return picture.blit(face).outlined().outlined()


def panel() -> Canvas:
    half = symmetric("kkkkkk kYykkk kyoPPP kkPkkk kkPknn kkPknn")
    return Canvas(12, 12).blit(half).blit(half.transposed().mirrored().transposed(), 0, 6)


def keeper() -> Canvas:
    face = Canvas(32, 32).ball(16, 31, 15, 9, "fFg").ball(16, 15, 12, 13, "fFgG").ball(16, 17, 8, 9, "k")
    face.ball(16, 17, 7, 7, "qQmm").ball(16, 26, 7, 6, "tTww")
    return face.blit(symmetric("wwww.. ...ww. ..kk.. ..kk.. .....Q .....q ..wwww .wwTee"), 10, 13).outlined()


def pictures() -> dict[str, Canvas]:
    heart = framed(symmetric(".RR. RQRR RRRR .RRR ..rR ...r"), 10, 9)
    return {
        "logo": logo(),
        "panel": panel(),
        "keeper": keeper(),
        "hearts": arrange([heart, heart.recolour("QRr", "sss")], 2),
    }
