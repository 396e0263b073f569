"""Writes Quest's pictures, tile sets, sounds and video, and the table of sheets in this folder's README."""

import argparse
import tempfile
from pathlib import Path

from . import backdrops, meadow, music, people, pictures, scenery, shrine, sounds, things, village
from ..art.files import encode, write
from ..art.palette import rgb
from ..art.sequencer import render
from ..art.synth import wav

HERE = Path(__file__).resolve().parent
QUEST = HERE.parents[1] / "examples" / "Quest"
TABLE_HEAD = "| File | Frame size | Frames | Notes |\n|---|---|---|---|\n"


def write_pictures() -> None:
    sheets = [*people.sheets(), *things.sheets(), *scenery.sheets(), meadow.tiles(), village.tiles(),
              *shrine.sheets(), *backdrops.sheets(), *pictures.sheets()]
    for sheet in sheets:
        write(QUEST / "Art" / f"{sheet.name}.png", sheet.image().png())
        if sheet.tileset:
            write(QUEST / "Objects" / f"{sheet.tileset}.TOF", sheet.tof().encode())
    introduction = (HERE / "README.md").read_text(encoding="utf-8").partition(TABLE_HEAD)[0]
    rows = "".join(sheet.table_row() + "\n" for sheet in sheets)
    write(HERE / "README.md", (introduction + TABLE_HEAD + rows).encode())


def write_audio() -> None:
    for name, (sound, peak) in sounds.effects().items():
        write(QUEST / "Audio" / f"{name}.wav", wav(sound, peak))
    for name, piece in music.PIECES.items():
        encode(QUEST / "Audio" / f"{name}.ogg", wav(render(piece), 0.6), "-i", "-")


def write_video() -> None:
    frames = b"".join(rgb(colour) for frame in pictures.video_frames() for row in frame.rows for colour in row)
    with tempfile.TemporaryDirectory() as folder:
        soundtrack = Path(folder) / "soundtrack.wav"
        write(soundtrack, wav(sounds.fire_going_out(pictures.VIDEO_SECONDS), 0.6))
        encode(QUEST / "Art" / "fire_out.ogv", frames, "-f", "rawvideo", "-pix_fmt", "rgb24",
               "-s", f"{backdrops.WIDTH}x{backdrops.HEIGHT}", "-r", str(pictures.VIDEO_FPS), "-i", "-",
               "-i", str(soundtrack), "-c:v", "libtheora", "-q:v", "9", "-pix_fmt", "yuv420p")


def main() -> None:
    parts = {"pictures": write_pictures, "audio": write_audio, "video": write_video}
    parser = argparse.ArgumentParser(prog="python3 -m tools.quest_art", description=__doc__)
    parser.add_argument("--only", choices=parts, help="write just this part")
    only = parser.parse_args().only
    for name, write_part in parts.items():
        if only in (None, name):
            write_part()


if __name__ == "__main__":
    main()
