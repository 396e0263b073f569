"""What is interrupted: each scenario lays out a folder, names a command, and says what must hold afterwards."""

import collections
import json
import shutil
import subprocess
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
MAPS = SAMPLES.parent / "fuzz/seeds/map"
DISPOSABLE = (".trog", "Error Logs")


class Broken(Exception):
    pass


def require(condition, complaint):
    if not condition:
        raise Broken(complaint)


def run(folder, command, **options):
    return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                          errors="replace", timeout=120, **options)


def run_ok(folder, command):
    result = run(folder, command)
    require(result.returncode == 0, f"{' '.join(command)} exited with {result.returncode}:\n{result.stderr}")
    return result


def snapshot(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and path.relative_to(folder).parts[0] not in DISPOSABLE}


def replace_in(path, old, new):
    text = path.read_text()
    require(old in text, f"{path} has no {old}")
    path.write_text(text.replace(old, new))


class Rewriting:
    """A command that replaces files. Each must stay whole, old or new, and the next run must finish the job."""

    def learn(self, start, finished, result):
        self.old = snapshot(start)
        self.new = snapshot(finished)
        require(self.old != self.new, "the command changes nothing")

    def check(self, folder, result):
        now = snapshot(folder)
        if result.returncode == 0:
            require(now == self.new, "it exited with 0, but the files are not those of a clean run")
        for name in self.old.keys() | self.new.keys():
            require(now.get(name) in (self.old.get(name), self.new.get(name)), f"{name} is neither old nor new")
        run_ok(folder, self.command)
        require(snapshot(folder) == self.new, "the next run did not leave exactly the files of a clean run")


class Build(Rewriting):
    command = ["trogc", "build", "-j", "2"]

    def prepare(self, folder):
        shutil.copytree(SAMPLES / "Tiny", folder)
        run_ok(folder, self.command)
        replace_in(folder / "Scripts/title.lua", '"title"', '"new title"')
        replace_in(folder / "Scripts/ending.lua", "the end", "the new end")
        replace_in(folder / "Scenes/Meadow.TSF", "at = 300 64", "at = 301 64")


class ColdBuild(Build):
    def prepare(self, folder):
        super().prepare(folder)
        shutil.rmtree(folder / ".trog")


class Upgrade(Rewriting):
    command = ["trogc", "upgrade", "Old.TPF", "Walker.TOF"]

    def prepare(self, folder):
        shutil.copytree(SAMPLES / "legacy", folder)
        shutil.copytree(SAMPLES / "version0", folder, dirs_exist_ok=True)

    def check(self, folder, result):
        now = snapshot(folder)
        for name, original in self.old.items():
            require(original in now.values(), f"the original of {name} is lost")
        super().check(folder, result)


class Fix(Rewriting):
    command = ["trogc", "fix", "Scenes/Meadow.TSF"]

    def prepare(self, folder):
        shutil.copytree(SAMPLES / "Tiny", folder)
        replace_in(folder / "Scenes/Meadow.TSF", "id = 26;", "id = 25;")
        replace_in(folder / "Scenes/Meadow.TSF", "id = 27; ", "")


def copy_maps(folder):
    shutil.copytree(MAPS, folder)
    shutil.copy(SAMPLES / "Tiny/Art/ground.png", folder / "a.png")
    (folder / "maps.tiled-project").write_text(json.dumps({"propertyTypes": [
        {"name": "A", "members": [{"name": "lives", "type": "int", "value": 3}]}]}))


class Import(Rewriting):
    """An import into a project that exists writes everything or nothing."""

    def __init__(self, name):
        self.command = ["trogc", "import", f"maps/{name}", "--into", ".", "--force"]

    def prepare(self, folder):
        shutil.copytree(SAMPLES / "Tiny", folder)
        copy_maps(folder / "maps")

    def check(self, folder, result):
        # It says what to do next only once its files are written, and memory may run out as it does.
        imported = result.returncode == 0 or result.stdout != ""
        require(snapshot(folder) == (self.new if imported else self.old), "it wrote neither all nor nothing")


