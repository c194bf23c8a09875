"""A match as it is told, and the part of the telling that every game shares."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from holdfast.link.unpacking import clean_name
from holdfast.match import log
from holdfast.match.terms import Terms
from holdfast.rules.game import HOUSE
from host_tools.replay.canvas import Canvas
from host_tools.saves.layout import MatchFile, UnreadableError, named_player
from host_tools.saves.readable import LEVELS, rules_in_words

_HIDDEN = 2  # the event that holds a fleet or line of this unit's
_ROSTER, _HINTED = 8, 9  # in place of its seat
_VOID_REASONS = {
    log.DAMAGED: "the two handhelds disagreed on the moves",
    log.FORGOTTEN: "the match was gone from one handheld",
    log.ILLEGAL_MOVE: "a move or an answer was impossible",
    log.BROKEN_SEAL: "a reveal did not match its seal",
}


class Scene(Protocol):
    """The position at one moment."""

    def draw(self, canvas: Canvas) -> None: ...


@dataclass(frozen=True)
class Step:
    words: str
    scene: Scene
    move: int | None  # the number of the move that it begins
    notable: bool  # worth a longer look


@dataclass(frozen=True)
class Story:
    title: str
    players: str
    rules: list[str]  # those that the title does not give
    setup: list[str]
    steps: list[Step]
    ending: list[str]  # the result, then what the checks found
    last_scene: Scene

    def text(self) -> str:
        moves = [f"{f'{step.move}.' if step.move else '':>4} {step.words}" for step in self.steps]
        parts = [[self.title, self.players], self.rules, self.setup, moves, self.ending]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)


class Teller(ABC):
    """Folds a match one entry at a time, and notes what each one did."""

    match: log.Match

    def __init__(self, file: MatchFile, terms: Terms) -> None:
        self.terms = terms
        self.secrets = log.Secrets(file.seed)
        self._file = file
        self._name_seats(b"")
        self._steps: list[Step] = []
        self._moves = 0

    def _name_seats(self, roster: bytes) -> None:
        file, terms = self._file, self.terms
        players = [_player(file, terms, seat) for seat in range(len(terms.seats))]
        sides = [file.side] if file.linked else [0, 1]
        people = [seat for side in sides for seat in terms.people_of(side)]
        for seat, line in zip(people, roster.split(b"\n"), strict=False):
            if player := named_player(line):
                players[seat] = player[1], ""
        self.names = [name for name, _ in players]
        self.labels = [f"{name} ({note})" if note else name for name, note in players]

    def fold(self, events: Iterable[bytes]) -> None:
        for event in events:
            side, entry = event[0], event[1:]
            if side == _HIDDEN and entry:
                self.secrets.hidden[entry[0]] = entry[1:]
                if entry[0] == _ROSTER:
                    self._name_seats(entry[1:])
            elif side >= _HIDDEN or not entry or self.match.apply(side, entry):
                raise UnreadableError("is damaged: it holds a move that the rules do not allow")
            elif self.match.ends[side] == log.RESIGNED:
                self.say(f"{self.side_name(side)} resigned.", notable=True)
            elif not self.match.ends[side]:
                self.notice(side, entry)
        if not all(self.match.fits_seal(seat, self.secrets) for seat in self.own_seats()):
            raise UnreadableError("is damaged: a fleet does not match its seal")

    def finished(self) -> bool:
        """Say whether the unit that saved the match had nothing more to add."""
        return bool(self.match.ends[self._file.side])

    def own_seats(self) -> list[int]:
        """Return the seats whose secrets are in the save."""
        file = self._file
        seats = range(len(self.names))
        return [seat for seat in seats if not file.linked or self.match.owns(file.side, seat)]

    def side_name(self, side: int) -> str:
        """Name the people of a side, or else its computers."""
        seats = [seat for seat in range(len(self.names)) if self.match.owns(side, seat)]
        return " and ".join(self.names[s] for s in self.terms.people_of(side) or seats) or "Nobody"

    def say(self, words: str, new_move: bool = False, notable: bool = False) -> None:
        self._moves += new_move
        self._steps.append(Step(words, self.scene(), self._moves if new_move else None, notable))

    def story(self) -> Story:
        checks = self.conclude()
        where = "on two handhelds" if self._file.linked else "on one handheld"
        players = f"{' vs '.join(self.labels)}, {where}"
        ending = [self._result(), *checks]
        if _HINTED in self.secrets.hidden:
            ending.append("Hints were used on this handheld.")
        rules = rules_in_words(self.terms.game) if self.terms.game.id == HOUSE else []
        rules += [
            f"Handicap: {name} had {self.handicap(help)}."
            for name, help in zip(self.names, self.terms.handicap, strict=True)
            if help
        ]
        return Story(self.title(), players, rules, self.setup(), self._steps, ending, self.scene())

    def _result(self) -> str:
        match = self.match
        if match.winner is not None:
            return f"{self.names[match.winner]} won, {self.margin(match.winner)}."
        if match.void():
            return f"No result: {_VOID_REASONS[match.void()]}."
        if not match.over():
            left = self.finished()
            return "The others were left to play on." if left else "The match is not finished."
        side = match.winning_side()
        return "No result." if side is None else f"{self.side_name(side)} won by resignation."

    @abstractmethod
    def notice(self, side: int, entry: bytes) -> None:
        """Say what an entry did, now that the match has taken it."""

    @abstractmethod
    def conclude(self) -> list[str]:
        """Tie up loose ends, and return what can be said of fair play."""

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def setup(self) -> list[str]:
        """Describe the fleets."""

    @abstractmethod
    def handicap(self, help: int) -> str: ...

    @abstractmethod
    def margin(self, winner: int) -> str: ...


def whose(name: str) -> str:
    return "your" if name == "You" else f"{name}'s"


def ship_name(id: str) -> str:
    return {"carrier": "aircraft carrier", "patrol": "patrol boat"}.get(id, id)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def _player(file: MatchFile, terms: Terms, seat: int) -> tuple[str, str]:
    """Return a seat's name, and what that leaves unsaid."""
    side = terms.side_of(seat)
    if level := terms.level_of(seat):
        number = f" {seat + 1}" if len(terms.seats) > 2 else ""
        return f"Computer{number}", LEVELS[level]
    if not file.linked and len(terms.people_of(0) + terms.people_of(1)) > 1:
        return f"Player {seat + 1}", ""
    owner = "You" if side == file.side or not file.linked else clean_name(file.peer_name)
    return (f"Fleet {seat + 1}", owner) if len(terms.people_of(side)) > 1 else (owner, "")
