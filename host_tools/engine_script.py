"""The half of `holdfast engine` that runs on MicroPython, beside a build of the firmware."""

import sys

from holdfast.ai import captain, dockyard, gunner, habits
from holdfast.match.chance import Chance
from holdfast.rules.battle import HIT, MISS, SUNK
from holdfast.rules.express import Attack, Position
from holdfast.rules.fleet import Fleet, clash, hull, square_name
from holdfast.rules.games import TILES, DiceGame, Variant, find_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator, Sequence
    from typing import TypeVar

    Result = TypeVar("Result")
    Hull = tuple[int, range]  # its squares as bits, and as the rules give them

_LONGEST_LINE_BYTES = 256
_SHIPS = [tile[0] for tile in TILES]
_FACES = _SHIPS + ["burst"]


class LineError(Exception):
    """A line cannot be accepted. It is raised before anything has changed."""


def finish(work: "Generator[None, None, Result]") -> "Result":
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result


class SeaEngine:
    def __init__(self, variant: Variant, level: int, chance: Chance) -> None:
        self._variant = variant
        self._level = level
        self._below = chance.below
        self._names = [ship[0] for ship in variant.fleet]
        self._referee = Referee(variant)
        self._habits = b""
        self._shots = b""
        self._pending: int | None = None

    def reply(self, words: list[str]) -> str:
        if words == ["shoot"]:
            return self._shoot()
        if words == ["place"]:
            return self._place()
        if words in (["new"], ["again"]):
            self._start(words == ["again"])
        elif words in (["miss"], ["hit"]):
            self._answer(HIT if words == ["hit"] else MISS)
        elif words[:1] == ["sunk"]:
            if len(words) != 2 or words[1] not in self._names:
                raise LineError("sunk takes one of " + ", ".join(self._names))
            self._answer(SUNK + self._names.index(words[1]))
        else:
            raise LineError("expected new, again, place, shoot, miss, hit or sunk NAME")
        return "ok"

    def _start(self, same_opponent: bool) -> None:
        hits = [square for square, answer in _pairs(self._shots) if answer != MISS]
        if not same_opponent:
            self._habits = b""
        elif hits:
            self._habits = habits.learn(self._variant, self._habits, hits)
        self._shots = b""
        self._pending = None

    def _place(self) -> str:
        variant = self._variant
        fleet = Fleet(variant, finish(dockyard.place(variant, self._level, self._below)))
        ships = []
        for index, name in enumerate(self._names):
            ends = [square_name(variant, fleet.hull(index)[end]) for end in (0, -1)]
            ships.append(name + ":" + "-".join(ends))
        return " ".join(ships)

    def _shoot(self) -> str:
        if self._pending is not None:
            raise LineError("answer the last shot first")
        if sum(answer >= SUNK for _, answer in _pairs(self._shots)) == len(self._names):
            raise LineError("every ship is sunk: send new or again")
        aiming = gunner.aim(self._variant, self._shots, self._level, self._below, self._habits)
        self._pending = finish(aiming)
        return square_name(self._variant, self._pending)

    def _answer(self, answer: int) -> None:
        if self._pending is None:
            raise LineError("no shot awaits an answer: send shoot")
        shots = self._shots + bytes((self._pending, answer))
        if not self._referee.allows(shots):
            raise LineError("no fleet could give that answer after the earlier ones")
        self._shots = shots
        self._pending = None


def _pairs(shots: bytes) -> "Iterator[tuple[int, int]]":
    for at in range(0, len(shots), 2):
        yield shots[at], shots[at + 1]


