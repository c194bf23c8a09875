"""Units that have been used before, and quick ways through a match on them."""

from holdfast.match.log import frame_entries
from host_sim.players import Player, play
from support import scenes
from support.records import checked
from support.scenes import SETTLE_MS, await_turn, choose, fire, press, wait_for

# In their order on flash.
USUAL_OPTIONS = {
    "welcomed": 1,
    "volume": 3,
    "quick": 0,
    "turned": 0,
    "dim_s": 45,
    "sleep_min": 2,
    "hide_fleet": 0,
    "reactions": 1,
    "player": 0,
}


def settings_with(**options):
    return checked(b"\1\3\0en" + bytes((USUAL_OPTIONS | options).values()))


def players_file(*names):
    return checked(frame_entries([f"{at}{name}".encode() for at, name in enumerate(names)]))


def unit_with(room, board="devkit-oled", **files):
    """Return a unit at its main menu, which started with these files in `data`."""
    unit = room.add_unit(board, powered=False, language=None)
    for name, data in ({"settings": settings_with()} | files).items():
        unit.write_file(f"data/{name}", data)
    start_again(room, unit)
    return unit


def start_again(room, unit):
    scenes.restart(room, unit)
    if unit.screen == "Title":
        press(room, unit, "a")
    wait_for(room, unit, "Menu")


def walk(room, unit, *items):
    hands = scenes.Hands(room, unit)
    for item in items:
        hands.wait_for_item(item)
        hands.choose(item)
    room.run(SETTLE_MS)


def pass_on(room, unit, until):
    """Press through whatever comes, and return a reading of each screen on the way."""
    seen = []
    for _ in range(300):
        if until():
            room.run(SETTLE_MS)
            return seen
        reading = unit.reading()
        if not seen or (seen[-1].screen, seen[-1].text) != (reading.screen, reading.text):
            seen.append(reading)
        if reading.ready and reading.screen not in ("Screen", "Shooting", "Summary"):
            unit.tap("a")
        room.run(200)
    raise TimeoutError(seen)


def begin_mini(room, unit, level="Easy"):
    play(room, [Player(unit, "mini", against=level)], lambda: unit.screen == "Shooting")
    await_turn(room, unit)


def sink_the_computer(room, unit):
    """From placing or aiming, win with no miss. Return the screens up to the summary."""
    seen = pass_on(room, unit, lambda: scenes.aiming(unit))
    for square in sum(scenes.foes_hulls(unit), []):  # noqa: RUF017
        seen += pass_on(room, unit, lambda: scenes.aiming(unit))
        fire(room, unit, square, then_ms=200)
    return seen + pass_on(room, unit, lambda: unit.screen == "Summary")


def from_pause(room, unit, *items):
    scenes.pause(room, unit)
    for item in items:
        choose(room, unit, item)
    room.run(100)
