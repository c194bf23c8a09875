"""The modules that several screens need together, to name in a `Part`."""

ROWS = ("holdfast.rules.rows", "holdfast.rules.limits")
HOUSE_GAMES = ROWS + ("holdfast.store.house", "holdfast.store.lists")
HANDICAPS = ROWS + ("holdfast.ui.handicaps", "holdfast.ui.dials", "holdfast.match.offer")
TERMS = (
    "holdfast.ui.terms",
    "holdfast.ui.dials",
    "holdfast.match.offer",
    "holdfast.store.choices",
    "holdfast.store.records",
    "holdfast.rules.games",
) + HOUSE_GAMES
PLAYERS = ("holdfast.ui.players", "holdfast.store.players", "holdfast.store.lists")