class LinkedBuild(Rewriting):
    command = ["trogc", "build", "-j", "1", "--no-cache"]

    def prepare(self, folder):
        copy_maps(folder)
        (folder / "G.TPF").write_text('troglodyte project 2\nname = "G"\nlevel = "L.TLF"\n')
        (folder / "L.TLF").write_text('troglodyte level 2\nname = "L"\nscene = "1.TSF"\nscene = "2.TSF"\n')
        (folder / "A.TOF").write_text('troglodyte object 2\nsprite { aseprite = "sheet.json" }\n')
        for number, name in enumerate(["everything.tmx", "level.ldtk"], 1):
            (folder / f"{number}.TSF").write_text(
                f'troglodyte scene 2\nid = {number}\nname = "S{number}"\nmap = "{name}"\nuse A = "A.TOF"\n')


class Play:
    """Loading scenes and levels: the right output or an error, and a cleanup for every init."""

    command = ["trogplay", "Bin/Tiny_L1.TBF", "--headless", "--frames", "600", "--save-dir", "saves",
               "--trace", "trace.jsonl", "--screenshot", "last.png", "--audio-out", "heard.wav"]

    def prepare(self, folder):
        shutil.copytree(SAMPLES / "Tiny", folder)
        run_ok(folder, ["trogc", "build"])

    def learn(self, start, finished, result):
        self.output = result.stdout
        self.new = snapshot(finished)

    def check(self, folder, result):
        if result.returncode == 0:
            require(result.stdout == self.output, f"it exited with 0, but printed:\n{result.stdout}")
            require(snapshot(folder) == self.new, "it exited with 0, but its files are not those of a clean run")
        trace = folder / "trace.jsonl"
        if trace.exists():
            records = [json.loads(line) for line in trace.read_text().splitlines()]
            sent = collections.Counter((record["state_id"], record["message"]) for record in records)
            for state, _ in list(sent):
                require(sent[state, "init"] == 1 == sent[state, "cleanup"], f"state {state} got no single cleanup")


SAVING_SCRIPT = """
local script = {}
function script.start(self)
    if game.vars.round then
        local stored = game.stored("last")
        print(game.vars.round, #self.filler == game.vars.round * 3000)
        print(stored and stored.round, game.stored("first"), #game.saves(), game.can_load("slot"))
    else
        game.store("first", true)
    end
end
function script.update(self)
    game.vars.round = (game.vars.round or 0) + 1
    self.filler = ("x"):rep(game.vars.round * 3000)
    game.save("slot", { game.vars.round })
    game.store("last", { round = game.vars.round, filler = self.filler })
end
return script
"""


class Save:
    """Loads round 1, then saves once in each step. The slot, and the stored values, must hold one whole round."""

    play = ["trogplay", "Bin/Tiny_L1.TBF", "--headless", "--save-dir", "saves"]

    def __init__(self, steps):
        self.last_round = 1 + steps
        self.command = self.play + ["--load", "slot", "--frames", str(steps)]

    def prepare(self, folder):
        shutil.copytree(SAMPLES / "Tiny", folder)
        (folder / "Scripts/title.lua").write_text(SAVING_SCRIPT)
        run_ok(folder, ["trogc", "build"])
        run_ok(folder, self.play + ["--frames", "1"])

    def learn(self, start, finished, result):
        self.check(finished, result)

    def check(self, folder, result):
        printed = run_ok(folder, self.play + ["--load", "slot", "--frames", "1"]).stdout
        saved_round, whole, stored_round, *answers = printed.split()
        require(answers == ["true", "1", "true"] and int(stored_round) >= 1, "the stored values are not whole")
        require(result.returncode != 0 or int(stored_round) == self.last_round, "it exited with 0, but did not store")
        require(whole == "true" and 1 <= int(saved_round) <= self.last_round, "the save is not one whole round")
        require(result.returncode != 0 or int(saved_round) == self.last_round, "it exited with 0, but did not save")
        require(not list(folder.glob("saves/*-journal")), "the next run left a journal")
