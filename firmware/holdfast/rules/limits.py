"""What a row must keep to, be it built, edited, heard or read from flash."""

from micropython import const

from holdfast.rules.game import HOUSE, SINKS, DiceGame, Variant
from holdfast.text.keys import Text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.rules.game import Game

LEAST_SIDE = const(3)
MOST_ROWS = const(10)
MOST_COLUMNS = const(12)
MOST_SHIPS = const(10)
_MOST_SHIP_SQUARES = const(20)
_MOST_ROWS_IF_WIDE = const(5)
_POWERED_LENGTHS = b"\5\4\3\3\2"

TILES = const(5)
# The most dice, rolls, burst, defense and powers: in a house game, and in the table of games.
HOUSE_TILE = (8, 4, SINKS, 8, 3)
_BUILT_TILE = (12, 12, SINKS, SINKS, 3)  # more dice take the solver too long


def fault_of(game: "Game") -> int:
    """Return the key of a text that says what is wrong, or 0."""
    if isinstance(game, Variant):
        return _grid_fault(game) or _turn_fault(game)
    assert isinstance(game, DiceGame)
    return _dice_fault(game)


def _grid_fault(variant: Variant) -> int:
    columns = variant.columns
    lengths = [ship.length for ship in variant.fleet]
    most_rows = MOST_ROWS if columns <= MOST_ROWS else _MOST_ROWS_IF_WIDE
    if not (LEAST_SIDE <= columns <= MOST_COLUMNS and LEAST_SIDE <= variant.rows <= most_rows):
        return Text.BAD_GRID
    if not (1 <= len(lengths) <= MOST_SHIPS and sum(lengths) <= _MOST_SHIP_SQUARES):
        return Text.BAD_FLEET
    if min(lengths) < 1 or max(lengths) > columns:
        return Text.BAD_SHIP
    # A shuffle draws until the fleet fits, which on a full grid would be never.
    if variant.spaced and 5 * sum(lengths) > variant.squares:
        return Text.CROWDED_IF_SPACED
    return Text.CROWDED if 3 * sum(lengths) > variant.squares else 0


def _turn_fault(variant: Variant) -> int:
    again = variant.hit_shoots_again or len(variant.options(2)) > 1
    if variant.salvo and again:
        return Text.SALVO_OR_AGAIN
    lengths = bytes([ship.length for ship in variant.fleet])
    plain = not (again or variant.salvo or variant.spaced) and lengths == _POWERED_LENGTHS
    return Text.POWERS_NEED_CLASSIC if variant.powers and not plain else 0


def _dice_fault(game: DiceGame) -> int:
    tiles = game.tiles
    house = game.id == HOUSE
    if len(tiles) != TILES:
        return Text.BAD_TILE
    for tile in tiles:
        for value, most in zip(tile, HOUSE_TILE if house else _BUILT_TILE):
            if not (0 <= value <= most and tile.dice and tile.rolls and tile.defense):
                return Text.BAD_TILE
    weakest = min([tile.dice * max(tile.burst, 1) for tile in tiles])
    return Text.UNSINKABLE if house and weakest < max([tile.defense for tile in tiles]) else 0
