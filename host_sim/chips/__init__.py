"""Models of the chips in a handheld."""
