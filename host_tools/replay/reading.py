"""From a file on the computer to its story, or to an error that says what is wrong with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from holdfast.link.unpacking import unpack_terms
from holdfast.rules.game import Variant
from host_tools.errors import UserError
from host_tools.replay.express import ExpressTeller
from host_tools.replay.sea import ArmadaTeller, SeaTeller
from host_tools.replay.story import Story
from host_tools.saves.layout import MOST_FILE_BYTES, MatchFile, UnreadableError, read_list

_TELLERS: dict[str, type[SeaTeller | ExpressTeller]] = {"sea": SeaTeller, "express": ExpressTeller}


def read_story(path: Path) -> Story:
    tail_path = path.with_name(f"{path.stem}-tail{path.suffix}")
    if (in_folder := path.parent / "tail" / tail_path.name).exists():  # as it lies on a unit
        tail_path = in_folder
    with _blaming(path):
        file = MatchFile.read(_read(path))
        if (terms := unpack_terms(file.terms)) is None:
            raise UnreadableError("has other rules: replay it with the Holdfast that played it")
        events = file.events()
        has_tail = tail_path.exists()
    if has_tail:
        with _blaming(tail_path):
            events += read_list(file.newest_events(_read(tail_path)))
    with _blaming(path):
        has_powers = isinstance(terms.game, Variant) and terms.game.powers
        teller = (ArmadaTeller if has_powers else _TELLERS[terms.game.family])(file, terms)
        teller.fold(events)
        # Nothing else shows that a file has lost whole records from its end.
        if not (teller.finished() or has_tail):
            raise UnreadableError(
                f"is cut short, or is an unfinished match without {tail_path.name} beside it"
            )
        return teller.story()


def _read(path: Path) -> bytes:
    if not path.is_file():
        raise UnreadableError("is not a plain file")
    with path.open("rb") as file:
        content = file.read(MOST_FILE_BYTES + 1)
    if len(content) > MOST_FILE_BYTES:
        raise UnreadableError(f"is not a saved match: it has over {MOST_FILE_BYTES:,} bytes")
    return content


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        raise UserError(f"{path} {error}.") from error
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
