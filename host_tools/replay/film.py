"""Writes a story as an animated GIF, with a frame for each step."""

import textwrap
from io import BytesIO
from pathlib import Path

from PIL import Image

from host_tools.errors import UserError
from host_tools.replay.canvas import CREAM, HEIGHT, MARGIN, MIST, SEA, WIDTH, YELLOW, Canvas
from host_tools.replay.story import Scene, Story

MOST_FRAMES = 600  # All are held in memory.

_STEP_MS = 700
_NOTABLE_MS = 1800
_ENDING_MS = 6000
_CAPTION_Y = HEIGHT - 46
_CAPTION_LETTERS = 84
_LINE_PX = 22


def write_gif(story: Story, path: Path) -> None:
    if len(story.steps) >= MOST_FRAMES:
        raise UserError(f"The match needs over {MOST_FRAMES} frames. Replay it without --gif.")
    try:
        path.touch(exist_ok=False)  # First, so that a bad path is reported without a wait.
        try:
            path.write_bytes(_gif(story))
        except BaseException:
            path.unlink()
            raise
    except FileExistsError as error:
        raise UserError(f"{path} exists already. Remove it, or choose another name.") from error
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error


def _gif(story: Story) -> bytes:
    frames = [
        _frame(story, step.scene, textwrap.wrap(step.words, _CAPTION_LETTERS), number)
        for number, step in enumerate(story.steps)
    ]
    frames.append(_frame(story, story.last_scene, story.ending, len(frames)))
    durations = [_NOTABLE_MS if step.notable else _STEP_MS for step in story.steps] + [_ENDING_MS]
    gif = BytesIO()
    frames[0].save(gif, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return gif.getvalue()


def _frame(story: Story, scene: Scene, caption: list[str], number: int) -> Image.Image:
    canvas = Canvas()
    room = WIDTH - 2 * MARGIN
    last = number == len(story.steps)
    canvas.text((MARGIN, 30), story.title, canvas.fitted(story.title, 22, room - 80), CREAM, "lm")
    canvas.text((WIDTH - MARGIN, 32), "Holdfast", 15, MIST, "rm")
    canvas.stroke((MARGIN, 54), (MARGIN + room, 54), 3, SEA)
    progress = 1 if last else number / len(story.steps)
    canvas.stroke((MARGIN, 54), (MARGIN + room * progress, 54), 3, MIST)
    scene.draw(canvas)
    for row, line in enumerate(caption):
        y = _CAPTION_Y + _LINE_PX * (row - (len(caption) - 1) / 2)
        colour = CREAM if not last else MIST if row else YELLOW
        canvas.text((WIDTH / 2, y), line, canvas.fitted(line, 18, room), colour)
    return canvas.frame()
