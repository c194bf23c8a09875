"""Owns the running match: saves before sending, and answers what needs no player."""
