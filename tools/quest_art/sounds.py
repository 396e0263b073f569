"""Sound effects, ambient loops and the video's soundtrack."""

import math

from ..art.canvas import noise
from ..art.synth import BELL, HARP, MARIMBA, RATE, REED, Sound, fading, hiss, layered, mix, note, pitch, run, sweep


def click(seed: int) -> Sound:
    return layered((fading(hiss(0.04, 0.7, seed), 3), 0, 1), (sweep(520, 260, 0.05), 0, 0.7))


def gate() -> Sound:
    chain = ((click(link), link * 0.075, 0.35 + 0.2 * noise(link)) for link in range(10))
    return layered((fading(hiss(1, 0.03), 0.6), 0, 0.6), *chain, (sweep(130, 45, 0.3, 1), 0.78, 1.2))


def fire(seconds: float) -> Sound:
    track = [sample * 0.16 for sample in hiss(seconds, 0.03)]
    for crack in range(int(seconds * 16)):
        snap = fading(hiss(0.006 + noise(crack, 1) * 0.025, 0.8, crack), 3)
        mix(track, snap, noise(crack, 2) * seconds, 0.12 + noise(crack, 3) ** 3 * 0.7)
    return track


def water(seconds: float) -> Sound:
    track = [sample * (0.2 + 0.04 * math.sin(index / RATE / seconds * math.tau * 2))
             for index, sample in enumerate(hiss(seconds, 0.25))]
    for bubble in range(int(seconds * 30)):
        start = 450 + noise(bubble, 1) * 1100
        mix(track, sweep(start, start * 1.7, 0.05), noise(bubble, 2) * seconds, 0.05 + noise(bubble, 3) * 0.16)
    return track


def fire_going_out(seconds: float) -> Sound:
    crackle = [sample * max(0, min(1, (3.2 - index / RATE) / 1.9)) for index, sample in enumerate(fire(seconds))]
    wind = [sample * math.sin(index / RATE / 3 * math.pi) ** 2 for index, sample in enumerate(hiss(3, 0.08, 4))]
    mix(mix(crackle, wind, 0.7, 0.55), fading(hiss(0.7, 0.9)), 3, 0.25)
    return mix(mix(crackle, run(HARP, "D4 F4 A4", 0.25), 0.05, 0.18), run(BELL, "A4 F4 E4 D4", 0.28), 3.1, 0.25)


def effects() -> dict[str, tuple[Sound, float]]:
    """Each sound with its peak level."""
    return {
        "jump": (sweep(240, 720, 0.17, 0.8), 0.45),
        "gem": (run(HARP, "B5 E6 B6", 0.055), 0.5),
        "item": (run(BELL, "G4 C5 E5 G5 E5 C6", 0.09), 0.6),
        "stomp": (layered((sweep(340, 70, 0.14, 0.5), 0, 1), (fading(hiss(0.07, 0.3)), 0, 0.6),
                          (sweep(200, 520, 0.1), 0.08, 0.5)), 0.65),
        "hurt": (layered((sweep(620, 300, 0.1, 1.5), 0, 1), (sweep(420, 110, 0.25, 1.5), 0.08, 1),
                         (fading(hiss(0.12, 0.6)), 0, 0.7)), 0.6),
        "lever": (layered((click(1), 0, 0.7), (click(2), 0.11, 1), (sweep(170, 80, 0.14), 0.11, 0.9)), 0.6),
        "gate": (gate(), 0.65),
        "blip": (note(REED, pitch("A5"), 0.02), 0.35),
        "talk": (sweep(390, 330, 0.05, 0.9), 0.25),
        "save": (layered((fading(hiss(0.5, 0.1)), 0, 0.8), (run(MARIMBA, "D5 F#5 A5", 0.1), 0.05, 0.7),
                         (run(BELL, "D6", 0.3), 0.35, 0.8)), 0.55),
        "fire": (fire(4), 0.5),
        "water": (water(4), 0.35),
    }
