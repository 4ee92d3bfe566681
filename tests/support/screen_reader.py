"""An AT-SPI client, for the system's Python: it starts the app, presses a cell, and listens."""

import subprocess
import sys

import pyatspi
from gi.repository import GLib

app = subprocess.Popen(sys.argv[1:])
pressed = []


def press_a_cell():
    desktop = pyatspi.Registry.getDesktop(0)
    cells = pyatspi.findAllDescendants(desktop, lambda node: node and " cell: " in node.name)
    if cells:
        print("cells:", len(cells))
        pressed.extend(
            cell for cell in cells if cell.name.startswith("centre board, top-right cell")
        )
        pressed[0].queryAction().doAction(0)
    return not cells


def hear(event):
    print("heard:", event.any_data)
    if pressed and "top-right cell" in str(event.any_data):
        pressed[0].clearCache()
        print("now:", pressed[0].name)
        pyatspi.Registry.stop()


try:
    pyatspi.Registry.registerEventListener(hear, "object:announcement")
    GLib.timeout_add(1000, press_a_cell)
    GLib.timeout_add(60_000, pyatspi.Registry.stop)
    pyatspi.Registry.start()
finally:
    app.kill()
