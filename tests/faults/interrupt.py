"""Fails the Nth call of each kind, or kills the program at random moments, and checks that nothing is lost.

The programs on PATH must be those linked with failing_system.c. `make faults` runs this in full.
"""

import argparse
import collections
import concurrent.futures
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import scenarios
from scenarios import Broken, require, run, run_ok

KINDS = ["allocation", "read", "write", "flush", "rename"]
FAILED = {"build": scenarios.Build(), "cold-build": scenarios.ColdBuild(), "upgrade": scenarios.Upgrade(),
          "fix": scenarios.Fix(), "play": scenarios.Play(), "save": scenarios.Save(1),
          "import-tiled": scenarios.Import("everything.tmx"), "import-ldtk": scenarios.Import("level.ldtk"),
          "linked-build": scenarios.LinkedBuild()}
KILLED = {"build": scenarios.Build(), "upgrade": scenarios.Upgrade(), "save": scenarios.Save(8)}


class Trials:
    """Gives each trial a fresh copy of a scenario's folder."""

    def __init__(self, scenario, area):
        self.scenario = scenario
        self.area = Path(area)
        self.start = self.area / "start"
        scenario.prepare(self.start)
        finished = self.fresh()
        began = time.monotonic()
        result = run_ok(finished, scenario.command)
        self.duration = time.monotonic() - began
        scenario.learn(self.start, finished, result)

    def fresh(self):
        return Path(shutil.copytree(self.start, tempfile.mkdtemp(dir=self.area), dirs_exist_ok=True))

    def count_calls(self, kind):
        result = run(self.fresh(), self.scenario.command, env={**os.environ, "TROG_FAULT": f"{kind}:0"})
        return int(re.search(r"calls: (\d+)", result.stderr).group(1))

    def fail_call(self, folder, fault):
        result = run(folder, self.scenario.command, env={**os.environ, "TROG_FAULT": fault})
        require(result.returncode in (0, 1, 3), f"exit status {result.returncode}:\n{result.stderr[:2000]}")
        require(result.returncode == 0 or "error[" in result.stderr, f"no clear error:\n{result.stderr[:2000]}")
        require("Sanitizer" not in result.stderr, result.stderr[:3000])
        self.scenario.check(folder, result)
        return "survived" if result.returncode == 0 else "refused"

    def kill(self, folder, seed):
        """Tries ever earlier moments until the signal arrives before the program has ended."""
        generator = random.Random(seed)
        chosen = signal.SIGINT if seed % 10 == 9 else signal.SIGKILL
        latest = self.duration
        while True:
            with subprocess.Popen(self.scenario.command, cwd=folder, stdin=subprocess.DEVNULL,
                                  stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
                latest = generator.uniform(0, latest)
                time.sleep(latest)
                process.send_signal(chosen)
            if process.returncode != 0 or chosen == signal.SIGINT:
                break
            shutil.rmtree(folder)
            shutil.copytree(self.start, folder)
        self.scenario.check(folder, subprocess.CompletedProcess([], -chosen))
        return chosen.name

    def attempt(self, trial, argument):
        folder = self.fresh()
        try:
            return trial(folder, argument)
        except (Broken, subprocess.TimeoutExpired) as fault:
            print(f"BROKEN at {argument}: {fault}", flush=True)
            return "broken"
        finally:
            shutil.rmtree(folder)

    def attempt_all(self, title, trial, arguments, jobs):
        with concurrent.futures.ThreadPoolExecutor(jobs) as pool:
            outcomes = collections.Counter(pool.map(lambda argument: self.attempt(trial, argument), arguments))
        listed = ", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items()))
        print(f"{title}: {listed or 'no such calls'}", flush=True)
        return outcomes["broken"]


def fail_calls(name, options):
    broken = 0
    with tempfile.TemporaryDirectory() as area:
        trials = Trials(FAILED[name], area)
        for kind in options.kinds:
            calls = range(1, trials.count_calls(kind) + 1)
            chosen = sorted(random.Random(1).sample(calls, min(len(calls), options.most or len(calls))))
            title = f"{name}, {len(chosen)} of {len(calls)} {kind} calls failed"
            broken += trials.attempt_all(title, trials.fail_call, [f"{kind}:{call}" for call in chosen], options.jobs)
    return broken


def kill(name, options):
    with tempfile.TemporaryDirectory() as area:
        trials = Trials(KILLED[name], area)
        return trials.attempt_all(f"{name}, interrupted", trials.kill, range(options.most or 1112), options.jobs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("method", choices=["fail", "kill"])
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--kinds", nargs="+", default=KINDS, choices=KINDS)
    parser.add_argument("--most", type=int, help="try a seeded sample of this size")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    method, known = (fail_calls, FAILED) if options.method == "fail" else (kill, KILLED)
    return 1 if sum(method(name, options) for name in options.scenarios or known) else 0


if __name__ == "__main__":
    sys.exit(main())
