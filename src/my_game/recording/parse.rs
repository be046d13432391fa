//! Reads a recording's file, a JSON object a line. docs/recording-format.md gives the format.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::anchors::{self, Anchor};
use super::values::{Checked, bounds, items, members, name, ordinal, vector, whole};
use super::{ActorLog, BoxGroup, Casting, Crash, LoggedStep, Operation, Recording, Source, keys, limits};
use crate::base::geometry::Aabb;
use crate::base::text::{one_line, thousands};
use crate::base::{Problem, SceneError};
use crate::my_game::track::{SolidKind, SourceLine};

const FORMAT: &str = "framestep-recording";
/// The newest version of the format that this build reads.
const VERSION: u64 = 1;
const RECORD_AGAIN: &str = "Record the game again.";

pub fn is_recording(text: &str) -> bool {
    let start = text.trim_start();
    start.starts_with('{') && start[..start.floor_char_boundary(100)].contains(FORMAT)
}

impl Recording {
    /// A frame holds only what changed, so nothing after a damaged line can be trusted. What came before it opens.
    pub fn parse(text: String, origin: &str) -> Result<Recording, SceneError> {
        let mut reader = Reader::default();
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
        let header = lines.next().and_then(|(_, line)| object(line).ok()).unwrap_or_default();
        if text.trim().is_empty() {
            return Err(reader.no_frames().within(origin));
        }
        check_header(&header).map_err(|problem| problem.within(origin))?;
        reader.recording.game = name(&header["game"]);
        reader.recording.named_player = header["player"].is_string().then(|| name(&header["player"]));

        let mut damage = None;
        while let Some((number, line)) = lines.next() {
            let parsed = object(line);
            let is_cut_off = parsed.is_err() && lines.peek().is_none();
            if let Err(reason) = parsed.and_then(|line| reader.read(&line)) {
                damage = (!is_cut_off).then(|| (number, one_line(line, 100), reason));
                break;
            }
            reader.recording.guess_slot.lines_read = number;
        }
        let note = match (reader.frame, damage) {
            (None, Some((number, line, reason))) => {
                let error = Problem::new(reason, RECORD_AGAIN).within(origin);
                return Err(SceneError { line: Some((number, line)), ..error });
            }
            (None, None) => return Err(reader.no_frames().within(origin)),
            (Some(frame), Some((number, _, reason))) => {
                Some(format!("The recording is read only as far as frame {frame}: on line {number}, {reason}."))
            }
            (Some(_), None) if reader.has_ended => None,
            (Some(frame), None) => Some(format!("The recording is cut off after frame {frame}.")),
        };
        let mut recording = reader.finish();
        recording.notes.extend(note);
        Ok(Recording { text, ..recording })
    }
}

fn object(line: &str) -> Checked<Value> {
    if line.len() > limits::LINE_BYTES {
        return Err(format!("the text is longer than the limit of {} MB a line", limits::LINE_BYTES >> 20));
    }
    serde_json::from_str(line).ok().filter(Value::is_object).ok_or_else(|| "the text is damaged".to_owned())
}

fn check_header(header: &Value) -> Result<(), Problem> {
    match header["version"].as_u64().filter(|_| header["format"] == FORMAT) {
        Some(1..=VERSION) => Ok(()),
        None | Some(0) => Err(Problem::new("the first line of this recording is damaged", RECORD_AGAIN)),
        Some(version) => Err(Problem::new(
            format!("this recording is of version {version}, and this Framestep reads up to version {VERSION}"),
            "Update Framestep, or reload its page, to open it.",
        )),
    }
}

/// The file's own numbers for things of one kind, with what they stand for.
type Declared<T> = BTreeMap<u64, T>;

fn look_up<'a, T>(declared: &'a Declared<T>, id: &Value, what: &str) -> Checked<&'a T> {
    let id = whole(id, what)?;
    declared.get(&id).ok_or_else(|| format!("{what} {id} is used before it is declared"))
}

fn id_in_key(key: &str) -> Checked<u64> {
    key.parse().map_err(|_| format!("`{}` stands where a number should", one_line(key, 20)))
}

fn check_count(count: usize, most: usize, what: &str) -> Checked<()> {
    if count > most { Err(format!("it passes the limit of {} {what}", thousands(most as u64))) } else { Ok(()) }
}

#[derive(Default)]
struct Reader {
    recording: Recording,
    sources: Declared<usize>,
    sites: Declared<(SourceLine, Arc<str>)>,
    actors: Declared<usize>,
    groups: Declared<usize>,
    /// Each box's group and place, as it was last seen.
    boxes: Declared<(usize, Aabb)>,
    guess: Value,
    /// What the Processing tab assumed of its one actor and its one group.
    player_anchor: Option<Anchor>,
    wall_anchor: Option<Anchor>,
    /// The last that was read whole.
    frame: Option<u32>,
    has_ended: bool,
    entries: usize,
    source_lines: usize,
}

