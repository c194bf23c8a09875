"""A Sea Battle on LEDs: one grid at a time, and in any spare room the turn and the ships left."""

from micropython import const

from holdfast.colours import BLUE, CYAN, GREEN, ORANGE, RED, WHITE, YELLOW
from holdfast.games.sea.led.grid import Grid
from holdfast.games.sea.shooting import FLIGHT_MS, Shooting
from holdfast.rules.battle import MISS
from holdfast.rules.fleet import square_name
from holdfast.ui.actions import AT_A_PLACE, AT_A_ROW
from holdfast.ui.led import sprites
from holdfast.ui.led.canvas import FLICKER, FRAME_MS, prompts

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.typedefs import Views
    from holdfast.ui.led.canvas import Canvas

_CUE_MS = const(360)
_BURST_MS = const(480)


def draw_shooting(canvas: "Canvas", screen: Shooting) -> int:
    chart = screen.chart
    aiming = screen.own_turn and not (screen.telling or screen.fired)
    # Words explain the buttons at the start, unless the player gets on with it.
    hinting = chart.told < 2 and canvas.untouched and 4000 < screen.age_ms < 14_000
    loaded = screen.marking() and not screen.due
    if loaded and not canvas.scroll(screen, prompts(screen), RED, 1500, True):
        return FRAME_MS
    if hinting and not (screen.fired or loaded):
        phrases = [screen.news() if screen.marking() else screen.title()]
        phrases += prompts(screen) if aiming else []
        if not canvas.scroll(screen, phrases, GREEN if aiming else CYAN, 1, True):
            canvas.covered = True
            return FRAME_MS
    if screen.age_ms < _CUE_MS and _draw_cue(canvas, screen, aiming):
        return FRAME_MS
    has_cursor = chart.focus != chart.side and not screen.telling
    square = chart.cursor if has_cursor else chart.square if screen.telling else _roving(screen)
    grid = Grid(canvas, chart.variant, square)
    grid.waters(chart)
    if not (hinting or loaded):
        _draw_status(canvas, grid, screen, square_name(chart.variant, square) if has_cursor else "")
    if has_cursor:
        if screen.aim == AT_A_PLACE:
            grid.light(square, YELLOW * canvas.beat(FLICKER))
        elif screen.aim == AT_A_ROW and canvas.beat(FLICKER):
            grid.light_row(square, YELLOW)
        if screen.marking() and canvas.height > 8:
            canvas.pips(screen.due, 0, canvas.height - 1, YELLOW)
    elif screen.telling:
        _draw_shot(canvas, grid, screen)
    return FRAME_MS


def _draw_cue(canvas: "Canvas", screen: Shooting, aiming: bool) -> bool:
    """Tell whose sea is coming, where nothing else would. Say whether there is a cue."""
    if aiming and screen.refused:
        canvas.badge(sprites.CROSS, RED)
    elif aiming and (canvas.width == 8 or not canvas.coloured) and not screen.chart.aimed:
        canvas.badge(sprites.SIGHT, GREEN)
    elif screen.own_turn or screen.telling or canvas.coloured:
        return False
    else:
        canvas.badge(sprites.BOAT, WHITE)
    return True


def _roving(screen: Shooting) -> int:
    """Return the middle of each of one's own ships in turn, so that a small display shows all."""
    if screen.chart.veiled:
        return screen.chart.square
    fleet = screen.chart.own_fleet
    squares = fleet.hull(screen.age_ms // 1500 % len(fleet))
    return squares[len(squares) // 2]


def _draw_shot(canvas: "Canvas", grid: Grid, screen: Shooting) -> None:
    """A miss is one ripple, and a hit is a blast of rays."""
    x, y = grid.place(screen.chart.square)
    missed = screen.chart.answer == MISS
    if screen.flying:
        if (left_ms := FLIGHT_MS - screen.age_ms) > 0:
            canvas.frame.pixel(x, y + left_ms // 50, WHITE)
        grid.light(screen.chart.square, YELLOW * canvas.beat(FLICKER))
        return
    if screen.age_ms >= _BURST_MS:
        grid.light(screen.chart.square, (CYAN if missed else ORANGE) * canvas.beat(FLICKER))
        return
    size = 1 + screen.age_ms // 160
    canvas.frame.fill_rect(x - size, y - size, 2 * size + 1, 2 * size + 1, 0)
    if missed:
        canvas.frame.ellipse(x, y, size, size, BLUE)
    else:
        for across, down in ((1, 0), (0, 1), (1, 1), (1, -1)):
            across *= size
            down *= size
            canvas.frame.line(
                x - across, y - down, x + across, y + down, ORANGE if across and down else YELLOW
            )


def _draw_status(canvas: "Canvas", grid: Grid, screen: Shooting, name: str) -> None:
    chart = screen.chart
    foes = chart.afloat[1 - chart.side]
    own = chart.afloat[chart.side]
    width = canvas.width
    if width - grid.width > 4:
        room = canvas.height - 1
        for x, count, colour in ((width - 3, foes, RED), (width - 1, own, GREEN)):
            canvas.pips(min(count, room), x, 0, colour, False)
            canvas.pips(count - room, x - 1, 0, colour, False)
    elif canvas.height - grid.height > 2:
        canvas.pips(foes, 0, grid.height + 2, RED)
        canvas.pips(own if width > 8 else 0, width - own, grid.height + 2, GREEN)
    if width > 16:
        canvas.text(name, grid.width + 3, 0)
    elif canvas.height - grid.height > 10:
        canvas.text(name, 0, 9)
    # The last corner: a steady light on one's own turn, and a slow wink on the other's.
    lit = screen.own_turn or screen.age_ms % 1000 < 500
    size = 2 if canvas.height > 8 and grid.height > 8 else 1
    colour = GREEN if screen.own_turn else RED
    if width > grid.width or canvas.height > grid.height:
        canvas.frame.fill_rect(width - size, canvas.height - size, size, size, colour if lit else 0)


VIEWS: "Views" = {Shooting: draw_shooting}
