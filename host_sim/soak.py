"""Plays one whole match through buttons and pixels under bad conditions, and judges it."""

import random
import shlex
from dataclasses import dataclass, field
from typing import Any

from host_sim import Room, Unit, house_rules
from host_sim.players import Player, play
from host_sim.players.rough import Fumbler
from host_sim.reading import key_of
from host_sim.saves import read_match
from host_tools.firmware import games
from host_tools.profile import DEFAULT_BOARD
from host_tools.saves.layout import write_records

STALL_MS = 600_000
_REPEAT_CHANCE = 0.05
_MOST_DELAY_MS = 40
_LOOK_MS = 1500
# Short enough that nearly every match gets all of its cuts.
_CUTS_WITHIN_ENTRIES = {"sea": 50, "express": 16}
_FINISHED_MATCH = "data/last"
_FASTEST_STEPS = write_records([b"\0\5"])
_HELD = (
    "(lambda s: s and (s.match.over(), (s.match.id, s.match.counts, s.match.hashes)))"
    "(app.station.session)"
)


@dataclass(frozen=True)
class Conditions:
    game: str | None  # With house rules and no game, the seed draws that too.
    boards: tuple[str, str] = (DEFAULT_BOARD, DEFAULT_BOARD)
    loss: float = 0.0
    power_cuts: int = 0
    house_rules: bool = False
    # `holdfast soak` has no options for these two, which are for `make soak`.
    stray_presses: bool = False
    hurried: bool = False  # With few buttons, most of a match is else spent on stepping to squares.

    def command(self, seed: int) -> str:
        """Return the command that plays this one match."""
        words = ["holdfast", "soak", *(("--game", self.game) if self.game else ())]
        words += ["--house-rules"] * self.house_rules
        words += [word for board in self.boards for word in ("--board", board)]
        words += ["--games", "1", "--loss", str(self.loss), "--power-cuts", str(self.power_cuts)]
        return shlex.join([*words, "--seed", str(seed)])


@dataclass
class Report:
    """Totals, under the names of `holdfast soak --json`, and what went wrong by seed."""

    games: int = 0
    finished: int = 0
    disagreements: int = 0
    lost_moves: int = 0
    crashes: int = 0
    frames_sent: int = 0
    frames_lost: int = 0
    power_cuts: int = 0
    failures: dict[int, str] = field(default_factory=dict)

    def totals(self) -> dict[str, int]:
        return {name: value for name, value in vars(self).items() if name != "failures"}

    def summary(self) -> str:
        return ", ".join(f"{name} {count:,}" for name, count in self.totals().items())

    def add(self, other: "Report") -> None:
        for name, value in other.totals().items():
            setattr(self, name, getattr(self, name) + value)
        self.failures |= other.failures


def soak_match(conditions: Conditions, seed: int) -> Report:
    with Room(seed=seed, loss=conditions.loss) as room:
        if conditions.loss:
            room.air.repeat = _REPEAT_CHANCE
            room.air.delay_ms = _MOST_DELAY_MS
        return Trial(room, conditions, seed).run()


def _says(unit: Unit, key: str) -> bool:
    """Say whether the screen declares those words, and an OLED also shows them."""
    seen = unit.reading()
    said = [words for words in (seen.title, seen.status) if key_of(words) == key]
    return bool(said) and (unit.display.kind != "oled" or unit.shows(said[0].lstrip("~")))


def _fewest_entries(game: Any) -> int:
    """Return how long a house game's log is sure to get while there is still time for cuts."""
    if game.family != "sea":
        return 4
    squares = sum(ship.length for ship in game.fleet)
    return 2 * squares // (len(game.fleet) if game.salvo else 1)


