import re
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from holdfast.match.chance import Chance
from holdfast.match.terms import BEGINNER, EASY
from holdfast.rules.battle import HIT, MISS, SUNK, Waters
from holdfast.rules.fleet import hull, square_name, surroundings
from holdfast.rules.game import Variant
from holdfast.rules.games import find_game
from holdfast.rules.placement import Placement
from host_cli.cli import main
from host_tools.engine.referee import Referee
from host_tools.engine.script import ArmadaEngine, LineError, SeaEngine

HOLDFAST = [sys.executable, "-c", "from host_cli.cli import main; main()"]
TRAVEL, SALVO, NOTOUCH, MINI = map(find_game, ("travel", "salvo", "notouch", "mini"))


@contextmanager
def engine(*options):
    """Talk to the real command a line at a time, which works only if each answer is flushed."""
    pipe = subprocess.PIPE
    with subprocess.Popen([*HOLDFAST, "engine", *options], stdin=pipe, stdout=pipe) as process:

        def say(line):
            process.stdin.write((line if isinstance(line, bytes) else line.encode()) + b"\n")
            process.stdin.flush()
            return process.stdout.readline().decode().removesuffix("\n")

        yield say
        assert process.communicate()[0] == b""
    assert process.returncode == 0


def in_process(seed, variant=TRAVEL, level=3):
    sea = SeaEngine(variant, level, Chance(seed))
    return lambda line: sea.reply(line.split())


def accepts(say, line):
    try:
        say(line)
    except LineError:
        return False
    return True


def random_fleet(variant, seed):
    fleet = Placement(variant)
    list(fleet.shuffle(Random(seed).randrange))
    return fleet


def squares_by_name(variant):
    return {square_name(variant, square): square for square in range(variant.squares)}


def answer_lines(variant):
    return ["miss", "hit", *(f"sunk {name}" for name, _ in variant.fleet)]


def sink(say, fleet, meddle=lambda: None):
    """Answer truly until the fleet is sunk, and return the shots, which must all be legal."""
    variant = fleet.variant
    unshot = set(range(variant.squares))
    squares, waters, shots = squares_by_name(variant), Waters(variant), []
    while waters.afloat:
        called = [say("shoot") for _ in range(min(5, len(unshot)) if variant.salvo else 1)]
        shots += called
        meddle()
        for square in map(squares.get, called):
            unshot.remove(square)
            if waters.afloat:
                answer = waters.true_answer(fleet, square)
                waters.record(square, answer)
                assert say(answer_lines(variant)[answer]) == "ok"
                if variant.spaced and answer >= SUNK:
                    unshot -= set(surroundings(variant, fleet.hull(answer - SUNK)))
    return shots


def read_fleet(variant, line):
    """Return the fleet that `place` gave, which must be legal."""
    fleet, squares = Placement(variant), squares_by_name(variant)
    for (name, length), text in zip(variant.fleet, line.split(), strict=True):
        first, last = map(squares.get, text.removeprefix(name + ":").split("-"))
        ships = range(first << 2, first + 1 << 2)
        assert any(fleet.add(s) for s in ships if last in hull(variant, length, s)[-1:])
    return fleet


def test_the_beginner_plays_sea_battle_as_the_firmware_s_does():
    fleet = random_fleet(MINI, 1)
    with engine("--game", "mini", "--level", "beginner", "--seed", "7") as say:
        shots = sink(say, fleet)
    assert shots == sink(in_process(b"7", MINI, BEGINNER), fleet)
    assert shots != sink(in_process(b"7", MINI, EASY), fleet)
    refusal = CliRunner().invoke(main, ["engine", "--game", "captain", "--level", "beginner"])
    assert refusal.exit_code == 2
    assert "Only Sea Battle" in refusal.stderr


def test_a_seed_gives_the_same_game_whatever_bad_lines_come_between():
    bad = ["", "shoot", "fire", "sunk", "sunk raft", "hit hard", "attack patrol patrol"]
    bad += [b"\xff\xfe", b"miss\0", "miss" + " " * 253, "miss" + " " * 9000, "x" * 257 + " miss"]
    fleet = random_fleet(TRAVEL, 1)
    with engine("--game", "travel", "--seed", "7") as say:

        def meddle():
            for line in bad:
                assert say(line).startswith("error "), line

        assert say("hit").startswith("error no shot")
        shots = sink(say, fleet, meddle)
        assert say("shoot").startswith("error every ship is sunk")
        assert say("new\r") == "ok"
        read_fleet(TRAVEL, say("place"))
    assert shots == sink(in_process(b"7"), fleet) != sink(in_process(b"8"), fleet)


def test_a_long_line_is_refused_before_it_ends():
    pipe = subprocess.PIPE
    with subprocess.Popen([*HOLDFAST, "engine", "--game", "mini"], stdin=pipe, stdout=pipe) as run:
        run.stdin.write(b"x" * 20_000_000)
        assert run.stdout.readline() == b"error a line has at most 256 bytes\n"
        assert run.communicate(b"\nnew")[0] == b"ok\n"


