//! Reads a recording's file, a JSON object a line.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::{DeserializeOwned, IgnoredAny};

use super::format::{self, ActorChanges, Declaration, GuessLine, Header, Id};
use super::{BoxGroup, CandidateLog, Crash, LoggedStep, Operation, Recording, Source, anchors, keys, limits};
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::base::text::{one_line, thousands};
use crate::base::{Problem, SceneError};
use crate::my_game::track::SourceLine;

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
        let (_, first) = lines.next().ok_or_else(|| reader.no_frames().within(origin))?;
        let header: Header = from_json(first).unwrap_or_default();
        check_header(&header).map_err(|problem| problem.within(origin))?;
        reader.recording.game = name(&header.game);
        reader.recording.named_player = header.player.as_deref().map(name);

        let mut damage = None;
        while let Some((number, line)) = lines.next() {
            let keys = from_json(line);
            let is_cut_off = keys.is_err() && lines.peek().is_none();
            if let Err(reason) = keys.and_then(|keys| reader.read(line, &keys)) {
                damage = (!is_cut_off).then(|| (number, one_line(line, 100), reason));
                break;
            }
            reader.recording.file.lines_read = number;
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

/// The error is the reason why a line cannot be read, as a clause.
type Checked<T> = Result<T, String>;

fn from_json<T: DeserializeOwned>(line: &str) -> Checked<T> {
    if line.len() > limits::LINE_BYTES {
        return Err(format!("the text is longer than the limit of {} MB a line", limits::LINE_BYTES >> 20));
    }
    serde_json::from_str(line).map_err(|error| match error.is_data() {
        // serde is given one line at a time, so its line number is always 1.
        true => format!("the text is damaged ({})", one_line(&error.to_string().replace(" line 1 ", " "), 120)),
        false => "the text is damaged".to_owned(),
    })
}

fn check_header(header: &Header) -> Result<(), Problem> {
    match (header.format.as_str(), header.version) {
        (FORMAT, 1..=VERSION) => Ok(()),
        (FORMAT, version @ 1..) => Err(Problem::new(
            format!("this recording is of version {version}, and this Framestep reads up to version {VERSION}"),
            "Update Framestep, or reload its page, to open it.",
        )),
        _ => Err(Problem::new("the first line of this recording is damaged", RECORD_AGAIN)),
    }
}

fn look_up<'a, T>(declared: &'a BTreeMap<Id, T>, id: Id, what: &str) -> Checked<&'a T> {
    declared.get(&id).ok_or_else(|| format!("{what} {id} is used before it is declared"))
}

fn check_count(count: usize, most: usize, what: &str) -> Checked<()> {
    if count > most { Err(format!("it passes the limit of {} {what}", thousands(most as u64))) } else { Ok(()) }
}

/// A frame's or a line's number.
fn ordinal(number: u64, what: &str) -> Checked<u32> {
    const MOST: u64 = 1_000_000_000;
    if number > MOST { Err(format!("`{what}` is past the limit of {}", thousands(MOST))) } else { Ok(number as u32) }
}

fn name(text: &str) -> String {
    one_line(text, limits::NAME)
}

/// The box with this left, top, width and height. As in pygame, a negative size reaches back from the corner.
fn bounds(numbers: &[f64]) -> Checked<Aabb> {
    let [left, top, width, height] = *numbers else { return Err("a box is not four numbers".to_owned()) };
    if numbers.iter().any(|length| length.abs() > limits::COORDINATE) {
        return Err(format!("a box is past the limit of {} px from the origin", thousands(limits::COORDINATE as u64)));
    }
    Ok(Aabb::spanning(dvec2(left, top), dvec2(left + width, top + height)))
}

#[derive(Default)]
struct Reader {
    recording: Recording,
    sources: BTreeMap<Id, usize>,
    sites: BTreeMap<Id, (SourceLine, Arc<str>)>,
    /// Each box's group and place, as it was last seen.
    boxes: BTreeMap<Id, (usize, Aabb)>,
    /// The anchors that the Processing tab assumed for its one candidate and its one group.
    player_anchor: Option<String>,
    wall_anchor: Option<String>,
    /// The last frame that was read whole.
    frame: Option<u32>,
    has_ended: bool,
    entries: usize,
    source_lines: usize,
}

impl Reader {
    /// Kinds of line share keys (a site has a `source`), so each is tried before those whose key it holds.
    fn read(&mut self, line: &str, keys: &BTreeMap<String, IgnoredAny>) -> Checked<()> {
        let has = |key| keys.contains_key(key);
        self.count_entries(1)?;
        if has("end") {
            self.end(from_json(line)?);
        } else if has("frame") {
            self.frame(from_json(line)?)?;
        } else if has("site") {
            let site: format::Site = from_json(line)?;
            self.sites.insert(site.site, (self.source_line(site.source, site.line)?, name(&site.text).into()));
        } else if has("actor") {
            self.candidate(from_json(line)?)?;
        } else if has("group") {
            self.group(from_json(line)?)?;
        } else if has("guess") {
            self.recording.file.guess = from_json::<GuessLine>(line)?.guess;
        } else if has("source") && has("text") {
            self.source(from_json(line)?)?;
        }
        Ok(())
    }

    fn count_entries(&mut self, more: usize) -> Checked<()> {
        self.entries += more;
        check_count(self.entries, limits::ENTRIES, "steps and changes")
    }

