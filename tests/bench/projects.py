"""Writes the same game as a project of each engine.

Every object moves under one of the scripts. Each game prints "first step" in its first step, and ends after the
number of steps that it is given.
"""

import shutil

from content import BLOCK, TILE_COUNT


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def copy_assets(game, assets, folder):
    folder.mkdir(parents=True)
    names = ["tiles.png"] + [f"sprite{kind}.png" for kind in game.used_types]
    names += [f"sound{kind}.wav" for kind in game.used_types if game.sound_of(kind) is not None]
    for name in names:
        shutil.copy(assets / name, folder)


def lua_mover(index):
    return f"""local mover = {{}}

function mover.update(self, dt)
    local x = self.x + {20 + index} * dt
    if x > 40000 then
        x = 0
    end
    self.x = x
end

return mover
"""


def write_lua_movers(game, folder):
    for index in range(game.script_count):
        write(folder / f"mover{index}.lua", lua_mover(index))


def row_text(row):
    runs = []
    for cell in row:
        if runs and runs[-1][0] == cell:
            runs[-1][1] += 1
        else:
            runs.append([cell, 1])
    return " ".join(f"{cell}*{count}" if count > 1 else str(cell) for cell, count in runs)


def troglodyte_scene(scene, number):
    lines = ["troglodyte scene 2", f"id = {number}", f'name = "{scene.name}"', "orientation = top_down",
             f"grid = {scene.side}", f"next_id = {len(scene.objects) + 1}", 'tileset 1 = "../Objects/Tiles.TOF"',
             f'script "../Scripts/{scene.name}.lua"']
    lines += [f'use T{kind} = "../Objects/T{kind}.TOF"' for kind in sorted({placed[0] for placed in scene.objects})]
    placed = [[] for _ in scene.layers]
    for index, (kind, x, y, layer) in enumerate(scene.objects):
        placed[layer].append(f"    object T{kind} {{ id = {index + 1}; at = {x} {y} }}")
    for layer, rows in enumerate(scene.layers):
        lines += [f"layer {layer + 1} {{", f"    tiles t{layer} {{"]
        lines += [f"        row {y} = {row_text(row)}" for y, row in enumerate(rows) if any(row)]
        lines += ["    }", *placed[layer], "}"]
    return "\n".join(lines) + "\n"


def troglodyte_scene_script(leave):
    """Crosses the scene with the camera and, after half a second, leaves if there is somewhere to go."""
    return f"""local scene_script = {{}}

function scene_script.update(self)
    self.steps = (self.steps or 0) + 1
    if not game.vars.started then
        game.vars.started = true
        print("first step")
    end
    camera.x, camera.y = self.steps * 54, self.steps * 54
    if self.steps == 30 then
        {leave}
    end
end

return scene_script
"""


def troglodyte_object(game, kind):
    sound = "" if game.sound_of(kind) is None else f'sound cry {{ file = "../Assets/sound{kind}.wav" }}\n'
    return (f'troglodyte object 2\nname = "T{kind}"\n{sound}script "../Scripts/mover{game.script_of(kind)}.lua"\n'
            f'sprite {{ image = "../Assets/sprite{kind}.png"; frame_size = 32 32 }}\n')


def write_troglodyte(game, assets, folder):
    copy_assets(game, assets, folder / "Assets")
    write_lua_movers(game, folder / "Scripts")
    write(folder / "Objects/Tiles.TOF",
          'troglodyte object 2\nname = "Tiles"\ntileset { image = "../Assets/tiles.png"; tile_size = 32 32 }\n')
    for kind in game.used_types:
        write(folder / f"Objects/T{kind}.TOF", troglodyte_object(game, kind))
    for number, level in enumerate(game.levels):
        last = "game.next_level()" if number + 1 < len(game.levels) else "self.arrived = true"
        for index, scene in enumerate(level):
            leave = f'game.go("{level[index + 1].name}")' if index + 1 < len(level) else last
            write(folder / f"Scenes/{scene.name}.TSF", troglodyte_scene(scene, index + 1))
            write(folder / f"Scripts/{scene.name}.lua", troglodyte_scene_script(leave))
        write(folder / f"Levels/L{number}.TLF", f'troglodyte level 2\nname = "L{number}"\n'
              + "".join(f'scene = "../Scenes/{scene.name}.TSF"\n' for scene in level))
    write(folder / "Bench.TPF", 'troglodyte project 2\nname = "Bench"\nedition = 2027\n'
          + "".join(f'level = "Levels/L{number}.TLF"\n' for number in range(len(game.levels))))


def tiled_map(scene):
    size = f'width="{scene.side}" height="{scene.side}"'
    lines = [f'<?xml version="1.0"?>\n<map version="1.8" orientation="orthogonal" {size} tilewidth="32" '
             'tileheight="32">',
             f'<tileset firstgid="1" name="tiles" tilewidth="32" tileheight="32" tilecount="{TILE_COUNT}" '
             'columns="32"><image source="../game/assets/tiles.png" width="1024" height="1024"/></tileset>']
    for layer, rows in enumerate(scene.layers):
        cells = ",\n".join(",".join(map(str, row)) for row in rows)
        lines.append(f'<layer name="t{layer}" {size}><data encoding="csv">\n{cells}\n</data></layer>\n<objectgroup>')
        lines += [f'<object id="{index + 1}" type="{kind}" x="{x}" y="{y}"/>'
                  for index, (kind, x, y, on) in enumerate(scene.objects) if on == layer]
        lines.append("</objectgroup>")
    return "\n".join(lines) + "\n</map>\n"


