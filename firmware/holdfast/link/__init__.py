"""Frames, finding each other, pairing, and keeping two logs in step."""
