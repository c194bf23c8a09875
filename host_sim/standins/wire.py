"""The messages between a unit's process and the host. Both ends import this file."""

# A unit sends records: this header (kind, time in microseconds, length), then a payload.
RECORD = "<BqI"
RECORD_SIZE = 13

# The unit does not wait after these.
I2C_WRITE = 0
SCREEN = 1
TRACEBACK = 2
HEAP = 3  # the bytes that the firmware holds, in decimal

# After these it waits for an order, which comes once the room has reached the record's time.
WAIT = 4
SET_RADIO = 5
SEND = 6
RECEIVE = 7
CLEAR_QUEUE = 8
STATS = 9
RESET = 10
HALT = 11
PEEK_VALUE = 12
PEEK_ERROR = 13

RADIO_SETTINGS = "<BBH"  # on, channel, size of the receive queue (0 while ESP-NOW is off)
SEND_RESULT = "<qqqB"  # when it was queued, earlier sends end and it ends; acknowledged
STATS_RESULT = "<5I"

# An order is these integers, then a payload.
ORDER = "7q"
IS_PEEK = 0
LENGTH = 1
STOP_AFTER_US = 2
GROUNDED_PINS = 3
PINS_UNTIL_US = 4
FRAMES_QUEUED = 5
RADIO_UNTIL_US = 6
ORDER_FIELDS = 7
