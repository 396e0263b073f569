"""Builds and plays each engine's project, and measures it."""

import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass


@dataclass
class Measurement:
    seconds: float
    megabytes: float  # peak resident memory
    seen: dict  # when each line of output first appeared, in seconds

    def figure(self, name):
        return next(float(line.split(": ")[1]) for line in self.seen if line.startswith(name + ": "))


def measure(command, folder, weigh=False, **variables):
    """Memory is weighed through time(1): a child of this large process would inherit its peak."""
    with tempfile.NamedTemporaryFile("r") as weight:
        wrapper = ["/usr/bin/time", "-f", "%M", "-o", weight.name] if weigh else []
        environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": str(folder.parent / "home"), **variables}
        seen = {}
        began = time.perf_counter()
        with subprocess.Popen(wrapper + command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
            for line in process.stdout:
                seen.setdefault(line.strip(), time.perf_counter() - began)
        seconds = time.perf_counter() - began
        if process.returncode != 0:
            raise SystemExit(f"{' '.join(command)} exited with {process.returncode}:\n" + "\n".join(list(seen)[-20:]))
        return Measurement(seconds, int(weight.read()) / 1000 if weigh else 0, seen)


class Troglodyte:
    def __init__(self, folder):
        self.folder = folder

    def build(self, *options, weigh=False):
        return measure(["trogc", "build", *options], self.folder, weigh)

    def cold_build(self, *options, weigh=False):
        for name in (".trog", "Bin"):
            shutil.rmtree(self.folder / name, ignore_errors=True)
        return self.build(*options, weigh=weigh)

    def build_after_edit(self):
        with open(self.folder / "Scripts/mover1.lua", "a") as script:
            script.write(f"-- edited at {time.time()}\n")
        return self.build()

    def size(self):
        return sum(path.stat().st_size for path in self.folder.glob("Bin/*.TBF"))

    def play(self, steps, *options, weigh=False):
        command = ["trogplay", "Bin/Bench_L1.TBF", "--headless", "--frames", str(steps), "--stats", *options]
        return measure(command, self.folder, weigh)

    def play_drawn(self, steps):
        """In real time, as in a window, but SDL shows the pictures nowhere."""
        command = ["trogplay", "Bin/Bench_L1.TBF", "--frames", str(steps), "--stats"]
        return measure(command, self.folder, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

    def play_in_window(self, renderer: str, steps: int):
        """On an X server of its own, where Mesa's llvmpipe stands in for a GPU."""
        command = ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24", "trogplay", ".", "--frames", str(steps), "--stats",
                   "--renderer", renderer]
        return measure(command, self.folder, SDL_VIDEODRIVER="x11", SDL_AUDIODRIVER="dummy")


class Love:
    def __init__(self, folder):
        self.folder = folder

    def cold_build(self):
        script = ('set -e; rm -f game.love; for map in maps/*.tmx; do '
                  'tiled --export-map lua "$map" "game/${map%.tmx}.lua"; done; cd game; zip -6 -q -r ../game.love .')
        return measure(["sh", "-c", script], self.folder)

    def size(self):
        return (self.folder / "game.love").stat().st_size

    def play(self):
        return measure(["love", "game.love"], self.folder)


class Godot:
    def __init__(self, folder):
        self.folder = folder
        self.pack = folder.parent / "godot.pck"

    def build(self):
        return measure(["godot3-server", "--path", ".", "--export-pack", "pack", str(self.pack)], self.folder)

    def cold_build(self):
        shutil.rmtree(self.folder / ".import", ignore_errors=True)
        for path in self.folder.glob("assets/*.import"):
            path.unlink()
        return self.build()

    def play(self, steps, weigh=False):
        command = ["godot3-server", "--main-pack", str(self.pack), "--fixed-fps", "60"]
        return measure(command, self.folder.parent, weigh, STEPS=str(steps))
