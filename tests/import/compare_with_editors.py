"""Imports, builds and draws real maps, and compares each with its editor's own picture.

The data folder holds tiled/maps.tsv and ldtk/projects.tsv, which list the files. Each Tiled map is drawn
twice, imported and linked, and compared with tmxrasterizer. The work folder keeps the pictures of misses.
"""

import argparse
import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

LEAST_PERCENT_ALIKE = 99.9
LAYER_TAGS = ("layer", "imagelayer")
EMPTY_OBJECT = "troglodyte object 2\n"

# Where tmxrasterizer 1.8.2 is at fault. These still count as misses, but do not fail the run.
KNOWN_MISSES = {
    "tiled-examples/examples/forest/forest.tmx": "Tiled 1.8.2 does not know tiles that are parts of an image",
    "pytiled-parser/tests/test_data/layer_tests/all_layer_types/map.json":
        "Tiled 1.8.2 reads repeatx and repeaty from XML but not from JSON",
    "rs-tiled/assets/templates/example.tmx":
        "its sheet has been widened, which the editor offers to adjust for and tmxrasterizer ignores",
}


class Miss(Exception):
    """Why a map does not pass."""


def run(*words: object) -> str:
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    result = subprocess.run([str(word) for word in words], capture_output=True, text=True, env=environment)
    if result.returncode != 0:
        lines = (result.stderr + result.stdout).splitlines() or ["no message"]
        cause = next((line for line in lines if "error" in line), lines[0])
        raise Miss(f"{Path(str(words[0])).name} gave status {result.returncode}: {cause}")
    return result.stdout + result.stderr


def read_index(path: Path, only: str) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return [row for row in csv.DictReader(file, delimiter="\t") if only in row["path"]]


def object_layer_names(path: Path) -> list[str]:
    """Raises a Miss if tmxrasterizer, which hides layers by name, would hide scenery with them."""
    layers: list[tuple[str, str]] = []
    if path.suffix == ".tmx":
        parents = [ElementTree.parse(path).getroot()]
        for parent in parents:
            parents += parent.findall("group")
            layers += [(child.tag, child.get("name", "")) for child in parent]
    else:
        groups = [json.loads(path.read_text())]
        for group in groups:
            groups += group.get("layers", [])
            layers.append((group.get("type", "").replace("tilelayer", "layer"), group.get("name", "")))
    hidden = [name for kind, name in layers if kind == "objectgroup"]
    if {name.lower() for name in hidden} & {name.lower() for kind, name in layers if kind in LAYER_TAGS}:
        raise Miss("an object layer shares its name with scenery, so there is no reference picture")
    return hidden


