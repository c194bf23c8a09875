"""The half of `holdfast engine` that runs on MicroPython, beside a build of the firmware."""

import sys

from holdfast.games.express import captain
from holdfast.games.sea import dockyard, gunner, habits
from holdfast.games.sea.armada import powers, tactics
from holdfast.games.sea.armada.powers import ORDERS
from holdfast.match.chance import Chance
from holdfast.rules.battle import HIT, MISS, SUNK, Waters
from holdfast.rules.express import Attack, Position, Target
from holdfast.rules.fleet import Fleet, square_name
from holdfast.rules.game import DiceGame, Variant
from holdfast.rules.games import TILES, find_game
from host_tools.engine.referee import Referee, pairs
from host_tools.generators import finish

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_LONGEST_LINE_BYTES = 256
_SHIPS = [tile[0] for tile in TILES]
_FACES = _SHIPS + ["burst"]
_POWERS = ("strike", "broadside", "sonar", "torpedo")


class LineError(Exception):
    """A line cannot be accepted. It is raised before anything has changed."""


class SeaEngine:
    _VERBS = "rules, new, again, place, shoot, miss, hit or sunk NAME"

    def __init__(self, variant: Variant, level: int, chance: Chance) -> None:
        self._variant = variant
        self._level = level
        self._below = chance.below
        self._names = _ship_words(variant)
        self._referee = Referee(variant)
        self._habits = b""
        self._shots = b""
        self._waters = Waters(variant)
        self._pending: list[int] = []

    def reply(self, words: list[str]) -> str:
        if words == ["rules"]:
            variant = self._variant
            fleet = [f"{name}:{ship.length}" for name, ship in zip(self._names, variant.fleet)]
            return f"{variant.rows}x{variant.columns} " + " ".join(fleet)
        if words == ["shoot"]:
            return self._shoot()
        if words == ["place"]:
            return self._place()
        if words in (["new"], ["again"]):
            self._start(words == ["again"])
        elif words in (["miss"], ["hit"]):
            self._answer(words)
        elif words[:1] == ["sunk"]:
            self._answer(["sunk", self._ship_named("sunk", words[1:])])
        else:
            raise LineError("expected " + self._VERBS)
        return "ok"

    def _ship_named(self, verb: str, words: list[str]) -> str:
        name = "_".join(words)
        if name not in self._names:
            kinds = sorted(set(self._names), key=self._names.index)
            raise LineError(verb + " takes one of " + ", ".join(kinds))
        return name

    def _start(self, same_opponent: bool) -> None:
        hits = [square for square, answer in pairs(self._shots) if answer != MISS]
        if not same_opponent:
            self._habits = b""
        elif hits:
            self._habits = habits.learn(self._variant, self._habits, hits)
        self._shots = b""
        self._waters = Waters(self._variant)
        self._pending = []

    def _place(self) -> str:
        variant = self._variant
        fleet = Fleet(variant, finish(dockyard.place(variant, self._level, self._below)))
        ships = []
        for index, name in enumerate(self._names):
            ends = [square_name(variant, fleet.hull(index)[end]) for end in (0, -1)]
            ships.append(name + ":" + "-".join(ends))
        return " ".join(ships)

    def _check_turn(self) -> None:
        if not self._waters.afloat:
            raise LineError("every ship is sunk: send new or again")
        if self._pending and not self._variant.salvo:
            raise LineError("answer the last shot first")

    def _shoot(self) -> str:
        variant = self._variant
        self._check_turn()
        if len(self._pending) == len(variant.fleet):
            raise LineError(f"a salvo has at most {len(variant.fleet)} shots: answer them first")
        shots = self._shots + _answered(self._pending, gunner.CALLED)
        if len(shots) == 2 * variant.squares:
            raise LineError("no square is left to shoot")
        square = finish(gunner.aim(variant, shots, self._level, self._below, self._habits))
        self._pending.append(square)
        return square_name(variant, square)

    def _ship_afloat(self, name: str) -> int:
        """Return the index of a ship of that name. Namesakes are alike, so any will do."""
        for index, other in enumerate(self._names):
            if other == name and not self._waters.is_sunk(index):
                return index
        raise LineError(f"no {name} is afloat")

    def _answer(self, words: list[str]) -> None:
        if not self._pending:
            raise LineError("no shot awaits an answer: send shoot")
        square = self._pending[0]
        waters = self._waters
        answer = HIT if words == ["hit"] else MISS
        around: list[int] | None = []
        if words[0] == "sunk":
            index = self._ship_afloat(words[1])
            answer, around = SUNK + index, waters.wreck(index, square)
        shots = self._shots + bytes((square, answer))
        if around is None or not self._referee.allows(shots):
            raise LineError("no fleet could give that answer after the earlier ones")
        around = [near for near in around if near not in self._pending]
        waters.record(square, answer)
        for near in around:
            waters.record(near, MISS)
        self._shots = shots + _answered(around, MISS)
        self._pending = self._pending[1:] if waters.afloat else []


