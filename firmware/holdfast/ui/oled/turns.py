"""The Express table and dice on the OLED."""

from micropython import const

from holdfast.ui.oled.tiles import draw_numbers, draw_tile
from holdfast.ui.table import SLIDE_MS, Table
from holdfast.ui.tiles import tile_name, tile_powers
from holdfast.ui.turns import ENDED, SCORING_MS, TUMBLING, Dice

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from holdfast.ui.oled.canvas import Canvas

_FRAME_MS = const(70)
_TILE_PX = const(12)
_LINE_X = const(7)
_PANEL_X = const(80)
_TABLE_Y = const(14)
_TRAY_Y = const(30)


def draw_table(canvas: "Canvas", table: Table) -> int | None:
    canvas.banner(table.title, lit=table.lit)
    position = table.position
    chosen = table.choices[table.index] if table.choices else None
    seats = len(table.own)
    left_ms = max(SLIDE_MS - table.age_ms, 0) if table.slid_from else 0
    for seat in range(seats):
        y = 11 + 11 * seat if seats == 4 else 14 + 14 * seat if seats == 3 else 17 + 19 * seat
        _draw_line(canvas, table, seat, y, left_ms if seat == position.turn() else 0)
    canvas.frame.vline(_PANEL_X - 3, 12, 42, 1)
    if chosen:
        ship = chosen[1]
        canvas.text(tile_name(ship), _PANEL_X, 13)
        draw_numbers(canvas, table.game, ship, _PANEL_X, 23)
        if table.percents:
            canvas.large(f"{table.percents[table.index]}%", 33, 104)
        else:
            for row, words in enumerate(tile_powers(table.game, ship)):
                canvas.text(words, _PANEL_X, 34 + 10 * row)
    canvas.hints(table.a, table.b)
    if not table.a:
        canvas.text("<> Look", 0, 56)
    if table.percents:
        canvas.centred("to sink", 48, 104)
    elif not table.b:
        canvas.right(f"First to {table.goal}", 56)
    return _FRAME_MS if left_ms else None


def _draw_line(canvas: "Canvas", table: Table, seat: int, y: int, left_ms: int) -> None:
    """Draw a seat's number, lit if it is played here, its ships, and its score."""
    own = table.own[seat]
    if own:
        canvas.frame.fill_rect(0, y + 1, 6, 9, 1)
    canvas.text(str(seat + 1), 1, y + 2, not own)
    canvas.right(str(table.position.score(seat)), y + 2, _PANEL_X - 4)
    line = table.position.line(seat)
    if not line:
        canvas.text("Knocked out", _LINE_X + 2, y + 2)
    for place in range(len(line) - 1, -1, -1):
        x = _LINE_X + _TILE_PX * place
        if place <= table.slid_from:
            x += (-1 if place else table.slid_from) * _TILE_PX * left_ms // SLIDE_MS
        tile = (seat, line[place])
        chosen = bool(table.choices) and tile == table.choices[table.index]
        draw_tile(canvas, line[place], x, y, chosen or (left_ms > 0 and not place))
        if table.percents and tile in table.choices:
            for dot in range(x + 2, x + _TILE_PX, 2):  # in reach
                canvas.frame.pixel(dot, y + 10, 1)


def draw_dice(canvas: "Canvas", dice: Dice) -> int | None:
    attack = dice.attack
    tumbling = dice.phase == TUMBLING
    frame = dice.age_ms // _FRAME_MS
    canvas.banner(dice.title(), lit=dice.asks or dice.phase == ENDED)
    for die in range(attack.dice):
        x = 64 - 8 * attack.dice + 16 * die
        y = _TABLE_Y
        aside = dice.aside >> die & 1
        face = dice.faces[die] if dice.faces else 0
        if aside:
            y = _TRAY_Y
        elif dice.moving >> die & 1:
            y += (_TRAY_Y - _TABLE_Y) * min(dice.age_ms + _FRAME_MS, SCORING_MS) // SCORING_MS
        elif tumbling:
            face = (5 * frame + die * die + die) % 6
            y += (0, 3, 1, -2)[(frame + die) % 4]
        lit = bool((dice.aside | dice.moving) >> die & 1)
        canvas.slab(x, y, 15, 13)
        canvas.slab(x + 1, y + 1, 13, 11, lit)
        draw_tile(canvas, face, x + 1, y + 1, lit)
    if attack.target and dice.aimed:
        _draw_defense(canvas, dice, attack.target[1])
    else:
        canvas.centred("No target yet", 46)
    if dice.asks:
        canvas.hints("Roll again" if dice.aimed else "Pick a target", "")
    else:
        canvas.hints("Next" if tumbling or dice.moving or dice.phase == ENDED else "", "")
        canvas.right("" if dice.who == "You" else dice.who + " rolls", 56)
    return _FRAME_MS if tumbling or dice.moving or (dice.phase == ENDED and frame < 12) else None


def _draw_defense(canvas: "Canvas", dice: Dice, target: int) -> None:
    """Draw the target, and a box for each hit that it takes to sink it."""
    defense = dice.attack.defense()
    sunk = dice.phase == ENDED and dice.attack.sinks()
    draw_tile(canvas, target, 0, 44 + (min(dice.age_ms // _FRAME_MS, 11) if sunk else 0))
    canvas.frame.fill_rect(0, 54, 13, 10, 0)
    canvas.text(tile_name(target), 15, 46)
    canvas.right(f"{min(dice.hits, defense)}/{defense}", 46)
    for box in range(defense):
        canvas.frame.rect(112 - 6 * (defense - box), 46, 5, 7, 1, box < dice.hits)


VIEWS = {Table: draw_table, Dice: draw_dice}
