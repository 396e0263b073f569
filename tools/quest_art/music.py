"""Four looping pieces."""

from ..art.sequencer import Piece
from ..art.synth import BELL, FLUTE, MARIMBA, REED

PIECES = {
    "title": Piece(92, FLUTE, """
        A4 - D5 - E5 - | F5 - - E5 D5 - | C5 - F5 - A5 - | G5 - - - - . |
        A5 - G5 - F5 - | D5 - - F5 G5 - | F5 - E5 - D5 - | E5 - - - - . |
        F5 - Bb5 - A5 G5 | A5 - - F5 C5 - | D5 - G5 - F5 E5 | F5 - - D5 A4 - |
        Bb4 - D5 - F5 - | E5 - - D5 C#5 - | D5 - - - - - | - - . . . .""",
                   "Dm Bb F C Dm Gm Dm A Bb F Gm Dm Bb A Dm Dm", "023432", "0-----", "......"),
    "meadow": Piece(132, REED, """
        D5 - G5 - G5 A5 B5 - | A5 - F#5 D5 - - . D5 | E5 - G5 - B5 - A5 G5 | E5 - - - . . C5 E5 |
        D5 - G5 - G5 A5 B5 - | D6 - B5 A5 - - F#5 - | G5 - E5 G5 A5 - F#5 A5 | G5 - - - . . . . |
        E5 - - G5 C6 - B5 A5 | F#5 - - A5 D6 - C6 A5 | B5 - F#5 - D5 - F#5 A5 | G5 - - F#5 E5 - . . |
        C5 E5 A5 - G5 - E5 - | C5 E5 G5 - C6 - B5 - | A5 - - G5 F#5 - E5 - | D5 - - - . A4 B4 C5""",
                    "G D Em C G D C G C D Bm Em Am C D D", "02324232", "0-.02-0.", "khshkksh"),
    "village": Piece(100, MARIMBA, """
        A4 C5 F5 - E5 F5 G5 - | E5 - C5 - G4 - - . | F4 A4 D5 - C5 D5 F5 - | D5 - Bb4 - F4 - - . |
        A4 C5 F5 - E5 F5 A5 - | G5 - D5 - Bb4 - D5 - | C5 - E5 G5 - E5 D5 E5 | F5 - - - . . C5 - |
        D5 - F5 - Bb5 - A5 G5 | A5 - F5 - C5 - - . | Bb4 D5 G5 - F5 - D5 - | E5 - G5 - C5 - - . |
        D5 F5 A5 - G5 F5 D5 - | Bb4 D5 F5 - G5 F5 D5 - | C5 - G4 - Bb4 - E5 - | F5 - C5 - F4 - . .""",
                     "F C Dm Bb F Gm C F Bb F Gm C Dm Bb C F", ".12.3.21", "0--.2-0.", "k.h.hkh."),
    "shrine": Piece(76, BELL, """
        E5 - - - B4 - E5 G5 | F5 - - - C5 - - - | E5 - G5 - B5 - - A5 | F5 - - E5 D5 - - - |
        C5 - E5 - A5 - - G5 | E5 - - - G5 - E5 C5 | A4 - C5 - F5 - E5 - | D#5 - - - B4 - - -""",
                    "Em F Em Dm Am C F B", "0.23.42.", "0-------", "k..k...."),
}
