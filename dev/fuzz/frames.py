"""Two units meet, play and meet again, while one of them also hears spoiled frames."""

import struct
from random import choice, getrandbits, randrange

from dev.fuzz.mutations import mutate, noise, small
from dev.fuzz.units import Unit, paired_files, random_terms
from holdfast.link import frames
from holdfast.link.neighbours import NEAR_MOST
from holdfast.link.unpacking import unpack_peer
from holdfast.match.log import RESIGNED, frame_entries, split_entries

_INPUTS_PER_PASS = 8
_LONGEST_BYTES = 250
_LONGEST_BODY_BYTES = 234
_ANYONE = frames.Key(b"")


class FrameFuzzer:
    def __init__(self) -> None:
        self._units = Unit(1), Unit(2)
        self._files = paired_files(*self._units)
        self._key = frames.Key(unpack_peer(self._files[0]["friends"][4:-4]).secret)

    def reset(self) -> None:
        for number in (0, 1):
            self._units[number].start(self._files[number])
            self._units[number].open_lobby()
        victim = getrandbits(1)
        self._victim, self._peer = self._units[victim], self._units[1 - victim]
        self._latest: dict[int, bytes] = {}  # the peer's real frames, by kind
        self._inputs = 0
        self._plan()
        self._pass()

    def _plan(self) -> None:
        """Choose when to tell signed lies, which keep a match from starting, or end it."""
        self._lobby_lies = choice((0, 0, 0, 20, 400))
        self._honest_entries = randrange(choice((4, 16, 32, 64, 200)))
        self._pardons = choice((0, 400, 400))

    def try_one(self) -> str:
        victim = self._victim
        session = victim.link
        stage = "in the lobby"
        if session:
            game = session.match.terms.game
            stage = "in a match of " + game.name
        self._lobby_lies -= 1
        may_lie = (
            sum(session.match.counts) >= self._honest_entries if session else self._lobby_lies > 0
        )
        real = choice(list(self._latest.values()))
        sender = self._peer.mac
        way = getrandbits(3)
        if session and not getrandbits(4):
            form = "reaction"
            data = self._key.sign(sender, frames.REACTION, session.match.id, self._remark())
            data = data if getrandbits(2) else mutate(data)
        elif way == 0:
            form, data = "raw", real[: getrandbits(3)] + noise(getrandbits(8))
        elif way < 3 or not may_lie:
            form, data = "mutated", mutate(real)
        else:
            form = "signed"
            if real[3] == frames.HELLO and getrandbits(2):
                sender = b"\2many" + noise(1)
            data = self._signed(sender, real)
        victim.radio.inbox.append((sender, data[:_LONGEST_BYTES]))
        self._inputs += 1
        if self._inputs % _INPUTS_PER_PASS == 0:
            self._pass()
        return form + ", " + stage

    def _remark(self) -> bytes:
        return small(3) if getrandbits(1) else noise(choice((0, 1, _LONGEST_BODY_BYTES)))

    def _signed(self, sender: bytes, real: bytes) -> bytes:
        kind, id, body = real[3], real[4:8], real[8:-8]
        session = self._victim.link
        way = getrandbits(3)
        if session and (way < 5 or self._pardons):
            # A true head, so that the entries get past the sync and into the match.
            match = session.match
            side = session.seats.side
            kind, id = frames.SYNC, match.id
            body = struct.pack(
                ">HIH", match.counts[side], match.hashes[side], match.counts[1 - side]
            )
            body += frame_entries(self._entries())
            if self._pardons and not session.closed:
                # Offered to the sync alone, a refused entry leaves the match open for the next.
                self._pardons -= 1
                session.sync.receive(body[:_LONGEST_BODY_BYTES], session._take)
                session.settle()
                body = body[:8]
        elif way == 5:
            kind = randrange(8)
        elif way == 6:
            id = noise(4)
        else:
            body = mutate(body)
        key = _ANYONE if kind == frames.HELLO else self._key
        return key.sign(sender, kind, id, body[:_LONGEST_BODY_BYTES])

    def _entries(self) -> list[bytes]:
        real = split_entries(self._latest.get(frames.SYNC, b"")[16:-8])
        if real and getrandbits(1):
            at = randrange(len(real))
            real[at] = mutate(real[at])[:200]
            return real
        # Mostly moves, since nearly any end entry is legal and closes the stream.
        kind = randrange(4, 9) if getrandbits(5) else randrange(4)
        return [bytes((kind,)) + small(choice((0, 1, 1, 2, 4, 5, 17, 32)))]

    def _pass(self) -> None:
        """Let the victim hear its inputs ahead of the real frames that they were made from."""
        victim, peer = self._victim, self._peer
        peer.tell(victim)
        for unit in (victim, peer):
            unit.step()
            self._act(unit)
            if unit is victim:
                victim.tell(peer)
        for data in peer.outbox:
            self._latest[data[3]] = data

    def _act(self, unit: Unit) -> None:
        station = unit.station
        session = unit.link
        lobby = unit.lobby
        if session and session.reaction >= 0:
            unit.show_remark()
        if lobby:
            assert len(lobby.near.ranked) <= NEAR_MOST, "the lobby grew"
            if getrandbits(5):
                unit.seek_match(random_terms() if getrandbits(1) else None)
            else:
                lobby.handshake.back_out()
        elif session and session.closed:
            unit.audit()
            station.leave()
            unit.open_lobby()
            self._plan()
        elif session and (session.sync.silent() or not getrandbits(9)):
            session.end(RESIGNED)
            if session.sync.silent():
                station.leave()
                unit.open_lobby()
        else:
            unit.move(randrange)
