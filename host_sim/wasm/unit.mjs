// One boot of a 32-bit unit: the usual stand-ins and pipes, with the heap sampled between passes.

import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { Names } from "./names.mjs";

const HEAP_BYTES = 512 * 1024; // It grows if a pass needs more.
// The heap follows this stack, which stays all but untouched, and so lies where an ESP32's does.
// At low addresses the collector would take pairs of small numbers for references.
const PYSTACK_WORDS = 0x3fc80000 / 4;
const PIPE_DEVICE = 64;
const ENOENT = 2;
const EMSCRIPTEN_ENOENT = 44;
const ORDER_BYTES = 112; // wire.ORDER, which starts with IS_PEEK and LENGTH
const PEEKS = [1n, 4n]; // an expression, and wire.READING

const settings = JSON.parse(process.env.HOLDFAST_UNIT);
const bundle = JSON.parse(fs.readFileSync(settings.flash_fd, "utf8"));

let captured = null;
function print(bytes) {
  if (captured) captured.push(bytes[0]);
  else fs.writeSync(1, bytes);
}

const { loadMicroPython } = await import(pathToFileURL(process.argv[2]));
const python = await loadMicroPython({
  heapsize: HEAP_BYTES,
  pystack: PYSTACK_WORDS,
  linebuffer: false,
  stdout: print,
  stderr: print,
});
const { FS } = python;

const names = new Names((...verbose) => {
  captured = [];
  printNames(...verbose);
  const text = Buffer.from(captured).toString("latin1").replaceAll("\r\n", "\n");
  captured = null;
  return text;
}, bundle.names);

function receive(size) {
  const bytes = Buffer.alloc(size);
  for (let filled = 0; filled < size; ) {
    const count = fs.readSync(settings.orders_fd, bytes, filled, size - filled);
    if (!count) process.exit(); // The host is gone.
    filled += count;
  }
  return bytes;
}

// Whatever is interned between an order to peek and the next order is the peek's.
let interningIsForeign = true;
function nextOrder() {
  if (interningIsForeign) names.look({ foreign: true });
  const order = receive(ORDER_BYTES);
  interningIsForeign = PEEKS.includes(order.readBigInt64LE(0));
  if (interningIsForeign) names.look({ foreign: false });
  return Buffer.concat([order, receive(Number(order.readBigInt64LE(8)))]);
}

function openPipes() {
  let unread = Buffer.alloc(0);
  const device = FS.makedev(PIPE_DEVICE, 0);
  FS.registerDevice(device, {
    read(_stream, memory, start, size) {
      if (!unread.length) unread = nextOrder();
      const bytes = unread.subarray(0, size);
      unread = unread.subarray(size);
      memory.set(bytes, start);
      return bytes.length;
    },
    write: (_stream, memory, start, size) => fs.writeSync(settings.records_fd, memory, start, size),
  });
  FS.mkdev("/dev/host", device);
  const { fd } = FS.open("/dev/host", "r+");
  return { orders_fd: fd, records_fd: fd };
}

for (const [name, hex] of Object.entries(bundle.files)) {
  FS.mkdirTree(path.posix.dirname(name));
  FS.writeFile(name, Buffer.from(hex, "hex"));
}
FS.writeFile("/settings", JSON.stringify({ ...settings, ...openPipes() }));
FS.chdir("/flash");

// Emscripten has a number of its own for a missing file, which the firmware would take for a fault.
for (const name of ["open", "stat", "mkdir", "rename", "unlink"]) {
  const call = FS[name];
  FS[name] = (...args) => {
    try {
      return call(...args);
    } catch (error) {
      throw error.errno === EMSCRIPTEN_ENOENT ? new FS.ErrnoError(ENOENT) : error;
    }
  };
}

python.runPython("import os; os.getenv = lambda name: open('/settings').read()");
python.runPython("from standins import stepped");
const {
  power_on: powerOn,
  step,
  wrap_firmware: wrapFirmware,
  live_bytes: liveBytes,
  print_names: printNames,
  tell_heap: tellHeap,
} = python.globals.get("stepped");

powerOn();
let standInBytes = liveBytes() - names.allBytes;
step();
standInBytes -= liveBytes();
wrapFirmware();
standInBytes += liveBytes();
for (;;) {
  step();
  const bytes = liveBytes();
  names.look({ foreign: false });
  tellHeap(bytes - names.allBytes - standInBytes + names.firmwareBytes, names.firmwareCount);
}
