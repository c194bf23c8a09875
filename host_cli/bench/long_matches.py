"""Cost does not grow with use: the longest matches, resuming them, and starting a full unit."""

from collections.abc import Callable, Iterator

from host_cli.bench import delays
from host_cli.bench.findings import Finding
from host_cli.bench.full_unit import full_files
from host_cli.bench.speed import Timed, boot_of
from host_cli.bench.tour import Watchful
from host_sim import Room, Unit
from host_sim.players import play
from host_sim.players.buttons import Wish
from host_sim.reading import Reading, key_of
from host_tools.build import compile_module
from host_tools.names.table import NAMES_FILE, Names, read_names
from host_tools.names.translating import translated
from host_tools.paths import FIRMWARE_DIR
from host_tools.profile import Profile

SHOTS = 199
ATTACKS = 200
EDGE_MOVES = 20

_MATCH = "app.station.session.match"
_SHOTS = f"sum({_MATCH}.battle.fired)"
_SHIP_SQUARES = (
    "(lambda f: [at for n in range(len(f)) for at in f.hull(n)])(app.ui.screen.chart.own_fleet)"
)
_BY_DICE = ("PATROL", "SUBMARINE", "CARRIER", "DESTROYER", "BATTLESHIP")  # more or less
_GAMES = "holdfast/rules/games"
_HOURS_MS = 2 * 3_600_000
_REST_S = 5


class _Dawdler(Watchful):
    """Plays as badly as can be: shoots all the water first, or takes the worst odds."""

    foe: Unit
    _ships: list[int] | None = None

    def _decide(self, seen: Reading) -> Wish:
        if seen.screen == self.foe.screen == "Shooting":
            self._ships = self._ships or self.foe.peek(_SHIP_SQUARES)
        if key_of(seen.choose) == "FIRE":
            return self._shoot(b"".join(seen.grid)) if self._ships else ()
        if seen.screen == "Table" and key_of(seen.choose) in ("ATTACK", "ROLL"):
            worst = seen.percents or [_BY_DICE.index(key_of(ship)) for ship in seen.items]
            return (worst.index(min(worst)), "a")
        return super()._decide(seen)

    def _shoot(self, marks: bytes) -> Wish:
        ships = self._ships or []
        unshot = [square for square, mark in enumerate(marks) if not mark]
        return min(unshot, key=ships.__contains__), "a"


def long_classic(profile: Profile) -> list[Finding]:
    return list(_long_match(profile, "classic", SHOTS, _SHOTS))


def long_express(profile: Profile) -> list[Finding]:
    return list(_long_match(profile, "captain", ATTACKS, f"{_MATCH}.attacks"))


def _long_match(profile: Profile, game: str, length: int, counter: str) -> Iterator[Finding]:
    """Play up to the last move, cut the power of a full unit, and continue."""
    with Room(seed=1) as room:
        unit, friend = room.add_unit(profile, False, taped=True), room.add_unit(powered=False)
        for path, content in full_files().items():
            unit.write_file(path, content)
        for each in (unit, friend):
            each.write_file(
                _GAMES + ".mpy", _unsinkable_tiles(read_names(each.files()[NAMES_FILE]))
            )
            each.power_on()
        players = [
            _Dawdler(unit, game, 1, seating="htht", score=10),
            _Dawdler(friend, game, 2, False),
        ]
        players[0].foe, players[1].foe = friend, unit

        def reach(moves: int) -> int:
            play(room, players, _made(unit, counter, moves, players), _HOURS_MS)
            return room.now_ms

        start, early, late, end = map(reach, (0, EDGE_MOVES, length - 1 - EDGE_MOVES, length - 1))
        unit.power_off()
        unit.power_on()
        reach(length)
        room.run(500)
    match, again = Timed(unit.tapes[0]), Timed(unit.tapes[1], rest_s=_REST_S)
    for which, since, until in (("first", start, early), ("last", late, end)):
        within = (since <= match.passes.began) & (match.passes.began <= until)
        where = f"{profile.name}, long {game}, {which} {EDGE_MOVES} moves:"
        yield from match.longest("loop_stall", delays.stalls, where, within)
        # So few make no percentile, and so these two judge no budget.
        yield from match.longest("slowest cursor", delays.cursor_moves, where, within)
        yield from match.longest("slowest shot", delays.answers, where, within)
    where = f"{profile.name}, long {game}, on a full unit:"
    yield from again.longest("loop_stall", delays.stalls, where)
    yield from again.longest("boot", boot_of(profile), where)
    yield from again.longest("resume", delays.resume, where)


def _unsinkable_tiles(names: Names) -> bytes:
    """Return the table of games with defenses that make even bad luck last 200 attacks."""
    source = (FIRMWARE_DIR / f"{_GAMES}.py").read_text("utf-8")
    stouter = "TILES = [(id, admiral, captain[:3] + (6, 0)) for id, admiral, captain in TILES]\n"
    source = source.replace("GAMES = (", stouter + "GAMES = (")
    return compile_module(translated(source, names), f"{_GAMES}.py")


def _made(unit: Unit, counter: str, moves: int, players: list[_Dawdler]) -> Callable[[], bool]:
    def made() -> bool:
        if unit.screen in ("Shooting", "Table", "Dice") and unit.peek(counter) >= moves:
            return True
        if players[0].finished:
            raise RuntimeError(f"the long match ended before {moves} moves")
        return False

    return made
