"""A friend's remarks arrive, and can neither pester nor harm."""

from itertools import count

from holdfast.link import frames
from support import scenes
from support.household import from_pause
from support.scenes import choose, press, start_battle


def say(room, unit, remark):
    from_pause(room, unit, "SAY_SOMETHING", remark)


def signed(sender, body):
    """Return a reaction as the sender's own firmware would never send it."""
    session = "app.station.session"
    secret, match_id = sender.peek(f"({session}.seats.peer.secret, {session}.match.id)")
    return frames.Key(secret).sign(sender.mac, frames.REACTION, match_id, body)


def test_a_remark_is_shown_for_a_while_and_the_next_has_to_wait(room):
    ann, bob = start_battle(room)
    name = bob.peek("app.station.session.seats.peer.name")
    before, saves = bob.pixels().copy(), bob.files("data")
    copies = count()
    room.air.drop_when = lambda frame: frame.data[3] == frames.REACTION and not next(copies)
    say(room, ann, "Oh no!")
    assert bob.shows(f"{name}: Oh no!")
    from_pause(room, ann, "SAY_SOMETHING")
    assert ann.shows("Just a moment!")
    room.run(3000)
    assert not bob.shows("Oh no!")
    assert (bob.pixels()[32:] == before[32:]).all()
    assert bob.files("data") == saves, "it is no move"
    scenes.Hands(room, ann).wait_for_item("HA_HA")
    choose(room, ann, "HA_HA")
    room.run(100)
    assert bob.shows("Ha ha!")


def test_both_can_speak_at_once_and_play_goes_on(room):
    units = ann, bob = start_battle(room)
    for unit in units:
        from_pause(room, unit, "SAY_SOMETHING")
    press(room, bob, "down")
    for unit in units:
        unit.tap("a")
    room.run(600)
    assert ann.shows("So close!")
    assert bob.shows("Good shot!")
    scenes.fire(room, ann, scenes.water(bob)[0])
    assert len(scenes.history(ann)) == len(scenes.history(bob)) == 1


def test_a_muted_unit_shows_and_plays_nothing(room):
    ann, bob = start_battle(room)
    from_pause(room, bob, "SOUND_AND_LIGHT", "REACTIONS")
    room.run(1000)
    bob.tones.clear()
    say(room, ann, "Ha ha!")
    assert not bob.shows("Ha ha!")
    press(room, bob, "b", "b")
    assert not bob.shows("Ha ha!")
    assert not bob.tones


def test_a_remark_that_comes_during_a_pause_is_shown_after_it(room):
    ann, bob = start_battle(room)
    scenes.pause(room, bob)
    say(room, ann, "Ha ha!")
    press(room, bob, "b")
    room.run(100)
    assert bob.shows("Ha ha!")


def test_junk_is_passed_over_and_a_flood_is_thinned(room):
    ann, bob = start_battle(room)
    room.run(1000)
    before = bob.pixels()[32:].copy()
    unsigned = signed(ann, b"\0ab")[:-8] + bytes(8)
    for data in (unsigned, *(signed(ann, body) for body in (b"", b"\6ab", b"\xff" * 200))):
        room.air.inject(ann.mac, bob.mac, data)
        room.run(200)
        assert (bob.pixels()[32:] == before).all()
        room.run(4000)
    bob.tones.clear()
    for number in range(30):
        room.air.inject(ann.mac, bob.mac, signed(ann, bytes((number % 6, number))))
        room.run(200)
    assert len([hz for _, hz in bob.tones if hz]) == 4, "two remarks in 6 s, of two notes each"


def test_on_leds_a_press_only_clears_a_remark(room):
    ann, bob = start_battle(room, board="ws2812-8x8")
    say(room, bob, "GOOD_SHOT")
    room.run(1000)
    press(room, ann, "a")
    room.run(1000)
    assert not scenes.history(ann)
    press(room, ann, "right", "a")
    room.run(1000)
    assert scenes.history(ann)
