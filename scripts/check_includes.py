"""Checks the product's #include lines against the architecture. Run it in the root of the source tree."""

import posixpath
import re
import sys
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# What each top folder may include, besides itself.
LAYERS: dict[str, list[str]] = {
    "base": [],
    "formats": ["base"],
    "hml": ["base", "formats"],
    "runtime": ["base", "formats", "hml"],
    "trogc": ["base", "formats"],
    "editor": ["base", "formats", "trogc"],
}

# ISO C11, without the headers that reach the system: locale.h, signal.h, threads.h and time.h.
ISO_HEADERS = re.compile(
    r"(assert|complex|ctype|errno|fenv|float|inttypes|iso646|limits|math|setjmp|stdalign|stdarg|stdatomic|stdbool"
    r"|stddef|stdint|stdio|stdlib|stdnoreturn|string|tgmath|uchar|wchar|wctype)\.h"
)
LUA_HEADERS = r"(lua|luaconf|lauxlib|lualib)\.h"
# Each library's headers, and where they may be included. A header that is in neither list is the system's.
LIBRARY_HEADERS: dict[str, tuple[str, ...]] = {
    r"(expat|jansson|libdeflate|mpg123|pcre2|png|sndfile|sqlite3|utf8proc|xxhash|zlib|zstd|zstd_errors)\.h": ("",),
    r"(ogg|theora|vorbis)/\w+\.h|ft2build\.h|FT_\w+_H": ("",),
    r"(hb|hb-subset|fribidi|unilbrk)\.h": ("",),
    r"SDL\w*\.h": ("runtime/player/",),
    r"((emm|imm)intrin|wasm_simd128)\.h": ("runtime/draw/spans_",),
    r"minizip/zip\.h": ("trogc/",),
    r"(jpeglib|jerror|webp/\w+|libexif/[\w-]+)\.h": ("trogc/image/",),
    r"microhttpd\.h": ("editor/", "trogc/export/"),
    LUA_HEADERS: ("runtime/", "trogc/"),
}
PLATFORM_FOLDER = re.compile(r"base/platform/[^/]+/")
PRIVATE_FOLDER = re.compile(rf"runtime/player/|{PLATFORM_FOLDER.pattern}")
WITHOUT_LUA = ("runtime/world/", "runtime/components/", "runtime/physics/")
GENERATED = ("commands.inc", "rule_tables.inc")

INCLUDE = re.compile(r'\s*#\s*include\s*["<]?([^">\s]+)')
# Calls whose results differ between C libraries, outside a comment or a string.
VARYING_CALL = re.compile(
    r"""(?!\s*/?\*)(?:"[^"]*"|[^"/]|/[^*])*?(?<![\w.>])"""
    r"(qsort|strcoll|(?:a?(?:sin|cos|tan)h?|atan2|exp2?|expm1|log(?:2|10|1p)?|pow|cbrt|hypot)f?)\("
)
FEATURE_MACRO = re.compile(r"\s*#\s*define\s+(_\w+_SOURCE|_REENTRANT)\b")


@dataclass(frozen=True)
class Include:
    file: str
    line: int
    target: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


# The includes that leave each file, or each folder.
Graph = dict[str, list[Include]]


def matches(pattern: re.Pattern[str], file: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(Path(file).read_text(encoding="utf-8").splitlines(), 1):
        if found := pattern.match(line):
            yield number, found[1]


def read_files() -> Graph:
    paths = (path for top in LAYERS for path in Path(top).rglob("*") if path.suffix in (".c", ".h", ".inc"))
    names = sorted(path.as_posix() for path in paths)
    return {name: [Include(name, *found) for found in matches(INCLUDE, name)] for name in names}


def judge_own_header(include: Include) -> str | None:
    top, other = include.file.split("/")[0], include.target.split("/")[0]
    if other != top and other not in LAYERS[top]:
        return f"{top}/ may not include {other}/"
    private = PRIVATE_FOLDER.match(include.target)
    if private and not include.file.startswith(private[0]):
        return f"only {private[0]} may include {include.target}"
    return None


def judge_outside_header(include: Include) -> str | None:
    for pattern, places in LIBRARY_HEADERS.items():
        if re.fullmatch(pattern, include.target):
            allowed = include.file.startswith(places)
            return None if allowed else f"only {' and '.join(places)} may include {include.target}"
    if ISO_HEADERS.fullmatch(include.target) or include.target in GENERATED or PLATFORM_FOLDER.match(include.file):
        return None
    return (
        f"{include.target} is not ISO C's, a known library's, or ours by its path from the root;"
        " only base/platform/SYSTEM/ may include the system's headers"
    )


def check_lines(files: Graph) -> Iterator[str]:
    for file, includes in files.items():
        for include in includes:
            if fault := judge_own_header(include) if include.target in files else judge_outside_header(include):
                yield f"{include}: {fault}"
        for line, name in matches(VARYING_CALL, file):
            yield f"{file}:{line}: {name} differs between systems; see base/sort.h and base/portable_math.h"
        if not PLATFORM_FOLDER.match(file):
            for line, macro in matches(FEATURE_MACRO, file):
                yield f"{file}:{line}: {macro} would declare the system's functions"


def shortest_ways(graph: Graph, start: str, by_folder: bool) -> dict[str, list[Include]]:
    """For all that `start` reaches, which may be itself, the fewest includes that lead there."""
    ways: dict[str, list[Include]] = {}
    waiting: deque[tuple[str, list[Include]]] = deque([(start, [])])
    while waiting:
        node, way = waiting.popleft()
        for include in graph.get(node, []):
            reached = posixpath.dirname(include.target) if by_folder else include.target
            if reached not in ways:
                ways[reached] = [*way, include]
                waiting.append((reached, ways[reached]))
    return ways


def describe(way: list[Include]) -> str:
    return "".join(f"\n    {include} includes {include.target}" for include in way)


def check_cycles(files: Graph) -> Iterator[str]:
    """A folder and its subfolder count as two."""
    folders: Graph = {}
    for file, includes in files.items():
        folder = posixpath.dirname(file)
        folders.setdefault(folder, []).extend(
            include for include in includes if include.target in files and posixpath.dirname(include.target) != folder
        )
    reported: set[str] = set()
    for folder in folders:
        cycle = shortest_ways(folders, folder, by_folder=True).get(folder)
        if cycle and folder not in reported:
            members = [posixpath.dirname(include.file) for include in cycle]
            reported.update(members)
            yield f"{cycle[0]}: these folders form a cycle: {', '.join(members)}{describe(cycle)}"


def check_lua(files: Graph) -> Iterator[str]:
    for file in files:
        if file.startswith(WITHOUT_LUA):
            for header, way in shortest_ways(files, file, by_folder=False).items():
                if re.fullmatch(LUA_HEADERS, header):
                    yield f"{way[0]}: {posixpath.dirname(file)}/ may not know Lua{describe(way)}"
                    break


def main() -> int:
    files = read_files()
    faults = [*check_lines(files), *check_cycles(files), *check_lua(files)] if files else ["there are no sources here"]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
