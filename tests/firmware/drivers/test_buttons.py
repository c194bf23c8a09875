from support import scenes
from support.scenes import press


def cursor(unit):
    return unit.peek("app.ui.screen.cursor")


def test_bouncing_taps_count_once_and_a_held_direction_repeats(room):
    ann, _ = scenes.start_battle(room)
    start = cursor(ann)
    for _ in range(48):
        before = cursor(ann)
        ann.press("right")
        assert cursor(ann) % 12 == (before + 1) % 12
    ann.hold("left", 280)
    assert cursor(ann) == start - 1
    ann.hold("right", 660)
    assert cursor(ann) == start + 4


def test_holding_b_pauses_and_is_not_also_a_tap(room):
    ann, _ = scenes.start_battle(room)
    before = ann.pixels().copy()
    ann.hold("b", 2000)
    assert ann.shows("Paused")
    press(room, ann, "b")
    assert (ann.pixels() == before).all()
