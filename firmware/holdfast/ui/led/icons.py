"""The picture of each menu item that has one."""

from micropython import const

from holdfast.text.keys import Text
from holdfast.ui.led.icon_sprites import STRIP_1, STRIP_2, STRIP_3

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Words

_ITEMS = (
    Text.CONTINUE,
    Text.PLAY_A_FRIEND,
    Text.PLAY_THE_COMPUTER,
    Text.PASS_AND_PLAY,
    Text.REPLAY_LAST,
    Text.RECORDS,
    Text.HOW_TO_PLAY,
    Text.HOUSE_RULES,
    Text.SETTINGS,
    Text.CLASSIC,
    Text.TRAVEL,
    Text.SALVO,
    Text.NO_TOUCH,
    Text.MINI,
    Text.ARMADA,
    Text.CAPTAINS_GAME,
    Text.ADMIRALS_GAME,
    Text.HANDICAP,
    Text.BEGINNER,
    Text.EASY,
    Text.NORMAL,
    Text.HARD,
    Text.HINT,
    Text.RULES,
    Text.SOUND_AND_LIGHT,
    Text.PUT_ASIDE,
    Text.RESIGN,
    Text.SAY_SOMETHING,
    Text.AIR_STRIKE,
    Text.SONAR,
)


def icon_of(item: "Words") -> object:
    if item not in _ITEMS:
        return None
    strip, place = divmod(_ITEMS.index(item), len(STRIP_1))
    return (STRIP_1, STRIP_2, STRIP_3)[strip][place]
