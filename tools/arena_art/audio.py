"""Sound effects and three looping pieces."""

from ..art.sequencer import Piece
from ..art.synth import BELL, HARP, MARIMBA, REED, Sound, fading, hiss, layered, note, pitch, run, sweep

PIECES = {
    "title": Piece(96, BELL, """
        A4 - - E5 - - D5 C5 | A4 - - - F4 - A4 C5 | G5 - - E5 - - C5 E5 | D5 - - - B4 - - - |
        A4 - - E5 - - A5 G5 | F5 - - - C5 - A4 C5 | D5 - F5 - A5 - F5 D5 | E5 - - - G#4 - B4 -""",
                   "Am F C G Am F Dm E", "0.23.32.", "0--0--2-", "k..k..h."),
    "fight": Piece(156, REED, """
        A4 . A4 C5 E5 - D5 C5 | A4 . A4 C5 E5 - G5 E5 | F5 - - E5 C5 - A4 C5 | D5 - B4 - G4 - B4 D5 |
        A4 . A4 C5 E5 - D5 C5 | A5 - G5 E5 G5 - E5 D5 | C5 - F5 - A5 - G5 F5 | E5 - - - G#5 - B5 - |
        A5 - - F5 D5 - F5 A5 | G5 - - E5 C5 - E5 G5 | F5 - - C5 A4 - C5 F5 | E5 - C5 - A4 - - . |
        D5 F5 A5 - D6 - C6 A5 | C6 - G5 - E5 - G5 - | F5 - A5 - C6 - A5 F5 | E5 . E5 . G#5 - B5 -""",
                   "Am Am F G Am Am F E Dm C F Am Dm C F E", "03230323", "00300302", "khshkksh"),
    "boss": Piece(176, REED, """
        D5 - D5 Eb5 D5 - A4 - | Eb5 - G5 - Bb5 - G5 Eb5 | D5 - D5 F5 A5 - F5 D5 | C#5 - E5 - A5 - G5 E5 |
        D6 - A5 - F5 - A5 - | Bb5 - F5 - D5 - F5 Bb5 | G5 - Bb5 - D6 - Bb5 G5 | A5 . A5 . C#6 - E6 -""",
                  "Dm Eb Dm A Dm Bb Gm A", "32103210", "00030003", "kkshkksk"),
}


def blast(seconds: float, brightness: float, start: float) -> Sound:
    return layered((fading(hiss(seconds, brightness)), 0, 1), (sweep(start, 35, seconds, 0.8), 0, 1))


def effects() -> dict[str, tuple[Sound, float]]:
    """Each sound with its peak level."""
    return {
        "shoot": (sweep(1300, 380, 0.08, 0.7), 0.16),
        "spit": (sweep(190, 560, 0.14, 1.4), 0.25),
        "hit": (blast(0.05, 0.7, 420), 0.22),
        "pop": (blast(0.22, 0.3, 300), 0.42),
        "boom": (blast(1.1, 0.07, 130), 0.7),
        "hurt": (layered((sweep(700, 90, 0.35, 1.6), 0, 1), (fading(hiss(0.2, 0.5)), 0, 0.8)), 0.6),
        "dash": (layered((fading(hiss(0.2, 0.35, 2)), 0, 1), (sweep(200, 900, 0.14), 0, 0.4)), 0.3),
        "ember": (run(HARP, "E6", 0.03), 0.18),
        "power": (run(MARIMBA, "A4 C#5 E5 A5 C#6 E6", 0.045), 0.5),
        "wave": (layered((run(REED, "A3 E4 A4", 0.13), 0, 1), (blast(0.5, 0.05, 110), 0.26, 1)), 0.5),
        "victory": (run(BELL, "A4 C#5 E5 A5 E5 A5 C#6 E6", 0.12), 0.6),
        "defeat": (run(BELL, "E5 C5 A4 G#4 A3", 0.26), 0.6),
        "blip": (note(MARIMBA, pitch("E5"), 0.02), 0.3),
        "talk": (sweep(260, 220, 0.05, 1), 0.18),
    }
