"""A second reader of packs, which follows docs/reference/pack-format.md and shares no code with the first.

    read_pack.py PACK           each entry: kind, name, parts, inflated size, CRC-32 of the inflated bytes
    read_pack.py PACK SCENE     the cells of each part of that scene's tiles
"""

import io
import struct
import sys
import zlib

MAGIC = b"\x89TBF\r\n\x1a\n"
KINDS = [None, "manifest", "scene", "tiles", "object", "script", "image", "sound", "video", "font", "catalog", "data"]


def varint(stream):
    value = shift = 0
    while True:
        byte = stream.read(1)[0]
        value |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            return value


def read_chunk(file, stored_size, size, checksum):
    stored = file.read(stored_size)
    assert zlib.crc32(stored) == checksum
    inflater = zlib.decompressobj(-15)
    inflated = inflater.decompress(stored)
    assert inflater.eof and not inflater.unused_data and len(inflated) == size
    return inflated


def read_pack(path):
    """Gives a list of [kind, name, parts]."""
    with open(path, "rb") as file:
        header = file.read(36)
        magic, version, *contents_chunk, file_size, checksum = struct.unpack("<8sIIIIQI", header)
        assert (magic, checksum) == (MAGIC, zlib.crc32(header[:32])) and version in (1, 2)
        contents = io.BytesIO(read_chunk(file, *contents_chunk))
        entry_count, part_count = varint(contents), varint(contents)
        chunks, entries = [], []
        for _ in range(entry_count):
            kind = KINDS[contents.read(1)[0]]
            name = b"".join(iter(lambda: contents.read(1), b"\0")).decode()
            parts = []
            for _ in range(varint(contents)):
                distance = varint(contents)
                if distance == 0:
                    sizes = varint(contents), varint(contents)
                    chunks.append(read_chunk(file, *sizes, *struct.unpack("<I", contents.read(4))))
                parts.append(chunks[-max(distance, 1)])
            entries.append([kind, name, parts])
        assert sum(len(parts) for _, _, parts in entries) == part_count
        assert not contents.read() and file.tell() == file_size and not file.read()
    return entries


def read_region(part):
    """Gives the code of each cell that is not empty, by place."""
    stream = io.BytesIO(part)
    form, count = stream.read(1)[0], varint(stream)
    if form == 0:
        places = [-1]
        for _ in range(count):
            places.append(places[-1] + 1 + varint(stream))
        return {place: varint(stream) for place in places[1:]}
    palette = [0]
    for _ in range(count):
        palette.append(palette[-1] + varint(stream))
    low = stream.read(4096)
    high = stream.read(4096) if count >= 256 else bytes(4096)
    indexes = (low[place] + 256 * high[place] for place in range(4096))
    return {place: palette[index] for place, index in enumerate(indexes) if index}


def cell_text(code):
    return str(code % 2**31 >> 3) + "".join(flip for flip, bit in zip("hvdt", (4, 2, 1, 2**31)) if code & bit)


def main(path, scene=None):
    for kind, name, parts in read_pack(path):
        if scene is None:
            joined = b"".join(parts)
            print(kind, name, len(parts), len(joined), f"{zlib.crc32(joined):08x}")
        elif (kind, name) == ("tiles", scene):
            for part in parts:
                cells = read_region(part).items()
                print(*(f"{place % 64},{place // 64}={cell_text(code)}" for place, code in cells))


if __name__ == "__main__":
    main(*sys.argv[1:])
