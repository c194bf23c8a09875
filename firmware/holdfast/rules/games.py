"""The table of games. To add or change a game or a tile, edit its row here.

It is loaded only to choose or find a game. A match keeps its own row.
"""

from holdfast.rules.game import AIMS_LATE, REACHES_ALL, SINKS, DiceGame, Game, Variant

# Each Express tile: its id, then for the Admiral's Game and for the Captain's Game its
# (dice, rolls, burst, defense, powers). The screens have room for 8 dice and a defense of 8.
TILES = (
    ("battleship", (8, 4, 0, 5, 0), (8, 2, 1, 4, 0)),
    ("destroyer", (6, 2, 2, 4, 0), (6, 2, 1, 5, 0)),
    ("carrier", (6, 2, 1, 3, AIMS_LATE), (7, 2, 1, 4, 0)),
    ("submarine", (3, 1, SINKS, 4, REACHES_ALL), (5, 2, 1, 4, 0)),
    ("patrol", (5, 3, 1, 3, 0), (5, 2, 1, 3, 0)),
)


_CLASSIC = (("carrier", 5), ("battleship", 4), ("submarine", 3), ("destroyer", 3), ("patrol", 2))

GAMES = (
    Variant("classic", "Classic", 10, 10, _CLASSIC, switch=True),
    Variant(
        "travel",
        "Travel",
        5,
        12,
        (("carrier", 4), ("battleship", 3), ("frigate", 2), ("submarine", 1)),
        diagonals=True,
        hit_shoots_again=True,
    ),
    Variant("salvo", "Salvo", 10, 10, _CLASSIC, salvo=True),
    Variant(
        "notouch",
        "No-touch",
        10,
        10,
        (("battleship", 4),) + (("cruiser", 3),) * 2 + (("destroyer", 2),) * 3 + (("boat", 1),) * 4,
        hit_shoots_again=True,
        spaced=True,
    ),
    Variant("mini", "Mini", 8, 8, _CLASSIC[1:]),
    Variant("armada", "Armada", 10, 10, _CLASSIC, powers=True),
    DiceGame("captain", "Captain's Game", [tile[2] for tile in TILES]),
    DiceGame("admiral", "Admiral's Game", [tile[1] for tile in TILES]),
)


def find_game(id: str) -> Game | None:
    for game in GAMES:
        if game.id == id:
            return game
    return None
