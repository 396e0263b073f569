"""Measures Troglodyte beside Tiled + zip, LÖVE and Godot 3, in interleaved runs, and prints the ratios."""

import argparse
import shutil
import statistics
import subprocess
from functools import partial
from pathlib import Path

import collision
import content
import data_table
import effects
import language_server
import projects
from engines import Godot, Love, Troglodyte

CROWD = 10_000
CROWD_STEPS = 300


class Bench:
    def __init__(self, options):
        self.runs = options.runs
        self.seed = options.seed
        self.area = options.folder.resolve() / f"seed-{options.seed}"

    @property
    def assets(self):
        return self.prepared("assets", lambda folder: content.write_assets(folder, self.seed))

    def prepared(self, name, write):
        """Generates a folder once; `make clean` forgets them."""
        folder = self.area / name
        if not folder.exists():
            unfinished = self.area / "unfinished"
            shutil.rmtree(unfinished, ignore_errors=True)
            write(unfinished)
            unfinished.rename(folder)
        return folder

    def workload(self, name, make_game, with_peers=True):
        assets = self.assets

        def write(folder):
            game = make_game()
            projects.write_troglodyte(game, assets, folder / "troglodyte")
            if with_peers:
                projects.write_love(game, assets, folder / "love")
                projects.write_godot(game, assets, folder / "godot")

        folder = self.prepared(name, write)
        return Troglodyte(folder / "troglodyte"), Love(folder / "love"), Godot(folder / "godot")

    def medians(self, *trials):
        rounds = [[trial() for trial in trials] for _ in range(self.runs)]
        return [statistics.median(values) for values in zip(*rounds)]

    def small(self):
        return self.workload("S", lambda: content.small_game(self.seed))

    def largest(self):
        return self.workload("XL", lambda: content.one_scene_game(self.seed, 1024, 32, 100_000))


def print_row(measure, ours, theirs, result):
    print(f"| {measure} | {ours} | {theirs} | {result} |", flush=True)


def print_ratio(measure, unit, ours, peer, theirs):
    digits = 1 if ours < 100 else 0
    print_row(measure, f"{ours:,.{digits}f} {unit}", f"{peer}: {theirs:,.{digits}f} {unit}", f"{theirs / ours:.2f}x")


def bench_builds(bench):
    for name, (ours, love, godot) in (("S", bench.small()), ("XL", bench.largest())):
        cold, zipped, exported, unchanged, again, edited = (1000 * seconds for seconds in bench.medians(
            lambda: ours.cold_build().seconds, lambda: love.cold_build().seconds, lambda: godot.cold_build().seconds,
            lambda: ours.build().seconds, lambda: godot.build().seconds, lambda: ours.build_after_edit().seconds))
        fastest, peer = min((zipped, "Tiled + zip"), (exported, "Godot 3"))
        print_ratio(f"Cold build, {name}", "ms", cold, peer, fastest)
        print_ratio(f"Build with no change, {name}", "ms", unchanged, "Godot 3", again)
        print_ratio(f"Build after editing one script, {name}", "ms", edited, "Godot 3, no change", again)
        ours.build("--release")
        print_ratio(f"Size with `--release`, {name}", "MB", ours.size() / 1e6, ".love", love.size() / 1e6)


def bench_starts(bench):
    ours, love, _ = bench.small()
    ours.build()
    love.cold_build()
    start, theirs = bench.medians(lambda: ours.play(1).seen["first step"], lambda: love.play().seen["first step"])
    print_ratio("Start to first step, S", "ms", 1000 * start, "LÖVE", 1000 * theirs)
    ours, _, godot = bench.largest()
    ours.build()
    godot.build()
    weights = []

    def start_godot():
        played = godot.play(10, weigh=True)
        weights.append(played.megabytes)
        return played.seen["first step"]

    start, theirs = bench.medians(lambda: ours.play(1).seen["first step"], start_godot)
    print_ratio("Start to first step, XL", "ms", 1000 * start, "Godot 3", 1000 * theirs)
    print_ratio("Peak memory, XL", "MB", ours.play(600, weigh=True).megabytes, "Godot 3", statistics.median(weights))


def bench_crowd(bench):
    ours, _, godot = bench.workload("crowd", lambda: content.one_scene_game(bench.seed, 64, 1, CROWD))
    ours.build()
    godot.build()

    def godot_step():
        seen = godot.play(CROWD_STEPS + 1).seen
        return (seen["last step"] - seen["first step"]) / CROWD_STEPS

    step, theirs = bench.medians(lambda: ours.play(CROWD_STEPS).figure("step_mean_ms") / 1000, godot_step)
    print_ratio("Scripted object per step, crowd", "ns", step / CROWD * 1e9, "Godot 3, GDScript", theirs / CROWD * 1e9)


