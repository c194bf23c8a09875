"""What version 1 sent and saved can still be read: by the firmware, and from docs/formats.md."""

import hashlib
import hmac
import json
import re
import shutil
import struct
import zlib
from pathlib import Path

import pytest

from holdfast.games.sea.match import VERIFIED, SeaMatch
from holdfast.link import frames
from holdfast.link.handshake import AGREED, IDLE
from holdfast.link.lobby import Lobby
from holdfast.link.unpacking import unpack_peer
from holdfast.play.header import Header
from holdfast.rules.games import GAMES
from holdfast.store.friends import Friends
from holdfast.store.journal import LINKED, Journal
from holdfast.store.notes import untold
from support.stations import Ether, assert_in_step, shots_in

V1 = Path(__file__).parents[1] / "fixtures/v1"
RESULTS = json.loads((V1 / "results.json").read_text())
ANN, BOB = b"\2\0\0\0\0\1", b"\2\0\0\0\0\2"

pytestmark = pytest.mark.parametrize("family", ["sea", "express"])


def sent(family):
    """Return the sender and the bytes of each frame."""
    lines = (V1 / f"{family}-frames.txt").read_text().splitlines()
    return [(bytes.fromhex(line.split()[0]), bytes.fromhex(line.split()[2])) for line in lines]


def units(folder, moment):
    for number, name in enumerate(("ann", "bob")):
        shutil.copytree(V1 / moment / name, folder / f"unit{number}")
    return Ether(folder)


def position_of(match):
    if not isinstance(match, SeaMatch):
        return match.position.packed
    return b"".join(
        bytes((square, answer << 1 | defender)) for square, answer, defender in shots_in(match)
    )


def result_of(match):
    fields = {name: getattr(match, name) for name in ("counts", "hashes", "ends", "winner")}
    return fields | {"position": position_of(match).hex()}


def test_an_unfinished_match_goes_on_to_its_end(tmp_path, family):
    ether = units(tmp_path, f"{family}-unfinished")
    for device, opponent in zip(ether.devices, ("Bob", "Ann"), strict=True):
        assert device.station.find().peer.name == opponent
        device.resume()
        assert result_of(device.match) == RESULTS[f"{family}-unfinished"]
    ether.finish()
    assert_in_step(*ether.devices)
    assert ether.devices[0].match.ends == [1, 1]


def test_a_finished_match_replays_to_its_result(tmp_path, family):
    for device in units(tmp_path, f"{family}-finished").devices:
        assert not device.station.flash.exists("linked")
        device.station.flash.rename("last", "linked")
        device.restart()
        device.resume()
        assert result_of(device.match) == RESULTS[f"{family}-finished"]
        for side in (0, 1) if family == "sea" else ():
            list(device.match.audit(side))
            assert device.match.verdicts[side] == VERIFIED


def test_a_unit_keeps_its_settings_key_friend_and_farewell(tmp_path, family):
    ether = units(tmp_path, f"{family}-finished")
    ann, bob = ether.devices
    settings = ann.station.settings
    assert (settings.name, settings.sound, settings.brightness) == ("Ann", 0, 4)
    ether.meet()
    [friend] = map(unpack_peer, Friends(ann.station.flash).all())
    assert (friend.name, friend.public) == ("Bob", bob.lobby.me.public)
    assert ann.neighbour(bob).secret == bob.neighbour(ann).secret == friend.secret
    by_kind = {(sender, data[3]): data for sender, data in sent(family)}
    ann.radio.inbox.append((BOB, by_kind[BOB, frames.SYNC]))
    ether.step()
    assert (ANN, BOB, by_kind[ANN, frames.FAREWELL]) in ether.sent
    assert untold(ann.station.flash) == []


