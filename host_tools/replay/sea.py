"""Tells a Sea Battle."""

from collections.abc import Iterable, Sequence

from holdfast.games.sea.armada.match import ArmadaMatch
from holdfast.games.sea.armada.powers import SONAR, TORPEDO, reach
from holdfast.games.sea.history import ECHO
from holdfast.games.sea.match import (
    FLEET_CHANGED,
    FLEET_ILLEGAL,
    UNVERIFIED,
    VERIFIED,
    SeaMatch,
    shot_entry,
)
from holdfast.match.terms import Terms
from holdfast.rules.battle import MISS, SUNK
from holdfast.rules.fleet import square_name
from holdfast.rules.game import EXTRA_SHOT
from holdfast.rules.placement import Placement
from host_tools.replay.sea_scene import Chart, Mark, SeaScene
from host_tools.replay.story import Teller, counted, ship_name, whose
from host_tools.saves.layout import MatchFile

_POWER, _REPORT = 6, 7  # kinds of entry
_VERDICTS = {
    UNVERIFIED: "is unverified, as it was not revealed",
    VERIFIED: "is verified",
    FLEET_CHANGED: "was moved after it was sealed. Foul play",
    FLEET_ILLEGAL: "was placed against the rules. Foul play",
}
_POWERS = ("an air strike", "a broadside", "a sonar", "a torpedo")


class SeaTeller(Teller):
    match: SeaMatch
    _new_match: type[SeaMatch] = SeaMatch

    def __init__(self, file: MatchFile, terms: Terms) -> None:
        super().__init__(file, terms)
        self.match = self._new_match(file.id, terms)
        self._variant = self.match.variant
        # Every scene shares these lists, which are filled once the fleets are known.
        self._hulls: tuple[list[range], list[range]] = ([], [])
        self._marks: tuple[dict[int, Mark], dict[int, Mark]] = ({}, {})
        self._sunk: tuple[set[int], set[int]] = (set(), set())
        self._called = b""
        self._aimed_at: dict[int, bytes] = {}  # the squares in the news, by the side that owns them
        self._tossed = False
        self._announced = self._variant.salvo  # what is called is told before its answers

    def notice(self, side: int, entry: bytes) -> None:
        battle = self.match.battle
        if battle is None:
            return
        if not self._tossed:
            self._tossed = True
            self.say(f"{self.names[battle.first]} won the toss.", notable=True)
        elif entry.startswith(shot_entry()):
            self._aimed_at = {1 - side: battle.called}
            self._announced = self._variant.salvo
            if self._announced:
                self.say(f"{self._firing(side, battle.called)}.", new_move=True)
        else:
            self._answered(side, self._called[0], entry[1], battle.revealed)
        self._called = battle.called

    def _answered(self, side: int, square: int, answer: int, water: Sequence[int]) -> None:
        self._marks[side].update(dict.fromkeys(water, Mark.WATER))
        self._marks[side][square] = Mark.MISS if answer == MISS else Mark.HIT
        self._aimed_at = {side: self._called}
        announced = self._announced
        words = self._squares([square]) if announced else self._firing(1 - side, [square])
        words += ": miss." if answer == MISS else ": hit."
        if answer >= SUNK:
            self._sunk[side].add(answer - SUNK)
            words += f" That sank {whose(self.names[side])} {self._ship(answer - SUNK)}."
        if water:
            words += f" Water: {self._squares(water)}."
        self.say(words, new_move=not announced, notable=answer >= SUNK)

    def conclude(self) -> list[str]:
        match = self.match
        if match.battle and self._called and not self._announced:
            self.say(f"{self._firing(match.battle.turn, self._called)}: no answer.", new_move=True)
        self._aimed_at = {}
        for side, hulls in enumerate(self._hulls):
            for _ in match.audit(side):
                pass
            fleet = match.fleets[side]
            if not fleet and side in self.own_seats():
                fleet = Placement.unpack(self._variant, self.secrets.hidden.get(side, b""))
            if fleet:
                hulls.extend(map(fleet.hull, range(len(fleet))))
        return [self._verdict(side) for side in (0, 1) if match.over() and match.seals[side]]

    def _verdict(self, side: int) -> str:
        verdict = self.match.verdicts[side]
        finding = _VERDICTS.get(verdict) or (
            f"shows that the answer at {self._squares([verdict])} was false. Foul play"
        )
        return f"Audit: {whose(self.names[side])} fleet {finding}."

    def scene(self) -> SeaScene:
        charts = [
            Chart(
                self.labels[side],
                self._hulls[side],
                dict(self._marks[side]),
                frozenset(self._sunk[side]),
                self._aimed_at.get(side, b""),
            )
            for side in (0, 1)
        ]
        return SeaScene(self._variant, charts)

    def title(self) -> str:
        return self._variant.name + (", hit shoots again" if self.terms.option else "")

    def setup(self) -> list[str]:
        lines = []
        for name, hulls in zip(self.names, self._hulls, strict=True):
            lines.append(f"{name}:" if hulls else f"{name}: fleet not known")
            for index, hull in enumerate(hulls):
                ends = sorted({hull[0], hull[-1]})
                lines.append(f"  {self._ship(index):17} {self._squares(ends, ' to ')}")
        return lines

    def margin(self, winner: int) -> str:
        shots = sum(mark != Mark.WATER for mark in self._marks[1 - winner].values())
        return f"in {counted(shots, 'shot')}"

    def handicap(self, help: int) -> str:
        return (
            "an extra shot each turn" if help == EXTRA_SHOT else f"a head start of {5 * help} shots"
        )

    def _firing(self, side: int, squares: Iterable[int]) -> str:
        return f"{self.names[side]} fired at {self._squares(squares)}"

    def _squares(self, squares: Iterable[int], between: str = ", ") -> str:
        return between.join(square_name(self._variant, square) for square in squares)

    def _ship(self, index: int) -> str:
        return ship_name(self._variant.fleet[index].id)


class ArmadaTeller(SeaTeller):
    _new_match = ArmadaMatch
    _power = -1  # the one that was used last

    def notice(self, side: int, entry: bytes) -> None:
        if entry[0] == _POWER:
            self._use(side, *entry[1:])
        elif entry[0] != _REPORT:
            super().notice(side, entry)
        elif self._power == SONAR:
            count = self.match.history.answers[-1] - ECHO
            self.say(f"It found {counted(count, 'square')} of ship.")
        else:
            self._torpedo_ran(side, entry[1:])
        self._called = self.match.battle.called if self.match.battle else b""

    def _use(self, side: int, order: int, square: int) -> None:
        self._power = order >> 1
        self._announced = True
        area = reach(self._variant, order, square)
        self._aimed_at = {1 - side: bytes(area)}
        where = f"at {self._squares(area)}"
        if self._power in (SONAR, TORPEDO):
            where = f"from {self._squares([area[0], area[-1]], ' to ')}"
        words = f"{self.names[side]} used {_POWERS[self._power]}, {where}."
        self.say(words, new_move=True, notable=True)

    def _torpedo_ran(self, side: int, found: bytes) -> None:
        crossed = self._called.partition(found[:1])[0] if found else self._called
        self._marks[side].update(dict.fromkeys(crossed, Mark.MISS))
        if crossed:
            self.say(f"It crossed {self._squares(crossed)}{'' if found else ', and hit nothing'}.")
        if found:
            self._called = found[:1]
            self._answered(side, found[0], found[1], ())
