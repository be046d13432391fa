"""Reports a crash of the game, to the terminal and in the recording."""

from __future__ import annotations

from pathlib import Path
from traceback import walk_tb
from types import TracebackType

from .source import Sources
from .writer import Entry, RecordingFile


def game_traceback(traceback: TracebackType | None) -> TracebackType | None:
    """Returns the traceback as it would be without the recorder."""
    entries = []
    while traceback:
        file = traceback.tb_frame.f_code.co_filename
        if file != game_traceback.__code__.co_filename and not file.startswith("<frozen importlib"):
            entries.append(traceback)
        traceback = traceback.tb_next
    for entry in reversed(entries):
        traceback = TracebackType(traceback, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return traceback


def describe_crash(error: BaseException, file: RecordingFile, sources: Sources) -> Entry:
    places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
    message = file.redactor.message(f"{type(error).__name__}: {error}")
    if isinstance(error, FileNotFoundError) and Path.cwd().resolve() != sources.game_folder:
        message += " (the game was started from another folder than its own)"
    own = [(sources[name], line) for name, line in places if name in sources and sources[name].path]
    held = [
        {"source": file.source_numbers[source], "line": line} for source, line in own if source in file.source_numbers
    ]
    if own and own[-1][0] not in file.source_numbers:
        message += f" (raised in {own[-1][0].path}, line {own[-1][1]})"
    return {"end": "crash", "error": message, **(held[-1] if held else {})}
