import pytest
from click.testing import CliRunner

from dev.battery import scenes
from dev.battery.command import command
from dev.battery.currents import Usage, cell_ma
from host_sim import Room
from host_tools.profile import load_profile

BOOST = 5 / 3.7 / 0.85


@pytest.mark.parametrize(
    ("board", "usage", "expected_ma"),
    [
        ("devkit-oled", Usage(10), (0.8 + 3.8) * BOOST),
        ("devkit-stick", Usage(10, awake_ms=10), (44 + 3.8 + 0.66) * BOOST),
        ("c3-oled", Usage(10, 10, radio_ms=10, sending_ms=1), (75.6 + 33.5 + 3.8) * BOOST),
        ("heltec-v3", Usage(10, 10, buzzer_ms=2, display_ma_ms=30), 39.9 + 1.5 + 3 + 3.8),
    ],
)
def test_the_parts_currents_add_up_at_the_cell(board, usage, expected_ma):
    assert cell_ma(load_profile(board), usage) == pytest.approx(expected_ma)


@pytest.mark.slow
def test_friends_play_at_a_human_pace_with_the_radio_listening():
    with Room() as room:
        players = scenes.with_a_friend(room, load_profile("devkit-oled"))
        usage = scenes.keep_playing(room, players, 30_000)
        shots = players[0].unit.peek("len(app.station.session.match.history)")
    assert 3 <= shots <= 7
    assert usage.radio_ms == usage.awake_ms == usage.total_ms == 60_000
    assert 0.001 < usage.sending_ms / usage.total_ms < 0.005
    assert 0 < usage.buzzer_ms < usage.total_ms / 5
    assert 1 < usage.display_ma < 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "dark_ma", "asleep_ma"), [("c3-oled", 0.5, 0.01), ("max7219-32x8", 32, 0.6)]
)
def test_a_unit_on_its_own_needs_no_radio_and_sleeps_with_its_display_off(
    board, dark_ma, asleep_ma
):
    with Room() as room:
        players = scenes.against_the_computer(room, load_profile(board))
        playing = scenes.keep_playing(room, players, 5000)
        resting = scenes.stay_asleep(room, players[0].unit)
    assert playing.radio_ms == resting.awake_ms == 0
    assert playing.display_ma > dark_ma + 1
    assert resting.display_ma == pytest.approx(asleep_ma)


def test_an_unknown_board_is_refused():
    result = CliRunner().invoke(command, ["--board", "nonesuch"])
    assert result.exit_code == 2
    assert "nonesuch" in result.output
