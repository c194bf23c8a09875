"""People who cope with a unit in whatever state it was left."""

from host_sim.players.buttons import Wish, towards
from host_sim.players.player import RESULTS, Player
from host_sim.players.stray import any_button, tap_carelessly
from host_sim.reading import Reading, key_of, keys_of

_BYWAYS = ("Naming", "Pattern", "SeaReplay", "ExpressReplay", "SeaEditor", "TileEditor")
_CHANCE_TO_CONTINUE = 0.7
_IN_PLAY = ("Placing", "Shooting", "Aiming", "Ordering", "Table", "Dice")
_CHANCE_TO_FUMBLE = 0.02  # at each glance
_MOST_FUMBLES = 3  # in a row: too few to resign, or to get past the result
_OVER = "app.station.session.over()"
_WHERE = "bool(app.station.session), bool(app.station.switchboard.lobby)"


def _choose(menu: Reading, key: str) -> Wish:
    return towards(menu.index, keys_of(menu.items).index(key))


class Leaver(Player):
    """Makes for the main menu, and puts a match aside on the way."""

    exit = "PUT_ASIDE"

    def _has_arrived(self, seen: Reading) -> bool:
        return seen.screen == "Menu" and key_of(seen.title) == "HOLDFAST" and not self.unit.asleep

    def _decide(self, seen: Reading) -> Wish:
        if self.unit.asleep:
            return ("wake",)
        if seen.screen in (None, "Screen") or self.finished:
            return ()
        if seen.screen == "Menu" and self.exit in keys_of(seen.items):
            return _choose(seen, self.exit)
        if key_of(seen.choose) in (self.exit, "SKIP") or seen.screen in ("Title", "Ending"):
            return ("a",)
        if key_of(seen.choose) == "OK" and not seen.back and seen.screen == "Notice":
            return ("a",)  # with touch or few buttons there is no B to press
        in_match, _ = self.unit.peek(_WHERE)
        if in_match and seen.screen in ("Dice", "Table") and self.unit.peek(_OVER):
            return ("a",)  # the last attacks are still being told, and there is nothing to pause
        return ("pause",) if in_match and not seen.back else ("b",)


class Quitter(Leaver):
    """Resigns, and stays to look at the result."""

    exit = "RESIGN"

    def _has_arrived(self, seen: Reading) -> bool:
        at_result = seen.screen in ("Ending", *RESULTS) and not self.unit.asleep
        return at_result or super()._has_arrived(seen)


class Starter(Player):
    """Backs out of any other menu, and starts a new match even if that ends an unfinished one."""

    continues = False

    def _decide(self, seen: Reading) -> Wish:
        if self.unit.asleep:
            return ("wake",)
        if seen.screen in _BYWAYS:
            return ("b",)
        if seen.screen == "Notice":
            unwanted = ["RESIGN", "FORGET"] + ["CONTINUE"] * (not self.continues)
            return ("b",) if key_of(seen.choose) in unwanted else super()._decide(seen)
        if seen.screen not in ("Menu", "Nearby"):
            return super()._decide(seen)
        if key_of(seen.title) == "HOLDFAST":
            continues = self.continues and "CONTINUE" in keys_of(seen.items)
            return _choose(seen, "CONTINUE" if continues else self.mode)
        if key_of(seen.title) == "UNFINISHED":
            return _choose(seen, "START_ANEW")
        in_match, in_lobby = self.unit.peek(_WHERE)
        if not in_match and in_lobby == bool(self.against):
            return ("b",)
        try:
            return super()._decide(seen)
        except LookupError:
            return ("b",)


class Regular(Starter):
    """Mostly continues what is unfinished, and always wants a rematch."""

    def _decide(self, seen: Reading) -> Wish:
        if seen.screen != "Menu":
            self.continues = self.random.random() < _CHANCE_TO_CONTINUE
        if seen.screen in RESULTS and self.random.random() < 0.05:  # after a look at the result
            return ("a",)
        return super()._decide(seen)


class Fumbler(Starter):
    """Now and then presses at random in mid-match, and finds the way back to it."""

    continues = True

    def act(self) -> None:
        unit, chance = self.unit, self.random
        if unit.screen in _IN_PLAY and not unit.tapping and chance.random() < _CHANCE_TO_FUMBLE:
            self._wish = ()
            for _ in range(chance.randint(1, _MOST_FUMBLES)):
                tap_carelessly(unit, any_button(unit, chance), chance)
        else:
            super().act()
