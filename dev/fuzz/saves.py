"""A unit starts from real files of which one is spoiled, and uses what it reads."""

import struct
from binascii import crc32
from random import choice, getrandbits, randrange

from dev.fuzz.mutations import mutate, noise, small
from dev.fuzz.units import ALL_GAMES, Unit, exchange, paired_files, start_match
from dev.rig import HOUSE_GAMES
from holdfast.link import frames
from holdfast.link.unpacking import unpack_terms
from holdfast.match.handicap import with_handicap
from holdfast.match.log import RESIGNED, frame_entries, split_entries
from holdfast.match.offer import offer
from holdfast.play import arrears
from holdfast.play.session import HINTED
from holdfast.rules.game import HOUSE
from holdfast.store.choices import Choices
from holdfast.store.house import HouseGames
from holdfast.store.players import MOST, free_number, read_players, write_players
from holdfast.store.records import BY_FRIEND, BY_GAME, BY_LEVEL, Records
from holdfast.store.settings import PLAYER
from holdfast.store.settings_file import load_settings, save_settings

_TAIL = "tail/linked-tail"
_JOURNAL = ("linked", _TAIL)
_NAMES = (
    "linked",
    "friends",
    "records",
    "terms-3",
    "house",
    "players",
    "settings",
    "identity",
    "farewell",
    "crash",
    "last",
    _TAIL,
)
_LISTS = _NAMES[:6]
_PLAYERS = ["3Max", "0Zoe", "5Merry Puffin"]
_SNAPSHOT_PASSES = (0, 1, 2, 3, 4, 6, 12)


def _record(payload: bytes, version: int = 1) -> bytes:
    record = struct.pack(">BH", version, len(payload)) + payload
    return record + struct.pack(">I", crc32(record))


def _payloads(file: bytes) -> list[bytes]:
    payloads = []
    while file:
        end = 3 + (file[1] << 8 | file[2])
        payloads.append(file[3:end])
        file = file[end + 4 :]
    return payloads


def _mutate_list(framed: bytes) -> bytes:
    """Spoil one item of a list, or their order, and keep the lengths right."""
    items = split_entries(framed)
    at = randrange(len(items))
    way = getrandbits(3)
    if way == 0:
        items.pop(at)
    elif way == 1:
        items.insert(at, choice(items))
    elif way == 2:
        items.insert(at + 1, bytes((randrange(3),)) + small(1 + randrange(5)))
    else:
        items[at] = mutate(items[at])[:255]
    return frame_entries(items)


