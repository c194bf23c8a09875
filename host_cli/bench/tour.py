"""One power-on that visits everything, by pressing buttons."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice, product
from types import SimpleNamespace
from typing import Any, NamedTuple

from host_sim import Room, Unit
from host_sim.players import Player, play
from host_sim.players.buttons import Wish
from host_sim.players.hands import SETTLE_MS, Hands
from host_sim.reading import Reading, key_of, keys_of
from host_tools import firmware

_BRIEF_ENTRIES = 10
_SILENCE_MS = 3500
_REACTION_MS = 350
_FIRING = ("FIRE", "FIRE_THEM")
_MOST_PAGES = 100
_OPPONENTS = (None, "Hard", "Player", None, "Normal", "Easy")  # None is the friend
_PAINTING = "app.ui.surface.owes_picture()"
_ENTRIES = (
    "(lambda s: sum(s.match.counts) if s and s.match and not s.over() else 0)(app.station.session)"
    " if 'holdfast.ui.match' in __import__('sys').modules else 0"
)


class Leg(NamedTuple):
    name: str
    family: str = ""


Legs = Iterator[Leg]  # each is yielded once it has been walked


class Watchful(Player):
    """Looks at a new screen or an answer for a moment first, as even a hasty person does."""

    shots = 0  # a salvo is one

    def act(self) -> None:
        if self.unit.asleep or not (self.unit.screen and self.unit.peek(_PAINTING)):
            super().act()

    def _decide(self, seen: Reading) -> Wish:
        if seen.screen and seen.age_ms < _REACTION_MS:
            return ()
        buttons = super()._decide(seen)
        # With few buttons, one wish aims and fires, and the screen is ready by then.
        is_taken = buttons[-1:] == ("a",) and (seen.ready or len(buttons) > 1)
        self.shots += is_taken and key_of(seen.choose) in _FIRING
        return buttons


class Guide(Hands):
    """Starts at the title, and ends each walk in the main menu. A friend has a second unit.

    The tour plays a match until its log has that many `entries`, and then resigns it.
    """

    def __init__(
        self, room: Room, unit: Unit, friend: Unit, entries: int = 0, player: type[Player] = Player
    ) -> None:
        super().__init__(room, unit)
        self._friend = Hands(room, friend)
        self._entries = entries
        self._player = player
        for hands in (self, self._friend):
            hands.reach_title()
        room.run(SETTLE_MS)
        self.press("a")
        if unit.profile.controls == "one":  # At the usual speed, its tour would last for hours.
            for item in ("SETTINGS", "STEP_SPEED", "STEP_SPEED"):
                self.choose(item)
            self.press("b")

    def tour(self) -> Legs:
        games = list(firmware.games().values())
        yield from self.look_around(games[0].name)
        # Names are never freed, so each family is seen whole before the legs that hold the most.
        for game in {game.family: game for game in games}.values():
            yield from self.play_alone(game, "Hard", to_the_end=True)
            yield from self.be_invited(game)
        for game in games:
            yield from self.play_friend(game)
            yield from self.play_alone(game, "Hard")
        for game in self.make_house_games():
            yield Leg("making house games")
            yield from self.play_friend(game)
            yield from self.play_alone(game, "Hard")
        yield from self.play_alone(games[0], "Player")
        yield from self.play_friend(games[-1], seating="htcc")
        yield from self.follow_a_guide()
        yield from self.read_records()
        if self.unit.crashes:
            raise RuntimeError("the firmware crashed:\n" + self.unit.crashes[-1])

    def wander(self, presses: int) -> Legs:
        """Move the cursor more where the tour does so too seldom for a percentile."""
        if self.unit.profile.controls == "one":  # No press moves its cursor.
            return
        for _ in range(presses):
            self.press("down")
        yield Leg("scrolling the main menu")
        for seed in range(
            2 * (self.unit.profile.controls == "touch")
        ):  # which takes one tap a shot
            self.play_whole("classic", seed, "Player")
            yield Leg("classic, passed round", "sea")
        for seed, game in enumerate(firmware.games().values()):
            if game.family != "sea":
                self.play_whole(game.id, seed, "Player")
                yield Leg(f"{game.id}, passed round", game.family)

    def play_mixed(self, matches: int) -> None:
        """Play every game with each kind of opponent in turn."""
        kinds = cycle(product(_OPPONENTS, firmware.games()))
        for seed, (against, game) in enumerate(islice(kinds, matches)):
            self.play_whole(game, seed, against)

    def play_whole(self, game: str, seed: int, against: str | None = None) -> Player:
        """Return this unit's player."""
        invites = seed % 2 == 0
        players = [self._player(self.unit, game, 2 * seed, invites, against=against)]
        if not against:
            players.append(self._player(self._friend.unit, game, 2 * seed + 1, not invites))
        self._play(players)
        self._leave(players)
        return players[0]

    def choose(self, item: str) -> None:
        self.wait_for_item(item)
        super().choose(item)

    def press(self, *steps: str | int) -> None:
        """Wait for the unit to finish what that starts."""
        super().press(*steps)
        self.room.run_until(
            lambda: not (self.unit.busy or self.unit.peek(f"app.ui.busy or {_PAINTING}"))
        )

    def look_around(self, game: str) -> Legs:
        yield Leg("starting")
        self.choose("HOW_TO_PLAY")
        self.choose(game)
        for _ in range(_MOST_PAGES):
            if self.unit.reading().page:
                self.press("a")
        self.press("b")
        yield Leg("reading the rules")
        self.choose("SETTINGS")
        self.choose("NAME")
        self.press("down", "right", "a")
        for item in ("PLAYERS", "LANGUAGE", "ERASE_ALL"):
            self.choose(item)
            self.press("b")
        self.choose("SELF_TEST")
        while not self.offers("NAME"):
            self.press("a")
        self.press("b")
        yield Leg("settings and self-test")
        yield from self.read_records()

    def make_house_games(self) -> list[SimpleNamespace]:
        """Make the largest Sea Battle, with a salvo of ten slanting ships, and a game of dice."""
        self.choose("HOUSE_RULES")
        for base, switches in (("No-touch", ("SLANTING", "SALVO")), ("Admiral's Game", ())):
            self.choose("NEW_GAME")
            self.choose(base)
            self.room.run_until(lambda: str(self.unit.screen).endswith("Editor"))
            for switch in switches:
                row = keys_of(self.unit.reading().items).index(switch)
                while self.unit.reading().index != row:
                    self.press(row)
                self.press("right")
            self.press("a")
            self.press("a")
        self.press("b")
        return [SimpleNamespace(id=f"House {n}", family=f) for n, f in ((1, "sea"), (2, "express"))]

    def follow_a_guide(self) -> Legs:
        self.choose("HOW_TO_PLAY")
        self.choose("LEARN_SEA")
        self._play([self._player(self.unit, against="Beginner")], lambda: self.offers("RECORDS"))
        yield Leg("the guided game", "sea")

    def read_records(self) -> Legs:
        self.choose("RECORDS")
        self.wait_for_item("RESET")
        for page in self.unit.reading().items:
            self.choose(page)
            self.press("down", "b")
        self.press("b")
        yield Leg("reading the records")

    def play_friend(self, game: Any, seating: str = "htht") -> Legs:
        players = self._pair(game, True, seating)
        yield from self._play_with_pauses(players, game.id, game.family)
        self._give_up(players)
        self.press("right", "left")
        self._leave(players)
        yield Leg(f"{game.id}, ending", game.family)

    def be_invited(self, game: Any) -> Legs:
        """Start a match, lose the signal, put it aside, end it, and take the rematch."""
        players = self._pair(game, False, "htht")
        self._play(players, lambda: self._logged() >= _BRIEF_ENTRIES)
        self.room.air.loss = 1
        self.room.run(_SILENCE_MS)
        self.room.air.loss = 0
        self.room.run(2 * SETTLE_MS)
        self.pause()
        self.choose("PUT_ASIDE")
        self._give_up(players)
        self.room.run(SETTLE_MS)
        self._friend.press("a")
        self.room.run(SETTLE_MS)
        self.press("a")
        self._give_up(self._pair(game, False, "htht"))
        self._leave(players)
        yield Leg(f"{game.id}, invited, and a rematch", game.family)

    def play_alone(self, game: Any, against: str, to_the_end: bool = False) -> Legs:
        name = f"{game.id}, against {against}"
        seating, score = ("ht", 1) if to_the_end else ("httt", 10)
        players = [self._player(self.unit, game.id, 1, True, None, seating, score, against)]
        yield from self._play_with_pauses(players, name, game.family)
        if to_the_end:
            self._play(players)
        self._give_up(players)
        self._leave(players)
        yield Leg(f"{name}, ending", game.family)
        self.choose("REPLAY_LAST")
        self.room.run_until(lambda: str(self.unit.screen).endswith("Replay"))
        self.press("right", "up", "left", "left")
        self.press("left", "b")
        self.wait_for_item("RECORDS")
        yield Leg(f"{game.id}, replay", game.family)

    def _play_with_pauses(self, players: list[Player], name: str, family: str) -> Legs:
        """Open the pause menu, a hint and the rules on each new screen, and again at the end."""
        paused_on: set[str | None] = {"Menu", "Notice", "Screen"}

        def pause_is_due() -> bool:
            now = self._logged()
            return now >= self._entries or (now > 0 and self.unit.screen not in paused_on)

        while self._play(players, pause_is_due):
            yield Leg(name, family)
            screen = self.unit.screen
            paused_on.add(screen)
            if self.pause() and self.offers("HINT"):
                self.choose("HINT")
                self.room.run(SETTLE_MS)
                self.pause()
            if self.offers("PUT_ASIDE"):
                self.choose("RULES")
                self.press("a", "b")
            if self.offers("PUT_ASIDE"):
                self.choose("SOUND_AND_LIGHT")
                self.press("b")
            if self.offers("PUT_ASIDE"):
                self.press("b")
            yield Leg(f"{name}, paused on {screen}", family)
            if self._logged() >= self._entries:
                return
        yield Leg(name, family)

    def _play(self, players: list[Player], until: Callable[[], object] = bool) -> bool:
        """Play until `until()` holds, and say whether the match is still going on."""
        play(self.room, players, lambda: all(player.finished for player in players) or until())
        return not all(player.finished for player in players)

    def _logged(self) -> int:
        """Return the length of the log while a match is on the screen, and else 0."""
        return int(self.unit.peek(_ENTRIES))

    def _give_up(self, players: list[Player]) -> None:
        while self._play(players, self._logged):
            self.resign()
            self.room.run(SETTLE_MS)

    def _leave(self, players: list[Player]) -> None:
        for player in players:
            Hands(self.room, player.unit).go_home()

    def _pair(self, game: Any, invites: bool, seating: str) -> list[Player]:
        return [
            self._player(unit, game.id, seed, invites == (unit is self.unit), None, seating, 10)
            for seed, unit in enumerate((self.unit, self._friend.unit), 1)
        ]
