"""The modules that several screens need together, to name in a `Part`."""

ROWS = ("holdfast.rules.rows", "holdfast.rules.limits")
HOUSE_GAMES = ROWS + ("holdfast.store.house", "holdfast.store.lists")
HANDICAPS = ("holdfast.ui.handicaps", "holdfast.ui.dials", "holdfast.match.handicap")
TERMS = ("holdfast.ui.terms", "holdfast.store.choices", "holdfast.store.lists")
PLAYERS = ("holdfast.ui.players", "holdfast.store.players", "holdfast.store.lists")
MERITS = ("holdfast.play.merits", "holdfast.store.records") + PLAYERS[1:]
