"""Times `trogc lsp` by the processor time that all its threads use between a message and the answer."""

import ctypes
import json
import shutil
import subprocess
import time
from pathlib import Path

QUEST = Path(__file__).resolve().parents[2] / "examples" / "Quest"


class Server:
    def __init__(self):
        self.process = subprocess.Popen(["trogc", "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.process.pid, ctypes.byref(self.clock))
        self.ask("initialize", {})

    def send(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait_for(self, is_wanted):
        while True:
            length = int(self.process.stdout.readline().split(b":")[1])
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(length))
            if is_wanted(message):
                return message

    def ask(self, method, params):
        self.send(method, params, id=1)
        return self.wait_for(lambda message: "id" in message)["result"]

    def milliseconds(self, action):
        start = time.clock_gettime(self.clock.value)
        if not action():
            raise RuntimeError("the server's answer is empty")
        return (time.clock_gettime(self.clock.value) - start) * 1000


class Document:
    def __init__(self, server, path):
        self.server = server
        self.text = path.read_text()
        self.name = {"uri": path.as_uri()}
        self.edits = 0
        server.send("textDocument/didOpen", {"textDocument": {**self.name, "text": self.text}})
        self.problems()

    def problems(self):
        return self.server.wait_for(lambda message: message.get("params", {}).get("uri") == self.name["uri"])

    def type(self, line):
        """No two texts are alike, so that the build cache has none of them."""
        self.edits += 1
        changes = [{"text": f"{self.text}{line} {self.edits}\n"}]
        self.server.send("textDocument/didChange", {"textDocument": self.name, "contentChanges": changes})
        return self

    def ask(self, method, after, **more):
        lines = self.text[:self.text.index(after) + len(after)].split("\n")
        position = {"line": len(lines) - 1, "character": len(lines[-1])}
        return self.server.ask(f"textDocument/{method}", {"textDocument": self.name, "position": position, **more})


def measure_quest(folder, runs):
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(QUEST, folder, ignore=shutil.ignore_patterns(".trog", "Bin"))
    server = Server()
    script = Document(server, folder / "Scripts" / "health.lua")
    scene = Document(server, folder / "Scenes" / "Meadow.TSF")
    time.sleep(3)  # until the cache trusts the new files' times
    actions = {
        "errors after a key in a script": lambda: script.type("--").problems(),
        "errors after a key in a scene": lambda: scene.type("#").problems(),
        "completion after a key": lambda: script.type("--").ask("completion", "game.vars."),
        "hover, definition and references": lambda: all(
            script.ask(method, "game.vars.h") for method in ("hover", "definition", "references")),
        "rename": lambda: script.ask("rename", "game.vars.h", newName=f"lives{time.monotonic_ns()}"),
    }
    times = {name: [server.milliseconds(action) for _ in range(runs)] for name, action in actions.items()}
    server.ask("shutdown", None)
    server.send("exit", None)
    server.process.wait()
    return times