impl Reader {
    /// Kinds share keys (a site has a `source`), so each is tried before those whose key it holds.
    fn read(&mut self, line: &Value) -> Checked<()> {
        let has = |key| line.get(key).is_some();
        self.count_entries(1)?;
        if has("end") {
            self.end(line);
        } else if has("frame") {
            self.frame(line)?;
        } else if has("site") {
            let site = (self.source_line(line)?, name(&line["text"]).into());
            self.sites.insert(whole(&line["site"], "site")?, site);
        } else if has("actor") {
            self.actor(line)?;
        } else if has("group") {
            self.group(line)?;
        } else if has("guess") {
            self.guess = line["guess"].clone();
        } else if has("source") && has("text") {
            self.source(line)?;
        }
        Ok(())
    }

    fn count_entries(&mut self, more: usize) -> Checked<()> {
        self.entries += more;
        check_count(self.entries, limits::ENTRIES, "steps and changes")
    }

    fn source_line(&self, line: &Value) -> Checked<SourceLine> {
        let source = *look_up(&self.sources, &line["source"], "source")?;
        Ok(SourceLine { source, number: ordinal(&line["line"], "line")?.max(1) })
    }

    fn source(&mut self, line: &Value) -> Checked<()> {
        let text = line["text"].as_str().unwrap_or_default().trim_start_matches('\u{feff}');
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        self.source_lines += text.lines().count();
        check_count(self.source_lines, limits::SOURCE_LINES, "lines of source")?;
        self.sources.insert(whole(&line["source"], "source")?, self.recording.sources.len());
        let lines = text.lines().map(str::to_owned).collect();
        self.recording.sources.push(Source { path: name(&line["path"]), lines });
        Ok(())
    }

    fn actor(&mut self, line: &Value) -> Checked<()> {
        let Recording { actors, logs, .. } = &mut self.recording;
        check_count(actors.len() + 1, limits::ACTORS, "boxes that may be the player")?;
        let index = *self.actors.entry(whole(&line["actor"], "actor")?).or_insert(actors.len());
        if index == actors.len() {
            actors.push(String::new());
            logs.push(ActorLog::default());
        }
        actors[index] = name(&line["name"]);
        self.player_anchor = Anchor::assumed_in(line).or(self.player_anchor);
        Ok(())
    }

    fn group(&mut self, line: &Value) -> Checked<()> {
        let groups = &mut self.recording.groups;
        check_count(groups.len() + 1, limits::GROUPS, "groups of boxes")?;
        let index = *self.groups.entry(whole(&line["group"], "group")?).or_insert(groups.len());
        if index == groups.len() {
            groups.push(BoxGroup { name: String::new(), count: 0 });
        }
        groups[index].name = name(&line["name"]);
        self.wall_anchor = Anchor::assumed_in(line).or(self.wall_anchor);
        Ok(())
    }

    fn end(&mut self, line: &Value) {
        self.has_ended = true;
        if line["end"] == "crash" {
            let error = one_line(line["error"].as_str().unwrap_or("an error"), limits::SENTENCE);
            self.recording.crash = Some(Crash { error, line: self.source_line(line).ok() });
        }
    }

    fn frame(&mut self, line: &Value) -> Checked<()> {
        let frame = ordinal(&line["frame"], "frame")?;
        if let Some(last) = self.frame.filter(|last| *last >= frame) {
            return Err(format!("frame {frame} follows frame {last}"));
        }
        if let Some(milliseconds) = line["ms"].as_f64() {
            self.recording.milliseconds.push((frame, milliseconds));
        }
        if let Some(names) = line["keys"].as_array() {
            self.recording.keys.push((frame, keys::held(names)));
        }
        for (id, place) in members(&line["boxes"]) {
            self.place_box(frame, id_in_key(id)?, place)?;
        }
        for (id, news) in members(&line["actors"]) {
            let actor = *look_up(&self.actors, &id_in_key(id)?.into(), "actor")?;
            self.log(frame, actor, news)?;
        }
        self.frame = Some(frame);
        Ok(())
    }

