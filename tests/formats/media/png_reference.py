"""A PNG decoder written from the specification, against which the real one is tested.

`png_reference.py FILE...` writes each file's pixels to NAME.rgba in the working folder. With no
arguments it first makes a file of every form, full of random bytes under every filter.
"""

import itertools
import random
import struct
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
DEPTHS = {0: (1, 2, 4, 8, 16), 2: (8, 16), 3: (1, 2, 4, 8), 4: (8, 16), 6: (8, 16)}
ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2))


def passes(width: int, height: int, interlaced: int) -> Iterator[tuple[range, range]]:
    for left, top, across, down in ADAM7 if interlaced else ((0, 0, 1, 1),):
        if left < width:
            yield range(left, width, across), range(top, height, down)


def unfilter(kind: int, row: bytearray, above: bytearray, stride: int) -> None:
    for place, up in enumerate(above):
        left, corner = (row[place - stride], above[place - stride]) if place >= stride else (0, 0)
        nearest = min((left, up, corner), key=lambda guess: abs(left + up - corner - guess))
        row[place] = (row[place] + (0, left, up, (left + up) // 2, nearest)[kind]) % 256


def colour(samples: list[int], kind: int, depth: int, chunks: dict[bytes, bytes]) -> bytes:
    key = chunks.get(b"tRNS", b"")
    if kind == 3:
        return chunks[b"PLTE"][3 * samples[0]:][:3] + (key[samples[0]:][:1] or b"\xff")
    scaled = [round(sample * 255 / (2**depth - 1)) for sample in samples]
    if kind in (0, 2):
        scaled.append(0 if key == struct.pack(f">{len(samples)}H", *samples) else 255)
    return bytes(scaled if len(scaled) == 4 else [scaled[0]] * 3 + [scaled[1]])


def decode(file: bytes) -> bytes:
    chunks: dict[bytes, bytes] = {}
    place = 8
    while place < len(file):
        size, name = struct.unpack_from(">I4s", file, place)
        chunks[name] = chunks.get(name, b"") + file[place + 8:place + 8 + size]
        place += size + 12
    width, height, depth, kind, _, _, interlaced = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
    data = zlib.decompress(chunks[b"IDAT"])
    bits = depth * CHANNELS[kind]
    pixels = [b""] * (width * height)
    for columns, rows in passes(width, height, interlaced):
        above = bytearray((len(columns) * bits + 7) // 8)
        for y in rows:
            row = bytearray(data[1:1 + len(above)])
            unfilter(data[0], row, above, max(bits // 8, 1))
            data, above = data[1 + len(row):], row
            digits = "".join(f"{byte:08b}" for byte in row)
            for index, x in enumerate(columns):
                starts = range(index * bits, (index + 1) * bits, depth)
                samples = [int(digits[start:start + depth], 2) for start in starts]
                pixels[y * width + x] = colour(samples, kind, depth, chunks)
    return b"".join(pixels)


def make(kind: int, depth: int, interlaced: int, keyed: int, filters: int) -> bytes:
    width, height = random.randint(1, 21), random.randint(10, 21)
    data = b""
    for columns, rows in passes(width, height, interlaced):
        size = (len(columns) * depth * CHANNELS[kind] + 7) // 8
        for y in rows:
            # The first row is black, so that some pixels match the transparent colour.
            row = random.randbytes(size) if y else bytes(size)
            data += bytes([random.randrange(filters)]) + row
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, interlaced)),
              (b"gAMA", struct.pack(">I", 20000))]
    if kind == 3:
        chunks.append((b"PLTE", random.randbytes(3 * 2**depth)))
    if keyed and kind <= 3:
        key = random.randbytes(2**depth - 1) if kind == 3 else bytes(2 * CHANNELS[kind])
        chunks.append((b"tRNS", key))
    packed = zlib.compress(data)
    chunks += [(b"IDAT", packed[:7]), (b"IDAT", packed[7:]), (b"tEXt", b"a\0b"), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        for name, body in chunks)


def main() -> None:
    paths = [Path(argument) for argument in sys.argv[1:]]
    if not paths:
        random.seed(1)
        for kind, depths in DEPTHS.items():
            for form in itertools.product([kind], depths, (0, 1), (0, 1), (1, 5)):
                paths.append(Path("-".join(map(str, form)) + ".png"))
                paths[-1].write_bytes(make(*form))
    for path in paths:
        Path(path.name + ".rgba").write_bytes(decode(path.read_bytes()))


if __name__ == "__main__":
    main()