LOVE_MAIN = """
local objects, images = {}, {}

function love.load()
    local map = love.filesystem.load("maps/FIRST.lua")()
    images.tiles = love.image.newImageData("assets/tiles.png")
    for _, layer in ipairs(map.layers) do
        for _, placed in ipairs(layer.objects or {}) do
            local kind = tonumber(placed.type)
            images[kind] = images[kind] or love.image.newImageData("assets/sprite" .. kind .. ".png")
            objects[#objects + 1] = { x = placed.x, y = placed.y, script = require("scripts.mover" .. kind % COUNT) }
        end
    end
end

function love.update()
    io.stderr:write("first step\\n")
    for _, object in ipairs(objects) do
        object.script.update(object, 1 / 60)
    end
    love.event.quit()
end
"""
LOVE_CONFIGURATION = """
function love.conf(settings)
    for _, name in ipairs({ "window", "graphics", "audio", "joystick" }) do
        settings.modules[name] = false
    end
end
"""


def write_love(game, assets, folder):
    copy_assets(game, assets, folder / "game/assets")
    write_lua_movers(game, folder / "game/scripts")
    write(folder / "game/conf.lua", LOVE_CONFIGURATION)
    write(folder / "game/main.lua",
          LOVE_MAIN.replace("FIRST", game.scenes[0].name).replace("COUNT", str(game.script_count)))
    (folder / "game/maps").mkdir()
    for scene in game.scenes:
        write(folder / f"maps/{scene.name}.tmx", tiled_map(scene))


def godot_mover(index):
    return (f"extends Sprite\n\nfunc _process(delta):\n\tvar x = position.x + {20 + index} * delta\n"
            "\tif x > 40000:\n\t\tx = 0\n\tposition.x = x\n")


def godot_object(game, kind):
    has_sound = game.sound_of(kind) is not None
    return (f'[gd_scene format=2]\n[ext_resource path="res://assets/sprite{kind}.png" type="Texture" id=1]\n'
            f'[ext_resource path="res://scripts/mover{game.script_of(kind)}.gd" type="Script" id=2]\n'
            + has_sound * f'[ext_resource path="res://assets/sound{kind}.wav" type="AudioStream" id=3]\n'
            + f'[node name="T{kind}" type="Sprite"]\ntexture = ExtResource( 1 )\nregion_enabled = true\n'
            'region_rect = Rect2( 0, 0, 32, 32 )\nscript = ExtResource( 2 )\n'
            + has_sound * '__meta__ = { "cry": ExtResource( 3 ) }\n')


def godot_tile_set():
    tiles = "".join(f"{tile}/texture = ExtResource( 1 )\n{tile}/region = Rect2( {tile % 32 * BLOCK}, "
                    f"{tile // 32 * BLOCK}, 32, 32 )\n" for tile in range(TILE_COUNT))
    return ('[gd_resource type="TileSet" format=2]\n'
            f'[ext_resource path="res://assets/tiles.png" type="Texture" id=1]\n[resource]\n{tiles}')


def godot_scene(scene):
    lines = ['[gd_scene format=2]', '[ext_resource path="res://tiles.tres" type="TileSet" id=1]',
             '[ext_resource path="res://scripts/scene.gd" type="Script" id=2]']
    lines += [f'[ext_resource path="res://objects/T{kind}.tscn" type="PackedScene" id={kind + 3}]'
              for kind in sorted({placed[0] for placed in scene.objects})]
    lines.append(f'[node name="{scene.name}" type="Node2D"]\nscript = ExtResource( 2 )')
    for layer, rows in enumerate(scene.layers):
        cells = ", ".join(f"{y * 65536 + x}, {cell - 1}, 0" for y, row in enumerate(rows)
                          for x, cell in enumerate(row) if cell)
        lines.append(f'[node name="t{layer}" type="TileMap" parent="."]\ntile_set = ExtResource( 1 )\n'
                     f"cell_size = Vector2( 32, 32 )\nformat = 1\ntile_data = PoolIntArray( {cells} )")
    lines += [f'[node name="o{index}" parent="t{layer}" instance=ExtResource( {kind + 3} )]\n'
              f"position = Vector2( {x}, {y} )" for index, (kind, x, y, layer) in enumerate(scene.objects)]
    return "\n".join(lines) + "\n"


GODOT_SCENE_SCRIPT = """extends Node2D
var steps = 0
var last = int(OS.get_environment("STEPS"))

func _process(_delta):
\tsteps += 1
\tif steps == 1:
\t\tprinterr("first step")
\tif steps >= last:
\t\tprinterr("last step")
\t\tget_tree().quit()
"""
GODOT_PRESET = """[preset.0]
name="pack"
platform="Linux/X11"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
patch_list=PoolStringArray(  )
[preset.0.options]
"""


def write_godot(game, assets, folder):
    copy_assets(game, assets, folder / "assets")
    for index in range(game.script_count):
        write(folder / f"scripts/mover{index}.gd", godot_mover(index))
    for kind in game.used_types:
        write(folder / f"objects/T{kind}.tscn", godot_object(game, kind))
    for scene in game.scenes:
        write(folder / f"scenes/{scene.name}.tscn", godot_scene(scene))
    write(folder / "tiles.tres", godot_tile_set())
    write(folder / "scripts/scene.gd", GODOT_SCENE_SCRIPT)
    write(folder / "export_presets.cfg", GODOT_PRESET)
    # With its default message queue, Godot cannot start the largest scene.
    write(folder / "project.godot", "config_version=4\n[application]\n"
          f'run/main_scene="res://scenes/{game.scenes[0].name}.tscn"\n'
          "[memory]\nlimits/message_queue/max_size_kb=32768\n")