    fn source_line(&self, source: Id, line: u64) -> Checked<SourceLine> {
        Ok(SourceLine { source: *look_up(&self.sources, source, "source")?, number: ordinal(line, "line")?.max(1) })
    }

    fn source(&mut self, line: format::Source) -> Checked<()> {
        let text = line.text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        self.source_lines += text.lines().count();
        check_count(self.source_lines, limits::SOURCE_LINES, "lines of source")?;
        self.sources.insert(line.source, self.recording.sources.len());
        let lines = text.lines().map(str::to_owned).collect();
        self.recording.sources.push(Source { path: name(&line.path), lines });
        Ok(())
    }

    fn candidate(&mut self, line: Declaration) -> Checked<()> {
        let Recording { candidates, logs, file, .. } = &mut self.recording;
        check_count(candidates.len() + 1, limits::ACTORS, "boxes that may be the player")?;
        let index = *file.candidates.entry(line.id).or_insert(candidates.len());
        candidates.resize_with(file.candidates.len(), String::new);
        logs.resize_with(file.candidates.len(), CandidateLog::default);
        candidates[index] = name(&line.name);
        self.player_anchor = line.assumed.or(self.player_anchor.take());
        Ok(())
    }

    fn group(&mut self, line: Declaration) -> Checked<()> {
        let Recording { groups, file, .. } = &mut self.recording;
        check_count(groups.len() + 1, limits::GROUPS, "groups of boxes")?;
        let index = *file.groups.entry(line.id).or_insert(groups.len());
        groups.resize_with(file.groups.len(), BoxGroup::default);
        groups[index].name = name(&line.name);
        self.wall_anchor = line.assumed.or(self.wall_anchor.take());
        Ok(())
    }

    fn end(&mut self, end: format::End) {
        self.has_ended = true;
        if end.end == "crash" {
            let error = one_line(end.error.as_deref().unwrap_or("an error"), limits::SENTENCE);
            let line = end.source.zip(end.line).and_then(|(source, line)| self.source_line(source, line).ok());
            self.recording.crash = Some(Crash { error, line });
        }
    }

    fn frame(&mut self, line: format::Frame) -> Checked<()> {
        let frame = ordinal(line.frame, "frame")?;
        if let Some(last) = self.frame.filter(|last| *last >= frame) {
            return Err(format!("frame {frame} follows frame {last}"));
        }
        self.recording.milliseconds.extend(line.ms.map(|milliseconds| (frame, milliseconds)));
        self.recording.keys.extend(line.keys.map(|names| (frame, keys::held(&names))));
        for (id, place) in line.boxes {
            self.place_box(frame, id, &place.unwrap_or_default())?;
        }
        for (id, changes) in line.actors {
            self.log(frame, *look_up(&self.recording.file.candidates, id, "actor")?, changes)?;
        }
        self.frame = Some(frame);
        Ok(())
    }

    fn place_box(&mut self, frame: u32, id: Id, place: &[f64]) -> Checked<()> {
        self.count_entries(1)?;
        let Recording { boxes, file, .. } = &mut self.recording;
        let now = match *place {
            [] => None,
            [group, ..] if group != group as Id as f64 => return Err("`group` is not a whole number from 0 up".into()),
            [group, ..] => Some((*look_up(&file.groups, group as Id, "group")?, bounds(&place[1..])?)),
        };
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

    fn log(&mut self, frame: u32, candidate: usize, changes: ActorChanges) -> Checked<()> {
        self.count_entries(1 + changes.fields.len())?;
        for step in changes.steps {
            self.count_entries(1 + step.hit.len())?;
            let step = self.step(frame, step)?;
            self.recording.logs[candidate].steps.extend(step);
        }
        let log = &mut self.recording.logs[candidate];
        if let Some(numbers) = changes.r#box {
            log.boxes.push((frame, bounds(&numbers)?));
        }
        for (field, value) in changes.fields.iter().filter_map(|(field, value)| Some((name(field), (*value)?))) {
            if let Some(changes) = log.fields.get_mut(field.as_str()) {
                changes.push((frame, value));
            } else if log.fields.len() < limits::FIELDS {
                log.fields.insert(field.into(), vec![(frame, value)]);
            }
        }
        log.fresh_starts.extend(changes.new.then_some(frame));
        log.overflows.extend((changes.dropped > 0).then_some(frame));
        Ok(())
    }

    /// Returns `None` for a kind of step that this build does not know.
    fn step(&self, frame: u32, step: format::Step) -> Checked<Option<LoggedStep>> {
        let (line, mut subject) = look_up(&self.sites, step.at, "site")?.clone();
        let operation = if let Some(numbers) = step.r#box {
            let asked = step.by.and_then(|by| <[f64; 2]>::try_from(by).ok()).map(DVec2::from);
            let asked = asked.filter(|by| by.abs().max_element() <= limits::COORDINATE);
            Operation::Moved { to: bounds(&numbers)?, asked }
        } else if let Some(value) = step.to {
            if let Some(field) = step.set.filter(|field| **field != *subject) {
                subject = name(&field).into();
            }
            Operation::Stored(value)
        } else if let Some(count) = step.tested {
            let hits = step.hit.iter().filter_map(|id| Some(self.boxes.get(id)?.1));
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
        recording.guess = recording.file.guessed_roles();
        anchors::correct(&mut recording, self.player_anchor.as_deref(), self.wall_anchor.as_deref());
        let notes = recording.file.guess.notes.iter().take(limits::NOTES);
        recording.notes = notes.map(|note| one_line(note, limits::SENTENCE)).collect();
        recording
    }
}
