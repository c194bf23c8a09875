"""Golden pictures. `make goldens` writes them anew; look at each one that changes."""

import os
from pathlib import Path

from PIL import Image, ImageChops

GOLDEN_DIR = Path(__file__).parents[1] / "golden"
SCALE = 2


class Album:
    """Compares pictures as a test takes them, and reports all that differ at the end."""

    def __init__(self, folder, failures_dir):
        self._folder = GOLDEN_DIR / folder
        self._failures_dir = failures_dir
        self.different = []

    def take(self, unit, name):
        """The name starts with the screen's class, so that no screen can be left out."""
        assert name.split("-")[0] == unit.screen.lower()
        picture = unit.image(SCALE)
        assert unit.pixels().any()
        path = self._folder / f"{name}.png"
        if path.exists():
            golden = Image.open(path).convert("RGB")
            if not ImageChops.difference(golden, picture.convert("RGB")).getbbox():
                return
        if os.environ.get("WRITE_GOLDENS"):
            path.parent.mkdir(parents=True, exist_ok=True)
            picture.save(path, optimize=True)
        else:
            picture.save(self._failures_dir / path.name)
            self.different.append(str(self._failures_dir / path.name))