def test_the_manual_s_bot_is_sunk():
    manual = (Path(__file__).parents[2] / "docs/engine.md").read_text(encoding="utf-8")
    bot = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    bot = bot.replace('Path(sys.executable).with_name("holdfast")', f"*{HOLDFAST!r}")
    assert re.fullmatch(
        rb"Sunk in \d+ shots\n", subprocess.check_output([sys.executable, "-c", bot])
    )
    touching = [sys.executable, "-c", bot.replace('"classic"', '"notouch", "--seed", "1"')]
    run = subprocess.run(touching, capture_output=True, timeout=20)
    assert (run.returncode, run.stderr[:6]) == (1, b"error ")


def test_names_with_spaces_and_unlike_namesakes():
    fleet = (("jolly boat", 1), ("jolly boat", 1), ("raft", 2), ("raft", 1))
    say = in_process(b"1", Variant("pond", "Pond", 6, 7, fleet))
    assert say("rules") == "6x7 jolly_boat:1 jolly_boat:1 raft#2:2 raft#1:1"
    assert len(say("place").split()) == 4
    for name in ("jolly boat", "jolly_boat", "raft#1"):
        say("shoot")
        assert say(f"sunk {name}") == "ok"


def test_no_touch_on_micropython():
    with engine("--game", "notouch", "--seed", "1") as say:
        assert say("rules").startswith("10x10 battleship:4 cruiser:3 cruiser:3 destroyer:2 ")
        assert say("sunk") == "error sunk takes one of battleship, cruiser, destroyer, boat"
        sink(say, read_fleet(NOTOUCH, say("place")))
        assert say("shoot").startswith("error every ship is sunk")


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("variant", [SALVO, NOTOUCH, MINI], ids=lambda variant: variant.id)
def test_it_places_legally_and_believes_true_answers(variant, level):
    say = in_process(b"1", variant, level)
    sink(say, read_fleet(variant, say("place")))
    assert not accepts(say, "miss")


def test_a_salvo_has_five_shots_at_most_and_other_games_one():
    for variant, most in ((SALVO, 5), (NOTOUCH, 1), (MINI, 1)):
        say = in_process(b"1", variant)
        assert sum(accepts(say, "shoot") for _ in range(7)) == most
        assert sum(accepts(say, "miss") for _ in range(7)) == most


def test_a_salvo_is_no_longer_than_the_squares_left():
    pond = Variant("pond", "Pond", 2, 2, (("pair", 2), ("boat", 1), ("raft", 1)), salvo=True)
    say = in_process(b"1", pond)
    for line in ("shoot", "shoot", "shoot", "sunk boat", "hit", "shoot"):
        say(line)
    with pytest.raises(LineError, match="no square is left"):
        say("shoot")


def test_the_last_sinking_drops_the_rest_of_a_salvo():
    say = in_process(b"1", SALVO)
    fleet = random_fleet(SALVO, 1)
    last = squares_by_name(SALVO)[sink(say, fleet)[-1]]
    assert not any(last in fleet.hull(index) for index in range(5)), "pick another seed"
    assert not accepts(say, "miss")


def test_a_shared_name_sinks_one_ship_each_time():
    say = in_process(b"1", NOTOUCH)
    for _ in range(4):
        say("shoot")
        assert say("sunk boat") == "ok"
    say("shoot")
    with pytest.raises(LineError, match="no boat is afloat"):
        say("sunk boat")


@pytest.mark.parametrize("variant", [SALVO, NOTOUCH], ids=lambda variant: variant.id)
def test_lies_that_outlast_the_search_get_only_new_squares_or_errors(variant, monkeypatch):
    monkeypatch.setattr("host_tools.engine.referee._MOST_BERTHS_TRIED", 0)
    say, chance = in_process(b"1", variant), Random(1)
    for _ in range(3):
        say("again")
        unshot = squares_by_name(variant)
        for line in chance.choices(answer_lines(variant) + ["shoot", "miss"] * 9, k=400):
            with suppress(LineError):
                reply = say(line)
                assert reply == "ok" or unshot.pop(reply) >= 0


def test_again_learns_and_new_forgets():
    say, fleet = in_process(b"1"), random_fleet(TRAVEL, 2)
    for _ in range(5):
        sink(say, fleet)
        say("again")
    assert len(sink(say, fleet)) <= 16
    say("new")
    assert len(sink(say, fleet)) > 20


def test_an_impossible_answer_leaves_the_shot_pending():
    say = in_process(b"1")
    say("shoot")
    with pytest.raises(LineError, match="no fleet could"):
        say("sunk carrier")
    assert say("sunk submarine") == "ok"


