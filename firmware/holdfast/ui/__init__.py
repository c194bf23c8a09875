"""Screens say what can be done; the views of each display family say how it looks."""
