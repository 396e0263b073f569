"""Whole-screen pictures: the title with its logo, the frames of the opening video, and the ending."""

import math
from collections.abc import Iterator

from . import backdrops, meadow, people, scenery, things
from .backdrops import HEIGHT, WIDTH
from ..art.canvas import Canvas, grid, noise, paint
from ..art.palette import DARKER, pick
from ..art.sheet import Sheet, single
from .textures import firelit, flame

VIDEO_FPS = 12
VIDEO_SECONDS = 5

LETTERS = (".xxxxx. xxxxxxx xx...xx xx...xx xx...xx xx...xx xx.xxxx xxxxxx. .xxxxxx .....xx",
           "xxx.xxx " + "xx...xx " * 6 + "xxxxxxx .xxxxx.",
           "xxxxxx xxxxxx xx.... xxxxx. xxxxx. xx.... xx.... xxxxxx xxxxxx",
           ".xxxxx xxxxxx xx.... xxxxx. .xxxxx ....xx ....xx xxxxxx xxxxx.",
           "xxxxxxxx xxxxxxxx x..xx..x " + "...xx... " * 5 + "..xxxx..")
SMALL_LETTERS = {"T": "mmmmm ..m ..m ..m ..m", "H": "m...m m...m mmmmm m...m m...m", "E": "mmmm m mmm m mmmm",
                 "L": "m m m m mmmm", "A": ".mmm. m...m mmmmm m...m m...m", "S": ".mmmm m .mmm ....m mmmm",
                 "M": "m...m mm.mm m.m.m m...m m...m", "B": "mmmm m...m mmmm m...m mmmm",
                 "R": "mmmm m...m mmmm m..m m...m", " ": "..."}


def logo() -> Canvas:
    blocks, left = Canvas(176, 72), 10
    for letter in LETTERS:
        blocks.blit(grid(letter).scaled(4), left, 15)
        left += grid(letter).width * 4 + 5

    def rounded(x: int, y: int) -> str:
        covered = sum(blocks.get(x + i, y + j) == "x" for i in range(-2, 3) for j in range(-2, 3))
        return "x" if covered >= 12 else "."
    shape = paint(176, 72, rounded)

    def bevel(x: int, y: int, _: str) -> str:
        if "." in (shape.get(x, y - 1), shape.get(x - 1, y)):
            return "w" if y < 36 else "y"
        if "." in (shape.get(x, y + 1), shape.get(x + 1, y)):
            return "R"
        return pick("YyyooR", (y - 15 + 2 * math.sin(x * 0.6)) / 40)
    letters = Canvas(176, 72)
    for drop in (3, 2, 1):
        letters.blit(shape.recolour("x", "r"), 0, drop)
    letters.blit(shape.map(bevel))
    left = 42
    for letter in "THE LAST EMBER":
        letters.blit(grid(SMALL_LETTERS[letter]), left, 62)
        left += grid(SMALL_LETTERS[letter]).width + 2
    letters.fill(16, 64, 20, 1, "o").fill(left + 4, 64, 20, 1, "o")
    return Canvas(176, 72).stand(flame(18, 19, 0.3), 24, 18).blit(letters).outlined().outlined("n")


def title() -> Canvas:
    picture = Canvas(WIDTH, HEIGHT, "n").blit(backdrops.sky(), 0, 16)
    backdrops.starry(picture, 20, 18).blit(backdrops.mountains(), 0, 18).blit(backdrops.hills(), 0, 14)
    picture.blit(backdrops.forest(()), 0, 16)
    picture.stand(scenery.oak().swap(DARKER), 14, 134).stand(scenery.pine().swap(DARKER), 304, 168)
    tiles = meadow.tiles()
    for column in range(5):
        for row, label in enumerate(("grass", "earth under grass", "deep earth: plain, stone, bone, fossil")):
            if column == 4:
                label = "earth sides: left, right" if row else "grass ends: left, right"
            picture.blit(tiles[label][-1 if column in (2, 4) else 0], column * 16, 132 + row * 16)
    for column in range(3):
        picture.blit(tiles["grass"][column] if column else tiles["grass ends: left, right"][0], 272 + column * 16, 166)
    picture.stand(tiles["flowers"][0], 26, 132).stand(tiles["tufts"][0], 72, 132).stand(things.campfire(None), 42, 133)
    return picture.stand(people.side_view(people.STAND), 66, 133).stand(tiles["mushrooms"][0], 286, 166)


