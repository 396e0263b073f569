"""A game's content, made from a seed and free of any engine. The art and sound are Debian packages' own."""

import random
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

ATLASES = Path("/usr/share/crawl/dat/tiles")
SOUNDS = Path("/usr/share/games/flare/mods")
BLOCK = 32
TILE_COUNT = 1024


@dataclass
class Scene:
    name: str
    side: int
    layers: list  # each a list of rows of cells
    objects: list  # each (type, x, y, layer)


@dataclass
class Game:
    type_count: int
    sound_count: int
    script_count: int
    levels: list = field(default_factory=list)  # each a list of scenes

    @property
    def scenes(self):
        return [scene for level in self.levels for scene in level]

    @property
    def used_types(self):
        return sorted({placed[0] for scene in self.scenes for placed in scene.objects})

    def script_of(self, kind):
        return kind % self.script_count

    def sound_of(self, kind):
        return kind if kind < self.sound_count else None


def full_layer(generator, side):
    """Patches of ground, each a family of four tiles, as a painted map has them."""
    families = [[1 + 4 * generator.randrange(TILE_COUNT // 4) for _ in range(side // 8)] for _ in range(side // 8)]
    return [[families[y // 8][x // 8] + generator.choice((0, 0, 0, 1, 2, 3)) for x in range(side)]
            for y in range(side)]


def sparse_layer(generator, side, share):
    rows = [[0] * side for _ in range(side)]
    for _ in range(int(side * side * share / 16)):
        left, top, first = generator.randrange(side - 4), generator.randrange(side - 4), generator.randrange(900)
        for y in range(4):
            rows[top + y][left:left + 4] = range(1 + first + 32 * y, 5 + first + 32 * y)
    return rows


def make_scene(generator, name, side, layer_count, object_count, types):
    share = 0.04 if layer_count > 4 else 0.1
    layers = [full_layer(generator, side)] + [sparse_layer(generator, side, share) for _ in range(layer_count - 1)]
    objects = [(types[index % len(types)], generator.randrange(side * BLOCK), generator.randrange(side * BLOCK),
                generator.randrange(layer_count)) for index in range(object_count)]
    generator.shuffle(objects)
    return Scene(name, side, layers, objects)


def small_game(seed, level_count=1, scene_count=25, type_count=300, sides=(256, 64, 128)):
    generator = random.Random(seed)
    game = Game(type_count, type_count // 10, type_count // 3)
    order = generator.sample(range(type_count), type_count)
    for level in range(level_count):
        scenes = []
        for index in range(scene_count):
            side = sides[index % len(sides)]
            per_scene = max(40, type_count // scene_count)
            types = [order[(index * per_scene + offset) % type_count] for offset in range(per_scene)]
            scenes.append(make_scene(generator, f"S{level}_{index}", side, 4, side * side // 128, types))
        game.levels.append(scenes)
    return game


def one_scene_game(seed, side, layer_count, object_count):
    scene = make_scene(random.Random(seed), "Only", side, layer_count, object_count, list(range(300)))
    return Game(300, 30, 100, [[scene]])


def drawn_blocks(names):
    blocks = []
    for name in names:
        atlas = Image.open(ATLASES / name).convert("RGBA")
        blocks += [atlas.crop((x, y, x + BLOCK, y + BLOCK)) for y in range(0, atlas.height - BLOCK + 1, BLOCK)
                   for x in range(0, atlas.width - BLOCK + 1, BLOCK)]
    return [block for block in blocks if block.getbbox()]


def write_sheet(path, generator, blocks, side):
    sheet = Image.new("RGBA", (side, side))
    first = generator.randrange(len(blocks))
    across = side // BLOCK
    for index in range(across * across):
        sheet.paste(blocks[(first + index) % len(blocks)], (index % across * BLOCK, index // across * BLOCK))
    sheet.save(path)


def write_assets(folder, seed):
    """300 sprite sheets, a tile set and 30 sounds, which every engine's project then copies."""
    generator = random.Random(seed)
    folder.mkdir(parents=True)
    sprites = drawn_blocks(["main.png", "player.png", "gui.png", "feat.png"])
    for kind in range(300):
        write_sheet(folder / f"sprite{kind}.png", generator, sprites, 256 if kind % 3 == 2 else 128)
    write_sheet(folder / "tiles.png", generator, drawn_blocks(["floor.png", "wall.png"]), 1024)
    effects = [path for path in sorted(SOUNDS.glob("**/soundfx/**/*.ogg")) if path.stat().st_size < 100_000]
    for index, path in enumerate(generator.sample(effects, 30)):
        subprocess.run(["sox", "-R", "-V1", path, "-b", "16", folder / f"sound{index}.wav"], check=True)
