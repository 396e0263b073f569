"""The sky and the parallax backdrops, all 320x180 and seamless from left to right."""

import math

from ..art.canvas import Canvas, dither, noise, paint
from ..art.palette import pick
from ..art.sheet import Sheet, single
from .textures import foliage

WIDTH, HEIGHT = 320, 180


def gradient(ramp: str, depth: int) -> Canvas:
    return paint(WIDTH, HEIGHT, lambda x, y: pick(ramp, (y + dither(x, y) * 9) / depth))


def starry(picture: Canvas, count: int, depth: int) -> Canvas:
    for star in range(count):
        x, y = int(noise(star, 1) * WIDTH), int(noise(star, 2) ** 1.5 * depth)
        if star % 9 == 0:
            picture.fill(x - 1, y, 3, 1, "P").fill(x, y - 1, 1, 3, "P")
        picture.put(x, y, "wQP"[star % 3])
    return picture


def cloud(picture: Canvas, x: int, y: int, length: int, body: str, rim: str) -> None:
    shape = Canvas(length + 24, 18).ball(length / 2 + 12, 14, length / 2 + 11, 2, body)
    for along in range(0, length, 7):
        size = 2 + 5 * math.sin(math.pi * (along + 3) / length) * (0.4 + noise(along, x) * 0.6)
        shape.ball(12 + along, 14 - size * 0.7, size * 1.9, size, body)
    picture.blit(shape.map(lambda i, j, colour: rim if shape.get(i + 1, j + 2) == "." and j > 11 else colour), x, y)


def sky() -> Canvas:
    picture = starry(gradient("nNpPqQm", 140), 60, 56)
    picture.ball(222, 88, 25, 25, "Q").ball(222, 88, 21, 21, "m").ball(222, 88, 18, 18, "Y").ball(222, 88, 14, 14, "w")
    for x, y, length, body, rim in ((8, 34, 70, "P", "q"), (228, 24, 56, "p", "P"), (112, 52, 49, "q", "Q"),
                                    (232, 66, 56, "q", "m"), (84, 68, 42, "Q", "m")):
        cloud(picture, x, y, length, body, rim)
    return picture


def mountains() -> Canvas:
    picture = Canvas(WIDTH, HEIGHT)
    for peak_x, peak_y in ((150, 88), (285, 86), (58, 66), (110, 92), (8, 92), (205, 108), (250, 106)):
        for y in range(peak_y, HEIGHT):
            depth = y - peak_y
            left, right = (int(depth * 1.25 + noise(y // 2, peak_x, side) * 2.5) for side in (0, 1))
            ridge = abs((depth + peak_x) % 18 - 9) * min(1, depth / 12) - depth * 0.15 - 2
            for x in range(-left, right + 1):
                snow = peak_y < 90 and depth < 10 + abs(x % 8 - 4) * 1.4
                colour = ("tT" if snow else "pP")[x > ridge]
                picture.put((peak_x + x) % WIDTH, y, "P" if y + dither(x, y) * 12 > 128 else colour)
    return picture


def swell(x: int, base: int, seed: int) -> int:
    turn = x / WIDTH * math.tau
    return int(base + 6 * math.sin(2 * turn + seed) + 3 * math.sin(3 * turn + seed * 2) + math.sin(7 * turn))


def hills() -> Canvas:
    picture = Canvas(WIDTH, HEIGHT)
    for base, body, seed in ((124, "p", 1), (138, "N", 3)):
        picture.fill(0, 0, WIDTH, HEIGHT, lambda x, y: body if y >= swell(x, base, seed) else ".")
        for x in range(0, WIDTH, 4):
            if noise(x // 24, seed) < 0.65:
                height = int(6 + noise(x, seed) * (6 + seed * 3))
                for down in range(height + 2):
                    half = down // 3 - (down % 3 == 0 and down > 3)
                    for across in range(-half, half + 1):
                        picture.put((x + across) % WIDTH, swell(x, base, seed) - height + down, body)
    return picture


def forest(trees: tuple[tuple[int, int], ...] = ((14, 96), (42, 112), (172, 110), (276, 102))) -> Canvas:
    picture = Canvas(WIDTH, HEIGHT).fill(0, 158, WIDTH, 22, "n")
    tall = Canvas(48, 80).line((23, 30), (22, 80), "n", 3).line((23, 46), (33, 32), "n", 2)
    tall.blit(foliage(48, 60, ((23, 13, 11), (12, 24, 9), (35, 24, 10), (23, 27, 9)), "nnffF"))
    placed = [(tall, x, y) for x, y in trees]
    for x in range(0, WIDTH, 16):
        placed.append((foliage(32, 32, ((16, 16, 10 + x % 3),), "nnffF"), x, 140 + int(noise(x, 5) * 10)))
    for plant, x, y in placed:
        picture.blit(plant, x, y).blit(plant, x - WIDTH, y)
    return picture


def cave() -> Canvas:
    picture = gradient("knNnk", HEIGHT)
    for seed, colour, reach in ((1, "n", 75), (2, "k", 42)):
        for spike in range(22):
            centre, length = int(noise(spike, seed) * WIDTH), int(reach * (0.4 + noise(seed, spike, 3) * 0.8))
            for along in range(length):
                half = int((length - along) ** 1.3 / 16 + noise(along // 4, spike) * 1.5)
                for x in range(centre - half, centre + half + 1):
                    picture.put(x % WIDTH, along if spike % 2 else HEIGHT - 1 - along, colour)
    return picture


def sheets() -> list[Sheet]:
    return [single("sky", "dusk sky", sky(), "Opaque; parallax 0"),
            single("mountains", "far backdrop", mountains(), "Tiles sideways; parallax about 0.1"),
            single("hills", "middle backdrop", hills(), "Tiles sideways; parallax about 0.25"),
            single("forest", "near backdrop", forest(), "Tiles sideways; parallax about 0.5"),
            single("cave", "backdrop for caves and the shrine", cave(), "Opaque; tiles sideways")]
