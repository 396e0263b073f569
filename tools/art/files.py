"""Writes the generated files."""

import subprocess
from pathlib import Path


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def encode(path: Path, source: bytes, *arguments: str) -> None:
    """Runs ffmpeg. Without `bitexact`, every Ogg stream would get a random serial number."""
    result = subprocess.run(["ffmpeg", "-v", "error", *arguments, "-c:a", "libvorbis", "-q:a", "4",
                             "-fflags", "+bitexact", "-flags", "+bitexact", "-f", "ogg", "-"],
                            input=source, stdout=subprocess.PIPE, check=True)
    write(path, result.stdout)
