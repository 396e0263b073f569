"""What particles and lights add to a frame at 640 by 360, in processor time."""

import resource
import shutil
import subprocess
from pathlib import Path

FRAMES = 300
LIGHTS = 20
RADIUS = 80
PARTICLES = 20_000
SPOTS = [(64 + 128 * (index % 5), 45 + 90 * (index // 5)) for index in range(LIGHTS)]
SPARK = Path(__file__).parents[2] / "trogc/new-project/Art/gem.png"


def emitter(look: str) -> str:
    """With a life of a quarter of a second, all are alive from the 15th frame on, and stay on the screen."""
    return (f"emitter e {{ rate = {4 * PARTICLES // len(SPOTS)}; life = 0.25; speed = 150; speed_variation = 1; "
            f'gravity = 0 50; color = "#ffc040"; end_color = "#ff000020"; blend = add; {look} }}')


EMPTY = ("", "")
WORKLOADS = {
    f"{LIGHTS} lights of radius {RADIUS}": ('ambient = "#223"', f'light {{ radius = {RADIUS}; color = "#fc8" }}'),
    f"{PARTICLES:,} particles: squares of 4 pixels, added": ("", emitter("size = 4")),
    f"{PARTICLES:,} particles: circles of 6 pixels, added": ("", emitter("size = 6; shape = circle")),
    f"{PARTICLES:,} particles: pictures of 8 pixels, added":
        ("", emitter('size = 8; image = "spark.png"; area = 0 0 16 16')),
}


def build(folder: Path, scene: str, component: str) -> Path:
    placements = "\n".join(f"object O {{ id = {number}; at = {x} {y} }}" for number, (x, y) in enumerate(SPOTS, 1))
    files = {
        "Bench.TPF": 'troglodyte project 2\nname = Bench\nscreen = 640 360\nlevel = "L.TLF"\n',
        "L.TLF": 'troglodyte level 2\nname = L\nscene = "S.TSF"\n',
        "S.TSF": "troglodyte scene 2\nid = 1; name = S; orientation = platform; grid = 32; block = 20 20\n"
                 f'size = 32 18; background = "#567"; use O = "O.TOF"\n{scene}\nlayer 1 {{\n{placements}\n}}\n',
        "O.TOF": f"troglodyte object 2\n{component}\n",
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    shutil.copy(SPARK, folder / "spark.png")
    subprocess.run(["trogc", "build"], cwd=folder, check=True, capture_output=True)
    return folder


def frame_ms(folder: Path) -> float:
    """`--hash` draws every frame, and needs no window."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(["trogplay", ".", "--headless", "--frames", str(FRAMES), "--hash", "hashes.txt"],
                   cwd=folder, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / FRAMES


def build_turned(folder: Path) -> Path:
    """1,000 sprites of 96 by 96 pixels on the screen, turned and 60% opaque, at 1080p."""
    build(folder, "", 'sprite { image = "spark.png"; frame_size = 16 16 }')
    for name, old, new in (("Bench.TPF", "640 360", "1920 1080"), ("S.TSF", "layer 1", 'script "s.lua"\nlayer 1')):
        (folder / name).write_text((folder / name).read_text().replace(old, new))
    (folder / "s.lua").write_text("""return { draw = function()
        for n = 1, 1000 do
            gfx.sprite("O", n * 197 % 1920, n * 89 % 1080, { scale = 6, rotation = n + 0.5, opacity = 0.6 })
        end
    end }""")
    subprocess.run(["trogc", "build"], cwd=folder, check=True, capture_output=True)
    return folder
