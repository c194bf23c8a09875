import pytest

from host_sim import Room
from host_sim.players import Player, play
from host_sim.players.hands import Hands
from host_tools.catalogue import all_texts, english


def test_the_row_and_the_square_under_the_cursor_are_spoken():
    with Room(seed=1) as room:
        hands = Hands(room, unit := room.add_unit())
        hands.reach_title()
        hands.press("a", "down")
        assert unit.speech() == ["Holdfast", "", "Play the computer, 2 of 7", "A: Choose. B: Back"]
        player = Player(unit, "mini", against="Easy")
        play(room, [player], lambda: unit.reading().news and unit.reading().choose == "Fire")
        room.run(500)
        hands.press(9)
        assert unit.speech()[::2] == ["YOUR TURN", "B2"]
        hands.press("a")
        room.run_until(lambda: unit.reading().choose == "Fire")
        answer = {1: "miss", 2: "hit"}[unit.reading().grid[1][1]]
        assert unit.speech()[2] == f"B2, {answer}"


def test_speech_follows_the_language_with_its_accents():
    with Room(seed=1) as room:
        hands = Hands(room, unit := room.add_unit(language=None))
        hands.wait_for_item("English")
        hands.press("up")
        assert (unit.language, unit.speech()[2]) == ("en", "Français, 4 of 4")
        hands.press("a")
        room.run_until(lambda: unit.screen == "Notice")
        hands.press("b")
        hands.wait_for_item("SETTINGS")
        computer = all_texts()["fr"][list(english()).index("PLAY_THE_COMPUTER")]
        assert (unit.language, unit.speech()[2]) == ("fr", f"{computer}, 2 sur 7")


@pytest.mark.parametrize(
    ("board", "game", "language", "expected"),
    [
        ("t-display", "mini", "en", ("Row B", "across")),
        ("max7219-8x8", "admiral", "de", ("zum Versenken", "Platz")),
    ],
)
def test_all_of_a_match_is_spoken_in_plain_words(board, game, language, expected):
    said = set()
    with Room(seed=1) as room:
        unit = room.add_unit(board, language=language)
        player = Player(unit, game, seed=2, against="Easy", seating="ht", score=1)
        player.sea._by_hand = True

        def heard_enough():
            said.update(unit.speech())
            return all(any(words in line for line in said) for words in expected)

        play(room, [player], heard_enough)
    assert not [line for line in said if set(line) & set("$[]{}|<>^_@*()")]
