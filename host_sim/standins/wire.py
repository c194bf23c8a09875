"""The messages between a unit's process and the host. Both ends import this file."""

# A unit sends records: this header (kind, time in microseconds, length), then a payload.
RECORD = "<BqI"
RECORD_SIZE = 13

# The unit does not wait after these.
I2C_WRITE = 0
SPI_SETUP = 1  # holds for the writes that follow
SPI_WRITE = 2
BITSTREAM_SETUP = 3
BITSTREAM = 4
PIN = 5  # the pin, then 0, 1 or FLOATING
PWM = 6  # holds until the pin's next record
HOLD = 7  # the pin, its level, and whether it is now held
SOUND = 8  # SOUND_SETTINGS and then samples, or nothing when I2S stops
SCREEN = 9
TRACEBACK = 10
HEAP = 11  # the bytes that the firmware holds, in decimal
IDLE = 12  # the bytes that it allocated in a pass in which nothing happened, in decimal

# After these it waits for an order, which comes once the room has reached the record's time.
WAIT = 16
SET_RADIO = 17
SEND = 18
RECEIVE = 19  # the answer is empty if the queue has lost its place
CLEAR_QUEUE = 20
STATS = 21
RESET = 22
HALT = 23
PEEK_VALUE = 24
PEEK_ERROR = 25
SLEEP = 26  # until a button moves or a TIME (-1 for none); the answer is the TIME by then
BUSY = 27  # as WAIT, but in the midst of something that Ctrl-C does not interrupt
ADD_PEER = 28  # the answer is empty if there is room
RTC_MEMORY = 29  # empty to read it, or "=" and what to store
I2C_TRANSFER = 30  # a count to read, then what to write; the answer is "+" and the bytes, or empty

FLOATING = 2
PULSING = 3
TIME = "<q"
SPI_SETTINGS = "<bbBI"  # SCK and MOSI (-1 for none); mode, plus 4 for LSB first; Hz
BITSTREAM_SETTINGS = "<B4I"  # pin; high and low nanoseconds of a 0, then of a 1
PWM_SETTINGS = "<BIH"  # pin, Hz, duty
SOUND_SETTINGS = "<3BIBBq"  # BCK, WS, data; frames a second; bits; channels; when it is played
RADIO_SETTINGS = "<BBH"  # on, channel, size of the receive queue (0 while ESP-NOW is off)
SEND_RESULT = "<qqqB"  # when it was queued (-1 for never), earlier sends end, it ends; acknowledged
STATS_RESULT = "<5I"

# What the stopwatch writes: this once, and then a pass at a time. See `host_sim.timing`.
CALIBRATION = "<3q"
PASS = "<15q10B16s"

# An order is these integers, then a payload.
ORDER = "14q"
IS_PEEK = 0  # 0, 1, INTERRUPT, EDGE or READING
LENGTH = 1
STOP_AFTER_US = 2
CLOSED_PINS = 3  # a mask of the pins whose switches are closed
MOVED_PIN = 4
FRAMES_QUEUED = 5
RADIO_UNTIL_US = 6
I2C_READY = 7
BATTERY_MV = 8
GAUGE_FAULT = 9  # 0, FAILS_TO_READ or FAILS_TO_OPEN
STICK_X = 10  # thousandths of the way to the highest voltage, or if negative to the lowest
STICK_Y = 11
KEYS = 12  # a mask, with KEY_INPUTS bits for each address
TOUCH = 13  # 0, or 12 bits each of X, Y and pressure, from the lowest up
ORDER_FIELDS = 14

# MOVED_PIN has these for what is not wired to a pin of its own.
PEN = 63
FIRST_KEY = 64
KEY_INPUTS = 7

INTERRUPT = 2  # Ctrl-C, which arrives at STOP_AFTER_US
EDGE = 3  # MOVED_PIN changes at STOP_AFTER_US, in the midst of a wait; the unit then asks again
READING = 4  # a peek at what the screen declares; the answer has a line for each name and its value

FAILS_TO_READ = 1
FAILS_TO_OPEN = 2
