"""The generators of the example games' art and sound."""
