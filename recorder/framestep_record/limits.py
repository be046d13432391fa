"""Limits on the recording, as docs/formats.md states them, and on the work of one frame."""

# The file is kept in parts, and the oldest goes first. Only the last parts keep their steps.
PARTS = 5
PARTS_WITH_STEPS = 2
FRAMES_IN_PART = 3_600
BYTES_IN_PART = 4_000_000
STEP_BYTES_IN_PART = 10_000_000
MOST_INPUT_BYTES = 8_000_000
MOST_FIELDS = 48
MOST_ACTORS = 12
MOST_GROUPS = 200
MOST_BOXES = 10_000
# A box that is further out than this many pixels has left the game.
FARTHEST = 1e6
# The runs of lines that one frame traces: what the sites' quota aims at, and where even the player's stop.
USUAL_RUNS = 100
MOST_RUNS = 300
# The most runs of one site that a frame traces, and of one that has never had to do with a box.
MOST_QUOTA = 48
SMALL_QUOTA = 3
# Bodies that are scored as the player, and boxes that are only drawn, in one frame.
MOST_CANDIDATES = 60
MOST_DRAWN = 1_000
# Frames in which nothing moved or was tested, after which the game is taken to be paused.
PAUSE = 120
# The totals are written this many frames apart, in case the game is killed.
TOTALS_EVERY = 600
