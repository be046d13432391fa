"""What the whole run shows: the lines that never ran, and how each condition came out."""

from __future__ import annotations

from .sites import Logic, Part, Site
from .writer import Entry, RecordingFile


def outcomes_of(logic: Logic | int, parts: list[Part]) -> tuple[int, int]:
    """Returns how often a condition was true and false, which follows from how often each of its parts was."""
    if isinstance(logic, int):
        return parts[logic].outcomes
    trues, falses = zip(*(outcomes_of(term, parts) for term in logic.terms))
    if logic.operator == "not":
        return falses[0], trues[0]
    return (trues[-1], sum(falses)) if logic.operator == "and" else (sum(trues), falses[-1])


def part_totals(site: Site, part: Part) -> Entry:
    entry: Entry = dict(zip(("true", "false"), part.outcomes))
    if part.nearest and not (entry["true"] and entry["false"]):
        entry["nearest"] = {"frame": part.nearest[1], "values": part.nearest[2]}
        entry.update({"sampled": True} if site.is_sampled or not site.on else {})
    return entry


def totals_of(sites: list[Site], file: RecordingFile, frame: int) -> Entry:
    ran: dict[int, dict[int, bool]] = {number: {} for number in file.source_numbers.values()}
    conditions = []
    for site in sites:
        if site.source not in file.source_numbers:
            continue
        if site.is_statement:
            lines = ran[file.source_numbers[site.source]]
            lines[site.line] = site.has_run or lines.get(site.line, False)
        if site.parts and site.has_run and file.declare_site(site):
            trues, falses = outcomes_of(site.logic, site.parts)
            parts = [part_totals(site, part) for part in site.parts]
            conditions.append({"at": site.number, "true": trues, "false": falses, "parts": parts})
    never = {number: sorted(line for line, has_run in lines.items() if not has_run) for number, lines in ran.items()}
    return {"totals": frame, "never": never, "conditions": conditions}