def test_the_lobby_understands_the_handshake(family):
    heard = [frames.parse(*frame) for frame in sent(family)]
    declined, *_, accepted = [frame for frame in heard if frame.kind == frames.INVITE]
    header = Header.unpack(payloads(family, "ann", "last")[0])

    def lobby_of(name, random_bytes):
        me = unpack_peer(payloads(family, name, "identity")[0])
        return Lobby(me, lambda *_: None, lambda _: random_bytes, lambda _: header.peer.secret)

    def hear(lobby, *kinds):
        for frame in heard:
            if frame.sender != lobby.me.mac and frame.kind in kinds:
                lobby.hear(frame, -50)

    guest = lobby_of("bob", accepted.body[:4])
    hear(guest, frames.HELLO, frames.INVITE)
    offer = guest.handshake.invitation
    assert (offer.peer.name, offer.id, offer.terms.packed) == (
        "Ann",
        header.id,
        header.terms.packed,
    )
    for invite, outcome in ((declined, (IDLE, frames.DECLINED)), (accepted, (AGREED, None))):
        host = lobby_of("ann", invite.id)
        hear(host, frames.HELLO)
        host.invite(host.near.ranked[0], header.terms)
        hear(host, frames.ACCEPT, frames.REFUSE)
        failure = host.handshake.failure
        assert (host.handshake.state, failure and failure[1]) == outcome


def test_a_unit_takes_the_recorded_frames_of_a_whole_match(tmp_path, family):
    ann = units(tmp_path, f"{family}-finished").devices[0]
    header, *events = payloads(family, "ann", "last")
    Journal(ann.station.flash, LINKED).begin(header)
    ann.restart()
    ann.resume()
    session = ann.session
    hidden = [event[1:] for event in items(b"".join(events)) if event[0] == 2]
    for sender, data in sent(family):
        if data[3] >= frames.SYNC and sender == BOB:
            session.hear(frames.parse(sender, data))
        elif data[3] >= frames.SYNC:
            # Only the player's part is taken from Ann's frames: the rest must come out the same.
            for number, entry in enumerate(items(data[16:-8]), int.from_bytes(data[14:16])):
                if number == ann.match.counts[session.seats.side] and entry[0] == 1:
                    session.hide(hidden[0][0], hidden.pop(0)[1:])
                elif number == ann.match.counts[session.seats.side]:
                    assert session.move(entry)
    assert result_of(ann.match) == RESULTS[f"{family}-finished"]


# From here on there is only the standard library, and what docs/formats.md says.


def sha256(data):
    return hashlib.sha256(data).digest()


def items(data):
    found = []
    while data:
        found.append(data[1 : 1 + data[0]])
        data = data[1 + data[0] :]
    return found


def payloads(family, unit, name, moment="finished"):
    data = (V1 / f"{family}-{moment}" / unit / name).read_bytes()
    found = []
    while data:
        version, length = struct.unpack_from(">BH", data)
        end = 3 + length
        assert (version, zlib.crc32(data[:end])) == (1, int.from_bytes(data[end : end + 4]))
        found.append(data[3:end])
        data = data[end + 4 :]
    return found


def x25519(private, public):
    """By the curve's affine law on x alone, which shares no code with the firmware's ladder."""
    prime = 2**255 - 19
    scalar = int.from_bytes(private, "little") & (2**254 - 8) | 2**254
    base = int.from_bytes(public, "little")

    def double(x):
        return (x * x - 1) ** 2 * pow(4 * x * (x * x + 486662 * x + 1), -1, prime) % prime

    low, high = base, double(base)
    for bit in bin(scalar)[3:]:
        both = (low * high - 1) ** 2 * pow(base * (low - high) ** 2, -1, prime) % prime
        low, high = (both, double(high)) if bit == "1" else (double(low), both)
    return low.to_bytes(32, "little")


def bind(prefix, side, purpose, number, data):
    return sha256(prefix + struct.pack(">BBH", side, purpose, number) + data)[:16]


def stream_hash(entries):
    value = 0
    for entry in entries:
        value = zlib.crc32(entry, value) & 0x3FFFFFFF
    return value


def numbers_below(limit, state):
    while True:
        yield from (byte % limit for byte in sha256(state + b"\0") if byte < 256 - 256 % limit)
        state = sha256(state + b"\1")


