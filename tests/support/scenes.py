"""Gets two simulated units to a point in the game, by pressing their buttons."""

from host_sim.players import Player, play
from host_sim.players.buttons import route, steps
from host_sim.players.hands import SETTLE_MS, Hands
from host_sim.reading import key_of, keys_of

SHIP_KEYS = ("BATTLESHIP", "DESTROYER", "CARRIER", "SUBMARINE", "PATROL")  # by kind


def _step(method):
    return lambda room, unit, *arguments: method(Hands(room, unit), *arguments)


press, choose, pause = _step(Hands.press), _step(Hands.choose), _step(Hands.pause)
resign, go_home = _step(Hands.resign), _step(Hands.go_home)


def behind_curtain(unit):
    return key_of(unit.reading().text) == "HAND_OVER"


def lift_curtain(room, unit):
    assert behind_curtain(unit)
    unit.hold("a", 1000)
    room.run(SETTLE_MS)


def start_menu(room, board="devkit-oled", **options):
    unit = room.add_unit(board, **options)
    Hands(room, unit).reach_title()
    room.run(60)
    press(room, unit, "a")
    return unit


def wait_for(room, unit, screen, ms=20_000):
    room.run_until(lambda: unit.screen == screen, ms)
    room.run(60)


def restart(room, unit):
    unit.power_off()
    unit.power_on()
    room.run(1000)


def enter_lobby(room, unit):
    room.run_until(lambda: unit.screen in ("Title", "Menu"))
    room.run(210)
    if unit.screen == "Title":
        press(room, unit, "a")
    choose(room, unit, "Play a friend")


def open_settings(room, board="devkit-oled", **options):
    unit = start_menu(room, board, **options)
    choose(room, unit, "Settings")
    return unit


def meet(room, board="devkit-oled"):
    ann, bob = room.add_unit(board), room.add_unit(board)
    for unit in (ann, bob):
        enter_lobby(room, unit)
    room.run_until(lambda: ann.reading().items and bob.reading().items)
    room.run(60)
    return ann, bob


def invite(room, host, guest, game):
    press(room, host, "a")
    choose(room, host, game)
    wait_for(room, guest, "Notice")
    room.run(SETTLE_MS)


def start_placing(room, game="Travel", board="devkit-oled"):
    ann, bob = meet(room, board)
    invite(room, ann, bob, game)
    bob.press("a")
    for unit in (ann, bob):
        wait_for(room, unit, "Placing")
    room.run(SETTLE_MS)
    return ann, bob


def start_ordering(room, game="admiral", seating="ht", score=5):
    units = ann, bob = meet(room)
    host = Player(ann, game, seating=seating, score=score)
    play(room, [host], lambda: bob.screen == "Notice")
    room.run(SETTLE_MS)
    bob.press("a")
    room.run(1000)
    return units


def start_express(room, game="admiral", seating="ht", score=5):
    """Return the unit whose turn it is, then the other."""
    units = start_ordering(room, game, seating, score)
    while any(unit.screen != "Table" for unit in units):
        for unit in units:
            if unit.screen != "Table":
                unit.hold("a", 1000 if behind_curtain(unit) else 30)
        room.run(SETTLE_MS)
    room.run(SETTLE_MS)
    return sorted(units, key=lambda unit: not unit.reading().choose)


def pick_ship(room, unit, ship):
    """Move to the first choice of that kind on the Express table."""
    table = unit.reading()
    wanted = keys_of(table.items).index(SHIP_KEYS[ship])
    press(room, unit, *steps(wanted - table.index, "left", "right"))


def start_battle(room, game="Travel", board="devkit-oled"):
    """Return the unit that shoots first, then the other."""
    units = start_placing(room, game, board)
    for unit in units:
        unit.press("a")
    for unit in units:
        wait_for(room, unit, "Shooting")
    room.run(SETTLE_MS)
    return in_turn_order(units)


def in_turn_order(units):
    return sorted(units, key=lambda unit: not unit.reading().own_turn)


