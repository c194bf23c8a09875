"""Scripts of what the layers above the rules compute from a seed, for any interpreter."""

from dev import random_moves
from dev.strength.sea_referee import (
    EASY,
    HARD,
    NORMAL,
    VARIANTS,
    placed,
    sink,
    squares_of,
)
from holdfast.games import registry
from holdfast.games.express import captain
from holdfast.games.sea import habits
from holdfast.link import frames, x25519
from holdfast.link.peer import Peer
from holdfast.link.sync import Sync
from holdfast.match.chance import Chance
from holdfast.match.log import split_entries
from holdfast.match.terms import Terms
from holdfast.memory import Part
from holdfast.play.header import Header
from holdfast.play.session import Session
from holdfast.rules.express import Attack, Position
from holdfast.rules.games import GAMES, find_game
from holdfast.store import flash
from holdfast.store.flash import Flash
from holdfast.store.journal import Journal
from holdfast.store.records import BY_FRIEND, BY_GAME, Records
from host_tools.generators import finish

LEVELS = (EASY, NORMAL, HARD)

Part("holdfast.rules.games", "holdfast.rules.placement")  # or a match would drop them after use


def sea_computer():
    below = Chance(b"sea").below
    for variant in VARIANTS:
        for level in LEVELS:
            fleet = placed(variant, level, below)
            yield variant.id, level, fleet.packed.hex(), sink(fleet, level, below).hex()
        record = b""
        for _ in range(6):  # enough for Hard to trust the habit
            record = habits.learn(variant, record, squares_of(fleet))
        yield record.hex(), sink(fleet, HARD, below, record).hex()


def express_computer():
    below = Chance(b"express").below
    for game in GAMES:
        if game.family == "express":
            table = _read(f"holdfast/games/express/{game.id}.bin")
            for levels in ((HARD, HARD), LEVELS):
                yield from _computers_play(game, levels, below, table)


def _computers_play(game, levels, below, table):
    goal = game.usual_option
    position = Position()
    for seat, level in enumerate(levels):
        position.set_line(seat, captain.order(game, level, below, table, goal))

    def choose(attack):
        level = levels[position.turn()]
        return finish(captain.choose(game, position, attack, goal, level, below, table))

    while position.winner(goal) is None:
        ship, target, stays = choose(None)
        attack = Attack(game, ship, target)
        if not stays:
            position.lead_with(ship)
        attack.roll(below)
        attack.target = target or choose(attack)[1]
        while not attack.over():
            attack.roll(below)
        position.settle(attack)
        yield ship, list(attack.target), stays, position.packed.hex()


def saves_and_frames():
    try:
        _read("missing")
    except OSError as error:  # WebAssembly's files have a number of their own for this
        flash.ENOENT = error.errno
    yield from _saved_match("mini", b"\0\1")
    yield from _saved_match("admiral", b"\0\1\0")
    yield from _records()


def _saved_match(game, seats):
    """Play a match through its log, with seals and dice, and read it back from its journal."""
    chance = Chance(game.encode())
    terms = Terms(find_game(game), find_game(game).usual_option, seats)
    nobody = Peer(bytes(6), chance.take(32), "Pal", chance.take(32))
    journal = Journal(Flash("data"), "local")
    header = Header(chance.take(4), terms, 0, chance.take(32), nobody)
    journal.begin(header.pack())
    session = Session(header, journal, registry.load)
    match = session.match
    while not session.over():
        for side in (0, 1):
            session.seats.side = side
            random_moves.play(session, chance.below)
        yield match.counts[:], match.hashes[:]
    yield match.winner, [seal.hex() for seal in match.seals]
    if terms.game.family == "sea":
        for side in (0, 1):
            finish(match.audit(side))
        yield match.verdicts
    pieces = list(journal.read())
    yield Header.unpack(pieces[0]).terms.packed.hex(), [piece.hex() for piece in pieces]
    yield _read("data/local").hex(), _read("data/tail/local-tail").hex()
    yield from _frames(header, match, pieces[1:4])


def _frames(header, played, pieces):
    """Fold the start of a journal into a fresh match, and send each entry in a signed frame."""
    copy = type(played)(header.id, header.terms)
    ends = Sync(copy, 0), Sync(copy, 1)
    key = frames.Key(header.peer.secret)
    for record in split_entries(b"".join(pieces)):
        side, entry = record[0], record[1:]
        if side < 2:  # the others are secrets
            assert not copy.apply(side, entry)
            ends[side].wrote(entry)
            data = key.sign(b"sender", frames.SYNC, copy.id, ends[side].body())
            frame = frames.parse(b"sender", data)
            yield data.hex(), key.signed(frame), ends[1 - side].receive(frame.body, copy.apply)


def _records():
    chance = Chance(b"records")
    friends = [BY_FRIEND + chance.take(6) + b"Pal" for _ in range(3)]
    for won in (True, True, False, False, False):
        kept = Records(Flash("data"))
        kept.add(BY_GAME + b"classic", friends[chance.below(3)], won, won * chance.below(100))
        kept.counted = [chance.take(4)]
        kept.save()
        yield (
            kept.streak(),
            [tally[1:] for tally in kept.tallies(BY_FRIEND)],
            _read("data/records").hex(),
        )


def _read(path):
    with open(path, "rb") as file:  # noqa: PTH123 - MicroPython has no pathlib
        return file.read()


def cryptography(products, tags):
    for scalar, point in products:
        yield finish(x25519.multiply(bytes.fromhex(scalar), bytes.fromhex(point))).hex()
    for secret, message in tags:
        yield frames.Key(secret).hmac(message).hex()[:32]
