"""Generates the pictures and sounds of the example game Arena."""