def print_frame_time(measure, plays, *kinds):
    """The sum of two kinds' figures is as if their slow cases always fell in the same frame."""
    typical = statistics.median(sum(play.figure(f"{kind}_p99_ms") for kind in kinds) for play in plays)
    worst = max(sum(play.figure(f"{kind}_worst_ms") for kind in kinds) for play in plays)
    print_row(measure, f"{typical:.1f} ms (99th percentile)", "", f"worst {worst:.1f} ms")


def bench_frames(bench):
    """These are drawn, since headless play streams no tiles or images."""
    small, largest = bench.small()[0], bench.largest()[0]
    small.build()
    largest.build()
    print_frame_time("Swap to a prefetched scene, S", [small.play_drawn(760) for _ in range(bench.runs)], "swap")
    crossings = [largest.play_drawn(600) for _ in range(bench.runs)]
    print_frame_time("Step while crossing XL", crossings, "step")
    print_frame_time("Step and drawing while crossing XL", crossings, "step", "draw")


def bench_scaling(bench):
    games = {
        "objects": lambda times: content.one_scene_game(bench.seed, 256, 4, 10_000 * times),
        "scenes": lambda times: content.small_game(bench.seed, scene_count=2 * times, type_count=30, sides=(256,)),
        "levels": lambda times: content.small_game(bench.seed, times, scene_count=3, type_count=30),
        "assets": lambda times: content.small_game(bench.seed, scene_count=1, type_count=30 * times),
    }
    for name, make_game in games.items():
        figures = []
        for times in (1, 10):
            ours = bench.workload(f"{name}-{times}", lambda: make_game(times), with_peers=False)[0]
            steps = 30 * len(list(ours.folder.glob("Scenes/*")))
            figures.append(bench.medians(
                lambda: ours.cold_build().seconds, lambda: ours.cold_build(weigh=True).megabytes,
                lambda: ours.play(steps).seconds, lambda: ours.play(steps, weigh=True).megabytes))
        growth = [large / small for small, large in zip(*figures)]
        result = "build {:.1f}x time, {:.1f}x memory; play {:.1f}x time, {:.1f}x memory".format(*growth)
        print_row(f"Ten times the {name}", "", "", result)


def bench_data(bench):
    tables = [Troglodyte(bench.prepared(f"data-{form}", partial(data_table.write, seed=bench.seed, form=form)))
              for form in ("csv", "json")]
    trials = (tables[0].cold_build, tables[1].cold_build, tables[0].build_after_edit, partial(tables[0].play, 1),
              partial(data_table.read_in_python, tables[0].folder))
    cold, cold_json, edited, start, load = bench.medians(*(partial(data_table.processor_ms, each) for each in trials))
    print_ratio("Cold build, a CSV of 100,000 rows", "ms", cold, "Python's `csv`, reading only", load)
    print_row("Cold build, the same as JSON", f"{cold_json:.0f} ms", "", "")
    print_row("Build after editing the CSV's script", f"{edited:.0f} ms", "", "")
    print_ratio("Start to first step, with the CSV", "ms", start, "Python's `csv`, reading only", load)


def bench_lsp(bench):
    for measure, times in language_server.measure_quest(bench.area / "lsp", 10 * bench.runs).items():
        print_row(f"`trogc lsp` on Quest: {measure}", f"{statistics.median(times):.1f} ms of processor time", "",
                  f"worst {max(times):.1f} ms")


def bench_effects(bench: Bench) -> None:
    empty = effects.build(bench.area / "effects/empty", *effects.EMPTY)
    for number, (measure, parts) in enumerate(effects.WORKLOADS.items()):
        game = effects.build(bench.area / f"effects/{number}", *parts)
        added, = bench.medians(lambda: effects.frame_ms(game) - effects.frame_ms(empty))
        print_row(measure, f"{added:.2f} ms of processor time", "", f"{added * 60 / 1000:.0%} of a frame")


def bench_gpu(bench: Bench) -> None:
    games = {"S": bench.small()[0], "XL": bench.largest()[0]}
    for game in games.values():
        game.build()
    games["1,000 turned sprites at 1080p"] = Troglodyte(effects.build_turned(bench.area / "effects/turned"))
    for number, (measure, parts) in enumerate(effects.WORKLOADS.items()):
        games[measure] = Troglodyte(effects.build(bench.area / f"effects/{number}", *parts))
    for measure, game in games.items():
        calls = game.play_in_window("gpu", 60).figure("draw_calls_mean")
        ours, software = bench.medians(lambda: game.play_in_window("gpu", 120).figure("draw_mean_ms"),
                                       lambda: game.play_in_window("software", 120).figure("draw_mean_ms"))
        print_row(f"GPU: {measure}", f"{ours:.2f} ms, {calls:.1f} draw calls", f"software: {software:.2f} ms",
                  f"{software / ours:.2f}x")


