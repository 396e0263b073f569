"""Adds the component of the architecture page to a copy of the source, or plays a game with the result."""
import json
import re
import shutil
import struct
import subprocess
import sys
import wave
import zlib
from pathlib import Path

SOURCES = ["base", "formats", "hml", "runtime", "trogc", "editor", "scripts", "errorlogs-template", "packaging"]
MOST_FILES = 5
GAME = {
    "G.TPF": 'troglodyte project 2\nname = G\nscreen = 1 1\nlevel = "L.TLF"\n',
    "L.TLF": 'troglodyte level 2\nname = L\nscene = "S.TSF"\n',
    "S.TSF": 'troglodyte scene 2\nid = 1\nname = S\norientation = platform\ngrid = 8\nuse O = "O.TOF"\n'
             'layer 1 { object O { id = 1; at = -2 -2 } }\n',
    "O.TOF": 'troglodyte object 2\nbadge { color = "#ff0000"; size = 4 }\nscript "o.lua"\n',
    "o.lua": 'return {update = function(self)\n'
             '    if game.frame() == 1 then self:drop("badge") end\n'
             '    if game.frame() == 2 then self:add("badge", {color = "#00ff00", chime = "c.wav"}) game.save() end\n'
             'end}\n',
}


def add(copy):
    shutil.rmtree(copy, ignore_errors=True)
    for folder in SOURCES:
        shutil.copytree(folder, copy / folder)
    (copy / "tests").mkdir()
    for file in ("Makefile", "LICENSE", "tests/tests.mk"):
        shutil.copy(file, copy / file)
    page = next(Path("docs").rglob("architecture.md")).read_text().split("### A component")[1]
    files = re.findall(r"```c\n(/\* (\S+) \*/\n.*?)```", page, re.S)
    for text, path in files:
        (copy / path).write_text(text)
    (path, include, row), = re.findall(r"```diff\n--- (\S+)\n\+(.*\n)\+(.*\n)```", page)
    text = (copy / path).read_text().replace("#include", include + "#include", 1)
    (copy / path).write_text(re.sub(r"#define COMPONENT_TYPES.*\n", lambda found: found[0] + row, text))
    assert len(files) + 1 <= MOST_FILES
    # Beyond the page: a field that names a file, which must be packed when only a script gives it.
    for path, old, new in [("badge.h", "    double size;", "    FileReference chime;"),
                           ("badge.c", "    {FIELD(Badge, size",
                            '    {FIELD(Badge, chime, 3, "chime", FIELD_FILE), .role = FILE_ROLE_SOUND},')]:
        file = copy / "formats/components" / path
        file.write_text(file.read_text().replace(old, f"{new}\n{old}"))


def first_pixel(png):
    """Every PNG filter leaves the first pixel as it is."""
    data, place = b"", 8
    while place < len(png):
        size, kind = struct.unpack_from(">I4s", png, place)
        data += png[place + 8:place + 8 + size] if kind == b"IDAT" else b""
        place += size + 12
    return zlib.decompress(data)[1:4].hex()


def play(copy):
    game = copy / "game"
    game.mkdir()
    for name, text in GAME.items():
        (game / name).write_text(text)
    with wave.open(str(game / "c.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16))

    def run(program, *arguments):
        return subprocess.run([copy / "bin" / program, *arguments], cwd=game, check=True, stdout=subprocess.PIPE).stdout

    def shown(*options):
        return first_pixel(run("trogplay", ".", "--headless", "--save-dir", "saves", "--screenshot", "-", *options))

    run("trogc", "build", "--strict")
    colours = [shown("--frames", str(frames)) for frames in (1, 2, 3)] + [shown("--frames", "1", "--load", "1")]
    assert (game / "Bin/G_L1.TBF").read_bytes()[8] == 2, "older players must ask for an update"
    assert colours == ["ff0000", "000000", "00ff00", "00ff00"], colours
    assert json.loads(run("trogc", "convert", "O.TOF", "--to", "json"))["badge"]["color"] == "#ff0000"
    print("the new component is built, drawn, dropped, added, saved and converted")


if __name__ == "__main__":
    {"add": add, "play": play}[sys.argv[1]](Path(sys.argv[2]).resolve())
