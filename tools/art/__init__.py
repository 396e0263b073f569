"""What the example games' generators share: a palette, a canvas, sheets, a synthesiser and a sequencer."""