@pytest.mark.parametrize(
    ("shots", "possible"),
    [
        ([(0, HIT), (1, MISS)], True),
        ([(0, HIT), (1, MISS), (10, MISS)], False),  # no room for a ship
        ([(0, HIT), (1, SUNK + 4)], True),
        ([(0, HIT), (2, SUNK + 4)], False),
        ([(0, HIT), (1, SUNK + 4), (50, HIT), (51, SUNK + 4)], False),  # sunk twice
        ([(0, HIT), (1, HIT), (2, MISS), (10, MISS), (11, MISS)], False),  # it would have sunk
        ([(square, HIT) for square in (0, 3, 6, 9, 90, 93, 96, 99, 44, 77)], False),  # too many
    ],
)
def test_the_referee_looks_for_a_whole_fleet(shots, possible):
    packed = bytes(number for shot in shots for number in shot)
    assert Referee(find_game("classic")).allows(packed) == possible


@pytest.mark.parametrize(
    ("variant", "shots", "possible"),
    [
        (NOTOUCH, [(0, HIT), (11, HIT)], False),
        (NOTOUCH, [(0, HIT), (12, HIT)], True),
        (NOTOUCH, [(9, SUNK + 6), (10, SUNK + 7)], True),  # at opposite edges
        (TRAVEL, [(0, HIT), (13, SUNK + 2), (1, HIT), (12, HIT)], True),
        (TRAVEL, [(1, HIT), (14, SUNK + 2), (2, HIT), (13, HIT), (24, SUNK + 1)], False),
    ],
)
def test_the_referee_knows_touching_and_crossing(variant, shots, possible):
    assert Referee(variant).allows(bytes(number for shot in shots for number in shot)) == possible


def test_express_moves_and_the_carriers_roll():
    roll = "rolled patrol,patrol,burst,carrier,carrier,carrier"
    with engine("--game", "admiral") as say:
        assert say("rules").startswith("battleship:8,4,0,5,0 destroyer:")
        assert say(roll).startswith("error rolled must follow")
        assert say("attack carrier battleship,patrol") in ("carrier front", "carrier stay")
        for line in ("rolled burst", roll + "s", "attack patrol,patrol carrier", "attack , ,"):
            assert say(line).startswith("error "), line
        assert say(roll) == "patrol"
        assert say(roll).startswith("error ")
        assert say("attack destroyer patrol") == "destroyer patrol"
        assert say("shoot").startswith("error ")


def sink_by_moves(say, fleet, echo=int):
    """Answer each `move` until the fleet is sunk, and return the verbs."""
    squares, waters, verbs = squares_by_name(fleet.variant), Waters(fleet.variant), []
    while waters.afloat:
        verb, *names = say("move").split()
        verbs.append(verb)
        area = [squares[name] for name in names]
        assert area
        assert not any(map(waters.is_shot, area))
        if verb == "sonar":
            assert say(f"echo {echo(sum(fleet.index_at(at) >= 0 for at in area))}") == "ok"
            continue
        for square in area:
            answer = waters.true_answer(fleet, square)
            waters.record(square, answer)
            assert say(answer_lines(fleet.variant)[answer]) == "ok"
            if not waters.afloat or (verb == "torpedo" and answer != MISS):
                break
    return verbs


def in_armada(seed):
    armada = ArmadaEngine(find_game("armada"), 3, Chance(seed))
    return lambda line: armada.reply(line.split())


def test_in_armada_a_move_uses_each_power_once_and_shoot_uses_none():
    fleet = random_fleet(find_game("armada"), 1)
    with engine("--game", "armada", "--seed", "1") as say:
        verbs = sink_by_moves(say, fleet)
        assert say("new") == "ok"
        assert sink(say, fleet)
    assert sorted(set(verbs)) == ["broadside", "shot", "sonar", "strike", "torpedo"]
    assert verbs.count("shot") == len(verbs) - 4


def test_a_lost_ship_takes_its_power_with_it_until_the_next_game():
    say, fleet = in_armada(b"1"), random_fleet(find_game("armada"), 1)
    assert say("lost destroyer") == say("lost submarine") == "ok"
    assert set(sink_by_moves(say, fleet)) == {"shot", "strike", "broadside"}
    say("again")
    assert say("move").startswith("torpedo ")


def test_only_a_sonar_takes_an_echo_and_it_takes_nothing_else():
    say = in_armada(b"1")
    for ship in ("carrier", "destroyer"):
        say(f"lost {ship}")
    assert not accepts(say, "echo 0")
    assert say("move").startswith("sonar ")
    for line in ("miss", "hit", "move", "shoot", "echo", "echo 10", "echo -1", "echo 1 1", "lost"):
        assert not accepts(say, line)
    assert say("echo 2") == "ok"
    assert not accepts(say, "echo 2")


def test_a_false_echo_does_not_stop_the_engine():
    say, fleet = in_armada(b"1"), random_fleet(find_game("armada"), 1)
    counts = []
    for ship in ("carrier", "destroyer", "battleship"):
        say(f"lost {ship}")
    sink_by_moves(say, fleet, lambda count: counts.append(count) or 0)
    assert counts > [0], "this seed's echo must be false"
