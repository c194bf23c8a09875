import pytest

from holdfast.rules.games import find_game
from support import scenes
from support.marks import slow
from support.scenes import choose, pause, press, wait_for


@pytest.mark.parametrize("game", ["classic", slow("travel"), slow("notouch"), slow("mini")])
def test_a_sea_battle(room, album, game):
    units = ann, bob = scenes.start_placing(room, find_game(game).name)
    album.take(ann, f"placing-{game}-shuffled")
    press(room, ann, "b", "down", "right", "b", "a", "right", "right", "right")
    album.take(ann, f"placing-{game}-by-hand")
    press(room, ann, "left", "left", "left", "up")
    assert ann.shows("ROOM!")
    album.take(ann, f"placing-{game}-no-room")
    press(room, bob, "a")
    scenes.play_on(room, [ann], game, until=lambda: ann.screen == "Toss")
    wait_for(room, ann, "Shooting")
    wait_for(room, bob, "Shooting")
    scenes.play_on(room, units, game, until=lambda: "Sinking" in (ann.screen, bob.screen))
    room.run(5000)
    shooter, target = scenes.in_turn_order(units)
    album.take(shooter, f"shooting-{game}-own-turn")
    album.take(target, f"shooting-{game}-their-turn")
    if game == "mini":
        for screen in ("Alarm", "Medal"):
            scenes.play_on(room, units, game, lambda due=screen: due in (ann.screen, bob.screen))
            album.take(ann if ann.screen == screen else bob, screen.lower())
    scenes.play_on(room, units, game)
    album.take(ann, f"summary-{game}")
    press(room, bob, "a")
    room.run(300)
    press(room, ann, "left")
    album.take(ann, f"summary-{game}-rematch")
    scenes.go_home(room, ann)
    choose(room, ann, "Replay last match")
    wait_for(room, ann, "SeaReplay")
    album.take(ann, f"seareplay-{game}-start")
    press(room, ann, *["left"] * 8)
    album.take(ann, f"seareplay-{game}")


def test_a_salvo(room, album):
    ann, bob = scenes.start_battle(room, "Salvo")
    scenes.mark(room, ann, *scenes.hulls(bob)[0][:2])
    scenes.aim(room, ann, scenes.water(bob)[30])
    album.take(ann, "shooting-salvo-marking")
    scenes.mark(room, ann, *scenes.water(bob)[30:33])
    album.take(ann, "shooting-salvo-loaded")
    press(room, ann, "a")
    room.run(1800)
    album.take(ann, "shooting-salvo-answers")


def test_the_moments_of_a_battle(room, album):
    units = ann, bob = scenes.start_placing(room)
    press(room, ann, "a")
    album.take(ann, "notice-fleet-ready")
    bob.press("a")
    wait_for(room, ann, "Toss")
    room.run(400)
    album.take(ann, "toss-spinning")
    room.run(1000)
    album.take(ann, "toss-landed")
    wait_for(room, ann, "Cry")
    room.run(800)
    album.take(ann, "cry")
    room.run(1400)
    ann, bob = scenes.in_turn_order(units)
    carrier, _, _, submarine = scenes.hulls(bob)
    water = scenes.water(bob)
    scenes.fire(room, ann, carrier[0], then_ms=240)
    album.take(ann, "shooting-flying")
    room.run(520)
    album.take(ann, "shooting-hit")
    room.run(1400)
    press(room, ann, "a")
    album.take(ann, "shooting-refused")
    scenes.fire(room, ann, submarine[0], then_ms=2100)
    album.take(ann, "sinking")
    room.run(2000)
    scenes.fire(room, ann, water[20], then_ms=760)
    album.take(bob, "shooting-miss")
    room.run(1000)
    room.air.loss = 1
    room.run(3000)
    album.take(ann, "notice-no-signal")
    room.air.loss = 0
    room.run(500)
    pause(room, ann)
    album.take(ann, "menu-pause")
    choose(room, ann, "Resign")
    album.take(ann, "notice-resign")
    press(room, ann, "a")
    room.run(100)
    album.take(ann, "ending-lost")
    album.take(bob, "ending-won")
