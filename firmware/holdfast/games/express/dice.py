"""The dice of an Express attack."""

from micropython import const

from holdfast.games.express.match import ROLL_ENTRY
from holdfast.games.express.tiles import TILE_NAMES
from holdfast.rules.express import BURST
from holdfast.rules.game import SINKS
from holdfast.text.keys import Text
from holdfast.ui.actions import CHOOSE
from holdfast.ui.dialogs import await_computer, linger
from holdfast.ui.names import seat_name
from holdfast.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.play.session import Session
    from holdfast.rules.express import Attack
    from holdfast.typedefs import Flow, Until, Words
    from holdfast.ui.shell import Shell

# What the dice are doing.
TUMBLING = const(0)
LYING = const(1)
SCORING = const(2)  # new hits are moving aside
ENDED = const(3)
EXPLAINED = const(4)  # which comes before ENDED

SCORING_MS = const(450)
_TUMBLE_MS = const(700)
_LOOK_MS = const(550)
_REASON_MS = const(1100)
_OUTCOME_MS = const(1500)
_BRISKER = const(3)  # times, at the quick pace, and for a computer on LEDs


class Dice(Screen):
    """An attack as far as the player has been shown it."""

    content = ("title", "who", "target", "faces", "count", "phase")

    def __init__(self, attack: "Attack", who: "Words", victim: "Words", aimed: bool) -> None:
        self.attack = attack
        self.who = who  # nobody, if it is the unit's only player
        self.victim = victim  # likewise
        self.pace = 1  # how many times faster than usual it goes
        self.phase = TUMBLING
        self.roll = 0
        self.faces = b""
        self.scored = 0  # a bit for each die that has been set aside
        self.moving = 0  # and for each that is on its way
        self.hits = 0
        self.asks = False  # for the attacker's press
        self.aimed = aimed

    def declare(self) -> None:
        if self.asks:
            self.choose = Text.ROLL_AGAIN if self.aimed else Text.GO_AND_AIM
        else:
            self.choose = "" if self.phase == LYING else Text.NEXT

    def title(self) -> "Words":
        attack = self.attack
        if self.phase == EXPLAINED:
            return _reason(attack)
        if self.phase == ENDED and attack.sinks():
            return (Text.LOSES_A_SHIP, self.victim) if self.victim else Text.YOU_LOSE_A_SHIP
        if self.phase == ENDED:
            return Text.STAYS_AFLOAT
        return Text.ROLL_OUT_OF, TILE_NAMES[attack.ship], max(self.roll, 1), attack.most_rolls

    def target(self) -> "Words":
        target = self.attack.target
        return TILE_NAMES[target.ship] if self.aimed and target else ""

    def count(self) -> "Words":
        """Say how many of the hits that would sink the target have been rolled."""
        defense = self.attack.defense()
        return (Text.OUT_OF, min(self.hits, defense), defense) if self.aimed else ""

    def face(self, die: int) -> int:
        """Return what a die shows: anything, while it tumbles."""
        if self.phase == TUMBLING and not self.scored >> die & 1:
            return (self.age_ms // 70 * (die + 1) + 3 * die) % 11 % 6
        return self.faces[die]

    def play(self, phase: int, for_ms: int) -> "Flow[int]":
        self.phase = phase
        return linger(self, for_ms // self.pace)

    def score(self) -> "Flow[None]":
        worths = [self.attack.worth(face) for face in self.faces]
        self.moving = sum(1 << die for die, worth in enumerate(worths) if worth) & ~self.scored
        if self.moving:
            yield from self.play(SCORING, SCORING_MS)
        self.scored |= self.moving
        self.moving = 0
        self.hits = sum(worths)
        self.phase = LYING
        self.dirty = True


def _reason(attack: "Attack") -> "Words":
    """Say why the rolling stopped."""
    if not attack.sinks():
        return Text.ROLLS_RAN_OUT if attack.loose_dice() else Text.DICE_RAN_OUT
    worth = attack.worth(BURST) * (bytes((BURST,)) in attack.rolls[-1])
    if worth == SINKS:
        return Text.BURST_SANK_IT
    return (Text.BURSTS_COUNTED, worth) if worth > 1 else Text.ENOUGH_HITS


def _name(session: "Session", seat: int) -> "Words":
    return "" if session.seats.is_you(seat) else seat_name(session.seats, seat)


def flow(
    ui: "Shell", session: "Session", attack: "Attack", aimed: bool, brisk: bool, until: "Until"
) -> "Flow[None]":
    """Show the rolls. One made before the target is named is shown on its own, not `aimed`."""
    seat = attack.before.turn()
    seats = session.seats
    own = seats.plays(seat)
    dice = Dice(
        attack,
        _name(session, seat),
        _name(session, attack.target.seat) if attack.target else "",
        aimed,
    )
    dice.pace = _BRISKER if brisk else 1
    ui.show(dice)
    if aimed and attack.aims_late:
        dice.faces = attack.rolls[0]
        dice.roll = 1
        yield from dice.score()
    while dice.roll < len(attack.rolls) or not attack.over():
        # The attacker's press starts each roll after the first, on both screens.
        due = dice.roll == len(attack.rolls) > 0 and session.match.awaits_seat(seat)
        dice.asks = due and own
        if due and seats.thinks(seat):
            yield from dice.play(LYING, _LOOK_MS)
            if not (until and until()):
                yield from await_computer(ui)
        while dice.roll == len(attack.rolls):
            if until and until():
                return
            if (yield) == CHOOSE and dice.asks:
                dice.asks = False
                dice.phase = TUMBLING
                dice.dirty = True
                session.move(ROLL_ENTRY)
        dice.faces = attack.rolls[dice.roll]
        dice.roll += 1
        ui.sound(b"C.E.D.G.E")
        if not (yield from dice.play(TUMBLING, _TUMBLE_MS)):
            yield from dice.play(LYING, _LOOK_MS)
        if not aimed:
            dice.phase = LYING
            dice.asks = own
            dice.dirty = True
            while not (attack.target or seats.thinks(seat) or (until and until())):
                if (yield) == CHOOSE and own:
                    break
            return
        yield from dice.score()
    yield from dice.play(EXPLAINED, 0 if brisk and ui.surface.has_leds else _REASON_MS)
    ui.sound(b"gcgc.cBAGFEDCC" if attack.sinks() else b"EECC")
    yield from dice.play(ENDED, _OUTCOME_MS * (1 + brisk))