def print_step(measure: str, ours: float, peer: str, theirs: float) -> None:
    print_row(measure, f"{ours:.2f} ms", f"{peer}: {theirs:.2f} ms", f"{theirs / ours:.2f}x")


def bench_drawing(bench: Bench) -> None:
    """The program draws with each renderer in turn, so its medians are already of interleaved rounds."""
    lines = subprocess.run(["bench-drawing", str(bench.seed), str(15 * bench.runs)],
                           text=True, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    for measure, ours, theirs in (line.split("\t") for line in lines):
        print_step(measure, float(ours), "pixman", float(theirs))


def bench_movers(bench: Bench) -> None:
    chipmunk = collision.build_chipmunk(bench.area / "collision")
    times = []
    for count in (10_000, 100_000):
        world = collision.movers(bench.seed, count)
        game = collision.build(bench.area / f"collision/movers-{count}", world, "body = sensor", collision.MOVER)
        ours, theirs = bench.medians(lambda: collision.step_ms(game, 300),
                                     lambda: collision.chipmunk_ms(chipmunk, "movers", world, 3_000_000 // count))
        print_step(f"Step of {count:,} movers", ours, "Chipmunk", theirs)
        times.append(ours)
    print_row("Ten times the movers", "", "", f"{times[1] / times[0]:.1f}x time")


def bench_walkers(bench: Bench) -> None:
    chipmunk = collision.build_chipmunk(bench.area / "collision")
    world = collision.walkers(bench.seed, 10_000)
    game = collision.build(bench.area / "collision/walkers", world, "body = dynamic", collision.WALKER)
    godot = collision.build_godot(bench.area / "collision/godot", world)
    ours, godots, chipmunks = bench.medians(lambda: collision.step_ms(game, 300), lambda: collision.godot_ms(godot, 30),
                                            lambda: collision.chipmunk_ms(chipmunk, "walkers", world, 100))
    print_step("Step of 10,000 walkers", ours, "Godot 3", godots)
    print_step("Step of 10,000 walkers", ours, "Chipmunk, with no script", chipmunks)


def bench_bullets(bench: Bench) -> None:
    world = collision.bullets(bench.seed, 6000)
    grouped = "group = bullet; meets = target"
    update = f"return {{{collision.BULLET_UPDATE}}}"
    both = f"return {{{collision.BULLET_UPDATE}, {collision.BULLET_COLLIDE}}}"
    rows = {"no `collide`": ("body = sensor", update), "groups": (grouped, both), "no script": ("body = sensor", "")}
    for number, (name, (collider, script)) in enumerate(rows.items()):
        game = collision.build(bench.area / f"collision/bullets-{number}", world, collider, script)
        bare = collision.build(bench.area / f"collision/bare-{number}", world, "", script and update)
        ours, without = bench.medians(lambda: collision.step_ms(game, 300), lambda: collision.step_ms(bare, 300))
        print_row(f"Step of 6,000 bullets, with {name}", f"{ours:.2f} ms", f"without colliders: {without:.2f} ms",
                  f"{ours / without:.2f} times the cost")
    chipmunk = collision.build_chipmunk(bench.area / "collision")
    game = bench.area / "collision/bullets-1"
    ours, theirs = bench.medians(lambda: collision.step_ms(game, 300),
                                 lambda: collision.chipmunk_ms(chipmunk, "bullets", world, 300))
    print_step("Step of 6,000 bullets, with groups", ours, "Chipmunk, with no script", theirs)


def bench_paths(bench: Bench) -> None:
    for number, name in enumerate(collision.PATH_MAPS):
        game = collision.build_searches(bench.area / f"collision/paths-{number}", bench.seed, name)
        step, = bench.medians(lambda: collision.step_ms(game, 30))
        print_row(f"{collision.SEARCHES} paths: {name}", f"{step:.1f} ms", "", f"{step * 60 / 1000:.0%} of a frame")


PARTS = {"builds": bench_builds, "starts": bench_starts, "crowd": bench_crowd, "frames": bench_frames,
         "scaling": bench_scaling, "data": bench_data, "lsp": bench_lsp, "effects": bench_effects,
         "drawing": bench_drawing, "gpu": bench_gpu,
         "movers": bench_movers, "walkers": bench_walkers, "bullets": bench_bullets, "paths": bench_paths}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the workloads are generated and kept")
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_intermixed_args()
    bench = Bench(options)
    print("| Measure | Troglodyte | Peer | Result |\n|---|---|---|---|")
    for part in options.parts or PARTS:
        PARTS[part](bench)


if __name__ == "__main__":
    main()
