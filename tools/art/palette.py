"""The 32 colours of the example games. A pixel is one letter; ramps run from cool shadow to warm light."""

CLEAR = "."

COLOURS = {
    "k": "1a1226",
    "n": "2b2140", "N": "43325c", "p": "65447a", "P": "96588c", "q": "cf7391", "Q": "f5a391", "m": "ffd5b0",
    "s": "3d3f5e", "S": "5c6482", "t": "8791a8", "T": "bcc5cf", "w": "fdf6e3",
    "f": "1b3a42", "F": "25594e", "g": "3d7f50", "G": "6aab4f", "h": "b1d465",
    "e": "3f2433", "E": "66393a", "b": "94583f", "B": "c2854f", "c": "e6bb7e",
    "r": "8c2340", "R": "d2403a", "o": "f27d32", "y": "fcc04a", "Y": "ffee9c",
    "u": "243b73", "U": "2f69a8", "a": "4aa8d0", "A": "9fe6e6",
}

STONE = "nsStT"
LEAF = "fFgGh"
WOOD = "eEbBc"
FIRE = "rRoyYw"
WATER = "nuUaAw"
DUSK = "knNpPqQm"

# Each colour's neighbour in less light, and in firelight.
DARKER = {darker: ramp[index] for ramp in (STONE, "k" + LEAF, "k" + WOOD, "e" + FIRE, WATER, "Tw", DUSK)
          for index, darker in enumerate(ramp[1:])}
WARMER = dict(zip("sStTfFgGeEbBc", "EbBcFgGhEbBcY"))


def rgb(letter: str) -> bytes:
    return bytes.fromhex(COLOURS.get(letter, "000000"))


def pick(ramp: str, level: float) -> str:
    """The colour at `level`, from 0 (darkest) to 1, of a ramp."""
    return ramp[max(0, min(len(ramp) - 1, int(level * len(ramp))))]
