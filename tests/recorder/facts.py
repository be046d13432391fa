"""Reads a recording as docs/formats.md gives it, for tests of what the file itself holds."""


class Facts:
    def __init__(self, entries):
        def of_kind(kind):
            return {entry[kind]: entry for entry in entries if next(iter(entry)) == kind}

        self.sites, self.groups, self.actors = of_kind("site"), of_kind("group"), of_kind("actor")
        self.lines = {number: source["text"].split("\n") for number, source in of_kind("source").items()}
        self.totals = [entry for entry in entries if "totals" in entry][-1:]
        self.guess = [entry["guess"] for entry in entries if "guess" in entry][-1]
        # By frame: every box, and the line of steps with its copies filled in.
        self.boxes, self.details = {}, {}
        boxes, steps = {}, []
        for entry in entries:
            if next(iter(entry)) == "frame":
                frame, boxes = entry["frame"], dict(boxes)
                for number, box in ((int(key), box) for key, box in entry.get("boxes", {}).items()):
                    boxes[number] = [boxes[number][0], *box, *boxes[number][3:]] if box and len(box) == 2 else box
                self.boxes[frame] = boxes = {number: box for number, box in boxes.items() if box}
            elif "steps" in entry:
                steps = [steps[step] if isinstance(step, int) else step for step in entry["steps"]]
                self.details[frame] = {**entry, "steps": steps}

    def ids(self, word):
        groups = {number: box[0] for boxes in self.boxes.values() for number, box in boxes.items()}
        words = {n: self.groups[g]["words"] + self.actors.get(n, {}).get("words", []) for n, g in groups.items()}
        return sorted(number for number in words if word in words[number])

    def lives(self, word):
        """The first and the last frame of each box."""
        frames = [[frame for frame, boxes in self.boxes.items() if number in boxes] for number in self.ids(word)]
        return [(own[0], own[-1]) for own in frames]

    def last_boxes(self, word):
        last = self.boxes[max(self.boxes)]
        return [last[number][1:] for number in self.ids(word) if number in last]

    def steps(self, text, frame=None):
        """The steps of the sites with this text, with their values by name."""
        details = self.details.values() if frame is None else [self.details[frame]]
        own = [s for detail in details for s in detail["steps"] if s and self.sites[s["at"]]["text"] == text]
        return [{**s, "values": dict(zip(self.sites[s["at"]].get("names", []), s.get("values", [])))} for s in own]

    def condition(self, text):
        return next(entry for entry in self.totals[0]["conditions"] if self.sites[entry["at"]]["text"] == text)

    def never(self):
        never = self.totals[0]["never"]
        return [self.lines[int(source)][line - 1].strip() for source in never for line in never[source]]
