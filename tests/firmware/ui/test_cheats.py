"""An honest unit against one whose firmware has been changed to cheat."""

import shutil

import pytest

from host_sim.players import Player, play
from host_tools.build import build_files
from host_tools.paths import FIRMWARE_DIR
from support import scenes

TRUTH = "battle.waters[side].true_answer(fleet, battle.called[0])"
REVEAL = "entry + self._reveal(side, secrets) if"
SHARE = "share = secrets.derive(side, _DRAW, number)"
NO_SELF_CHECK = ("match/log.py", "!= self.share_seals[side]:", "== b'':")


def play_a_cheat(room, tmp_path, game, *edits):
    """Return the honest unit, at the ending if the match is void and else at the summary."""
    firmware = shutil.copytree(FIRMWARE_DIR, tmp_path / "firmware")
    for name, old, new in edits:
        path = firmware / "holdfast" / name
        assert path.read_text().count(old) == 1
        path.write_text(path.read_text().replace(old, new))
    honest, cheat = room.add_unit(), room.add_unit()
    cheat.install(build_files(cheat.profile, firmware))
    players = [Player(honest, game, 1, seating="ht", score=3), Player(cheat, game, 2, False)]

    def over():
        void = honest.screen == "Ending" and honest.peek("app.station.session.match.void()")
        return void or players[0].finished

    play(room, players, over)
    room.run(600)
    return honest


def test_a_hit_called_a_miss_is_named(room, tmp_path):
    # It denies the first hit, then resigns, so nothing but the audit can show the lie.
    honest = play_a_cheat(
        room,
        tmp_path,
        "travel",
        ("games/sea/match.py", TRUTH, "0"),
        (
            "games/sea/match.py",
            "        battle = self.battle\n        if battle is None or not battle.called",
            "        battle = self.battle\n"
            "        fleet = battle and Fleet(self.variant, secrets.hidden[side])\n"
            "        hulls = [at for n in range(4 if battle else 0) for at in fleet.hull(n)]\n"
            "        if any(battle.waters[side].is_shot(at) for at in hulls):\n"
            "            return self.end_entry(side, 2, secrets)\n"
            "        if battle is None or not battle.called",
        ),
    )
    square, _, _ = scenes.history(honest)[-1]
    assert honest.shows(f"Lied at {'ABCDE'[square // 12]}{square % 12 + 1}")
    assert honest.shows("FOUL")


def test_a_moved_ship_breaks_the_seal(room, tmp_path):
    moved = "entry + self._reveal(side, secrets)[:-1] + b'\\xfc' if"
    honest = play_a_cheat(room, tmp_path, "travel", ("games/sea/match.py", REVEAL, moved))
    assert honest.shows("Ships moved!")


@pytest.mark.slow
def test_an_illegal_fleet_is_found_out(room, tmp_path):
    # Two ships that cross in an X share no square, so every answer is consistent.
    fleet = bytes((0, 48 << 2, 0, 0 << 2 | 2, 0, 1 << 2 | 3, 0, 59 << 2))
    hide = (
        "games/sea/opening.py",
        "session.hide(side, packed)",
        f"session.hide(side, {fleet!r})",
    )
    assert play_a_cheat(room, tmp_path, "travel", hide).shows("Illegal fleet!")


@pytest.mark.slow
def test_a_fleet_that_is_never_revealed_is_unverified(room, tmp_path):
    honest = play_a_cheat(room, tmp_path, "travel", ("games/sea/match.py", REVEAL, "entry if"))
    assert honest.shows("Unverified")


def test_an_impossible_answer_is_caught_at_once(room, tmp_path):
    honest = play_a_cheat(
        room,
        tmp_path,
        "travel",
        ("games/sea/match.py", TRUTH, "2"),
        ("rules/battle.py", "waters.wreck(index, square, self.called)", "[]"),
        ("rules/battle.py", "open_hits < 0 or ", ""),
    )
    assert honest.shows("an impossible move or answer")
    assert len(scenes.history(honest)) <= 4


@pytest.mark.parametrize(("game", "draw"), [("travel", 0), ("admiral", 1)], ids=["coin", "roll"])
def test_a_chosen_coin_or_roll_ends_the_match(room, tmp_path, game, draw):
    chosen = (
        "match/log.py",
        SHARE,
        f"share = secrets.derive(side, _DRAW + (number == {draw}), number)",
    )
    honest = play_a_cheat(room, tmp_path, game, chosen, NO_SELF_CHECK)
    assert honest.shows("NO RESULT")
    assert honest.shows("a reveal did not match its seal")
