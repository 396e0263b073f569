"""Generates the pictures, sounds and video of the example game Quest."""
