"""Draws house games and handicaps at random."""

import random
from importlib import import_module
from typing import Any

from host_tools.firmware import make_importable
from host_tools.saves.layout import write_list, write_records

NAME = "Our game"
_DICE_GAMES = ("captain", "admiral")


def draw_game(chance: random.Random, family: str) -> Any:
    """Return a legal house game. Any that the editor could save may come up."""
    make_importable()
    rows, limits, rules = (import_module(f"holdfast.rules.{n}") for n in ("rows", "limits", "game"))
    games = import_module("holdfast.rules.games")
    while True:
        if family == "sea":
            longest = chance.choice((2, 4, 5, 12))
            lengths = [chance.randint(1, longest) for _ in range(chance.randint(1, 10))]
            size = chance.randint(3, 10), chance.randint(3, 12)
            game = rows.sea_game(rules.HOUSE, (NAME,), *size, chance.randrange(16), lengths)
        else:
            tiles = [
                (chance.randint(1, 8), chance.randint(1, 4), burst, chance.randint(1, most), powers)
                for most in [chance.randint(1, 8)]
                for _, _, burst, _, powers in games.find_game(chance.choice(_DICE_GAMES)).tiles
            ]
            game = rules.DiceGame(rules.HOUSE, NAME, tiles)
        if not limits.fault_of(game):
            return game


def draw_handicap(chance: random.Random, family: str, seats: int, score: int) -> bytes:
    if family == "sea":
        return bytes(chance.sample((0, chance.randrange(4)), 2))
    return bytes(chance.randrange(min(score, 3)) for _ in range(seats))


def house_file(*games: Any) -> bytes:
    """Return `data/house` for a unit that has these games."""
    make_importable()
    return write_records([write_list(map(import_module("holdfast.rules.rows").pack_row, games))])