class Checker:
    def __init__(self, options: argparse.Namespace) -> None:
        self.trogc = options.programs / "trogc"
        self.trogplay = options.programs / "trogplay"
        self.difference = options.difference

    def require_alike(self, what: str, *words: object) -> None:
        percent = float(run(self.difference, *words))
        if percent < LEAST_PERCENT_ALIKE:
            raise Miss(f"{what}: {percent:.2f}% of pixels are alike")

    def draw(self, pack: Path, picture: Path, *options: object) -> Path:
        run(self.trogplay, pack, "--headless", "--frames", 1, "--no-objects", "--overview", picture, *options)
        return picture

    def import_and_build(self, source: Path, work: Path) -> list[Path]:
        run(self.trogc, "import", source, "--into", work / "Game")
        run(self.trogc, "fmt", "--check", *(work / "Game").rglob("*.T[OSLP]F"))
        run(self.trogc, "build", work / "Game", "--strict")
        return sorted((work / "Game/Bin").glob("*.TBF"))

    def link_and_build(self, source: Path, work: Path, level: str = "") -> Path:
        """Gives each class an empty object file, finding the classes from the build's own errors."""
        project = work / "Linked"
        project.mkdir(exist_ok=True)
        (project / "Linked.TPF").write_text('troglodyte project 2\nname = "Linked"\nlevel = "L.TLF"\n')
        (project / "L.TLF").write_text('troglodyte level 2\nname = "L"\nscene = "S.TSF"\n')
        (project / "O.TOF").write_text(EMPTY_OBJECT)
        scene = f'troglodyte scene 2\nid = 1\nname = "S"\nmap = "{source}"\n'
        scene += f'map_level = "{level}"\n' if level else ""
        while True:
            (project / "S.TSF").write_text(scene)
            build = subprocess.run([self.trogc, "build", project], capture_output=True, text=True)
            classes = re.findall(r"no `use` for the class '(.*)'", build.stderr)
            if not classes:
                run(self.trogc, "build", project)
                return project / "Bin/Linked_L1.TBF"
            scene += "".join(f'use "{name}" = "O.TOF"\n' for name in classes)

    def check_tiled(self, source: Path, work: Path) -> None:
        imported = self.draw(self.import_and_build(source, work)[0], work / "imported.png")
        hiding = [word for name in object_layer_names(source) for word in ("--hide-layer", name)]
        run("tmxrasterizer", "--no-smoothing", *hiding, source, work / "tiled.png")
        self.require_alike("imported", imported, work / "tiled.png")
        linked = self.draw(self.link_and_build(source, work), work / "linked.png")
        if linked.read_bytes() != imported.read_bytes():
            raise Miss("the linked map is not drawn as the imported one is")

    def check_ldtk(self, source: Path, work: Path, level_count: int) -> None:
        played = 0
        for pack in self.import_and_build(source, work):
            names = re.findall(r'^level = "(.*)"', (work / "Game/Game.TPF").read_text(), re.MULTILINE)
            level = work / "Game" / names[int(pack.stem.rsplit("_L", 1)[1]) - 1]
            for scene in range(level.read_text().count("\nscene = ")):
                run(self.trogplay, pack, "--headless", "--frames", 30, "--scene", scene + 1)
                played += 1
        if played != level_count:
            raise Miss(f"{played} scenes were played, not {level_count}")
        project = json.loads(source.read_text())
        levels = project["levels"] or project["worlds"][0]["levels"]
        self.draw(self.link_and_build(source, work, levels[0]["identifier"]), work / "linked.png")
        self.compare_exports(source, work, levels)

    def compare_exports(self, source: Path, work: Path, levels: list[dict[str, str]]) -> None:
        exports = source.with_suffix("") / "png"
        for level in levels if exports.is_dir() else []:
            name = level["identifier"]
            ours = self.draw(work / "Game/Bin/Game_L1.TBF", work / f"{name}.png", "--scene", name)
            layers = [path for path in exports.glob(f"{name}__*.png") if not path.stem.endswith("-int")]
            colour = level["__bgColor"].lstrip("#")
            self.require_alike(name, "--over", colour, ours, exports / f"{name}_bg.png", *layers)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("programs", "difference", "data", "work"):
        parser.add_argument(f"--{name}", type=lambda text: Path(text).absolute(), required=True)
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    if not (options.data / "tiled/maps.tsv").exists():
        print(f"There are no maps in {options.data}: set TROG_TEST_DATA.")
        return 2
    checker = Checker(options)
    shutil.rmtree(options.work, ignore_errors=True)
    unexplained = 0
    results: dict[str, list[bool]] = {}
    for index in (options.data / "tiled/maps.tsv", options.data / "ldtk/projects.tsv"):
        for row in read_index(index, options.only):
            source = index.parent / row["path"]
            work = options.work / row["path"].replace("/", "_")
            work.mkdir(parents=True)
            try:
                if "levels" in row:
                    kind = "LDtk projects play and match their exports"
                    checker.check_ldtk(source, work, int(row["levels"]))
                else:
                    kind = "Tiled maps match tmxrasterizer"
                    checker.check_tiled(source, work)
                shutil.rmtree(work)
            except Miss as miss:
                cause = KNOWN_MISSES.get(row["path"]) if "pixels are alike" in str(miss) else None
                unexplained += cause is None
                print(f"{row['path']}: {miss}" + (f" ({cause})" if cause else ""), flush=True)
            results.setdefault(kind, []).append(not work.exists())
    for kind, passes in results.items():
        print(f"{sum(passes)} of {len(passes)} {kind}")
    return 1 if unexplained else 0


if __name__ == "__main__":
    sys.exit(main())
