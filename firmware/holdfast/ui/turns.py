"""The turns of Battleship Express: choosing an attack, and watching the dice of each."""

from micropython import const

from holdfast.keys import A
from holdfast.match.express import ROLL_ENTRY, attack_entry, target_entry
from holdfast.rules.express import CERTAIN, Attack
from holdfast.ui.screens import REDRAW, Menu, Notice, Screen, linger
from holdfast.ui.table import SLIDE_MS, Table
from holdfast.ui.tiles import tile_name

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from holdfast.match.express import ExpressMatch
    from holdfast.play.session import Session
    from holdfast.rules.express import Position
    from holdfast.ui.screens import Flow
    from holdfast.ui.shell import Shell

# What the dice are doing.
TUMBLING = const(0)
LYING = const(1)
SCORING = const(2)  # new hits are moving aside
ENDED = const(3)

SCORING_MS = const(450)
_TUMBLE_MS = const(700)
_LOOK_MS = const(550)
_ANNOUNCE_MS = const(1300)
_OUTCOME_MS = const(1900)


class Dice(Screen):
    """An attack as far as the player has been shown it."""

    def __init__(self, attack: Attack, who: str) -> None:
        self.attack = attack
        self.who = who
        self.phase = TUMBLING
        self.roll = 0
        self.faces = b""
        self.aside = 0  # a bit for each die that has been set aside
        self.moving = 0  # and for each that is on its way
        self.hits = 0
        self.asks = False  # for the attacker's press
        self.aimed = not attack.aims_late

    def title(self) -> str:
        attack = self.attack
        if self.phase == ENDED:
            return "SUNK!" if attack.sinks() else "It stays afloat"
        return f"{tile_name(attack.ship)}: roll {max(self.roll, 1)} of {attack.most_rolls}"

    def play(self, phase: int, for_ms: int) -> "Flow[int]":
        self.phase = phase
        return linger(self, for_ms)

    def score(self) -> "Flow[None]":
        worths = [self.attack.worth(face) for face in self.faces]
        self.moving = sum(1 << die for die, worth in enumerate(worths) if worth) & ~self.aside
        if self.moving:
            yield from self.play(SCORING, SCORING_MS)
        self.aside |= self.moving
        self.moving = 0
        self.hits = sum(worths)
        self.phase = LYING
        self.dirty = REDRAW


