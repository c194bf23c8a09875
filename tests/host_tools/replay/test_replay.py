"""`holdfast replay`, on saves that the firmware wrote."""

import os
import re
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from zlib import crc32

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor

from dev.rig import HOUSE_GAMES
from dev.strength.bare_match import BareMatch, computer
from holdfast.match.handicap import with_handicap
from holdfast.match.offer import offer
from holdfast.rules.fleet import square_name
from holdfast.rules.games import GAMES, find_game
from host_sim.house_rules import draw_game, draw_handicap
from host_tools.errors import UserError
from host_tools.replay import canvas, film
from host_tools.replay.reading import read_story
from host_tools.saves.layout import (
    MOST_FILE_BYTES,
    MatchFile,
    read_records,
    write_list,
    write_records,
)

V1 = Path(__file__).parents[2] / "fixtures/v1"
SEA = V1 / "sea-finished/ann/last"  # Ann is side 1
EXPRESS = V1 / "express-finished/bob/last"
UNFINISHED = V1 / "sea-unfinished/bob/linked"


def with_events(file, events):
    return write_records(replace(file, pieces=tuple(write_list([e]) for e in events)).payloads())


def test_a_linked_sea_battle_is_told_from_its_fleets_to_its_audit(replay):
    text = replay(SEA)
    assert text.startswith(
        "Travel\nBob vs You, on two handhelds\n\nBob:\n  aircraft carrier  A1 to"
    )
    assert "  submarine         C2\n\n     Bob won the toss.\n  1. Bob fired at D8: miss.\n" in text
    assert text.endswith(
        "109. Bob fired at A10: hit. That sank your battleship.\n\n"
        "Bob won, in 55 shots.\nAudit: Bob's fleet is verified.\nAudit: your fleet is verified.\n"
    )


def test_an_express_attack_is_told_with_its_dice(replay):
    text = replay(EXPRESS)
    assert "first to 3\nFleet 1 (Ann) vs You vs Fleet 3 (Ann), on two handhelds" in text
    assert "  You: submarine, destroyer, patrol boat, aircraft carrier, battleship\n" in text
    assert (
        "     Roll 2: patrol, burst, battleship. Hits: 5 of 5.\n"
        "     The battleship sank. Score: 1-0-0.\n"
        "  2. You attacked with the aircraft carrier, which kept its place.\n"
        "     Roll 1: destroyer, battleship, destroyer, battleship, carrier, submarine.\n"
        "     It aimed at Fleet 1's battleship. Hits: 2 of 5.\n"
    ) in text
    assert "Fleet 1 won, having sunk 3 ships." in text


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_every_move_of_every_game_is_told(replay, play_locally, game):
    path, match = play_locally(game.id, game.usual_option)
    text = replay(path)
    assert f"\nPlayer {match.winner + 1} won, " in text
    if game.family == "sea":
        answers = list(match.history.answers)
        assert text.count(": miss.") == answers.count(0)
        assert text.count("That sank") == sum(2 <= answer < 63 for answer in answers)
        water = re.findall(r"[A-J]\d+", "".join(re.findall(r"Water: .*", text)))
        assert len(water) == answers.count(63)
        shots = match.battle.waters[1 - match.winner].shots
        assert (f"in {shots} shots" in text) != game.spaced
        assert text.count("is verified") == 2
    else:
        assert text.count(" attacked ") == text.count("Roll 1:") == match.attacks
        assert text.count(" sank.") == match.position.score(0) + match.position.score(1)


def test_a_salvo_is_called_whole_and_answered_square_by_square(replay, play_locally):
    text = replay(play_locally("salvo", moves=1)[0])
    called = re.search(r"1\. Player \d fired at (.*)\.", text)[1].split(", ")
    assert len(called) == 5
    assert re.findall(r"^     (\w+): ", text, re.MULTILINE) == called


def test_the_terms_name_the_house_rule_and_the_computer_s_level(replay, play_locally):
    path, _ = play_locally("classic", 1, (0, 7), moves=3, resign=True)
    text = replay(path)
    assert text.startswith("Classic, hit shoots again\nYou vs Computer (Hard), on one handheld")
    assert "     You resigned.\n\nComputer won by resignation.\n" in text


