import pytest

from host_tools.errors import UserError
from host_tools.paths import BOARDS_DIR
from host_tools.profile import MAX_PROFILE_BYTES, load_profile

DEVKIT = BOARDS_DIR / "devkit-oled.toml"


@pytest.mark.parametrize("board", ["devkit-oled", DEVKIT, str(DEVKIT)], ids=["name", "path", "str"])
def test_the_devkit_profile(board):
    assert load_profile(board).model_dump() == {
        "name": "devkit-oled",
        "chip": "esp32",
        "display": {"controller": "ssd1306", "bus": "i2c", "sda": 21, "scl": 22, "address": 0x3C},
        "buttons": {"up": 32, "down": 33, "left": 25, "right": 26, "a": 27, "b": 14},
        "radio": {"channel": 1, "txpower": 15},
    }


def test_an_unknown_board_gets_the_list_of_shipped_ones():
    with pytest.raises(UserError, match=r"devkit-old.*one of: devkit-oled"):
        load_profile("devkit-old")


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        (b"sda = 21", b"", "display.sda is missing"),
        (b"sda = 21", b"sda = 21\nsad = 1", "display.sad is not a known setting"),
        (b"sda = 21", b"sda = '21'", "display.sda should be a valid integer, not '21'"),
        (b"sda = 21", b"sda = true", "display.sda should be a valid integer"),
        (b"sda = 21", b"sda = 27", "display.sda and buttons.a both use pin 27"),
        (b"channel = 1", b"channel = 12", "radio.channel should be less than or equal to 11"),
        (b'"ssd1306"', b'"st7789"', "display.controller should be 'ssd1306', not 'st7789'"),
        (b'"devkit-oled"', b'"a b"', "name should be 1 to 32 letters"),
        (b"sda = 21", b"sda =", r"not valid TOML.*line \d+"),
        (b"sda = 21", b"\xff", "not valid TOML"),
        pytest.param(b"sda = 21", b"#" * MAX_PROFILE_BYTES, "too large", id="huge"),
    ],
)
def test_a_mistake_is_named(tmp_path, good, bad, message):
    path = tmp_path / "mine.toml"
    path.write_bytes(DEVKIT.read_bytes().replace(good, bad))
    with pytest.raises(UserError, match=message) as caught:
        load_profile(path)
    assert "mine.toml" in str(caught.value)
