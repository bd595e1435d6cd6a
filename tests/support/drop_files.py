"""drop_files.py WINDOW X Y FILE...: drops files on a window as a file manager does, by XDND."""
import ctypes
import os
import struct
import sys
from urllib.parse import quote

SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33
EVENT_BYTES, XDND_VERSION = 192, 5

x = ctypes.CDLL("libX11.so.6")
x.XOpenDisplay.restype = ctypes.c_void_p
display = ctypes.c_void_p(x.XOpenDisplay(None))
target, across, down = map(int, sys.argv[1:4])
source = x.XCreateSimpleWindow(display, x.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)
uris = "".join(f"file://{quote(os.path.abspath(path))}\r\n" for path in sys.argv[4:]).encode()


def atom(name):
    return x.XInternAtom(display, name.encode(), 0)


def send(layout, kind, *members):
    event = struct.pack("iLiP" + layout, kind, 0, 0, 0, *members)
    x.XSendEvent(display, ctypes.c_ulong(target), 0, ctypes.c_long(0), event.ljust(EVENT_BYTES, b"\0"))


def tell(message, *data):
    send("LLi5l", CLIENT_MESSAGE, target, atom(message), 32, source, *data)


x.XSetSelectionOwner(display, atom("XdndSelection"), source, 0)
tell("XdndEnter", XDND_VERSION << 24, atom("text/uri-list"), 0, 0)
tell("XdndPosition", 0, across << 16 | down, 0, atom("XdndActionCopy"))
tell("XdndDrop", 0, 0, 0, 0)
event = ctypes.create_string_buffer(EVENT_BYTES)
while True:
    x.XNextEvent(display, event)
    kind, _, _, _, _, second, selection, form, name = struct.unpack_from("iLiPLLLLL", event)
    if kind == SELECTION_REQUEST:
        x.XChangeProperty(display, second, name, form, 8, 0, uris, len(uris))
        send("LLLLL", SELECTION_NOTIFY, second, selection, form, name, 0)
    elif kind == CLIENT_MESSAGE and second == atom("XdndFinished"):
        break
x.XCloseDisplay(display)