@pytest.mark.parametrize(
    ("game", "seats", "roster", "players"),
    [
        ("mini", (0, 9), ["0Zoe"], "Zoe vs Computer (Beginner)"),
        ("mini", (0, 1), ["3Max", "0Zoe"], "Max vs Zoe"),
        ("mini", (0, 1), ["3\x1b[2J", "0Zoe"], "Player 1 vs Zoe"),
        (
            "captain",
            (0, 3, 0, 0),
            ["3Max", "", "0Zoe"],
            "Max vs Computer 2 (Easy) vs Player 3 vs Zoe",
        ),
    ],
)
def test_named_players_go_by_their_names(replay, play_locally, game, seats, roster, players):
    path, _ = play_locally(game, find_game(game).usual_option, seats, moves=8, roster=roster)
    text = replay(path)
    assert text.splitlines()[1] == f"{players}, on one handheld"
    assert re.search(r"\d\. (Zoe|Max) (fired|attacked)", text)
    assert "Hints" not in text


def test_a_roster_names_only_this_unit_s_side_of_a_linked_match(replay, tmp_path):
    file = MatchFile.read(SEA.read_bytes())
    (tmp_path / "last").write_bytes(with_events(file, [b"\2\x082Zoe", *file.events()]))
    assert replay(tmp_path / "last").startswith("Travel\nBob vs Zoe, on two handhelds")


def test_a_match_with_hints_says_so(replay, play_locally):
    path, _ = play_locally("mini", seats=(0, 9), moves=3, resign=True, hint=True)
    assert replay(path).endswith("\nHints were used on this handheld.\n")


def between_computers(folder, game, handicap, seed=1):
    """Return the file of a match between two Hard players, and the match."""
    terms = with_handicap(offer(game, game.usual_option, b"\6\7"), handicap)
    bare = BareMatch(terms, seed)
    bare.play([computer, computer])
    events = [bytes((2, seat)) + hidden for seat, hidden in bare.secrets.hidden.items()]
    events += [bytes((side,)) + entry for side, entry in bare.entries]
    file = MatchFile(bare.match.id, terms.packed, 0, bare.seed, bytes(71), ())
    (folder / "last").write_bytes(with_events(file, events))
    return folder / "last", bare.match


def test_each_power_is_told_with_what_it_found(replay, tmp_path):
    path, match = between_computers(tmp_path, find_game("armada"), b"\0\3")
    text = replay(path)
    for power in ("an air strike, at", "a broadside, at", "a sonar, from", "a torpedo, from"):
        assert f" used {power} " in text
    assert text.count(" used ") == sum(used.bit_count() for used in match.used)
    history = list(zip(match.history.squares, match.history.answers, strict=True))
    echoes = [str(answer - 80) for _, answer in history if answer >= 80]
    assert re.findall(r"It found (\d)", text) == echoes
    told = re.findall(r"[A-J]\d+", " ".join(re.findall(r"\w+: (?:hit|miss)|It crossed .*", text)))
    assert told == [square_name(match.variant, at) for at, answer in history if answer < 63]
    assert f"won, in {match.shots_of(match.winner)} shots" in text
    assert "had an extra shot each turn." in text


def test_a_house_game_is_told_with_its_rules_and_its_handicap(replay, tmp_path):
    text = replay(between_computers(tmp_path, HOUSE_GAMES["house-sea"], b"\0\2")[0])
    assert text.startswith("Reef\n")
    assert "The grid is 6 x 7, with ships of 3, 2, 2, 1.\nShips may lie diagonally.\n" in text
    assert "had a head start of 10 shots." in text
    text = replay(between_computers(tmp_path, HOUSE_GAMES["house-express"], b"\2\2")[0])
    assert "battleship: dice 8, rolls 4, defense 8, burst 0\n" in text
    assert text.count("had 2 points to start with.") == 2
    assert "won, having sunk 3 ships." in text


