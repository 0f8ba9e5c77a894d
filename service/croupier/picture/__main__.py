"""The process that draws for one worker. It reads a layout from each line, and ends when its input does."""

import gc
import os
import sys

import msgspec

from croupier.picture.drawing import draw
from croupier_engine.layout.shapes import Layout

gc.freeze()  # or a picture would now and then pay for a search of all that was imported
os.nice(5)  # where cores are short, moves come first
for request in sys.stdin.buffer:
    png = draw(msgspec.json.decode(request, type=Layout))
    sys.stdout.buffer.write(b"%d\n%b" % (len(png), png))
    sys.stdout.buffer.flush()