    fn place_box(&mut self, frame: u32, id: u64, place: &Value) -> Checked<()> {
        self.count_entries(1)?;
        let now = match items(place).split_first() {
            Some((group, numbers)) => Some((*look_up(&self.groups, group, "group")?, bounds(numbers)?)),
            None => None,
        };
        let boxes = &mut self.recording.boxes;
        if let Some(&(left, _)) = self.boxes.get(&id).filter(|(old, _)| now.is_none_or(|(group, _)| group != *old)) {
            boxes.entry((left, id)).or_default().push((frame, None));
        }
        if let Some((group, bounds)) = now {
            let is_new = !boxes.contains_key(&(group, id));
            check_count(boxes.len() + usize::from(is_new), limits::BOXES, "boxes")?;
            boxes.entry((group, id)).or_default().push((frame, Some(bounds)));
            self.boxes.insert(id, (group, bounds));
        }
        Ok(())
    }

    fn log(&mut self, frame: u32, actor: usize, news: &Value) -> Checked<()> {
        self.count_entries(1 + members(&news["fields"]).count())?;
        for step in items(&news["steps"]) {
            self.count_entries(1 + items(&step["hit"]).len())?;
            let step = self.step(frame, step)?;
            self.recording.logs[actor].steps.extend(step);
        }
        let log = &mut self.recording.logs[actor];
        if let Some(numbers) = news["box"].as_array() {
            log.boxes.push((frame, bounds(numbers)?));
        }
        for (field, value) in members(&news["fields"]).filter_map(|(field, value)| Some((field, value.as_f64()?))) {
            let field = one_line(field, limits::NAME);
            if let Some(changes) = log.fields.get_mut(field.as_str()) {
                changes.push((frame, value));
            } else if log.fields.len() < limits::FIELDS {
                log.fields.insert(field.into(), vec![(frame, value)]);
            }
        }
        log.fresh_starts.extend((news["new"] == true).then_some(frame));
        log.overflows.extend(news["dropped"].as_u64().filter(|dropped| *dropped > 0).map(|_| frame));
        Ok(())
    }

    /// `None` for a kind of step that this build does not know.
    fn step(&self, frame: u32, step: &Value) -> Checked<Option<LoggedStep>> {
        let (line, mut subject) = look_up(&self.sites, &step["at"], "site")?.clone();
        let operation = if let Some(numbers) = step["box"].as_array() {
            Operation::Moved { to: bounds(numbers)?, asked: vector(&step["by"]) }
        } else if let Some(value) = step["to"].as_f64() {
            if step["set"].as_str().is_some_and(|field| *field != *subject) {
                subject = name(&step["set"]).into();
            }
            Operation::Stored(value)
        } else if let Some(count) = step["tested"].as_u64() {
            let hits = items(&step["hit"]).iter().filter_map(|id| Some(self.boxes.get(&id.as_u64()?)?.1));
            Operation::Tested { count: count.try_into().unwrap_or(u32::MAX), hits: hits.collect() }
        } else {
            return Ok(None);
        };
        Ok(Some(LoggedStep { frame, line, subject, operation }))
    }

    fn no_frames(&self) -> Problem {
        match &self.recording.crash {
            Some(Crash { error, line }) => {
                let place = line.map(|line| format!(", at {}", self.recording.place_of(line))).unwrap_or_default();
                let what = format!("the game crashed before its first frame{place}: {error}");
                Problem::new(what, "Fix that, and record it again.")
            }
            None if self.has_ended => Problem::new(
                "the game ended before it showed a frame",
                "Record the file that starts the game. A frame ends when pygame flips or updates the display.",
            ),
            None => Problem::new("the recording is cut off before its first frame", RECORD_AGAIN),
        }
    }

    fn finish(self) -> Recording {
        let mut recording = self.recording;
        recording.last_frame = self.frame.unwrap_or(0);
        for (group, _) in recording.boxes.keys() {
            recording.groups[*group].count += 1;
        }
        let mut groups = vec![None; recording.groups.len()];
        for (key, kind) in [("solid", SolidKind::Box), ("one_way", SolidKind::OneWay), ("mask", SolidKind::Mask)] {
            for group in items(&self.guess[key]).iter().filter_map(|id| look_up(&self.groups, id, "group").ok()) {
                groups[*group] = Some(kind);
            }
        }
        let player = look_up(&self.actors, &self.guess["player"], "actor").ok().copied();
        recording.guess = Casting { player, groups };
        anchors::correct(&mut recording, self.player_anchor, self.wall_anchor);
        let notes = items(&self.guess["notes"]).iter().filter_map(Value::as_str).take(limits::NOTES);
        recording.notes = notes.map(|note| one_line(note, limits::SENTENCE)).collect();
        recording.guess_slot.actors = self.actors.into_iter().collect();
        recording.guess_slot.groups = self.groups.into_iter().collect();
        recording.guess_slot.notes = items(&self.guess["notes"]).into();
        recording
    }
}
