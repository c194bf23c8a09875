"""Tells a match of Battleship Express."""

from holdfast.games.express.match import ExpressMatch
from holdfast.match.terms import Terms
from holdfast.rules.express import Attack, Target
from holdfast.rules.games import TILES
from host_tools.replay.express_scene import ExpressScene, Row, Throw
from host_tools.replay.story import Teller, counted, ship_name, whose
from host_tools.saves.layout import MatchFile

_SHIPS = [ship_name(tile[0]) for tile in TILES]
_FACES = [*(tile[0] for tile in TILES), "burst"]


class ExpressTeller(Teller):
    match: ExpressMatch

    def __init__(self, file: MatchFile, terms: Terms) -> None:
        super().__init__(file, terms)
        self.match = ExpressMatch(file.id, terms)
        self._first_lines: list[list[int]] = []
        self._lines: list[list[int]] = [[] for _ in self.names]  # as they are shown
        self._attack: Attack | None = None  # the one being told
        self._seat = 0  # whose it is
        self._rolls_told = 0
        self._aimed = False  # its target has been told
        self._alone = False

    def notice(self, side: int, entry: bytes) -> None:
        match = self.match
        attack = self._attack
        if not self._first_lines:
            self._look_at_lines()
            if match.started:
                self._first_lines = self._lines
                self.say(f"{self.names[match.position.turn()]} won the draw.", notable=True)
        elif match.alone != self._alone:
            self._alone = True
            self._attack = None
            self._look_at_lines()
            self.say("The other fleets played on.", notable=True)
        elif attack is None:
            if match.attack:
                self._begin(match.attack)
        elif len(attack.rolls) > self._rolls_told:
            self._rolls_told += 1
            rolled = list(attack.rolls[-1])
            if self._rolls_told > 1:  # A die that had scored was set aside.
                dice = zip(attack.rolls[-2], rolled, strict=True)
                rolled = [face for before, face in dice if not attack.worth(before)]
            faces = ", ".join(_FACES[face] for face in rolled)
            self._progress(attack, f"Roll {self._rolls_told}: {faces}.")
        elif attack.target and not self._aimed:
            self._progress(attack, f"It aimed at {self._target(attack.target)}.")

    def _begin(self, attack: Attack) -> None:
        self._attack = attack
        self._seat = self.match.position.turn()
        self._rolls_told = 0
        self._aimed = attack.target is not None
        self._look_at_lines()
        target = f" {self._target(attack.target)}" if attack.target else ""
        stays = ", which kept its place" if attack.stays else ""
        words = f"{self.names[self._seat]} attacked{target} with the {_SHIPS[attack.ship]}{stays}."
        self.say(words, new_move=True)

    def _progress(self, attack: Attack, words: str) -> None:
        if attack.target is None:
            self.say(words)
            return
        self._aimed = True
        self.say(f"{words} Hits: {min(attack.hits(), attack.defense())} of {attack.defense()}.")
        if attack.over():
            outcome = f"The {_SHIPS[attack.target.ship]} "
            score = f"Score: {self._scores()}."
            outcome += f"sank. {score}" if attack.sinks() else "stayed afloat."
            self.say(outcome, notable=attack.sinks())
            self._attack = None
            self._look_at_lines()

    def _look_at_lines(self) -> None:
        self._lines = [self.match.position.line(seat) for seat in range(len(self.names))]

    def conclude(self) -> list[str]:
        if not self.match.over():
            return []
        self._attack = None
        sound = self.match.started and not self.match.void()
        return ["Audit: every line and every draw matched its seal."] if sound else []

    def scene(self) -> ExpressScene:
        position = self.match.position
        rows = [
            Row(name, line, position.score(seat))
            for seat, (name, line) in enumerate(zip(self.labels, self._lines, strict=True))
        ]
        throw = None
        if attack := self._attack:
            faces = attack.rolls[-1] if attack.rolls else [None] * attack.dice
            dice = [(face, face is not None and attack.worth(face) > 0) for face in faces]
            throw = Throw((self._seat, attack.ship), attack.target, dice, attack.sinks())
        return ExpressScene([tile.defense for tile in self.match.game.tiles], rows, throw)

    def title(self) -> str:
        return f"{self.match.game.name}, first to {self.terms.option}"

    def setup(self) -> list[str]:
        if not self._first_lines:
            return []
        lines = zip(self.names, self._first_lines, strict=True)
        return [
            "The lines, front first:",
            *(f"  {name}: {', '.join(_SHIPS[ship] for ship in line)}" for name, line in lines),
        ]

    def margin(self, winner: int) -> str:
        sunk = self.match.position.score(winner) - self.terms.handicap[winner]
        return f"having sunk {counted(sunk, 'ship')}"

    def handicap(self, help: int) -> str:
        return f"{counted(help, 'point')} to start with"

    def _scores(self) -> str:
        return "-".join(str(self.match.position.score(seat)) for seat in range(len(self.names)))

    def _target(self, target: Target) -> str:
        return f"{whose(self.names[target.seat])} {_SHIPS[target.ship]}"
