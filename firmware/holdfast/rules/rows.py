"""A game's row as bytes, for an invitation, a saved match and the list of house games."""

from micropython import const

from holdfast.rules.game import HOUSE, DiceGame, Variant
from holdfast.rules.limits import TILES, fault_of
from holdfast.text.keys import Text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from holdfast.rules.game import Game

_SEA = const(1)
_EXPRESS = const(2)
_SEA_HEAD_BYTES = const(5)
_TILE_BYTES = const(5)
_MOST_BYTES = const(160)
_LONGEST_NAME = const(60)
_PUNCTUATION = "\n !\"%'()*+,-./:=?{}"
_BY_LENGTH = ("boat", "patrol", "cruiser", "battleship", "carrier")

# The switches of a Sea Battle, as bits.
DIAGONALS = const(1)
AGAIN = const(2)
SALVO = const(4)
SPACED = const(8)
_SWITCH = const(16)
_POWERS = const(32)


def switches_of(variant: Variant) -> int:
    return (
        DIAGONALS * (variant.directions == 4)
        | AGAIN * bool(variant.hit_shoots_again)
        | SALVO * bool(variant.salvo)
        | SPACED * bool(variant.spaced)
    )


def sea_game(
    id: str,
    names: "Sequence[str]",
    rows: int,
    columns: int,
    switches: int,
    lengths: "Sequence[int]",
) -> Variant:
    """`names` has the game's, and then the ships' unless they go by their lengths."""
    ships = names[1:] or [
        _BY_LENGTH[length - 1] if length <= len(_BY_LENGTH) else f"{length}-ship"
        for length in lengths
    ]
    bits = (DIAGONALS, AGAIN, SALVO, SPACED, _SWITCH, _POWERS)
    flags = [bool(switches & bit) for bit in bits]
    return Variant(id, names[0], rows, columns, tuple(zip(ships, lengths)), *flags)


def pack_row(game: "Game") -> bytes:
    name = game.name.encode()
    if isinstance(game, DiceGame):
        return bytes([_EXPRESS] + [value for tile in game.tiles for value in tile]) + name
    assert isinstance(game, Variant)
    lengths = [ship.length for ship in game.fleet]
    switches = switches_of(game) | _SWITCH * (len(game.options(2)) > 1) | _POWERS * game.powers
    row = bytes([_SEA, game.rows, game.columns, switches, len(lengths)] + lengths) + name
    names = "".join(["\n" + ship.id for ship in game.fleet]).encode()
    by_length = game.fleet == sea_game("", ("",), 0, 0, 0, lengths).fleet
    return row if by_length or len(row + names) > _MOST_BYTES else row + names


def unpack_row(row: bytes, id: str = HOUSE) -> "Game":
    """Return a house game, or raise ValueError with the key of the reason.

    With another `id`, it is held only to the limits of the table of games.
    """
    game: Game
    if len(row) <= _SEA_HEAD_BYTES or len(row) > _MOST_BYTES:
        raise ValueError(Text.UNKNOWN_RULES)
    if row[0] == _EXPRESS:
        end = 1 + TILES * _TILE_BYTES
        (name,) = _names(row[end:], 0)
        tiles = [tuple(row[at : at + _TILE_BYTES]) for at in range(1, end, _TILE_BYTES)]
        game = DiceGame(id, name, tiles)  # type: ignore[arg-type]
    elif row[0] == _SEA and row[3] < 2 * _POWERS:
        end = _SEA_HEAD_BYTES + row[4]
        names = _names(row[end:], row[4])
        game = sea_game(id, names, row[1], row[2], row[3], row[_SEA_HEAD_BYTES:end])
    else:
        raise ValueError(Text.UNKNOWN_RULES)
    if fault := fault_of(game):
        raise ValueError(fault)
    game.id = HOUSE  # so that it is never taken for a game that this unit has
    return game


def _names(text: bytes, ships: int) -> list[str]:
    names = text.split(b"\n")
    for code in set(text):
        if not (97 <= code | 32 <= 122 or 48 <= code <= 57 or chr(code) in _PUNCTUATION):
            raise ValueError(Text.UNKNOWN_RULES)
    if len(names) not in (1, 1 + ships):
        raise ValueError(Text.UNKNOWN_RULES)
    if not all(name.strip() and len(name) <= _LONGEST_NAME for name in names):
        raise ValueError(Text.UNKNOWN_RULES)
    return [name.decode() for name in names]
