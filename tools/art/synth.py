"""A small mono synthesiser. A sound is a list of samples from -1 to 1."""

import io
import math
import random
import struct
import wave
from dataclasses import dataclass
from functools import cache

RATE = 22050
Sound = list[float]


@dataclass(frozen=True)
class Voice:
    """Partials are (frequency ratio, level, decay per second). Times are seconds."""
    partials: tuple[tuple[float, float, float], ...]
    attack: float = 0.004
    release: float = 0.08
    vibrato: float = 0


FLUTE = Voice(((1, 1, 0.4), (2, 0.25, 0.8), (3, 0.14, 1), (4, 0.04, 2)), 0.035, 0.12, 0.005)
REED = Voice(((1, 0.9, 1.2), (2, 0.2, 2), (3, 0.33, 2), (5, 0.17, 3), (7, 0.08, 4)), 0.008, 0.06, 0.004)
HARP = Voice(((1, 1, 4), (2, 0.45, 7), (3, 0.22, 10), (4, 0.1, 14)), release=0.35)
MARIMBA = Voice(((1, 1.3, 5), (4, 0.35, 20), (2, 0.15, 9)), release=0.25)
BELL = Voice(((1, 1, 2), (2, 0.35, 3), (3.01, 0.2, 4), (4.2, 0.1, 7)), release=0.7)
BASS = Voice(((1, 1, 1.5), (2, 0.45, 3), (3, 0.22, 5)), 0.006, 0.05)
PAD = Voice(((1, 0.6, 0), (1.004, 0.5, 0), (2.003, 0.2, 0), (2.995, 0.07, 0)), 0.4, 0.5)


def pitch(name: str) -> int:
    """The MIDI number of a note such as C4, F#5 or Bb3."""
    return "C.D.EF.G.A.B".index(name[0]) + {"": 0, "#": 1, "b": -1}[name[1:-1]] + 12 * (int(name[-1]) + 1)


def silence(seconds: float) -> Sound:
    return [0.0] * round(seconds * RATE)


@cache
def note(voice: Voice, number: int, seconds: float) -> Sound:
    frequency = 440 * 2 ** ((number - 69) / 12)
    partials = [partial for partial in voice.partials if partial[0] * frequency < RATE / 2]
    sound, phase = [], 0.0
    for index in range(int((seconds + voice.release) * RATE)):
        time = index / RATE
        phase += math.tau * frequency / RATE * (1 + voice.vibrato * min(1, time * 3) * math.sin(time * 34))
        envelope = min(1, time / voice.attack, 1 - (time - seconds) / voice.release)
        sound.append(envelope * sum(level * math.exp(-decay * time) * math.sin(phase * ratio)
                                    for ratio, level, decay in partials))
    return sound


def sweep(start: float, end: float, seconds: float, edge: float = 0) -> Sound:
    """A fading tone that glides between two frequencies; `edge` adds buzz."""
    sound, phase, count = [], 0.0, int(seconds * RATE)
    for index in range(count):
        phase += math.tau * start * (end / start) ** (index / count) / RATE
        tone = math.sin(phase) + edge * (math.sin(phase * 3) / 3 + math.sin(phase * 5) / 5)
        sound.append(tone * min(1, index / 40) * (1 - index / count) ** 1.5)
    return sound


def hiss(seconds: float, brightness: float, seed: int = 0) -> Sound:
    """Noise through a low-pass filter; `brightness` is from 0 to 1."""
    source, level, sound = random.Random(seed), 0.0, []
    for _ in range(round(seconds * RATE)):
        level += brightness * (source.random() * 2 - 1 - level)
        sound.append(level / math.sqrt(brightness))
    return sound


def fading(sound: Sound, power: float = 2) -> Sound:
    return [sample * (1 - index / len(sound)) ** power for index, sample in enumerate(sound)]


def mix(track: Sound, sound: Sound, at: float, gain: float = 1) -> Sound:
    """Adds a sound to a track. What passes the end wraps to the start, so loops have no seam."""
    start, length = round(at * RATE), len(track)
    for index, sample in enumerate(sound, start):
        track[index % length] += sample * gain
    return track


def layered(*parts: tuple[Sound, float, float]) -> Sound:
    """One sound from parts of (sound, start time, gain)."""
    track = silence(max(at + len(sound) / RATE for sound, at, _ in parts) + 0.005)
    for part in parts:
        mix(track, *part)
    return track


def run(voice: Voice, names: str, step: float) -> Sound:
    """Notes such as "C5 E5 G5", one each `step` seconds."""
    return layered(*((note(voice, pitch(name), step), index * step, 1) for index, name in enumerate(names.split())))


def wav(sound: Sound, peak: float) -> bytes:
    """A 16-bit WAV file whose loudest sample is `peak`."""
    gain = peak * 32767 / max(abs(sample) for sample in sound)
    output = io.BytesIO()
    with wave.open(output, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(sound)}h", *(round(sample * gain) for sample in sound)))
    return output.getvalue()
