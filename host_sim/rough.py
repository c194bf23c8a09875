"""Handles two or three units as a school bag and a playground would, then checks that they play."""

import random
from collections.abc import Callable, Sequence

from host_sim import PeekError, Room, Unit, UnitError
from host_sim.players import Player
from host_sim.players.rough import Leaver, Quitter, Regular, Starter
from host_sim.players.stray import any_button, tap_carelessly
from host_sim.players.table import GLANCE_MS
from host_sim.referee import Referee, TrialError
from host_sim.soak import Report
from host_tools.firmware import games
from host_tools.profile import shipped_boards

ROUNDS = 40
TO_THE_MENU_MS = 150_000  # enough to sit through a self-test, with no button that leaves it
_LAST_MATCH_MS = 300_000
_MOST_APART_MS = 12
_START_MS = 300
_SLEEPS_WITHIN_MS = 620_000
_DAY_MS = 86_400_000
_LOW_MV = 3300
_CHARGED_MV = 4000
_SHORT_GAMES = ("travel", "mini", "admiral")
_RIVALS = ("Easy", "Normal", "Hard", "Player", "Player")
_CROSSROADS = ("Toss", "Ordering", "Ending", "Standings")
_IN_LOBBY = "bool(app.station.switchboard.lobby)"


def rough_command(seed: int) -> str:
    """Return the command that runs this one trial."""
    return f"holdfast soak --rough --games 1 --seed {seed}"


def rough_trial(seed: int) -> Report:
    with Room(seed=seed) as room:
        return RoughTrial(room, seed).run()


def _describe(unit: Unit) -> str:
    if not unit.screen:
        return "no screen" if unit.powered else "off"
    seen = unit.reading()
    said = [repr(words) for words in (seen.title, seen.text, seen.items) if words]
    return " ".join([unit.screen, *said])


def _act(players: Sequence[Player]) -> None:
    for player in players:
        player.act()


