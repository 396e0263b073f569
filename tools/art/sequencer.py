"""Looping music. A melody is written in eighth notes: a pitch starts one, `-` holds it and `.` rests."""

import re
from dataclasses import dataclass

from .synth import BASS, HARP, PAD, Sound, Voice, fading, hiss, mix, note, pitch, silence, sweep


@dataclass(frozen=True)
class Piece:
    """`chords` has one chord a bar. The patterns have one sign an eighth, and their length is the bar's.

    In `arpeggio` and `bass`, a digit counts up the chord's notes from its root. In `drums`, k is a low drum, s a
    rattle and h a shaker.
    """
    tempo: int
    lead: Voice
    melody: str
    chords: str
    arpeggio: str
    bass: str
    drums: str


def events(signs: list[str]) -> list[tuple[int, str, int]]:
    """Each note's first eighth, sign and length in eighths."""
    shape = "".join(sign if sign in "-." else "x" for sign in signs)
    return [(match.start(), signs[match.start()], len(match[0])) for match in re.finditer("x-*", shape)]


def chord_note(chord: str, degree: int) -> int:
    root = pitch(chord.removesuffix("m") + "3")
    third = 3 if chord.endswith("m") else 4
    return root - 12 * (root > pitch("G3")) + (0, third, 7)[degree % 3] + 12 * (degree // 3)


def render(piece: Piece) -> Sound:
    eighth, chords, bar_length = 30 / piece.tempo, piece.chords.split(), len(piece.bass)
    bars = [bar.split() for bar in piece.melody.split("|")]
    if [len(bar) for bar in bars] != [bar_length] * len(chords):
        raise ValueError(f"the melody needs {len(chords)} bars of {bar_length} eighths")
    track = silence(len(chords) * bar_length * eighth)
    for start, name, length in events([sign for bar in bars for sign in bar]):
        for echo, gain in ((0, 1), (1.5, 0.18), (3, 0.08)):
            mix(track, note(piece.lead, pitch(name), (length - 0.15) * eighth), (start + echo) * eighth, gain)
    drums = {"k": (sweep(150, 48, 0.16), 0.9), "s": (fading(hiss(0.12, 0.6)), 0.5),
             "h": (fading(hiss(0.04, 1), 3), 0.25)}
    for bar, chord in enumerate(chords):
        time = bar * bar_length * eighth
        for degree in (1, 2, 3):
            mix(track, note(PAD, chord_note(chord, degree), bar_length * eighth - 0.25), time, 0.11)
        for pattern, voice, octave, gain in ((piece.arpeggio, HARP, 0, 0.42), (piece.bass, BASS, -12, 0.62)):
            for start, sign, length in events(list(pattern)):
                sound = note(voice, chord_note(chord, int(sign)) + octave, length * eighth * 0.9)
                mix(track, sound, time + start * eighth, gain)
        for start, sign, _ in events(list(piece.drums)):
            mix(track, drums[sign][0], time + start * eighth, drums[sign][1])
    return track
