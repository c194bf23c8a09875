"""The wiring test, which alone asks for physical buttons. It also prints what it finds.

No step waits for ever on a dead button.
"""

from micropython import const

from holdfast.keys import FEW_BUTTONS, HOLD_B, SIX_BUTTONS, A, B
from holdfast.memory import Part
from holdfast.store.settings import LOUDEST
from holdfast.text.keys import Text
from holdfast.ui.battery_watch import NO_CELL_MV
from holdfast.ui.dialogs import Notice, breathe
from holdfast.ui.shell import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from holdfast.link.neighbours import Neighbour
    from holdfast.typedefs import Flow, Table, Words
    from holdfast.ui.shell import Shell

_MATRIX_KEYS = "up down left right enter del"
# How a line on the console begins, which programs read in any language.
_MARKS = {Text.TEST_OK: "ok", Text.TEST_NOTE: "note", Text.TEST_FAIL: "FAIL"}
_PATIENCE_MS = const(8000)
_READ_MS = const(3000)
_RELEASE_MS = const(400)
_MOST_REPEATS = const(30)
_MOST_MV = const(4500)


def flow(ui: "Shell") -> "Flow[None]":
    with Part("board"):
        from board import PROFILE
    if not (yield from _test_display(ui, dict(PROFILE["display"]))):
        return
    faults = 0
    controls = _controls(PROFILE)
    for key in sorted(controls):
        faults += yield from _test_control(ui, controls, key)
    if ui.buzzer:
        pin = PROFILE["buzzer"]["pin"] if "buzzer" in PROFILE else PROFILE["speaker"]["data"]
        _print(ui, "note", (Text.BUZZER_SHOULD_PLAY, pin))
        ui.buzzer.play(b"CCDDEEFFGGAABBcccc", LOUDEST)
        yield from _show(ui, Notice(Text.BUZZER, Text.HEAR_A_SCALE), _READ_MS)
    if ui.battery:
        pin = PROFILE["battery"]["pin"] if "battery" in PROFILE else PROFILE["power"]["sda"]
        faults += yield from _test_battery(ui, ui.battery.millivolts(), pin)
    faults += yield from _test_radio(ui, PROFILE["radio"]["channel"])
    found = (Text.FAULTS_FOUND, faults) if faults else Text.NO_FAULTS_FOUND
    yield from _show(ui, Notice(Text.SELF_TEST_OVER, found), _READ_MS)


def _test_display(ui: "Shell", table: "Table") -> "Flow[bool]":
    page: Any = ui.surface

    def tried(setting: "Words") -> None:
        _print(ui, "note", (Text.TRYING, setting))
        page.display.arrange(table)
        page.forget()

    _print(ui, "do", Text.LOOK_FOR_F)
    if not page.has_leds:
        _print(ui, "note", Text.TRY_OTHER_KEYS if page.coloured else Text.TRY_OTHER_CONTROLLER)
    views = "holdfast.ui.led.selftest", "holdfast.ui.pixel.selftest", "holdfast.ui.pixel.headline"
    with Scene(ui, "holdfast.ui.pattern", *views) as scene:
        from holdfast.ui.pattern import Pattern

        if page.has_leds:
            from holdfast.ui.led.selftest import VIEWS
        else:
            from holdfast.ui.pixel.selftest import VIEWS
        scene.draw_with(VIEWS)
        return (yield from Pattern(table).run(ui, tried))


def _controls(profile: "Table") -> "dict[int, tuple[Words, Words]]":
    """Return each key's control: its name, and that with where it is wired."""
    buttons = profile["buttons"]
    controls: dict[int, tuple[Words, Words]] = {}
    if "keyboard" in profile:
        for key, name in enumerate(_MATRIX_KEYS.upper().split(), 1):
            controls[key] = name, (Text.KEY_OF_MATRIX, name)
        return controls
    axes = profile.get("stick") or profile.get("dpad")
    for key, name in enumerate((FEW_BUTTONS if "choose" in buttons else SIX_BUTTONS).split(), 1):
        label = buttons.get(name + "_label", name.upper())
        if name in buttons:
            controls[key] = label, (Text.BUTTON_ON_PIN, label, buttons[name])
        elif axes:
            where = Text.STICK_ON_PIN if "stick" in profile else Text.BUTTON_ON_PIN
            controls[key] = label, (where, label, axes["yyxx"[key - 1]])
    if "touch" in profile:
        controls[A] = (
            Text.THE_SCREEN,
            (Text.BUTTON_ON_PIN, Text.THE_SCREEN, profile["touch"]["irq"]),
        )
    return controls


