"""Placing a Sea Battle fleet. It starts shuffled, so one press is enough to play."""

from micropython import const

from holdfast.games.sea.chart import CALM
from holdfast.games.sea.ship_names import ship_heading
from holdfast.rules.fleet import COLUMN_STEPS, ROW_STEPS, hull, surroundings
from holdfast.rules.placement import Placement
from holdfast.text.keys import Text
from holdfast.ui.actions import (
    CHOOSE,
    FIRST_EXTRA,
    GRIP,
    ON_A_GRID,
    POINT,
    RIGHT,
    TURN,
    TWIRL,
    across_of,
    down_of,
    is_move,
)
from holdfast.ui.dialogs import work
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from holdfast.rules.game import Variant
    from holdfast.typedefs import Flow, Steps, Words
    from holdfast.ui.shell import Shell


class Placing(Screen):
    content = ("title", "text", "by_hand", "ships", "ship", "fits")
    moves = ON_A_GRID
    secret = drags = True

    def __init__(self, variant: "Variant") -> None:
        self.variant = variant
        self.fleet = Placement(variant)
        self.by_hand = False
        self.ship = 0  # the one being moved, while the fleet is not complete
        self.fits = True
        self.columns = variant.columns
        self.marks = bytearray(variant.squares)  # the water that spaced ships keep around them

    def declare(self) -> None:
        complete = self.fleet.complete()
        self.fits = complete or self.fleet.fits(self.ship)
        self.choose = Text.READY if complete else Text.DROP if self.fits else ""
        self.turn = Text.TAKE_BACK if self.by_hand else Text.BY_HAND
        if not complete:
            self.turn = Text.TURN
        self.index = self.ship >> 2
        self.spares = () if self.by_hand else ((RIGHT, Text.SHUFFLE),)
        self.extras = (Text.TAKE_BACK_A_SHIP, Text.SHUFFLE)[not (self.by_hand and self.fleet) :]

    def places(self) -> bytes:
        """Return 0 for each square where the ship in hand could begin, on an empty grid."""
        if self.fleet.complete():
            return b""
        variant = self.variant
        direction = self.ship & 3
        reach = variant.fleet[len(self.fleet)].length - 1
        rows = variant.rows - ROW_STEPS[direction] * reach
        edge = b"\1" * (abs(COLUMN_STEPS[direction]) * reach)
        free = bytes(variant.columns - len(edge))
        row = edge + free if COLUMN_STEPS[direction] < 0 else free + edge
        return row * rows + b"\1" * (variant.squares - rows * variant.columns)

    def title(self) -> "Words":
        if self.fleet.complete():
            return Text.YOUR_FLEET_LOUD
        if not self.fits:
            return Text.NO_ROOM
        return Text.SHIP_OUT_OF, len(self.fleet) + 1, len(self.variant.fleet)

    def text(self) -> "Words":
        if self.fleet.complete():
            return Text.ALL_PLACED if self.by_hand else Text.ACROSS_SHUFFLES
        return ship_heading(self.variant.fleet[len(self.fleet)].id)

    def ships(self) -> list[int]:
        return [self.fleet.ship(index) for index in range(len(self.fleet))]

    def in_hand(self) -> range:
        """Return the squares of the ship being moved, if there is one."""
        if self.fleet.complete():
            return range(0)
        return hull(self.variant, self.variant.fleet[len(self.fleet)].length, self.ship)

    def turned(self, direction: int) -> int:
        """In the order of a turn: across, slanting right, down, slanting left."""
        return (2, 3, 1, 0)[direction] if self.variant.directions == 4 else 1 - direction

    def run(self, ui: "Shell", until: "Callable[[], object]") -> "Flow[bytes]":
        """Return the packed fleet when the player is content, or nothing once `until()` holds."""
        yield from self._shuffle(ui)
        ui.show(self, True)
        finger = None
        while not until():
            action = yield
            if not action:
                continue
            extra = self.extras[action - FIRST_EXTRA] if FIRST_EXTRA <= action < TWIRL else ""
            if action == TWIRL or action >= GRIP:
                from holdfast.games.sea.dragging import Finger

                finger = finger or Finger()
                yield from work(ui, finger.take(self, action))
            elif extra == Text.SHUFFLE or (is_move(action) and not self.by_hand):
                yield from self._shuffle(ui)
            elif action == TURN and not self.by_hand:
                self.by_hand = True
                self.fleet.clear()
                self.ship = 0
            elif extra == Text.TAKE_BACK_A_SHIP or (action == TURN and self.fleet.complete()):
                self.ship = self.fleet.take_back()
            elif self.fleet.complete():
                if action == CHOOSE:
                    return self.fleet.packed
            elif action != CHOOSE:
                self._steer(action)
            elif self.fleet.add(self.ship) and not self.fleet.complete():
                yield from work(ui, self._bring_next())
            if not (is_move(action) and self.by_hand):
                yield from work(ui, self._mark_margins())
            self.dirty = True
        return b""

    def _shuffle(self, ui: "Shell") -> "Flow[None]":
        fleet = Placement(self.variant)
        yield from work(ui, fleet.shuffle(ui.station.chance.below))
        ui.controls.forget_moves()  # which asked for the same, and would go on shuffling
        self.fleet = fleet
        self.by_hand = False

    def _mark_margins(self) -> "Steps[None]":
        marks = bytearray(self.variant.squares)
        for index in range(len(self.fleet) if self.variant.spaced and self.by_hand else 0):
            squares = self.fleet.hull(index)
            for square in surroundings(self.variant, squares):
                marks[square] = 0 if square in squares else CALM
            yield
        self.marks = marks

    def _bring_next(self) -> "Steps[None]":
        """Have the next ship appear where there is room, near the last and lying the same way.

        If there is no room anywhere, the last one comes back to hand, so nobody is left stuck.
        """
        variant = self.variant
        row, column = divmod(self.ship >> 2, variant.columns)
        direction = self.ship & 3
        for step in range(variant.squares * variant.directions):
            self._put(
                (row + 1 + step) % variant.rows,
                (column + step // variant.rows) % variant.columns,
                (direction + step // variant.squares) % variant.directions,
            )
            if self.fleet.fits(self.ship):
                return
            if step % 10 == 9:
                yield
        self.ship = self.fleet.take_back()

    def _steer(self, action: int) -> None:
        row, column = divmod(self.ship >> 2, self.variant.columns)
        direction = self.ship & 3
        if action >= POINT:
            row, column = divmod(action - POINT, self.variant.columns)
            self._put(row, column, direction)
        elif action == TURN:
            self._put(row, column, self.turned(direction))
        else:
            self._put(row + down_of(action), column + across_of(action), direction)

    def _put(self, row: int, column: int, direction: int) -> None:
        """Move the ship as near to there as the grid allows."""
        variant = self.variant
        reach = variant.fleet[len(self.fleet)].length - 1
        if not reach or ROW_STEPS[direction] * reach >= variant.rows:
            direction = 0
        sideways = COLUMN_STEPS[direction] * reach
        row = max(min(row, variant.rows - 1 - ROW_STEPS[direction] * reach), 0)
        column = max(min(column, variant.columns - 1 - max(sideways, 0)), -sideways, 0)
        self.ship = (row * variant.columns + column) << 2 | direction
