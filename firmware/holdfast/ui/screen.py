"""What a screen declares: what can be done on it, and what it has to say."""

from micropython import const

from holdfast.ui.actions import AT_A_PLACE, NOWHERE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from holdfast.typedefs import Words


class Screen:
    # Its actions. Each is the words that prompt for it, or empty if it is not on offer.
    moves = NOWHERE
    choose: "Words" = ""
    back: "Words" = ""
    turn: "Words" = ""
    turn_first = False  # controls that step offer `turn` before the places, lest it be missed
    extras: "Sequence[Words]" = ()  # which the pause menu offers
    # Moves that do more than move a cursor, with their words, for controls with no arrows.
    spares: "Sequence[tuple[int, Words]]" = ()
    grave = False  # `choose` cannot be taken back
    unaimed = False  # the cursor is only where it happened to be left
    advised = False  # or where a hint has put it
    filled: int | None = None  # if `choose` has to be held: how many eighths of the time it has
    index = 0  # the cursor's place in a list
    columns = 0  # if its places are a grid
    drags = False  # it takes GRIP, DRAG and TWIRL
    spells = False  # it takes TYPED
    # The attributes and methods that say what it shows, as words, counts, bytes and lists.
    content: tuple[str, ...] = ()

    # The control scheme sets these: what its first and second control would do, whether the first
    # stands in for another, and what the cursor shows.
    prompts: "tuple[Words, Words]" = ("", "")
    aside = False
    aim = AT_A_PLACE

    secret = False  # it shows what one player hides from another
    dirty = False  # it has changed since it was drawn
    speaking = False  # the display has yet to scroll through all of its words
    age_ms = 0

    def declare(self) -> None:
        """Bring the actions up to date. The shell calls this whenever the screen is dirty."""

    def places(self) -> bytes | bytearray:
        """Return a byte for each place that can be pointed at: 0 if it is worth stopping there."""
        return b""

    def likely(self) -> "Sequence[int]":
        """Return the places of a grid that are worth offering first."""
        return ()
