"""The control scheme of a d-pad, A and B. B is a screen's `turn` if it has one, and else `back`."""

from micropython import const

from holdfast.keys import HOLD_B, A, B
from holdfast.text.keys import Text
from holdfast.ui.actions import BACK, CHOOSE, PAUSE, TURN
from holdfast.ui.schemes.scheme import Scheme

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from holdfast.typedefs import Words
    from holdfast.ui.screen import Screen


class SixButtons(Scheme):
    has_arrows = True
    signs: "Sequence[tuple[bytes, Words]]" = (
        (b"[choose]", Text.SIGN_A),
        (b"[back]", Text.SIGN_B),
        (b"[pause]", Text.SIGN_HOLD_B),
        (b"[CHOOSE]", Text.BUTTON_A),
        (b"[BACK]", Text.BUTTON_B),
        (b"[A]", Text.SIGN_A),
        (b"[B]", Text.SIGN_B),
        (b"[across]", Text.SIGN_ACROSS),
        (b"[down]", Text.SIGN_DOWN),
    )

    def prompt(self, screen: "Screen") -> None:
        screen.prompts = screen.choose, screen.turn or screen.back

    def next_action(self, screen: "Screen", elapsed_ms: int) -> int:
        if not self.waiting:
            return 0
        key = self.waiting.pop(0)
        if key == B:
            return TURN if screen.turn else BACK
        return PAUSE if key == HOLD_B else CHOOSE if key == A else key

    def is_held(self, action: int) -> bool:
        return self._inputs.is_down(A if action == CHOOSE else B)
