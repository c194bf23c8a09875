"""The first screen."""

from holdfast.text.keys import Text
from holdfast.ui.screen import Screen

THEME = b"GG.Gcc.cee.dcc.AGG.Acc.deee.dccc"


class Title(Screen):
    choose = Text.SET_SAIL