def decode(family):
    """Check every frame, and return the match's id and its two streams."""
    keys = {sender: data[8:40] for sender, data in sent(family) if data[3] == 0}
    [identity] = payloads(family, "ann", "identity")
    assert identity[:38] == ANN + keys[ANN]
    low, high = sorted(keys.values())
    secret = sha256(x25519(identity[38:70], keys[BOB]) + low + high)
    assert items(*payloads(family, "ann", "friends")) == [BOB + keys[BOB] + secret + b"Bob"]
    streams = [], []
    for sender, data in sent(family):
        magic, version, kind, id = struct.unpack_from(">2sBB4s", data)
        tag = hmac.digest(secret if kind else b"", sender + data[:-8], "sha256")[:8]
        assert (magic, version, data[-8:]) == (b"HF", 1, tag)
        if kind in (4, 5):
            side = int(keys[sender] == high)
            held, their_hash, first = struct.unpack_from(">HIH", data, 8)
            assert their_hash == stream_hash(streams[1 - side][:held])
            streams[side].extend(items(data[16:-8])[len(streams[side]) - first :])
    return id, streams


def test_the_document_is_enough_to_verify_every_frame_and_seal(family):
    id, streams = decode(family)
    assert {data[3] for _, data in sent(family)} == set(range(6))
    assert list(map(stream_hash, streams)) == RESULTS[f"{family}-finished"]["hashes"]
    for side, stream in enumerate(streams):
        seal = stream[0][1:17]
        for number, draw in enumerate(entry for entry in stream if entry[0] == 2):
            assert bind(id, side, 2, number, draw[1:17]) == seal
            seal = draw[17:]
        seals = {entry[1]: entry[2:] for entry in stream if entry[0] == 1}
        lines = {entry[1]: entry[2:] for entry in stream if entry[0] == 7}
        reveals = lines or {side: stream[-1][2:]}
        assert seals == {seat: bind(id, side, 1, seat, reveals[seat]) for seat in reveals}


def test_the_document_is_enough_to_read_a_save_and_throw_the_dice(tmp_path, family):
    id, streams = decode(family)
    pieces = payloads(family, "ann", "linked", "unfinished")
    [tail] = payloads(family, "ann", "tail/linked-tail", "unfinished")
    if int.from_bytes(tail[:4]) == zlib.crc32(b"".join(pieces)):
        pieces.append(tail[4:])
    saved_id, terms, [own_side], seed, _ = items(pieces[0])
    events = items(b"".join(pieces[1:]))
    assert (saved_id, terms) == (id, streams[0][0][17:])
    for side, count in enumerate(RESULTS[f"{family}-unfinished"]["counts"]):
        assert [event[1:] for event in events if event[0] == side] == streams[side][:count]
    shares = [[event[2:18] for event in events if event[:2] == bytes((s, 2))] for s in (0, 1)]
    assert shares[own_side][0] == bind(seed, own_side, 2, 0, b"")
    draws = [sha256(one + other) for one, other in zip(*shares, strict=True)]
    first_mover = next(event[0] for event in events if event[0] < 2 and event[1] == 4)
    if family == "sea":
        assert first_mover == draws[0][0] & 1
    else:
        assert first_mover == terms[6 + next(numbers_below(terms[5], draws[0]))]
        ann = units(tmp_path, "express-unfinished").devices[0]
        ann.resume()
        attack = ann.match.recent[-1]
        dice = numbers_below(6, draws[-len(attack.rolls) if attack.aims_late else -1])
        assert list(attack.rolls[0]) == [next(dice) for _ in range(attack.dice)]


def test_the_document_gives_the_hash_of_each_game(family):
    page = (V1.parents[2] / "docs/formats.md").read_text(encoding="utf-8")
    hashes = dict(re.findall(r"\| `(\w+)` \| `(\w{8})` \|", page))
    for game in GAMES:
        assert game.family != family or hashes[game.id] == game.rules_hash.hex()
