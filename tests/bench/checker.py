"""Prints the CPU time of builds with and without the checker, for games of more and more scripts.

Usage: python3 tests/bench/checker.py bin/trogc
"""

import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 3
SCRIPT = """local util = require("util")
local enemy = {}

local function think(self, dt)
    self.timer = (self.timer or 0) + dt
    if self.state == "chase" then
        local hero = scene.find("hero")
        self.vx = util.clamp(hero.x - self.x, -self.speed, self.speed)
    elseif self.timer > NUMBER then
        self.state = "chase"
    end
end

function enemy.init(self)
    self.health, self.bag = NUMBER, { { age = 0 } }
end

function enemy.update(self, dt)
    think(self, dt)
    util.each(self.bag, function(item) item.age = item.age + dt end)
end

function enemy.message(self, name, amount)
    if name == "hit" then
        self.health = self.health - amount
        game.vars.hit_NUMBER = true
    end
end

function enemy.draw(self)
    gfx.text(self.health, self.x, self.y, { color = "#ffffff" })
end

function enemy.stop(self)
    for _, other in ipairs(scene.overlap(self)) do
        other:send("hit", 1)
    end
end

return enemy
"""
UTIL = """local util = {}
function util.clamp(x, low, high) return math.max(low, math.min(x, high)) end
function util.each(list, action) for _, item in ipairs(list) do action(item) end end
return util
"""


def write_game(folder: Path, count: int, edition: int) -> None:
    uses = "".join(f'use E{number} = "E{number}.TOF"\n' for number in range(count))
    placed = "".join(f'object E{number} {{ id = {number + 1}; at = 0 0; name = "hero" }}\n' for number in range(count))
    files = {
        "G.TPF": f'troglodyte project 2\nname = "G"\nedition = {edition}\nscreen = 320 180\nlevel = "L.TLF"\n',
        "L.TLF": 'troglodyte level 2\nname = "L"\nscene = "S.TSF"\n',
        "S.TSF": 'troglodyte scene 2\nid = 1\nname = "S"\norientation = top_down\ngrid = 16\nblock = 16 16\n'
        f"{uses}layer 1 {{\n{placed}}}\n",
        "util.lua": UTIL,
    }
    for number in range(count):
        files[f"E{number}.TOF"] = f'troglodyte object 2\nvar speed = 9\nscript "e{number}.lua"\n'
        files[f"e{number}.lua"] = SCRIPT.replace("NUMBER", str(number))
    for name, text in files.items():
        (folder / name).write_text(text)


def build_ms(folder: Path, *options: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.argv[1], "build", str(folder), "--strict", *options], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def measure(count: int, edition: int) -> list[float]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_game(folder, count, edition)
        build_ms(folder)
        rounds = []
        for number in range(ROUNDS):
            (folder / "e0.lua").write_text(SCRIPT.replace("NUMBER", str(count + number)))
            rounds.append((build_ms(folder), build_ms(folder), build_ms(folder, "--no-cache")))
    edited, unchanged, cold = (statistics.median(times) for times in zip(*rounds))
    return [cold, edited, unchanged]


print("| Scripts | Lines | Cold | One script edited | No change |\n|---|---|---|---|---|")
for scripts in (40, 400, 4000):
    cells = [f"{new:,.0f} ({old:,.0f})" for new, old in zip(measure(scripts, 2027), measure(scripts, 2026))]
    print(f"| {scripts:,} | {scripts * len(SCRIPT.splitlines()):,} | {' | '.join(cells)} |")