@pytest.mark.parametrize("family", ["sea", "express"])
def test_any_house_game_is_told_and_drawn(tmp_path, family):
    chance = Random(1)
    for seed in range(8):
        game, handicap = draw_game(chance, family), draw_handicap(chance, family, 2, 5)
        story = read_story(between_computers(tmp_path, game, handicap, seed)[0])
        assert " won, " in story.ending[0]
        story.steps[-1].scene.draw(canvas.Canvas())


def test_fleets_play_on_after_a_resignation(replay, play_locally):
    text = replay(play_locally("admiral", 3, (0, 3, 5), moves=1, resign=True)[0])
    assert "You resigned.\n     The other fleets played on.\n" in text


def test_an_unfinished_match_needs_its_tail_and_shows_only_the_known_fleet(replay, tmp_path):
    text = replay(UNFINISHED)
    assert "Ann: fleet not known" in text
    assert text.endswith(" 12. You fired at A2: miss.\n\nThe match is not finished.\n")
    alone = shutil.copy(UNFINISHED, tmp_path)
    assert "without linked-tail beside it" in replay(alone, status=2)
    (tmp_path / "linked-tail").write_bytes(write_records([b"from before"]))
    assert " 12. " not in replay(alone)
    (tmp_path / "linked-tail").write_bytes(b"\1\0\0 bad")
    assert "linked-tail is damaged" in replay(alone, status=2)


def test_the_audit_finds_a_lie_a_moved_fleet_and_a_withheld_one(replay, tmp_path):
    file = MatchFile.read(SEA.read_bytes())
    events = file.events()
    bob_ends, ann_ends = sorted(event for event in events if event[1] == 3)
    ann_resigns = b"\1\3\2" + ann_ends[3:]
    start = events[: events.index(b"\0\5\0")]  # up to Bob's first answer, a miss at E9
    for rest, finding in [
        ([b"\0\5\1", ann_resigns, bob_ends], "Bob's fleet shows that the answer at E9 was false"),
        ([ann_resigns, bob_ends + b"!"], "Bob's fleet was moved"),
        ([ann_resigns], "Bob's fleet is unverified"),
        ([ann_resigns], "You fired at E9: no answer"),
        ([b"\1\3\5"], "No result: a move or an answer was impossible"),
    ]:
        (tmp_path / "last").write_bytes(with_events(file, start + rest))
        assert finding in replay(tmp_path / "last")


def test_a_friend_s_name_cannot_steer_the_terminal(replay, tmp_path):
    file = MatchFile.read(SEA.read_bytes())
    (tmp_path / "last").write_bytes(
        write_records(replace(file, peer=file.peer[:70] + b"\x1b[2J\xffEve").payloads())
    )
    assert "\n2JEve vs You" in replay(tmp_path / "last")


def _bad_files():
    good = SEA.read_bytes()
    file = MatchFile.read(good)
    events = file.events()
    newer = b"\2\0\0"
    return [
        (b"", "is empty"),
        (good[:-1], "is cut short"),
        (write_records(file.payloads()[:-2]), "is cut short"),
        (good[:200] + bytes([good[200] ^ 1]) + good[201:], "is damaged"),
        (b"Dear diary", "is not a Holdfast file"),
        (bytes(MOST_FILE_BYTES + 1), "has over 131,072 bytes"),
        (newer + crc32(newer).to_bytes(4), "is from a newer Holdfast"),
        ((SEA.parent / "settings").read_bytes(), "is not a saved match"),
        ((SEA.parent / "friends").read_bytes(), "is not a saved match"),
        (write_records(replace(file, terms=b"?" + file.terms[1:]).payloads()), "has other rules"),
        (write_records(replace(file, seed=b"other").payloads()), "does not match its seal"),
        (with_events(file, events[:20] + events[21:]), "the rules do not allow"),
        (with_events(file, [b"\0"]), "the rules do not allow"),
    ]


@pytest.mark.parametrize(("content", "message"), _bad_files(), ids=lambda v: str(v)[:12])
def test_a_bad_file_gets_a_clear_error_and_no_gif(replay, tmp_path, content, message):
    (tmp_path / "last").write_bytes(content)
    assert message in replay(tmp_path / "last", "--gif", tmp_path / "out.gif", status=2)
    assert not (tmp_path / "out.gif").exists()


