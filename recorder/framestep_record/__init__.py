"""Records a pygame game for Framestep, without changing the game.

Put this file beside your game and run it, from IDLE, Thonny or a terminal:

    python framestep_record.py [GAME.py] [--to FILE] [--player NAME] [--solids NAME] [--replay OLD]

Play until something goes wrong, and quit. Then drop the .framestep file on Framestep.
That file holds the code that moved your boxes, so share it only if you would share that code.

It needs Python 3.8 or later, and pygame, pygame-ce or Pygame Zero.

How it works: the game's modules are given extra calls as they are imported, in memory only.
Those calls log what each line did to the game's boxes, and the values that it read. At each
flip of the display, the log becomes one frame of the recording.
"""

from __future__ import annotations
