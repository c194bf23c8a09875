"""Each way that a port can fail has its own advice."""

import errno

import pytest
import serial

from host_tools.flash import ports


@pytest.mark.parametrize("command", ["flash", "selftest"])
def test_no_port(holdfast, command):
    output = holdfast(command, status=2)
    assert "only charge" in output
    assert "driver" in output


def test_a_port_that_is_not_there_or_is_no_port(holdfast, tmp_path):
    assert "There is no port" in holdfast("flash", "--port", tmp_path / "gone", status=2)
    (tmp_path / "file").touch()
    assert "as a serial port" in holdfast("flash", "--port", tmp_path / "file", status=2)


def test_a_busy_port(holdfast, plug_in):
    _, port = plug_in()
    with serial.Serial(port, exclusive=True):
        assert f"{port} is busy" in holdfast("flash", "--port", port, status=2)


@pytest.mark.parametrize(
    ("details", "advice"),
    [
        ((errno.EACCES, "Permission denied"), "usermod -aG dialout"),
        (("could not open port 'COM3': PermissionError(13, 'Access is denied.')",), "is busy"),
    ],
)
def test_a_refusal_means_one_thing_on_linux_and_another_on_windows(
    holdfast, monkeypatch, details, advice
):
    def refuse(*_arguments, **_options):
        raise serial.SerialException(*details)

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    assert advice in holdfast("flash", "--port", "refusing", status=2)


def test_a_board_is_followed_to_its_new_port_but_not_confused_with_its_neighbour(plugged_in):
    plugged_in.append("neighbour")
    assert ports.follow("old", ["old", "neighbour"]) == "old"
    plugged_in.append("new")
    assert ports.follow("old", ["old", "neighbour"]) == "new"