class Turns:
    def __init__(self, ui: "Shell", session: "Session") -> None:
        self._ui = ui
        self._session = session
        self._match: ExpressMatch = session.match  # type: ignore[assignment]
        self._told = self._match.attacks - (self._match.attack is not None)
        self._alone = self._match.alone

    def run(self) -> "Flow[None]":
        match = self._match
        session = self._session
        while True:
            # A screen that has fallen far behind skips what the match no longer keeps.
            behind = min(match.attacks - self._told, len(match.recent))
            if behind:
                self._told = match.attacks - behind + 1
                yield from self._show_attack(*match.recent[-behind])
            elif session.over():
                return
            elif match.alone and not self._alone:
                self._alone = True
                yield from self._tell(
                    "Play on!", session.peer.name + " resigned. The rest play on."
                )
            elif match.awaits(session.side):
                yield from self._choose_attack()
            else:
                yield from self._look_on()

    def _look_on(self) -> "Flow[object]":
        """Let the player browse the tiles while another unit chooses."""
        position = self._match.position
        table = self._table(position, "")
        table.choices = [(seat, ship) for seat in position.afloat() for ship in position.line(seat)]
        table.index = [choice[0] for choice in table.choices].index(position.turn())
        return table.pick(self._ui, self._changed)

    def _changed(self) -> bool:
        match = self._match
        return match.attacks != self._told or match.alone != self._alone or self._session.over()

    def _is_own(self, seat: int) -> bool:
        return self._match.owns(self._session.side, seat)

    def _table(self, position: "Position", task: str) -> Table:
        name = self._session.seat_name(position.turn())
        title = ("Your turn" if name == "You" else name) + (": " + task if task else "'s turn")
        return Table(self._session, position, title, self._is_own(position.turn()))

    def _tell(self, title: str, text: str) -> "Flow[int]":
        self._ui.show(Notice(title, text))
        return linger(self._ui.screen, _OUTCOME_MS)

    def _choose_attack(self) -> "Flow[None]":
        match = self._match
        seat = match.position.turn()
        ships = self._table(match.position, "pick a ship")
        ships.choices = [(seat, ship) for ship in match.position.line(seat)]
        ships.a = "Attack"
        guarded = True
        while choice := (yield from ships.pick(self._ui, self._changed, guarded)):
            guarded = False
            attack = Attack(match.game, choice[1])
            if attack.aims_late:
                # Where it stands matters only if it is not in front already.
                places = ("Roll from the front", "Stay put and roll")[: 1 + (ships.index > 0)]
                menu = Menu(tile_name(attack.ship) + " aims after rolling", places, "Roll")
                stay = yield from menu.run(self._ui, self._changed)
                entry = None if stay is None else attack_entry(attack.ship, None, stay == 1)
            else:
                targets = self._target_table(attack)
                targets.lead_with(attack.ship)
                targets.a, targets.b = "Roll", "Back"
                target = yield from targets.pick(self._ui, self._changed)
                entry = attack_entry(attack.ship, target) if target else None
            if entry:
                self._session.move(entry)
                return

    def _target_table(self, attack: Attack) -> Table:
        match = self._match
        table = self._table(match.position, "pick a target")
        table.choices = match.position.targets(match.game, attack.ship)
        trial = Attack(match.game, attack.ship)
        trial.rolls = attack.rolls
        percents: dict[int, int] = {}
        for target in table.choices:
            trial.target = target
            ship = target[1]
            if ship not in percents:
                percents[ship] = (100 * trial.chance() + CERTAIN // 2) // CERTAIN
            table.percents.append(percents[ship])
        return table

    def _show_attack(self, attack: Attack, before: "Position", stayed: int) -> "Flow[None]":
        ui = self._ui
        match = self._match
        session = self._session
        own = self._is_own(before.turn())
        who = session.seat_name(before.turn())

        def called_off() -> bool:
            return not attack.over() and (match.attack is not attack or session.over())

        table = self._table(before, "")
        table.title = "You attack" if who == "You" else who + " attacks"
        if not stayed:
            table.lead_with(attack.ship)
        if not own or (attack.aims_late and table.slid_from):
            yield from self._announce(table, None if attack.aims_late else attack.target)
        dice = Dice(attack, who)
        ui.show(dice)
        while dice.roll < len(attack.rolls) or not attack.over():
            # The attacker's press starts each roll after the first, on both screens.
            dice.asks = own and dice.roll == len(attack.rolls) > 0 and match.awaits(session.side)
            while dice.roll == len(attack.rolls) and not called_off():
                if (yield) == A and dice.asks:
                    dice.asks = False
                    dice.phase = TUMBLING
                    dice.dirty = REDRAW
                    session.move(ROLL_ENTRY)
            if called_off():
                return
            dice.faces = attack.rolls[dice.roll]
            dice.roll += 1
            if not (yield from dice.play(TUMBLING, _TUMBLE_MS)):
                yield from dice.play(LYING, _LOOK_MS)
            dice.phase = LYING
            if attack.aims_late and dice.roll == 1:
                yield from self._aim_late(dice, table, own, called_off)
            yield from dice.score()
        yield from dice.play(ENDED, _OUTCOME_MS)
        seat = attack.target[0] if attack.target else 0
        if attack.sinks() and len(before.line(seat)) == 1 and len(before.afloat()) > 2:
            yield from self._tell("Knocked out", session.seat_name(seat) + ": no ships left.")

    def _announce(self, table: Table, target: tuple[int, int] | None) -> "Flow[int]":
        table.choices = [target] if target else []
        table.a = "Next"
        self._ui.show(table)
        return linger(table, _ANNOUNCE_MS if target else 2 * SLIDE_MS)

    def _aim_late(
        self, dice: Dice, table: Table, own: bool, called_off: "Callable[[], bool]"
    ) -> "Flow[None]":
        attack = dice.attack
        dice.dirty = REDRAW
        if own and not attack.target:
            dice.asks = True
            while (yield) != A and not called_off():
                pass
            dice.asks = False
            targets = self._target_table(attack)
            targets.a = "Aim"
            target = yield from targets.pick(self._ui, called_off)
            if target:
                self._session.move(target_entry(target))
        else:
            while not (attack.target or called_off()):
                yield
            table.slid_from = 0
            yield from self._announce(table, attack.target)
        dice.aimed = True
        self._ui.show(dice)


def flow(ui: "Shell", session: "Session") -> "Flow[None]":
    return Turns(ui, session).run()
