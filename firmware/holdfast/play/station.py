"""Everything about a unit but its screen, and the keeper of the match that is running."""

from micropython import const

from holdfast.memory import Part
from holdfast.play.computer import Computer
from holdfast.play.switchboard import Switchboard
from holdfast.store.flash import FlashError
from holdfast.store.journal import LAST, LINKED, PROMISED, Journal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.match.chance import Chance
    from holdfast.play.family import Families
    from holdfast.play.header import Header
    from holdfast.play.linked import LinkedSession
    from holdfast.play.session import Session
    from holdfast.play.switchboard import Radio
    from holdfast.store.flash import Flash


class Station:
    def __init__(
        self, radio: "Radio", flash: "Flash", chance: "Chance", families: "Families"
    ) -> None:
        self.radio = radio
        self.flash = flash
        self.chance = chance
        self.families = families
        with Part("holdfast.store.settings_file"):
            from holdfast.store.settings_file import load_settings

            self.settings = load_settings(flash)
        self.switchboard = Switchboard(radio, flash, self.find)
        self.computer = Computer()
        self.session: Session | None = None
        self.roster: list[str] = []  # the named players of the next match to begin
        self.counted = False  # every finished save is known to be in the records
        try:
            # The power went after a yes, and the other unit may have begun.
            if flash.read(PROMISED):
                flash.rename(PROMISED, LINKED)
        except FlashError:  # the other unit will be told that this one backed out
            return

    def save_settings(self) -> None:
        with Part("holdfast.store.settings_file"):
            from holdfast.store.settings_file import save_settings

            save_settings(self.flash, self.settings)

    def find(self, kind: str = LINKED) -> "Header | None":
        """Return the header of the saved match of that kind, if there is one."""
        journal = Journal(self.flash, kind)
        try:
            with Part("holdfast.play.header", "holdfast.link.unpacking"):
                from holdfast.play.header import Header

                header = Header.read(journal)
        except ValueError as error:
            self.set_aside(journal, error)
            return None
        if kind == LINKED:
            self.switchboard.unfinished_id = header.id if header else b""
        return header

    def set_aside(self, journal: Journal, error: ValueError) -> None:
        journal.set_aside(error)
        if journal.name == LINKED:
            self.switchboard.unfinished_id = b""
            self.switchboard.linger()

    def run(self, session: "Session", link: "LinkedSession | None") -> None:
        """`link` is the same session, if it has a peer."""
        self.session = session
        self.switchboard.connect(link)
        session.settle()

    def leave(self) -> None:
        """Stop playing. A match that is not over stays on flash, to be continued."""
        session = self.session
        if session:
            if not session.match.ends[session.seats.side]:
                session.note.save()
            elif not session.flash_error:
                self._close(session)
            self.drop_match()

    def drop_match(self) -> None:
        """Free the match as a power cut would."""
        self.computer.stop()
        if self.session:
            self.session.drop()
        self.session = self.switchboard.link = None

    def busy(self) -> bool:
        """Say whether there is work for the next pass."""
        lobby = self.switchboard.lobby
        return bool(self.computer.thinking or (lobby and lobby.work))

    def step(self, elapsed_ms: int) -> None:
        switchboard = self.switchboard
        switchboard.listen(elapsed_ms)
        session = self.session
        if session:
            session.step(elapsed_ms)
        if session and not session.closed:
            if session.done():
                self._close(session)
            else:
                switchboard.speak(elapsed_ms)
        self.computer.step()

    def _close(self, session: "Session") -> None:
        """Keep the match as the last one finished."""
        if session.closed:
            return
        session.closed = True
        try:
            self.switchboard.say_farewell()
            session.journal.archive(LAST)
            if session.seats.linked:
                self.switchboard.unfinished_id = b""
        except FlashError:  # it stays unfinished, and is archived when it is next continued
            return
