"""Sea Battle the slow and obvious way, with sets of (row, column), to check the packed core."""

from itertools import pairwise

HEADINGS = [(0, 1), (1, 0), (1, 1), (1, -1)]


class NaiveGame:
    def __init__(self, rows, columns, lengths, headings, hit_shoots_again):
        self.squares = [(row, column) for row in range(rows) for column in range(columns)]
        self.lengths = lengths
        self.headings = headings
        self.hit_shoots_again = hit_shoots_again

    def line(self, length, origin, heading):
        return [(origin[0] + heading[0] * n, origin[1] + heading[1] * n) for n in range(length)]

    def may_add(self, ships, origin, heading):
        ship = self.line(self.lengths[len(ships)], origin, heading)
        return (
            heading in self.headings
            and set(ship) <= set(self.squares)
            and not any(track(ship) & track(other) for other in ships)
        )


NAIVE_GAMES = {
    "classic": NaiveGame(10, 10, [5, 4, 3, 3, 2], HEADINGS[:2], hit_shoots_again=False),
    "travel": NaiveGame(5, 12, [4, 3, 2, 1], HEADINGS, hit_shoots_again=True),
}


def track(ship):
    """The centres of a ship's squares, and the points halfway between them."""
    return set(ship) | {((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(ship)}


class NaiveBattle:
    def __init__(self, game, fleets, first):
        self.game = game
        self.fleets = [[set(ship) for ship in fleet] for fleet in fleets]
        self.shots_at = [set(), set()]
        self.turn = first
        self.winner = None

    def hits_on(self, side):
        return self.shots_at[side] & set().union(*self.fleets[side])

    def sunk(self, side):
        return {n for n, ship in enumerate(self.fleets[side]) if ship <= self.shots_at[side]}

    def shoot(self, side, square):
        """Return "miss", "hit", the index of the ship sunk, or None for a refused shot."""
        target = 1 - side
        if self.winner is not None or side != self.turn or square in self.shots_at[target]:
            return None
        sunk_before = self.sunk(target)
        self.shots_at[target].add(square)
        hit = square in self.hits_on(target)
        if len(self.sunk(target)) == len(self.fleets[target]):
            self.winner = side
        elif not (hit and self.game.hit_shoots_again):
            self.turn = target
        if just_sunk := self.sunk(target) - sunk_before:
            return just_sunk.pop()
        return "hit" if hit else "miss"