def village_green() -> Canvas:
    """The huts round the hearth, before the fire and its light are added."""
    picture = Canvas(WIDTH, HEIGHT)
    picture.fill(0, 120, WIDTH, 60, lambda x, y: "g" if noise(x // 3, y) < 0.06 else "F")
    picture.ball(160, 152, 74, 19, "E").ball(160, 152, 66, 16, "b")
    for pebble in range(30):
        picture.fill(108 + int(noise(pebble, 1) * 104), 143 + int(noise(pebble, 2) * 19), 2, 1, "EB"[pebble % 2])
    for sprite, x, y in ((scenery.pine(), 92, 122), (scenery.oak(), 226, 123), (scenery.pine(), 306, 126),
                         (scenery.hut("eEbBc", "R"), 54, 138), (scenery.hut("erRoy", "a"), 268, 138),
                         (scenery.totem(), 196, 128), (scenery.oak(), 8, 150), (scenery.pot(), 90, 140),
                         (scenery.barrel(), 234, 140), (scenery.bush(), 122, 126), (scenery.bush(), 290, 172),
                         (scenery.rock(), 48, 170)):
        picture.ball(x, y - 2, sprite.width * 0.42, 4, "f").stand(sprite.swap(DARKER), x, y)
    return picture


def horizon(sky: Canvas) -> Canvas:
    return sky.blit(backdrops.mountains().swap(DARKER), 0, -12).blit(backdrops.hills().swap(DARKER), 0, -24)


def gather(picture: Canvas) -> Canvas:
    folk = people.villagers()
    picture.stand(folk["elder"][0], 188, 148).stand(folk["potter"][0], 208, 158).stand(folk["fisher"][0], 112, 152)
    return picture.stand(people.side_view(people.STAND), 132, 160)


def hearth(picture: Canvas, strength: float, phase: float) -> Canvas:
    picture.stand(things.campfire(None), 160, 156)
    if strength > 0.05:
        picture.stand(flame(int(6 + 22 * strength), int(4 + 42 * strength), phase), 160, 152)
    for spark in range(int(16 * strength)):
        picture.put(146 + noise(spark, 8) * 28, 118 - (noise(spark, 9) + phase) % 1 * 40, "oyY"[spark % 3])
    return picture


def ending() -> Canvas:
    sky = backdrops.starry(backdrops.gradient("knNpPq", 112), 90, 70).ball(262, 30, 10, 10, "Qmww")
    backdrops.cloud(sky, 236, 26, 42, "p", "P")
    scene = horizon(sky).blit(firelit(village_green(), (160, 154), 100))
    for x in (15, 46):
        for hut_left in (22, 236):
            scene.blit(grid("yYEYy oyEyo oyEyo"), hut_left + x - 1, 123)
    return hearth(gather(scene), 1, 0.3)


def video_frames() -> Iterator[Canvas]:
    """A gust crosses the green, the fire sinks, and smoke rises in the dark."""
    sky = horizon(backdrops.starry(backdrops.gradient("nNpP", 112), 90, 70))
    green = village_green()
    folk = gather(Canvas(WIDTH, HEIGHT))
    for number in range(VIDEO_FPS * VIDEO_SECONDS):
        time = number / VIDEO_FPS
        strength = max(0, min(1, (3.2 - time) / 1.9))
        frame = sky.copy().blit(firelit(green, (160, 154), (98 + 3 * math.sin(number * 2)) * strength))
        hearth(frame.blit(folk), strength, number % 6 / 6)
        for gust in range(26):
            x = int((time - 0.9 - noise(gust, 3) * 1.6) * 420)
            y = int(70 + noise(gust, 4) * 95 + 5 * math.sin(x / 40))
            frame.fill(x, y, 26 if gust % 2 else 3, 1 if gust % 2 else 2, "t" if gust % 2 else "G")
        for puff in range(7):
            age = time - 3 - puff * 0.22
            if age > 0:
                frame.ball(160 + 5 * math.sin(age * 3 + puff), 146 - age * 30, 1.5 + age * 2, 1.5 + age * 1.5, "StT")
        for onset in (3.1, 4.4, 4.6, 4.75, 4.9):
            if time >= onset:
                frame = frame.swap(DARKER)
        yield frame


def sheets() -> list[Sheet]:
    return [single("logo", "logo", logo(), "Draw at 72 6"),
            single("title", "title backdrop", title(), "The menu fits in the middle, below y = 110"),
            single("ending", "the hearth burns again", ending(), "Text fits above y = 60")]
