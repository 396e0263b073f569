"""Crowds of colliders, for Troglodyte, Chipmunk and Godot 3, and maps to find paths on. Times are the processor's."""

import json
import math
import os
import random
import resource
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

BLOCK = 16
PATH_SIDE = 128
SEARCHES = 200

# x, y, width, height, vx, vy
Box = tuple[float, float, float, float, float, float]

MOVER = "local pairs_met = 0\nreturn {collide = function() pairs_met = pairs_met + 1 end}\n"
WALKER = """return {update = function(self)
    if self.vx == 0 then
        self.speed = -self.speed
        self.vx = self.speed
    end
end}
"""
GODOT_WALKER = """extends KinematicBody2D
var speed = 0.0
var velocity = Vector2()
func _physics_process(delta):
    velocity = move_and_slide(Vector2(speed, velocity.y + 900 * delta), Vector2.UP)
    if velocity.x == 0:
        speed = -speed
"""
GODOT_SCENE = """extends Node2D
var steps_left = int(OS.get_environment("STEPS"))
func box(size):
    var shape = RectangleShape2D.new()
    shape.extents = Vector2(size, size) / 2
    return shape
func _ready():
    var file = File.new()
    file.open("res://world.json", File.READ)
    var world = parse_json(file.get_as_text())
    var map = TileMap.new()
    map.cell_size = Vector2(16, 16)
    map.tile_set = TileSet.new()
    map.tile_set.create_tile(0)
    map.tile_set.tile_set_texture(0, ImageTexture.new())
    map.tile_set.tile_add_shape(0, box(16), Transform2D(0, Vector2(8, 8)))
    for cell in world[0]:
        map.set_cell(cell[0], cell[1], 0)
    add_child(map)
    var shape = box(8)
    for numbers in world[1]:
        var walker = preload("res://walker.gd").new()
        walker.position = Vector2(numbers[0] + 4, numbers[1] + 4)
        walker.speed = numbers[4]
        walker.collision_layer = 0
        walker.shape_owner_add_shape(walker.create_shape_owner(walker), shape)
        add_child(walker)
func _physics_process(_delta):
    steps_left -= 1
    if steps_left <= 0:
        print("standing: ", get_child(1).is_on_floor())
        get_tree().quit()
"""
BULLET_UPDATE = "update = function(self) if self.x < -1e6 or self.y < -1e6 then self:remove() end end"
BULLET_COLLIDE = "collide = function(self) self.spent = true end"


@dataclass
class World:
    side: int  # in blocks
    boxes: list[Box] = field(default_factory=list)
    targets: list[Box] = field(default_factory=list)
    solid: set[tuple[int, int]] = field(default_factory=set)  # column, row
    gravity: int = 0


def heading(chance: random.Random, speed: float) -> tuple[float, float]:
    angle = chance.uniform(0, math.tau)
    return round(speed * math.cos(angle), 3), round(speed * math.sin(angle), 3)


def movers(seed: int, count: int) -> World:
    chance = random.Random(seed)
    side = int(40 * math.sqrt(count))
    return World(side // BLOCK, [(chance.randrange(side), chance.randrange(side), 8, 8,
                                  *heading(chance, chance.uniform(1, 60))) for _ in range(count)])


def walkers(seed: int, count: int) -> World:
    """Floors four blocks apart, with a wall in every 32 blocks."""
    chance = random.Random(seed)
    world = World(257, gravity=900)
    world.solid = {(column, row) for column in range(257) for row in range(256)
                   if row % 4 == 3 or (row % 4 == 2 and column % 32 == 0)}
    world.boxes = [(512 * chance.randrange(8) + chance.randrange(16, 504), 64 * chance.randrange(64) + 40, 8, 8,
                    chance.choice((-1, 1)) * chance.randrange(20, 61), 0) for _ in range(count)]
    return world


def bullets(seed: int, count: int) -> World:
    chance = random.Random(seed)
    return World(64, [(512, 512, 4, 4, *heading(chance, chance.uniform(30, 180))) for _ in range(count)],
                 [(chance.randrange(1000), chance.randrange(1000), 16, 16, 0, 0) for _ in range(20)])


