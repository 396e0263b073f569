"""Named frames and tiles, from which a PNG, its tile-set TOF and its row in the README all derive."""

from dataclasses import dataclass, field

from .canvas import Canvas, arrange

SOLID = "solid = true"
ONE_WAY = "one_way = true"


@dataclass
class Group:
    label: str
    numbers: range
    properties: str
    fps: int

    def span(self) -> str:
        first, last = self.numbers[0], self.numbers[-1]
        return str(first) if first == last else f"{first}-{last}"


@dataclass
class Sheet:
    name: str
    note: str = ""
    tileset: str = ""
    frames: list[Canvas] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)

    def add(self, label: str, *frames: Canvas, properties: str = "", fps: int = 0) -> "Sheet":
        """Appends frames. In a tile set each gets `properties`; with `fps`, the first plays them all."""
        self.groups.append(Group(label, range(len(self.frames), len(self.frames) + len(frames)), properties, fps))
        self.frames.extend(frames)
        return self

    def __getitem__(self, label: str) -> list[Canvas]:
        return [self.frames[number] for group in self.groups if group.label == label for number in group.numbers]

    def image(self) -> Canvas:
        return arrange(self.frames, 10 if self.tileset else len(self.frames))

    def tof(self) -> str:
        lines = ["troglodyte object 2", "", f'name = "{self.tileset}"', 'category = "Tile sets"', "", "tileset {",
                 f'    image = "../Art/{self.name}.png"',
                 f"    tile_size = {self.frames[0].width} {self.frames[0].height}", "    columns = 10", ""]
        for group in self.groups:
            lines.append(f"    # {group.span()}: {group.label}")
            if group.fps:
                animation = f"frames = {' '.join(map(str, group.numbers))}; fps = {group.fps}"
                body = "; ".join(filter(None, (group.properties, animation)))
                lines.append(f"    tile {group.numbers[0]} {{ {body} }}")
            elif group.properties:
                lines.extend(f"    tile {number} {{ {group.properties} }}" for number in group.numbers)
        return "\n".join([*lines, "}", ""])

    def table_row(self) -> str:
        contents = "; ".join(f"{group.span()} {group.label}" for group in self.groups)
        if self.tileset:
            contents = f"{len(self.frames)} tiles, named in `Objects/{self.tileset}.TOF`"
        return f"| `{self.name}.png` | {self.frames[0].width}x{self.frames[0].height} | {contents} | {self.note} |"


def single(name: str, label: str, picture: Canvas, note: str = "") -> Sheet:
    return Sheet(name, note).add(label, picture)