def test_a_pipe_is_not_waited_for(replay, tmp_path):
    os.mkfifo(tmp_path / "last")
    assert "is not a plain file" in replay(tmp_path / "last", status=2)


@pytest.fixture(scope="module")
def originals(play_locally):
    local = [("salvo", 0, (0, 1), 4), ("notouch", 0, (0, 3), 20), ("captain", 2, (0, 3, 5), 9)]
    paths = [SEA, EXPRESS, UNFINISHED, *(play_locally(*terms, True)[0] for terms in local)]
    return [path.read_bytes() for path in paths]


@settings(max_examples=300)
@given(chance=st.randoms(use_true_random=True))
def test_a_mutated_file_is_told_or_refused(originals, tmp_path_factory, chance):
    def mutate(data):
        at = chance.randrange(len(data))
        new = bytes(chance.choice((chance.randrange(9), chance.randrange(256))) for _ in range(2))
        return data[:at] + new[: chance.choice((0, 1, 1, 2))] + data[at + 1 :]

    content = chance.choice(originals)
    depth = chance.choice(("file", "header", "event", "event", "order"))
    if depth == "file":
        content = mutate(content)
    elif depth == "header":
        header, *pieces = read_records(content)
        content = write_records([mutate(header), *pieces])
    else:
        file = MatchFile.read(content)
        events = file.events()
        at = chance.randrange(len(events))
        events[at] = mutate(events[at]) if depth == "event" else chance.choice(events)
        content = with_events(file, events[: chance.choice((at + 1, None))])
    path = tmp_path_factory.getbasetemp() / "mutated"
    path.write_bytes(content)
    path.with_name("mutated-tail").touch()
    with suppress(UserError):
        story = read_story(path)
        assert story.text().replace("\n", "").isprintable()
        if chance.random() < 0.2:
            story.last_scene.draw(canvas.Canvas())


def ink_in_halves(frame, colour):
    """Count the pixels of a colour to the left of the middle, and to the right."""
    distance = np.abs(np.asarray(frame.convert("RGB"), int) - ImageColor.getrgb(colour)).max(axis=2)
    return [int(half.sum()) for half in np.hsplit(distance < 8, 2)]


def test_the_gif_has_a_frame_for_each_step_and_shows_both_fleets(replay, play_locally, tmp_path):
    path, _ = play_locally("mini", moves=4)
    assert replay(path, "--gif", tmp_path / "out.gif") == replay(path)
    with Image.open(tmp_path / "out.gif") as gif:
        assert gif.n_frames == 6  # the toss, four shots and the result
        assert min(ink_in_halves(gif, canvas.STEEL)) > 10_000
        assert ink_in_halves(gif, canvas.YELLOW) == [0, 0]
        gif.seek(1)
        assert min(ink_in_halves(gif, canvas.YELLOW)) == 0 < max(ink_in_halves(gif, canvas.YELLOW))


def test_the_gif_of_express_shows_the_dice(replay, play_locally, tmp_path):
    replay(play_locally("captain", 5, moves=1)[0], "--gif", tmp_path / "out.gif")
    dice = (0, 410, canvas.WIDTH, 470)
    with Image.open(tmp_path / "out.gif") as gif:
        assert len(gif.crop(dice).getcolors()) == 1
        gif.seek(2)
        assert len(gif.crop(dice).getcolors()) > 3


def test_a_gif_replaces_nothing_and_has_a_limit(replay, tmp_path, monkeypatch):
    save = Path(shutil.copy(SEA, tmp_path))
    assert "exists already" in replay(save, "--gif", save, status=2)
    assert save.read_bytes() == SEA.read_bytes()
    assert "Cannot write" in replay(save, "--gif", tmp_path / "none/out.gif", status=2)
    monkeypatch.setattr(film, "MOST_FRAMES", 100)
    assert "over 100 frames" in replay(save, "--gif", tmp_path / "out.gif", status=2)
    assert list(tmp_path.iterdir()) == [save]