class Trial:
    def __init__(self, room: Room, conditions: Conditions, seed: int) -> None:
        self._room = room
        self._seed = seed
        self._random = random.Random(f"soak {seed}")
        self._report = Report(games=1)
        game = games()[conditions.game or self._random.choice(list(games()))]
        longest = _CUTS_WITHIN_ENTRIES[game.family]
        # Armada has no house game, and takes only a handicap.
        is_house = conditions.house_rules and not getattr(game, "powers", False)
        if is_house:
            game = house_rules.draw_game(self._random, game.family)
            longest = min(longest, _fewest_entries(game))
        # Each cut comes once the log is that long.
        self._cuts_at = sorted(
            self._random.randrange(longest) for _ in range(conditions.power_cuts)
        )
        self._units = [room.add_unit(board, powered=False) for board in conditions.boards]
        self._players: list[Player] = []
        person = Fumbler if conditions.stray_presses else Player
        for number, unit in enumerate(self._units):
            invites = seed % 3 != number  # In a third of the matches both do, so that they cross.
            name = game.name if is_house else game.id
            player = person(unit, name, 2 * seed + number, invites, switch=seed % 2 == 0)
            if conditions.house_rules:
                seats, score = len(player.express.seating), player.express.score
                player.handicap = house_rules.draw_handicap(self._random, game.family, seats, score)
            player.sea.hurried = conditions.hurried
            if conditions.hurried and unit.profile.controls == "one":
                unit.write_file("data/controls", _FASTEST_STEPS)
            if is_house and invites:
                unit.write_file("data/house", house_rules.house_file(game))
            unit.power_on()
            self._players.append(player)
        self._seen: list[tuple[bytes, list[int], list[int]]] = []

    def run(self) -> Report:
        report = self._report
        try:
            self._play()
            report.finished = 1
            self._judge()
        except (TimeoutError, RuntimeError) as error:
            report.failures[self._seed] = str(error)
        report.crashes = sum(len(unit.crashes) for unit in self._units)
        report.frames_sent = self._room.air.frames_sent
        report.frames_lost = self._room.air.frames_lost
        return report

    def _play(self) -> None:
        room = self._room
        progress_ms = room.now_ms
        while not self._over():
            look_ms = room.now_ms + self._random.randrange(_LOOK_MS)
            play(room, self._players, lambda at=look_ms: room.now_ms >= at)  # type: ignore[misc]
            known = len(self._seen)
            playing = [self._note(unit) for unit in self._units]
            if len(self._seen) > known:
                progress_ms = room.now_ms
                if self._cuts_at and all(playing) and sum(self._seen[-1][1]) >= self._cuts_at[0]:
                    self._cut()
            elif room.now_ms - progress_ms > STALL_MS:
                screens = " and ".join(str(unit.screen) for unit in self._units)
                raise TimeoutError(f"no new entry for ten minutes, at {screens}")

    def _over(self) -> bool:
        return all(player.finished for player in self._players) and all(
            unit.peek("app.station.session.closed") for unit in self._units
        )

    def _note(self, unit: Unit) -> bool:
        """Remember what a unit holds, and so may have shown. Say whether it is in mid-match."""
        if not (unit.screen and (look := unit.peek(_HELD))):
            return False
        over, held = look
        if held not in self._seen and not unit.busy:  # else not saved or shown yet
            self._seen.append(held)
        return not over

    def _cut(self) -> None:
        self._cuts_at.pop(0)
        self._report.power_cuts += 1
        victims = self._random.choice((self._units[:1], self._units[1:], self._units))
        for unit in victims:
            unit.power_off()
        self._room.run(self._random.randrange(4000))
        for unit in victims:
            unit.power_on()

    def _judge(self) -> None:
        report = self._report
        self._room.run(1000)  # for the audit
        saves = [read_match(unit.files("data")[_FINISHED_MATCH]) for unit in self._units]
        lost = [_says(unit, "YOU_LOSE") for unit in self._units]
        winners = {unit.peek("app.station.session.match.winner") for unit in self._units}
        verified = all(_says(unit, "VERIFIED") for unit in self._units if unit.screen == "Summary")
        if (
            saves[0] != saves[1]
            or len(winners) > 1
            or sorted(lost) != [False, True]
            or not verified
        ):
            report.disagreements = 1
            screens = [unit.text() for unit in self._units]
            report.failures[self._seed] = f"the units disagree: {screens}"
        for match_id, counts, hashes in self._seen:
            final = [saves[0].hash_of(side, count) for side, count in enumerate(counts)]
            if match_id != saves[0].id or final != hashes:
                report.lost_moves += 1
                report.failures[self._seed] = f"the final log lacks what was shown at {counts}"
