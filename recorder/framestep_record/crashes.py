"""Reports a crash of the game, to the terminal and in the recording."""

from __future__ import annotations

from pathlib import Path
from traceback import walk_tb
from types import FrameType, TracebackType

from .objects import follow
from .recorder import Recorder
from .syntax import with_indices
from .writer import Entry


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


def values_at(frame: FrameType, line: int, recorder: Recorder) -> Entry:
    """Returns what the variables and fields on a line hold, by name."""
    variables, values = {**frame.f_globals, **frame.f_locals}, {}
    source = recorder.sources[frame.f_code.co_filename]
    for site in recorder.sites:
        if site.source is source and site.line <= line <= site.last_line:
            read = site.run.values if site.run else site.constants
            for slot, name in enumerate(site.names):
                path = site.paths.get(slot, ())
                value = follow(variables, with_indices(path, variables)) if path else None
                shown = read[slot] if value is None else recorder.tracer.values.value_of(value)[0]
                if shown is not None and slot not in site.secret and site.constants[slot] is None:
                    values[recorder.file.redactor.code(name)] = shown
    return values


def describe_crash(error: BaseException, recorder: Recorder) -> Entry:
    file, sources = recorder.file, recorder.sources
    frames = list(walk_tb(error.__traceback__))
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
    message = file.redactor.message(f"{type(error).__name__}: {error}")
    if isinstance(error, FileNotFoundError) and Path.cwd().resolve() != sources.game_folder:
        message += " (the game was started from another folder than its own)"
    own = [(path, line) for name, line in places if name in sources and (path := sources[name].path)]
    ending: Entry = {}
    for frame, line in frames:
        if (source := sources.get(frame.f_code.co_filename)) and source in file.source_numbers:
            ending = {"source": file.source_numbers[source], "line": line, "values": values_at(frame, line, recorder)}
    if own and own[-1][0] not in [source.path for source in file.source_numbers]:
        message += f" (raised in {own[-1][0]}, line {own[-1][1]})"
    return {"end": "crash", "error": message, **ending}
