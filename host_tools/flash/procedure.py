"""The steps of `holdfast flash`, in order."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click

from host_tools.build import build_files
from host_tools.errors import UserError
from host_tools.flash import bootloader, images, ports, rescue
from host_tools.flash.choice import choose_ports
from host_tools.flash.remote import Remote, connect
from host_tools.flash.survey import BOARD, PACKAGE, STAGING, Survey, survey, unit_name
from host_tools.flash.talk import printable, require_consent, say
from host_tools.flash.update import update
from host_tools.profile import DEFAULT_BOARD, Profile, load_profile, shipped_boards

FIRST_START_S = 20.0


@dataclass(frozen=True)
class Request:
    profile: Profile | None
    image: Path | None
    yes: bool


def flash_boards(request: Request, port: str | None, every: bool) -> None:
    chosen = choose_ports(port, every, offer_all=True)
    failed = []
    for name in chosen:
        try:
            _flash(request, name)
        except (UserError, click.ClickException) as error:
            if len(chosen) == 1:
                raise
            say(f"Error: {error}")
            failed.append(name)
    if failed:
        raise UserError(f"Not flashed: {', '.join(failed)}. The reasons are above.")


def _flash(request: Request, port: str) -> None:
    remote = connect(port)
    has_installed = remote is None
    remote = remote or _install_micropython(request, port, None, request.profile)
    while True:
        with remote:
            found = survey(remote)
            if rescue.restore(remote, found):
                found = survey(remote)
            profile = request.profile or found.profile
            if profile is None and not found.installed:
                profile = load_profile(DEFAULT_BOARD)
            _check_chip(found.identity.chip, profile, remote.port)
            objection = images.objection(found.identity, profile)
            if objection is None:
                _install_firmware(request, remote, found, profile)
                return
            if has_installed:
                raise UserError(
                    f"{objection}. Give the right one with --image, and run this again."
                )
            say(f"{objection}, and must be replaced.")
            if found.is_holdfast:
                rescue.keep(remote, found)
            remote.close()
        remote = _install_micropython(request, remote.port, found, profile)
        has_installed = True


def _install_firmware(
    request: Request, remote: Remote, found: Survey, profile: Profile | None
) -> None:
    if profile is None:
        raise UserError(
            f"Cannot read the profile ({BOARD}) of the unit on {remote.port}. Give it with --board."
        )
    files = build_files(profile)
    if found.in_the_way:
        require_consent(
            f"The board on {remote.port} has files that are not Holdfast's, "
            f"and these will be lost: {_listed(found.in_the_way)}.",
            request.yes,
        )
    if "boot.py" in found.bystanders:
        say("The board's own boot.py stays, and runs before Holdfast.")
    say(f"Installing Holdfast for {profile.name} on {remote.port}")
    changed, removed = update(remote, found.tree, files)
    say(
        f"{unit_name(remote) or 'The unit'} is ready and restarting: {changed} of {len(files)} "
        f"files copied, {removed} removed, all verified."
    )


def _install_micropython(
    request: Request, port: str, found: Survey | None, profile: Profile | None
) -> Remote:
    """`found` is None for a board on which no MicroPython answered."""
    earlier_ports = ports.board_ports()
    agreed = False
    for fast in (True, False):
        try:
            with bootloader.connect(ports.follow(port, earlier_ports)) as board:
                _check_chip(board.chip, profile, port)
                board.prepare(fast)
                names = board.file_names()
                if profile is None and found is None and not _has_holdfast(names):
                    _check_chip(board.chip, load_profile(DEFAULT_BOARD), port)
                octal = profile is not None and profile.psram == "octal"
                image = images.obtain(board.chip, octal, request.image)
                if not agreed and (loss := _loss(board, image, names, found)):
                    require_consent(f"The board on {port} {loss}.", request.yes)
                agreed = True
                board.install(image, erase=names is None)
            break
        except bootloader.TransferError:
            if not fast:
                raise
            say("The transfer failed. Trying again more slowly.")
    return _await_micropython(port, earlier_ports)


def _loss(
    board: bootloader.Bootloader, image: bytes, names: list[str] | None, found: Survey | None
) -> str | None:
    """Say what installing MicroPython would take that is not Holdfast's."""
    if found and found.is_holdfast:
        others = found.in_the_way + found.bystanders if names is None else []
        return f"must be erased, and these will be lost: {_listed(others)}" if others else None
    # Holdfast's files alone prove nothing: they outlive a sketch that is flashed over them.
    unfinished = found is None and board.could_be_installing(image)
    if names is not None:
        if unfinished and _has_holdfast(names):
            return None
        return "has other firmware, which will be replaced; its files stay"
    if unfinished and board.is_blank(images.FILESYSTEM_OFFSET):
        return None
    return "holds other firmware or data, all of which will be erased"


def _has_holdfast(names: list[str] | None) -> bool:
    return names is not None and (PACKAGE in names or STAGING in names)


def _await_micropython(port: str, earlier_ports: list[str]) -> Remote:
    say("Waiting for MicroPython to start")
    deadline = time.monotonic() + FIRST_START_S
    while time.monotonic() < deadline:
        with suppress(ports.PortError):
            if remote := connect(ports.follow(port, earlier_ports)):
                return remote
        time.sleep(0.5)
    raise UserError(
        f"MicroPython is installed, but does not answer on {port}. "
        "Tap RESET, or unplug the board and plug it in, and run this again."
    )


def _check_chip(chip: str, profile: Profile | None, port: str) -> None:
    if chip not in images.IMAGES:
        raise UserError(
            f"The chip on {port} is {chip.upper()}. Holdfast needs an ESP32, ESP32-S3 or ESP32-C3."
        )
    if profile and chip != profile.chip:
        fitting = [name for name in shipped_boards() if load_profile(name).chip == chip]
        raise UserError(
            f"The chip on {port} is an {chip}, but the profile {profile.name} is for an "
            f"{profile.chip}. Give --board a profile for this chip: {', '.join(fitting)}, "
            "or your own."
        )


def _listed(names: list[str]) -> str:
    return ", ".join(map(printable, names))