def scattered_blocks(chance: random.Random) -> set[tuple[int, int]]:
    return {(column, row) for column in range(PATH_SIDE) for row in range(PATH_SIDE) if chance.random() < 0.2}


def rooms(chance: random.Random) -> set[tuple[int, int]]:
    """Of 15 by 15 cells, with a door in each wall."""
    solid = {(column, row) for column in range(PATH_SIDE) for row in range(PATH_SIDE) if 0 in (column % 16, row % 16)}
    for left in range(0, PATH_SIDE, 16):
        for top in range(0, PATH_SIDE, 16):
            solid -= {(left, top + chance.randrange(1, 16)), (left + chance.randrange(1, 16), top)}
    return solid


def maze(chance: random.Random) -> set[tuple[int, int]]:
    """Dug depth first, which gives long ways and only one between any two places."""
    solid = {(column, row) for column in range(PATH_SIDE) for row in range(PATH_SIDE)} - {(0, 0)}
    trail = [(0, 0)]
    while trail:
        x, y = trail[-1]
        ways = [(dx, dy) for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)) if (x + 2 * dx, y + 2 * dy) in solid]
        if ways:
            dx, dy = chance.choice(ways)
            trail.append((x + 2 * dx, y + 2 * dy))
            solid -= {(x + dx, y + dy), trail[-1]}
        else:
            trail.pop()
    return solid