class RoughTrial:
    """Each round is a stretch of purposeful play, perhaps a mishap, and some random presses."""

    def __init__(self, room: Room, seed: int) -> None:
        self._room = room
        self._seed = seed
        self._random = random.Random(f"rough {seed}")
        self._report = Report(games=1)
        self._boards = self._random.choices(shipped_boards(), k=self._random.choice((2, 2, 3)))
        self._units = [room.add_unit(board) for board in self._boards]
        self._referee = Referee(self._units)
        self._players: list[Player] = []
        self._full: list[Unit] = []

    def run(self) -> Report:
        report = self._report
        try:
            self._change_plans()
            for _ in range(ROUNDS):
                self._round()
            self._lift_faults()
            self._play_once_more()
            report.finished = 1
        except TrialError as error:
            if error.total:
                setattr(report, error.total, 1)
            self._fail(str(error), _describe)
        except (UnitError, PeekError) as error:
            self._fail(str(error), lambda unit: str(unit.screen))
        report.crashes = sum(len(unit.crashes) for unit in self._units)
        report.frames_sent = self._room.air.frames_sent
        report.frames_lost = self._room.air.frames_lost
        return report

    def _fail(self, cause: str, describe: Callable[[Unit], str]) -> None:
        lines = [f"after {self._room.now_ms:,} ms, {cause.rstrip()}"]
        for number, (board, unit) in enumerate(zip(self._boards, self._units, strict=True), 1):
            lines.append(f"  unit {number}, {board}: {describe(unit)}")
        self._report.failures[self._seed] = "\n".join(lines)

    def _round(self) -> None:
        chance = self._random
        if chance.random() < 0.3:
            self._break_off()
        if chance.random() < 0.25:
            self._change_plans()
        if chance.random() < 0.4:
            self._play(self._players, chance.choice((1500, 15_000)) * chance.random())
        else:
            # Left to chance, few presses would land on the screens that pass quickly.
            self._play(self._players, 6000, self._at_a_crossroads)
            self._play(self._players, chance.choice((0, 600)) * chance.random())
        for _ in range(chance.choice((1, 1, 2, 4, 12))):
            self._press_at_random()
            if chance.random() < 0.15:
                self._mishap()
        if self._full and chance.random() < 0.4:
            self._free_flash()
        self._referee.check_files()

    def _break_off(self) -> None:
        kind = self._random.choice((Leaver, Quitter, Quitter))
        players = [kind(unit) for unit in self._some_units()]
        self._play(players, 4000, lambda: all(player.finished for player in players))

    def _at_a_crossroads(self) -> bool:
        return any(
            unit.screen in _CROSSROADS or (unit.screen == "Notice" and unit.peek(_IN_LOBBY))
            for unit in self._units
        )

    def _change_plans(self) -> None:
        chance = self._random
        game = chance.choice(_SHORT_GAMES if chance.random() < 0.6 else list(games()))
        together = chance.random() < 0.7
        self._players = [
            Regular(
                unit,
                game if chance.random() < 0.8 else chance.choice(list(games())),
                chance.getrandbits(32),
                invites=chance.random() < 0.7,
                seating=chance.choice(("ht", "ht", "htc", "thh", "htth")),
                score=chance.randint(1, 2),
                against=None if together else chance.choice(_RIVALS),
                switch=chance.random() < 0.5,
            )
            for unit in self._units
        ]

    def _some_units(self) -> list[Unit]:
        return self._random.sample(self._units, self._random.randint(1, len(self._units)))

    def _play(
        self, players: Sequence[Player], ms: float, until: Callable[[], object] = lambda: False
    ) -> bool:
        """Say whether `until()` came true in that time."""
        end_ms = self._room.now_ms + ms
        while self._room.now_ms < end_ms:
            _act(players)
            self._wait(GLANCE_MS)
            if until():
                return True
        return False

    def _wait(self, ms: float) -> None:
        self._room.run(ms)
        self._referee.look()

    def _press_at_random(self) -> None:
        chance = self._random
        button = ""
        for unit in self._some_units():
            if button not in unit.controls or chance.random() < 0.5:
                button = any_button(unit, chance)
            tap_carelessly(unit, button, chance)
            self._room.run(chance.uniform(0, _MOST_APART_MS / (len(self._units) - 1)))
        self._wait(chance.choice((20, 100, 250, 900)) * chance.random())

    def _mishap(self) -> None:
        mishaps = {
            self._cut_power: 8,
            self._cut_power_while_saving: 6,
            self._fill_flash: 3,
            self._fail_writes: 5,
            self._change_battery: 3,
            self._change_air: 5,
            self._leave_lying: 1,
        }
        self._random.choices(list(mishaps), list(mishaps.values()))[0]()

    def _cut_power(self) -> None:
        self._switch_off_and_on(self._some_units())

    def _cut_power_while_saving(self) -> None:
        unit = self._random.choice(self._units)
        _act(self._players)
        end_ms = self._room.now_ms + 400
        while not unit.busy and self._room.now_ms < end_ms:
            self._room.run(0.7)
        self._switch_off_and_on([unit])

    def _switch_off_and_on(self, units: list[Unit]) -> None:
        self._report.power_cuts += 1
        for unit in units:
            unit.power_off()
        self._wait(self._random.choice((50, 2000, 8000)) * self._random.random())
        # A button that is down at the start opens the self-test, which would take over the trial.
        careful = self._random.random() < 0.9
        while careful and any(unit.tapping for unit in units):
            self._wait(GLANCE_MS)
        for unit in units:
            unit.power_on()
        if careful:
            self._wait(_START_MS)

    def _fill_flash(self) -> None:
        unit = self._random.choice(self._units)
        if unit not in self._full:
            self._full.append(unit)
            unit.fail_flash(writes=0)  # filling has to write
            unit.fill_flash()

    def _free_flash(self) -> None:
        while self._full:
            unit = self._full.pop()
            unit.fail_flash(writes=0)  # freeing has to write
            unit.free_flash()

    def _fail_writes(self) -> None:
        unit = self._random.choice(self._units)
        unit.fail_flash(writes=self._random.choice((1, 1, 2, 5)))

    def _change_battery(self) -> None:
        for unit in self._units:
            unit.battery_mv = self._random.choice((_LOW_MV, _LOW_MV, _CHARGED_MV))

    def _change_air(self) -> None:
        air = self._room.air
        air.loss = self._random.choice((0, 0, 0.1, 0.3, 0.5, 1))
        air.repeat, air.delay_ms = (0.05, 40) if air.loss else (0, 0)

    def _leave_lying(self) -> None:
        """Wait for the first unit to fall asleep, or for all of them."""
        enough = self._random.choice((any, any, all))
        while any(unit.tapping for unit in self._units):
            self._wait(GLANCE_MS)
        end_ms = self._room.now_ms + _SLEEPS_WITHIN_MS
        while not enough(unit.asleep for unit in self._units) and self._room.now_ms < end_ms:
            self._wait(5000)
        if self._random.random() < 0.7:
            # Days pass quickly only while no unit is running.
            awake = [unit for unit in self._units if not unit.asleep]
            for unit in awake:
                unit.power_off()
            self._wait(self._random.choice((600_000, 15 * _DAY_MS)) * self._random.random())
            for unit in awake:
                unit.power_on()

    def _lift_faults(self) -> None:
        air = self._room.air
        air.loss = air.repeat = air.delay_ms = 0
        self._free_flash()
        for unit in self._units:
            unit.fail_flash(writes=0)
            unit.battery_mv = _CHARGED_MV

    def _play_once_more(self) -> None:
        self._finish([Leaver(unit) for unit in self._units], TO_THE_MENU_MS, "reach the main menu")
        host, guest = self._random.sample(self._units, 2)
        players = [
            Starter(unit, "admiral", self._seed, unit is host, seating="ht", score=1)
            for unit in (host, guest)
        ]
        self._finish(players, _LAST_MATCH_MS, "play a new match")
        self._play([], 1000)  # for both results to be compared
        if any(unit.peek("app.station.session.match.winner") is None for unit in (host, guest)):
            raise TrialError("the new match ended with no winner")
        self._referee.check_files()

    def _finish(self, players: Sequence[Player], within_ms: int, task: str) -> None:
        def finished() -> bool:
            return all(player.finished and not player.unit.tapping for player in players)

        if not self._play(players, within_ms, finished):
            raise TrialError(f"a hang: the players could not {task} in {within_ms // 1000} s")
