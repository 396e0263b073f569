"""Writes examples/Arena/Art and Audio. The outputs are committed, so building the game needs none of this."""

import argparse
from pathlib import Path

from ..art.files import encode, write
from ..art.sequencer import render
from ..art.synth import wav
from . import audio, creatures, ground, interface

ARENA = Path(__file__).resolve().parents[2] / "examples" / "Arena"


def write_pictures() -> None:
    for name, picture in (creatures.pictures() | ground.pictures() | interface.pictures()).items():
        write(ARENA / "Art" / f"{name}.png", picture.png())


def write_audio() -> None:
    for name, (sound, peak) in audio.effects().items():
        write(ARENA / "Audio" / f"{name}.wav", wav(sound, peak))
    for name, piece in audio.PIECES.items():
        encode(ARENA / "Audio" / f"{name}.ogg", wav(render(piece), 0.6), "-i", "-")


def main() -> None:
    parts = {"pictures": write_pictures, "audio": write_audio}
    parser = argparse.ArgumentParser(prog="python3 -m tools.arena_art", description=__doc__)
    parser.add_argument("--only", choices=parts, help="write just this part; audio needs an ffmpeg with libvorbis")
    only = parser.parse_args().only
    for name, write_part in parts.items():
        if only in (None, name):
            write_part()


if __name__ == "__main__":
    main()