def halves(chance: random.Random) -> set[tuple[int, int]]:
    return scattered_blocks(chance) | {(PATH_SIDE // 2, row) for row in range(PATH_SIDE)}


PATH_MAPS = {"a fifth of the cells solid": scattered_blocks, "64 rooms": rooms, "a maze": maze,
             "no way, and a tile set in each step": halves}


def write_files(folder: Path, files: dict[str, str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)


def build(folder: Path, world: World, collider: str, script: str, scene_script: str = "return {}") -> Path:
    rows = "".join(f"row {row} = " + " ".join(str(int((column, row) in world.solid)) for column in range(world.side))
                   + "\n" for row in sorted({row for _, row in world.solid}))
    placed = [f"object O {{ id = {number}; at = {x} {y}; var speed = {vx}; var fall = {vy} }}"
              for number, (x, y, _, _, vx, vy) in enumerate(world.boxes, 1)]
    placed += [f"object T {{ id = {number}; at = {box[0]} {box[1]} }}"
               for number, box in enumerate(world.targets, len(placed) + 1)]
    size = world.boxes[0][2] if world.boxes else 1
    write_files(folder, {
        "Bench.TPF": 'troglodyte project 2\nname = Bench\nedition = 2027\nlevel = "L.TLF"\n',
        "L.TLF": 'troglodyte level 2\nname = L\nscene = "S.TSF"\n',
        "S.TSF": f"troglodyte scene 2\nid = 1; name = S; orientation = platform; grid = 1024; block = {BLOCK} {BLOCK}\n"
                 f'size = {world.side} {world.side}; gravity = 0 {world.gravity}; tileset 1 = "Tiles.TOF"\n'
                 'use O = "O.TOF"; use T = "T.TOF"; script "scene.lua"; script "launch.lua"\n'
                 f"layer 1 {{\ntiles walls {{\n{rows}}}\n" + "\n".join(placed) + "\n}\n",
        "Tiles.TOF": 'troglodyte object 2\n'
                     'tileset { image = "tile.png"; tile_size = 16 16; tile 0 { solid = true } }\n',
        "O.TOF": "troglodyte object 2\nvar speed = 0; var fall = 0\n" + ('script "object.lua"\n' if script else "")
                 + (f"collider {{ box = 0 0 {size} {size}; {collider} }}\n" if collider else ""),
        "T.TOF": "troglodyte object 2\ncollider { box = 0 0 16 16; group = target }\n",
        "launch.lua": 'return {start = function()\n    for _, object in ipairs(scene.all("O")) do\n'
                      "        object.vx, object.vy = object.speed, object.fall\n    end\nend}\n",
        "object.lua": script,
        "scene.lua": scene_script})
    Image.new("RGB", (BLOCK, BLOCK)).save(folder / "tile.png")
    subprocess.run(["trogc", "build"], cwd=folder, check=True, capture_output=True)
    return folder


def build_searches(folder: Path, seed: int, measure: str) -> Path:
    """Each step has the same searches, between free cells anywhere on the map."""
    chance = random.Random(seed)
    world = World(PATH_SIDE, solid=PATH_MAPS[measure](chance))
    free = [(column, row) for column in range(PATH_SIDE) for row in range(PATH_SIDE)
            if (column, row) not in world.solid]
    is_split = PATH_MAPS[measure] is halves
    starts, goals = (free[:len(free) // 3], free[-len(free) // 3:]) if is_split else (free, free)
    ends = ",\n".join("{%d, %d, %d, %d}" % tuple(BLOCK * line + BLOCK // 2 for line in
                                                 chance.choice(starts) + chance.choice(goals)) for _ in range(SEARCHES))
    change = 'scene.set_tile("walls", 60, 60, game.frame() % 2)' if is_split else ""
    return build(folder, world, "", "", f"local searches = {{{ends}}}\nreturn {{update = function()\n    {change}\n"
                 "    for _, ends in ipairs(searches) do\n        scene.path(ends[1], ends[2], ends[3], ends[4], 1)\n"
                 "    end\nend}\n")


def processor_ms(command: list[str], folder: Path, **variables: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True, capture_output=True, env={**os.environ, **variables})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def step_ms(folder: Path, steps: int) -> float:
    """The start and the first step are taken off, as they are for the peers."""
    long, short = (processor_ms(["trogplay", ".", "--headless", "--frames", str(count)], folder)
                   for count in (steps + 1, 1))
    return (long - short) / steps


def build_chipmunk(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    source = Path(__file__).with_name("chipmunk_peer.c")
    subprocess.run(["cc", "-O2", "-DNDEBUG", "-o", folder / "chipmunk_peer", source, "-lchipmunk", "-lm"], check=True)
    return folder / "chipmunk_peer"


def walls_of(world: World) -> list[Box]:
    """Chipmunk has no tiles, so each floor is one box, and each wall a taller one."""
    floors = [(0, BLOCK * row, BLOCK * world.side, BLOCK, 0, 0) for column, row in world.solid
              if column == 0 and row % 4 == 3]
    return floors + [(BLOCK * column, BLOCK * row, BLOCK, BLOCK + 1, 0, 0)
                     for column, row in world.solid if row % 4 == 2]


def chipmunk_ms(program: Path, kind: str, world: World, steps: int) -> float:
    lines = "".join(" ".join(map(str, box)) + "\n" for box in world.boxes + world.targets + walls_of(world))
    output = subprocess.run([program, kind, str(steps)], input=lines, text=True, check=True, capture_output=True).stdout
    return float(output.split()[-2])


def build_godot(folder: Path, world: World) -> Path:
    write_files(folder, {
        "project.godot": 'config_version=4\n[application]\nrun/main_scene="res://main.tscn"\n'
                         "[memory]\nlimits/message_queue/max_size_kb=32768\n",
        "main.tscn": '[gd_scene load_steps=2 format=2]\n[ext_resource path="res://main.gd" type="Script" id=1]\n'
                     '[node name="Main" type="Node2D"]\nscript = ExtResource( 1 )\n',
        "main.gd": GODOT_SCENE,
        "walker.gd": GODOT_WALKER,
        "world.json": json.dumps([sorted(world.solid), world.boxes])})
    return folder


def godot_ms(folder: Path, steps: int) -> float:
    long, short = (processor_ms(["godot3-server", "--path", ".", "--fixed-fps", "60"], folder, STEPS=str(count),
                                HOME=str(folder.parent / "home")) for count in (steps + 1, 1))
    return (long - short) / steps
