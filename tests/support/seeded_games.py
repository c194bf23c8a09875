"""A script that prints all that happens in some seeded games, on CPython or MicroPython."""

from holdfast.rules.battle import SUNK, Battle
from holdfast.rules.fleet import Fleet, square_name
from holdfast.rules.games import GAMES


class Dice:
    # Not `random`, which differs between the two interpreters.
    def __init__(self, seed):
        self.state = seed + 1

    def below(self, limit):
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


def play(variant, seed):
    dice = Dice(seed)
    fleets = (Fleet(variant), Fleet(variant))
    for fleet in fleets:
        steps = len(list(fleet.shuffle(dice.below)))
        print("fleet", steps, Fleet.unpack(variant, fleet.packed).packed.hex())
    battle = Battle(variant, dice.below(2))
    while battle.winner is None:
        side, square = battle.turn, dice.below(variant.squares)
        if battle.shoot(side, square):
            waters = battle.waters[1 - side]
            answer = waters.true_answer(fleets[1 - side], square)
            assert not battle.answer(1 - side, SUNK + len(variant.fleet))
            assert battle.answer(1 - side, answer)
            print(side, square_name(variant, square), answer, waters.afloat())
    for waters in battle.waters:
        print("waters", waters.packed.hex(), waters.shots(), waters.hits())
    print("winner", battle.winner)


def main():
    for variant in GAMES:
        print(variant.id, variant.rules_hash.hex())
        for seed in range(10):
            play(variant, seed)


if __name__ == "__main__":
    main()
