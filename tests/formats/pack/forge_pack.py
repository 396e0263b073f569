"""Changes a pack in place and leaves its checksums right.

    forge_pack.py PACK drop NAME
    forge_pack.py PACK add KIND NAME TEXT
    forge_pack.py PACK swell NAME MEBIBYTES     adds parts of zeros
    forge_pack.py PACK version NUMBER
    forge_pack.py PACK seed FILE                only writes its entries, as fuzz_pack reads them
"""

import struct
import sys
import zlib

sys.dont_write_bytecode = True
from read_pack import KINDS, MAGIC, read_pack  # noqa: E402


def varint(value):
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + varint(value >> 7)


def deflate(data):
    deflater = zlib.compressobj(wbits=-15)
    return deflater.compress(data) + deflater.flush()


def entry_head(kind, name, parts):
    return bytes([KINDS.index(kind)]) + name.encode() + b"\0" + varint(len(parts))


def encode_pack(entries, version):
    contents = varint(len(entries)) + varint(sum(len(parts) for _, _, parts in entries))
    numbers, chunks = {}, b""
    for kind, name, parts in entries:
        contents += entry_head(kind, name, parts)
        for part in parts:
            contents += varint(len(numbers) - numbers.get(part, len(numbers)))
            if part not in numbers:
                numbers[part] = len(numbers)
                stored = deflate(part)
                contents += varint(len(stored)) + varint(len(part)) + struct.pack("<I", zlib.crc32(stored))
                chunks += stored
    stored = deflate(contents)
    size = 36 + len(stored) + len(chunks)
    header = struct.pack("<8sIIIIQ", MAGIC, version, len(stored), len(contents), zlib.crc32(stored), size)
    return header + struct.pack("<I", zlib.crc32(header)) + stored + chunks


def encode_seed(entries):
    return b"E" + b"".join(
        entry_head(kind, name, parts) + b"".join(varint(len(part)) + part for part in parts)
        for kind, name, parts in entries
    )


def main(path, action, *words):
    entries = read_pack(path)
    if action == "drop":
        entries = [entry for entry in entries if entry[1] != words[0]]
    elif action == "add":
        entries.append([words[0], words[1], [words[2].encode()]])
    elif action == "swell":
        next(parts for _, name, parts in entries if name == words[0]).extend([bytes(1 << 20)] * int(words[1]))
    with open(words[0] if action == "seed" else path, "wb") as file:
        version = int(words[0]) if action == "version" else 1
        file.write(encode_seed(entries) if action == "seed" else encode_pack(entries, version))


if __name__ == "__main__":
    main(*sys.argv[1:])
