"""The Express table: every line and the scores, for choosing an attack or following one."""

from micropython import const

from holdfast.games.express.match import attack_entry, express_match, target_entry
from holdfast.games.express.tiles import TILE_NAMES
from holdfast.rules.express import CERTAIN, Attack, Position, Target
from holdfast.text.keys import Text
from holdfast.ui.actions import BACK, CHOOSE, FIRST_EXTRA, ON_A_GRID, TWIRL, down_of, is_move, moved
from holdfast.ui.dialogs import linger, menus, work
from holdfast.ui.names import seat_name
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.typedefs import Flow, Steps, Until, Words
    from holdfast.ui.shell import Shell

SLIDE_MS = const(330)
_ANNOUNCE_MS = const(1300)


class Table(Screen):
    content = ("title", "lines", "scores", "items", "index", "percents")
    moves = ON_A_GRID

    def __init__(self, session: "Session", position: Position, task: int = Text.WHOSE_TURN) -> None:
        """`task` is a text about whoever's turn it is."""
        match = express_match(session.match)
        seats = session.seats
        self.game = match.game
        self.goal = match.terms.option
        self.own = [seats.plays(seat) for seat in range(len(match.seals))]
        self.position = Position(position.packed)
        self.who = seat_name(seats, position.turn())
        self.you = seats.is_you(position.turn())
        self.title: Words = task, Text.YOUR_TURN if self.you else self.who
        self.lit = self.own[position.turn()]
        self.announcing = False
        self.asked: Words = ""  # the extra that was chosen
        hints = self.lit and match.terms.top_level() > 0 and not seats.linked
        self.extras = [Text.HINT] * hints + [Text.LAST_ROUND] * (
            len(match.recent) > bool(match.attack)
        )
        self.choices: list[Target] = []
        self.index = 0
        self.percents: list[int] = []  # the chance to sink each choice
        self.hits: list[int] = []  # and the hits already rolled on it, for a late aimer
        self.slid_from = 0  # the place in its line that the lead ship is leaving

    def lines(self) -> list[list[int]]:
        return [self.position.line(seat) for seat in range(len(self.own))]

    def scores(self) -> list[int]:
        return [self.position.score(seat) for seat in range(len(self.own))]

    def items(self) -> "list[Words]":
        return [TILE_NAMES[choice.ship] for choice in self.choices]

    def places(self) -> bytes:
        return bytes(len(self.choices) if self.choose and not self.announcing else 0)

    def offer_ships(self, seats: list[int]) -> None:
        self.choices = [Target(seat, ship) for seat in seats for ship in self.position.line(seat)]
        self.index = [choice.seat for choice in self.choices].index(self.position.turn())

    def lead_with(self, ship: int) -> None:
        self.slid_from = self.position.line(self.position.turn()).index(ship)
        self.position.lead_with(ship)

    def offer_targets(self, attack: Attack) -> "Steps[None]":
        self.choices = self.position.targets(self.game, attack.ship)
        trial = Attack(self.game, attack.ship)
        trial.rolls = attack.rolls
        percents: dict[int, int] = {}
        for target in self.choices:
            trial.target = target
            if target.ship not in percents:
                percents[target.ship] = (100 * trial.chance() + CERTAIN // 2) // CERTAIN
                yield
            self.percents.append(percents[target.ship])
            if attack.rolls:
                self.hits.append(trial.hits())

    def run(self, ui: "Shell", until: "Until", guarded: bool = False) -> "Flow[Target | None]":
        """Return the choice, or None for going back, for an extra, or once `until()` holds."""
        ui.show(self, guarded)
        while not (until and until()):
            action = yield
            if action == CHOOSE and self.choose:
                return self.choices[self.index]
            self.asked = self.extras[action - FIRST_EXTRA] if FIRST_EXTRA <= action < TWIRL else ""
            if self.asked or (action == BACK and self.back):
                break
            if is_move(action):
                self._steer(action)
                self.dirty = True
        return None

    def _steer(self, action: int) -> None:
        """Go to the next choice, or with up and down to the first one of the next line."""
        seats = [choice.seat for choice in self.choices]
        if down_of(action) and seats[0] != seats[-1]:
            lines = sorted(set(seats))
            seat = lines[(lines.index(seats[self.index]) + down_of(action)) % len(lines)]
            self.index = seats.index(seat)
        else:
            self.index = moved(self.index, action, len(seats))


def flow(
    ui: "Shell",
    session: "Session",
    attack: Attack | None,
    rolled: bool,
    brisk: bool,
    until: "Until",
) -> "Flow[Words]":
    """Show the table between attacks, as one begins, or once a late aimer has `rolled`.

    Return the extra that the player asks for, if any.
    """
    position = express_match(session.match).position
    if attack and rolled and not attack.target:
        table = Table(session, position, Text.PICK_A_TARGET)
        yield from work(ui, table.offer_targets(attack))
        table.choose = Text.AIM
        table.index = table.percents.index(max(table.percents))
        if target := (yield from table.run(ui, until, True)):
            session.move(target_entry(target))
        return table.asked
    if attack:
        yield from _announce(ui, Table(session, attack.before), attack, rolled, brisk)
    elif session.seats.plays(position.turn()):
        return (yield from _choose_attack(ui, session, position, until))
    else:
        table = Table(session, position)
        table.offer_ships(position.afloat())
        yield from table.run(ui, until)
        return table.asked
    return ""


def _announce(ui: "Shell", table: Table, attack: Attack, rolled: bool, brisk: bool) -> "Flow[int]":
    table.title = Text.YOU_ATTACK if table.you else (Text.ATTACKS, table.who)
    table.choose = Text.NEXT
    table.announcing = True
    table.extras = ()
    if not attack.stays:
        table.lead_with(attack.ship)
    if rolled:
        table.slid_from = 0
    target = attack.target if rolled or not attack.aims_late else None
    table.choices = [target or Target(table.position.turn(), attack.ship)]
    ui.show(table)
    return linger(table, (_ANNOUNCE_MS if target else 2 * SLIDE_MS) >> brisk)


def _choose_attack(
    ui: "Shell", session: "Session", position: Position, until: "Until"
) -> "Flow[Words]":
    ships = Table(session, position, Text.PICK_A_SHIP)
    ships.offer_ships([position.turn()])
    ships.choose = Text.ATTACK
    ui.sound(b"ce")
    guarded = True
    while choice := (yield from ships.run(ui, until, guarded)):
        guarded = False
        attack = Attack(ships.game, choice.ship)
        if attack.aims_late:
            # Staying put is a choice only if it is not in front already.
            places = (Text.FROM_THE_FRONT, Text.STAY_PUT)[: 1 + (ships.index > 0)]
            with menus(ui):
                from holdfast.ui.menu import Menu

                title = Text.AIMS_AFTER_ROLLING, TILE_NAMES[attack.ship]
                stay = yield from Menu(title, places, Text.ROLL).run(ui, until)
            entry = None if stay is None else attack_entry(attack.ship, None, stay == 1)
        else:
            targets = Table(session, position, Text.PICK_A_TARGET)
            yield from work(ui, targets.offer_targets(attack))
            targets.lead_with(attack.ship)
            targets.choose = Text.ROLL
            targets.back = Text.BACK
            target = yield from targets.run(ui, until, True)
            if targets.asked:
                return targets.asked
            entry = attack_entry(attack.ship, target) if target else None
        if entry:
            session.move(entry)
            break
    return ships.asked