class Referee:
    """Says whether any legal fleet would have given a series of answers."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._hulls = []
        for _, length in variant.fleet:
            hulls = [hull(variant, length, ship) for ship in range(4 * variant.squares)]
            self._hulls.append([(_bits(squares), squares) for squares in hulls if squares])

    def allows(self, shots: bytes) -> bool:
        hits = misses = 0
        sinkings = {}
        for square, answer in _pairs(shots):
            if answer == MISS:
                misses |= 1 << square
                continue
            hits |= 1 << square
            if answer in sinkings:
                return False
            if answer >= SUNK:
                sinkings[answer] = 1 << square, hits
        fatal = sum(sinking[0] for sinking in sinkings.values())
        ships = []
        for index, hulls in enumerate(self._hulls):
            if SUNK + index in sinkings:
                last, by_then = sinkings[SUNK + index]
                fits = [h for h in hulls if h[0] & fatal == last and h[0] & by_then == h[0]]
            else:
                barred = misses | fatal
                fits = [h for h in hulls if not h[0] & barred and h[0] & hits != h[0]]
            ships.append(fits)
        return self._can_lay(ships, hits, [], 0)

    def _can_lay(self, ships: "list[list[Hull]]", hits: int, laid: list[range], taken: int) -> bool:
        """Search for a place for each of `ships`, from its list, so that all `hits` are covered."""
        if not ships or not all(ships):
            return not ships and not hits
        if bin(hits).count("1") > sum(len(hulls[0][1]) for hulls in ships):
            return False
        # Some ship covers the lowest hit. With none left, the most hemmed-in ship goes first.
        lowest = hits & -hits
        order = sorted(range(len(ships)), key=lambda index: len(ships[index]))
        for index in order if hits else order[:1]:
            others = ships[:index] + ships[index + 1 :]
            for bits, squares in ships[index]:
                if bits & lowest != lowest or bits & taken:
                    continue
                if any(clash(self._variant, squares, other) for other in laid):
                    continue
                if self._can_lay(others, hits ^ hits & bits, laid + [squares], taken | bits):
                    return True
        return False


def _bits(squares: range) -> int:
    return sum(1 << square for square in squares)


class DiceEngine:
    def __init__(self, game: DiceGame, level: int, chance: Chance) -> None:
        self._game = game
        self._level = level
        self._below = chance.below
        with open("holdfast/ai/" + game.id + ".bin", "rb") as file:
            self._table = file.read()
        self._position = Position()
        self._unaimed: Attack | None = None

    def reply(self, words: list[str]) -> str:
        if words in (["new"], ["again"]):
            self._unaimed = None
            return "ok"
        if len(words) == 3 and words[0] == "attack":
            return self._attack(_line(words[1]), _line(words[2]))
        if len(words) == 2 and words[0] == "rolled":
            return self._aim(words[1].split(","))
        raise LineError("expected new, again, attack MINE THEIRS or rolled FACES")

    def _choose(self, attack: Attack | None) -> tuple[int, tuple[int, int] | None, bool]:
        game, position, goal = self._game, self._position, len(_SHIPS)
        work = captain.choose(game, position, attack, goal, self._level, self._below, self._table)
        return finish(work)

    def _attack(self, mine: list[int], theirs: list[int]) -> str:
        self._position = duel(mine, theirs)
        self._unaimed = None
        ship, target, stay = self._choose(None)
        if target:
            return _SHIPS[ship] + " " + _SHIPS[target[1]]
        self._unaimed = Attack(self._game, ship)
        self._unaimed.stays = stay
        if not stay:
            self._position.lead_with(ship)
        return _SHIPS[ship] + (" stay" if stay else " front")

    def _aim(self, faces: list[str]) -> str:
        attack = self._unaimed
        if not attack:
            raise LineError("rolled must follow an answer that ends in stay or front")
        if len(faces) != attack.dice or not all(face in _FACES for face in faces):
            raise LineError(f"give {attack.dice} faces joined by commas, from " + ", ".join(_FACES))
        attack.rolls.append(bytes([_FACES.index(face) for face in faces]))
        self._unaimed = None
        target = self._choose(attack)[1]
        assert target
        return _SHIPS[target[1]]


def duel(mine: "Sequence[int]", theirs: "Sequence[int]") -> Position:
    """Return two fleets with the first to move, each having scored what the other has lost."""
    scores = len(_SHIPS) - len(theirs) | len(_SHIPS) - len(mine) << 4
    position = Position(bytes(8) + bytes((scores, 0, 0)))
    position.set_line(0, mine)
    position.set_line(1, theirs)
    return position


def _line(text: str) -> list[int]:
    names = text.split(",")
    if len(set(names)) != len(names) or not all(name in _SHIPS for name in names):
        raise LineError("a line is different ships joined by commas, from " + ", ".join(_SHIPS))
    return [_SHIPS.index(name) for name in names]


def _words(line: bytes) -> list[str]:
    if len(line.rstrip(b"\r\n")) > _LONGEST_LINE_BYTES:
        raise LineError(f"a line has at most {_LONGEST_LINE_BYTES} bytes")
    if max(line) > 127:
        raise LineError("a line is plain ASCII text")
    return line.decode().split()


def serve(game_id: str, level: int, seed: str) -> None:
    """Answer each line of standard input, until it ends."""
    game = find_game(game_id)
    chance = Chance(seed.encode())
    if isinstance(game, Variant):
        reply = SeaEngine(game, level, chance).reply
    else:
        assert isinstance(game, DiceGame)
        reply = DiceEngine(game, level, chance).reply
    read = sys.stdin.buffer.readline
    while line := read(_LONGEST_LINE_BYTES + 2):
        rest = line
        while rest and not rest.endswith(b"\n"):  # An overlong line is skipped, not stored.
            rest = read(_LONGEST_LINE_BYTES)
            line = (line + rest)[: 2 * _LONGEST_LINE_BYTES]
        try:
            answer = reply(_words(line))
        except LineError as error:
            answer = f"error {error}"
        sys.stdout.write(answer + "\n")  # MicroPython does not buffer it.
