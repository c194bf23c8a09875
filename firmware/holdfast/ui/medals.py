"""The words for each medal, and the screen that shows one."""

from micropython import const

from holdfast.text.keys import Text
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Words

# In the order of their bits: a name, and how it is earned.
MEDAL_WORDS = (
    (Text.MEDAL_FIRST, Text.EARN_FIRST),
    (Text.MEDAL_FRIEND, Text.EARN_FRIEND),
    (Text.MEDAL_HARD, Text.EARN_HARD),
    (Text.MEDAL_RUN, Text.EARN_RUN),
    (Text.MEDAL_HITS, Text.EARN_HITS),
    (Text.MEDAL_UNSCATHED, Text.EARN_UNSCATHED),
    (Text.MEDAL_COMEBACK, Text.EARN_COMEBACK),
    (Text.MEDAL_DICE, Text.EARN_DICE),
)


class Medal(Screen):
    content = ("title", "who", "text")
    choose = Text.NEXT

    def __init__(self, number: int, who: "Words") -> None:
        self.title = (Text.A_MEDAL_FOR, who) if who else Text.A_NEW_MEDAL
        self.who, self.text = MEDAL_WORDS[number]
