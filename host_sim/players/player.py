"""A person who gets from the title to the end of a match."""

import random
from typing import TYPE_CHECKING

from host_sim.players import express, sea
from host_sim.players.buttons import Wish, towards
from host_sim.players.fingers import Move, Press, next_move
from host_sim.reading import Reading, key_of, keys_of
from host_tools.firmware import games

if TYPE_CHECKING:
    from host_sim import Unit

RESULTS = ("Summary", "Standings")

_MODES = {None: "PLAY_A_FRIEND", "Player": "PASS_AND_PLAY"}
_GAME_NAME = "__import__('holdfast.rules.games').rules.games.find_game({!r}).name"
_HURRIED = (
    "Calibration",
    "Title",
    "Toss",
    "Cry",
    "Sinking",
    "Ending",
    "Dice",
    "Unleashed",
    "Alarm",
    "Medal",
)
_HELPS = {"NONE": 0, "ONE_POINT": 1, "TWO_POINTS": 2, "EXTRA_SHOT": 3}


class Player:
    """Plays `game` with the first unit that it sees, or only with the one called `opponent`.

    With `invites` off it waits to be invited. After a power cut it continues the match.
    `seating` (such as "htt": one fleet here, two there) and `score` are for Express, and are
    drawn from the seed if left out. With `against` (a level such as "Easy", or "Player" to pass
    the unit) it plays on its own unit. With `switch`, a hit shoots again in Classic. A house game
    goes by its name. `handicap` has a byte for each seat, as in the terms.
    """

    def __init__(
        self,
        unit: "Unit",
        game: str = "classic",
        seed: int = 0,
        invites: bool = True,
        opponent: str | None = None,
        seating: str | None = None,
        score: int | None = None,
        against: str | None = None,
        switch: bool = False,
        handicap: bytes = b"",
    ) -> None:
        self.unit = unit
        self.game = game
        self.invites = invites
        self.opponent = opponent
        self.against = against
        self.mode = _MODES.get(against, "PLAY_THE_COMPUTER")  # its item in the main menu
        self.switch = switch
        self.handicap = handicap
        self.finished = False
        self._wish: Wish = ()  # as far as it is yet to be done
        self._showing: object = None
        self.hold_ms: int | None = None  # for how long to hold the buttons last returned
        self.random = random.Random(f"player {seed}")
        self.sea = sea.Gunner(self.random, unit.profile.controls)
        self.express = express.Admiral(self.random, seating, score, against)

    def next_buttons(self) -> tuple[Press, ...]:
        """Return what to press or touch now: nothing, if the thing to do is to wait."""
        seen = self.unit.reading()
        self.finished = self._has_arrived(seen)
        showing = seen.screen, seen.ships if seen.screen == "Placing" else seen.title
        if not self._wish or showing != self._showing:
            self._wish = self._decide(seen)
        self._showing = showing
        presses, self._wish, self.hold_ms = next_move(self.unit, seen, self._wish)
        return presses

    def act(self) -> None:
        """Queue the next presses, unless the last are still being made."""
        if self.unit.powered and not self.unit.tapping:
            Move(self.next_buttons(), (), self.hold_ms).make(self.unit)

    def _has_arrived(self, seen: Reading) -> bool:
        return seen.screen in RESULTS

    def _decide(self, seen: Reading) -> Wish:
        match seen.screen:
            case "Notice":
                return ("lift",) if seen.filled is not None else ("a",) if seen.choose else ()
            case "Nearby":
                known = [name for name in seen.items if self.opponent in (None, name)]
                return (
                    towards(seen.index, seen.items.index(known[0]))
                    if known and self.invites
                    else ()
                )
            case "Menu":
                return self._choose(seen)
            case "Placing":
                return self.sea.place(seen)
            case "Ordering":
                return self.express.order()
            case "Table":
                return self.express.pick(seen)
            case "Shooting":
                return self.sea.shoot(seen)
            case "Aiming":
                return self.sea.aim_power(seen)
        return ("a",) if seen.screen in _HURRIED else ()

    def _choose(self, menu: Reading) -> Wish:
        keys = keys_of(menu.items)
        if "FLEETS" in keys:
            return self.express.set_up(menu)
        if key_of(menu.choose) == "ROLL":
            return (self.random.choice(("a", "down")),)
        if "SEE_MY_SEA" in keys:
            return self.sea.pick_power(menu)
        if menu.dials and self.handicap:
            return self._give_help(menu)
        if key_of(menu.title) == "WHICH_GAME" and any(self.handicap):
            return towards(menu.index, keys.index("HANDICAP"))
        if key_of(menu.title) == ("WHICH_GAME_HELPED" if any(self.handicap) else "WHICH_GAME"):
            row = menu.items.index(self._name_among(menu.items))
            unwanted = "SWITCH_ONE_SHOT" if self.switch else "SWITCH_AGAIN"
            if menu.index == row and key_of(menu.notes[row]) == unwanted:
                return ("right",)
            return towards(menu.index, row)
        for key in ("CONTINUE", self.mode, self.against and self.against.upper()):
            if key in keys:
                return towards(menu.index, keys.index(key))
        raise LookupError(f"the player has no business in the menu {menu.title!r}: {menu.items}")

    def _name_among(self, items: list[str]) -> str:
        """The unit is asked only about a row of its own, since to ask loads its table of games."""
        name = getattr(games().get(self.game), "name", self.game)
        return name if name in items else str(self.unit.peek(_GAME_NAME.format(self.game)))

    def _give_help(self, menu: Reading) -> Wish:
        for seat, (note, wanted) in enumerate(zip(menu.notes, self.handicap, strict=True)):
            given = _HELPS[key_of(note)] if key_of(note) in _HELPS else note.fills[0] // 5
            if given != wanted:
                return (seat,) if seat != menu.index else ("right" if given < wanted else "left",)
        return ("a",)
