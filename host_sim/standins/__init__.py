"""What runs inside a unit's MicroPython process, underneath the firmware."""

import sys

_package = sys.modules[__name__]
_folder = __path__


def load(name: str) -> object:
    """Return one of these modules, even once the flash has taken the place of the host's files."""
    if not hasattr(_package, name):
        import vfs

        _package.__path__ = "/.standins"  # type: ignore[assignment]
        sys.modules[__name__] = _package
        vfs.mount(vfs.VfsPosix(_folder), "/.standins")  # type: ignore[attr-defined]
        try:
            __import__("standins." + name)
        finally:
            vfs.umount("/.standins")
            del sys.modules[__name__]
            sys.modules.pop("standins." + name, None)
    return getattr(_package, name)