def hulls(unit):
    """Return the squares of each of a unit's own ships."""
    return unit.peek(
        "(lambda f: [list(f.hull(i)) for i in range(len(f))])(app.ui.screen.chart.own_fleet)"
    )


def history(unit):
    """Return each square that has been answered for, with the answer and the defender."""
    columns = "lambda h: (h.squares, h.answers, h.defenders)"
    return list(zip(*unit.peek(f"({columns})(app.station.session.match.history)"), strict=True))


def marks(unit):
    """Return the mark on each square of the waters in front."""
    return b"".join(unit.reading().grid)


def aiming(unit):
    seen = unit.reading()
    return seen.screen == "Shooting" and seen.own_turn and not seen.telling


def pointed_at(unit):
    menu = unit.reading()
    return menu.items[menu.index]


def water(unit):
    taken = {square for hull in hulls(unit) for square in hull}
    return [square for square in range(len(marks(unit))) if square not in taken]


def aim(room, unit, square):
    seen = unit.reading()
    press(room, unit, *route(seen.cursor, square, len(seen.grid), len(seen.grid[0])))


def fire(room, unit, square, then_ms=1500):
    aim(room, unit, square)
    unit.press("a")
    room.run(then_ms)


def mark(room, unit, *squares):
    for square in squares:
        fire(room, unit, square, then_ms=80)


def play_on(room, units, game="travel", until=None):
    players = [Player(unit, game, seed) for seed, unit in enumerate(units)]
    play(room, players, until)
    room.run(SETTLE_MS + 200)


def open_replay(room, unit, screen):
    go_home(room, unit)
    choose(room, unit, "Replay last match")
    wait_for(room, unit, screen)


def placing_alone(room, board, game="classic", against="Easy"):
    unit = room.add_unit(board)
    play(room, [Player(unit, game, against=against)], lambda: unit.screen == "Placing")
    room.run(SETTLE_MS + 200)
    return unit


def aiming_alone(room, board, game="classic"):
    """Return a unit whose turn it is, against the computer."""
    unit = placing_alone(room, board, game)
    press(room, unit, "a")
    await_turn(room, unit)
    return unit


def await_turn(room, unit):
    room.run_until(lambda: aiming(unit) and not unit.reading().fired, 30_000, 100)
    room.run(SETTLE_MS)


def foes_hulls(unit):
    """Return the squares of each of the computer's ships."""
    session = "app.station.session"
    fleet = (
        f"type(app.ui.screen.chart.own_fleet)({session}.match.variant, {session}.secrets.hidden[1])"
    )
    return unit.peek(f"(lambda f: [list(f.hull(i)) for i in range(len(f))])({fleet})")


def shots(unit):
    return [square for square, _, defender in history(unit) if defender == 1]


def open_powers(room, unit):
    press(room, unit, "b")
    Hands(room, unit).wait_for_item("SEE_MY_SEA")
    room.run(SETTLE_MS)


def aim_power(room, unit, power, square):
    open_powers(room, unit)
    choose(room, unit, power)
    wait_for(room, unit, "Aiming")
    room.run(SETTLE_MS)
    press(room, unit, square)


def tour_house_rules(room, unit, look):
    """From the main menu, call `look` at each editor, and as a power is aimed and used."""
    hands = Hands(room, unit)

    def visit(*items):
        for item in items:
            hands.wait_for_item(item)
            hands.choose(item)
        room.run(SETTLE_MS)

    visit("HOUSE_RULES")
    for game in ("Mini", "Admiral's Game"):
        visit("NEW_GAME", game)
        look()
        hands.press("b")
    hands.wait_for_item("NEW_GAME")
    hands.press("b")
    play(room, [Player(unit, "armada", against="Easy")], lambda: unit.screen == "Shooting")
    await_turn(room, unit)
    aim_power(room, unit, "AIR_STRIKE", 44)
    look()
    hands.press("a")
    wait_for(room, unit, "Unleashed")
    look()