class ArmadaEngine(SeaEngine):
    """An area is answered a square at a time, and so is a torpedo until it hits."""

    _VERBS = "rules, new, again, place, shoot, move, lost NAME, echo N, miss, hit or sunk NAME"

    def __init__(self, variant: Variant, level: int, chance: Chance) -> None:
        super().__init__(variant, level, chance)
        self._start(False)

    def _start(self, same_opponent: bool) -> None:
        super()._start(same_opponent)
        self._spent: set[int] = set()  # the powers that are used, or lost with their ships
        self._awaited = tactics.PLAIN_SHOT, 0  # the power that `_pending` is of, and its centre
        self._echo: tactics.Echo = None

    def reply(self, words: list[str]) -> str:
        if words == ["move"]:
            return self._move()
        if words[:1] == ["lost"]:
            self._spent.add(self._names.index(self._ship_named("lost", words[1:])))
        elif words[:1] == ["echo"]:
            self._hear(" ".join(words[1:]))
        else:
            return super().reply(words)
        return "ok"

    def _move(self) -> str:
        variant = self._variant
        self._check_turn()
        if self._waters.shots == variant.squares:
            raise LineError("no square is left to shoot")
        ready = [order for order in ORDERS if order >> 1 not in self._spent]
        echo = self._echo
        if echo:  # A false one must not rule out every square that is left.
            block = powers.reach(variant, powers.SONAR << 1, echo[0])
            if all(at in block or self._waters.is_shot(at) for at in range(variant.squares)):
                echo = None
        known = variant, self._shots, echo, ready
        order, square = finish(tactics.choose(*known, self._level, self._below, self._habits))
        verb, area = "shot", [square]
        if order != tactics.PLAIN_SHOT:
            verb, area = _POWERS[order >> 1], powers.reach(variant, order, square)
            self._spent.add(order >> 1)
        self._awaited = order >> 1, square
        self._pending = [at for at in area if not self._waters.is_shot(at)]
        return " ".join([verb] + [square_name(variant, at) for at in self._pending])

    def _hear(self, count: str) -> None:
        power, centre = self._awaited
        if power != powers.SONAR:
            raise LineError("no sonar awaits an answer")
        if count not in map(str, range(len(self._pending) + 1)):
            raise LineError(f"echo takes a number from 0 to {len(self._pending)}")
        self._echo = centre, int(count), self._waters.shots
        self._awaited = tactics.PLAIN_SHOT, 0
        self._pending = []

    def _answer(self, words: list[str]) -> None:
        if self._awaited[0] == powers.SONAR:
            raise LineError("a sonar is answered with echo N")
        super()._answer(words)
        if self._awaited[0] == powers.TORPEDO and words != ["miss"]:
            self._pending = []
        if not self._pending:
            self._awaited = tactics.PLAIN_SHOT, 0


def _ship_words(variant: Variant) -> list[str]:
    """Return one word for each ship, which only ships of one length share.

    The build allows neither _ nor # in a name.
    """
    ships = [("_".join(name.split()), length) for name, length in variant.fleet]
    unlike = [name for name, length in ships for other, n in ships if other == name and n != length]
    return [f"{name}#{length}" if name in unlike else name for name, length in ships]


def _answered(squares: list[int], answer: int) -> bytes:
    return b"".join([bytes((square, answer)) for square in squares])


class DiceEngine:
    def __init__(self, game: DiceGame, level: int, chance: Chance) -> None:
        self._game = game
        self._level = level
        self._below = chance.below
        with open("holdfast/games/express/" + game.id + ".bin", "rb") as file:
            self._table = file.read()
        self._position = Position()
        self._unaimed: Attack | None = None

    def reply(self, words: list[str]) -> str:
        if words == ["rules"]:
            tiles = [",".join(map(str, tile)) for tile in self._game.tiles]
            return " ".join([f"{ship}:{tile}" for ship, tile in zip(_SHIPS, tiles)])
        if words in (["new"], ["again"]):
            self._unaimed = None
            return "ok"
        if len(words) == 3 and words[0] == "attack":
            return self._attack(_line(words[1]), _line(words[2]))
        if len(words) == 2 and words[0] == "rolled":
            return self._aim(words[1].split(","))
        raise LineError("expected rules, new, again, attack MINE THEIRS or rolled FACES")

    def _choose(self, attack: Attack | None) -> tuple[int, Target | None, bool]:
        game, position, goal = self._game, self._position, len(_SHIPS)
        work = captain.choose(game, position, attack, goal, self._level, self._below, self._table)
        return finish(work)

    def _attack(self, mine: list[int], theirs: list[int]) -> str:
        self._position = duel(mine, theirs)
        self._unaimed = None
        ship, target, stay = self._choose(None)
        if target:
            return _SHIPS[ship] + " " + _SHIPS[target.ship]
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
        return _SHIPS[target.ship]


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
        reply = (ArmadaEngine if game.powers else SeaEngine)(game, level, chance).reply
    else:
        assert isinstance(game, DiceGame)
        reply = DiceEngine(game, level, chance).reply
    while line := sys.stdin.buffer.readline():
        try:
            answer = reply(_words(line))
        except LineError as error:
            answer = f"error {error}"
        sys.stdout.write(answer + "\n")  # MicroPython does not buffer it.
