"""The computer players. They see only what a player sees, and keep nothing between moves."""
