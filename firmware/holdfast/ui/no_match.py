"""Says why an invitation came to nothing."""

from micropython import const

from holdfast.link.unpacking import read_terms
from holdfast.text.keys import Text
from holdfast.ui.dialogs import Notice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.link.neighbours import Neighbour

# By the reason for a refusal, from 1, and last the handshake's NO_ANSWER.
_REFUSALS = (Text.SAID_NO, Text.IS_BUSY, Text.UPDATE_FRIEND, Text.TOOK_IT_BACK, Text.NO_ANSWER)


def explain(unplayable: bytes | None, peer: "Neighbour", reason: int) -> Notice:
    if unplayable is None:
        return Notice(Text.NO_MATCH, (_REFUSALS[reason - 1], peer.name))
    fault = Text.UNKNOWN_RULES
    try:
        read_terms(unplayable)
    except ValueError as error:
        fault = error.args[0]
    return Notice(Text.NO_MATCH, (Text.BOTH, (Text.CANNOT_PLAY_WITH, peer.name), fault))
