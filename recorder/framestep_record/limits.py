"""Limits on the recording, as docs/recording-format.md states them, and on the work of one frame."""

# The file is kept in parts, and the oldest goes first.
PARTS = 5
FRAMES_IN_PART = 3_600
BYTES_IN_PART = 3_000_000
MOST_STEPS = 120
MOST_FIELDS = 48
MOST_ACTORS_AT_ONCE = 6
MOST_ACTORS = 24
MOST_GROUPS = 200
MOST_BOXES = 10_000
# Events that are logged, and bodies that are scored, in one frame.
MOST_EVENTS = 4_000
MOST_CANDIDATES = 120
# Frames in which the player's code did not run, after which the game is taken to be paused.
PAUSE = 120