class SaveFuzzer:
    def __init__(self) -> None:
        ann = self._unit = Unit(1)
        bob = self._peer = Unit(2)
        paired = paired_files(ann, bob)
        # Each is the files of a match, and the frames that the peer sent next.
        self._matches: list[tuple[dict[str, bytes], list[tuple[bytes, bytes]]]] = []
        for game in ALL_GAMES:
            ann.start(paired[0])
            bob.start(paired[1])
            terms = offer(game, game.options(2)[-1], b"\0\1")
            ann.station.roster = _PLAYERS[:1]
            start_match(ann, bob, with_handicap(terms, b"\0\1") if game.id == HOUSE else terms)
            if game is ALL_GAMES[0] and ann.link:
                ann.link.hide(HINTED, b"")
            self._take_snapshots()
        for unit in (ann, bob):
            assert unit.station.session
            unit.station.session.end(RESIGNED)
        session = bob.link
        assert session
        self._sync = bob.mac, session.frame(frames.SYNC)
        while "last" not in ann.files:
            exchange(ann, bob)
        list(arrears.catch_up(ann.station))
        for player in (0, 3):
            self._count_a_win(Records(ann.station.flash, player))
        write_players(ann.station.flash, _PLAYERS)
        Choices(ann.station.flash, 1, 3).remember("admiral", 5, [0, 1, 4])
        for place, game in enumerate(HOUSE_GAMES.values()):
            HouseGames(ann.station.flash).put(place, game)
        ann.station.settings.name = "Ann"
        ann.station.settings.language = "de"
        ann.station.save_settings()
        ann.station.flash.write("crash", b'File "app.py", line 9\nValueError: example')
        self._idle = {name: ann.files[name] for name in _NAMES if name not in _JOURNAL}
        bob.start(paired[1])
        bob.open_lobby()
        bob.step()
        self._hello = bob.mac, bob.outbox[0]

    def _count_a_win(self, records: Records) -> None:
        records.award(1 << randrange(8))
        records.add(BY_GAME + b"mini", BY_LEVEL + b"\4", True, 30)
        records.save()

    def _take_snapshots(self) -> None:
        ann, bob = self._unit, self._peer
        for number in range(_SNAPSHOT_PASSES[-1] + 1):
            files = ann.files.copy()
            ann.step()
            ann.tell(bob)
            bob.move(randrange)
            bob.step()
            bob.tell(ann)
            if number in _SNAPSHOT_PASSES:
                self._matches.append((files, ann.radio.inbox.copy()))
            ann.step()
            ann.move(randrange)

    def reset(self) -> None:
        """Nothing lasts from one input to the next."""

    def try_one(self) -> str:
        name = choice(_NAMES)
        files, heard = choice(self._matches) if name in _JOURNAL else (self._idle, [])
        files = files.copy()
        checked = getrandbits(1)
        if checked:
            self._spoil_payload(files, name)
        else:
            files[name] = mutate(files[name]) if getrandbits(3) else noise(getrandbits(8))
        if name in _JOURNAL:
            self._continue_match(files, heard)
        else:
            self._read(files, name)
        left = self._unit.files
        aside = name + ".1" in left
        assert aside or name in left or "last" in left, name + " was deleted"
        assert len(left) <= len(files) + 4, "the files multiplied"
        return name + (", right check" if checked else ", raw") + (", set aside" if aside else "")

    def _spoil_payload(self, files: dict[str, bytes], name: str) -> None:
        payloads = _payloads(files[name])
        at = randrange(len(payloads))
        payload = payloads[at]
        if name == _TAIL and getrandbits(2):
            payloads[at] = payload[:4] + _mutate_list(payload[4:])
        elif name in _LISTS and getrandbits(2):
            payloads[at] = _mutate_list(payload)
        else:
            payloads[at] = mutate(payload)
        version = 1 if getrandbits(6) else getrandbits(8)
        if name == "linked":
            # The tail counts only while it names the main file's check.
            tail = _payloads(files[_TAIL])[0]
            if tail[:4] == struct.pack(">I", crc32(b"".join(_payloads(files[name])))):
                check = struct.pack(">I", crc32(b"".join(payloads)))
                files[_TAIL] = _record(check + tail[4:])
        files[name] = b"".join([_record(payload, version) for payload in payloads])

    def _continue_match(self, files: dict[str, bytes], heard: list[tuple[bytes, bytes]]) -> None:
        unit = self._unit
        unit.start(files)
        unit.resume()
        session = unit.station.session
        if session:
            unit.radio.inbox.extend(heard)
            unit.step()
            unit.move(randrange)
            if not getrandbits(3):
                session.end(RESIGNED)
                unit.audit()
                unit.station.leave()

    def _read(self, files: dict[str, bytes], name: str) -> None:
        unit = self._unit
        if name == "settings":
            flash = unit.insert(files)
            settings = load_settings(flash)
            assert settings.options[PLAYER] < MOST, "nobody has that number"
            save_settings(flash, settings)
            assert load_settings(flash).name == settings.name, "the name changed"
        elif name == "crash":
            unit.insert(files).read(name)
        elif name == "terms-3":
            Choices(unit.insert(files), 1, 3).remember("admiral", 4, [0, 1])
        elif name == "players":
            flash = unit.insert(files)
            players = read_players(flash)
            assert all(int(each[0]) < MOST and each[1:] for each in players), "a bad player"
            if len(players) < MOST:
                players.append(free_number(players) + "Kim")
            write_players(flash, players)
        elif name == "house":
            house = HouseGames(unit.insert(files))
            for game in house.playable():
                assert unpack_terms(offer(game, game.usual_option, b"\0\1").packed), "not playable"
            house.put(0, HOUSE_GAMES["house-sea"])
        elif name == "records":
            records = Records(unit.insert(files), choice((0, 3)))
            records.tallies(BY_FRIEND)
            if not getrandbits(2):
                records.reset()
            self._count_a_win(records)
        elif name == "last":
            del files["records"]
            unit.start(files)
            list(arrears.catch_up(unit.station))
        else:
            unit.start(files)
            unit.radio.inbox.append(self._sync)
            if name != "farewell":
                lobby = unit.open_lobby()
                lobby.work = None  # a new key pair takes as long as a hundred inputs
                unit.radio.inbox.append(self._hello)
            unit.step()
