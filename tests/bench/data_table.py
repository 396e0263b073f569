"""A game with one large table, whose `type` column the checker must hold against the scene."""

import csv
import json
import os
import random
from collections.abc import Callable
from pathlib import Path

ROWS = 100_000
WORDS = "old sharp heavy bright sword shield potion ring of the north, fire ice and a king".split()
FILES = {
    "Bench.TPF": 'troglodyte project 2\nname = "Bench"\nedition = 2027\nlevel = "One.TLF"\ndata items = "items.FORM"\n',
    "One.TLF": 'troglodyte level 2\nname = "One"\nscene = "Main.TSF"\n',
    "Main.TSF": 'troglodyte scene 2\nid = 1\nname = "Main"\norientation = top_down\ngrid = 8\n'
                'use Item = "Item.TOF"\nscript "Scripts/mover1.lua"\n',
    "Item.TOF": 'troglodyte object 2\nname = "Item"\n',
    "Scripts/mover1.lua": 'local items = game.data("items")\nreturn { update = function()\n'
                          '    scene.spawn(items[#items].type, 0, 0)\n    print("first step")\nend }\n',
}


def write(folder: Path, seed: int, form: str) -> None:
    chance = random.Random(seed)
    (folder / "Scripts").mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_text(text.replace("FORM", form))
    rows = [{"id": f"item{number}", "name": " ".join(chance.choices(WORDS, k=3)), "price": chance.randrange(10_000),
             "weight": chance.randrange(1, 5000) / 100, "level": chance.randrange(100), "rare": chance.random() < 0.1,
             "type": "Item", "note": " ".join(chance.choices(WORDS, k=8))} for number in range(ROWS)]
    with open(folder / f"items.{form}", "w", newline="") as file:
        if form == "json":
            json.dump(rows, file)
        else:
            writer = csv.DictWriter(file, rows[0].keys())
            writer.writeheader()
            writer.writerows(rows)


def read_in_python(folder: Path) -> None:
    with open(folder / "items.csv", newline="") as file:
        assert len(list(csv.DictReader(file))) == ROWS


def processor_ms(action: Callable[[], object]) -> float:
    """Of this process and its children. One table is one thread's work, so on an idle machine it is the wait too."""
    before = sum(os.times()[:4])
    action()
    return 1000 * (sum(os.times()[:4]) - before)