def _test_control(
    ui: "Shell", controls: "dict[int, tuple[Words, Words]]", wanted: int
) -> "Flow[int]":
    name, wire = controls[wanted]
    _print(ui, "do", (Text.DO_PRESS, wire))
    notice = Notice((Text.PRESS, name), (Text.WAITING_FOR, wire), "")
    key = yield from _show(ui, notice, _PATIENCE_MS)
    notice.title, notice.text = Text.OK if key == wanted else Text.HMM, ""
    for _ in range(_MOST_REPEATS):  # a direction that is still held repeats
        if not (yield from _show(ui, notice, _RELEASE_MS)):
            break
    key = B if key == HOLD_B else key
    if key == wanted:
        _print(ui, "ok", wire)
        return 0
    fault = (Text.ACTS_AS, wire, controls[key][1]) if key in controls else (Text.IS_LOOSE, wire)
    return (yield from _report(ui, Text.TEST_FAIL, fault))


def _test_battery(ui: "Shell", millivolts: int, pin: int) -> "Flow[int]":
    reading = Text.BATTERY_READS, millivolts, pin
    if millivolts > _MOST_MV:
        return _report(ui, Text.TEST_FAIL, (Text.CHECK_DIVIDER, reading))
    if millivolts > NO_CELL_MV:
        return _report(ui, Text.TEST_OK, reading)
    return _report(ui, Text.TEST_NOTE, (Text.IS_CELL_CONNECTED, reading))


def _test_radio(ui: "Shell", channel: int) -> "Flow[int]":
    from holdfast.play.meeting import Meeting

    _print(ui, "do", Text.OPEN_ANOTHER)
    with Meeting(ui.station) as lobby:
        notice = Notice(Text.RADIO, Text.OPEN_ANOTHER, Text.SKIP, waiting=True)
        yield from breathe(ui)
        near = lobby.near
        yield from notice.run(ui, lambda: near.ranked or notice.age_ms > 2 * _PATIENCE_MS, True)
        if near.ranked:
            return (yield from _ping(ui, near.ranked[0]))
        return (yield from _report(ui, Text.TEST_NOTE, (Text.NOBODY_HEARD, channel)))


def _ping(ui: "Shell", peer: "Neighbour") -> "Flow[int]":
    for _ in range(5):
        strength = ui.station.radio.ping(peer.mac)
        if strength is not None:
            answer = Text.ANSWERS_PING, peer.name, str(strength)
            return (yield from _report(ui, Text.TEST_OK, answer))
        yield
    return (yield from _report(ui, Text.TEST_FAIL, (Text.PING_FAILS, peer.name)))


def _print(ui: "Shell", mark: str, words: "Words") -> str:
    """The console is told in English, since only the display has the other letters."""
    catalogue = ui.surface.catalogue
    language, text = catalogue.language, catalogue.say(words).decode()
    catalogue.open("en")
    print(mark + ": " + catalogue.say(words).decode())
    catalogue.open(language)
    return text


def _report(ui: "Shell", verdict: int, words: "Words") -> "Flow[int]":
    text = _print(ui, _MARKS[verdict], words)
    failed = verdict == Text.TEST_FAIL
    notice = Notice(verdict, (Text.SENTENCE, text[0].upper() + text[1:]))
    yield from _show(ui, notice, _READ_MS + 1000 * failed)
    return failed


def _show(ui: "Shell", notice: Notice, for_ms: int) -> "Flow[int]":
    """Return the key that ends the wait, or 0. Words that scroll get as long again."""
    ui.show(notice)
    ui.guard.reset(False, False)  # every key counts here, and a reading should say so
    ui.idle_ms = 0  # with dead buttons, a unit that fell asleep would never wake
    while notice.age_ms < (2 * for_ms if notice.speaking and notice.choose else for_ms):
        yield
        if ui.key:
            return ui.key
    return 0
