//! Reads a recording's file, a JSON object a line.

mod boxes;
mod steps;
mod version_1;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::{DeserializeOwned, IgnoredAny};

use super::format::{self, GuessLine, Header, Id};
use super::{Crash, Recording, Source, Step, anchors, limits};
use crate::base::text::{one_line, thousands};
use crate::base::{Problem, SceneError};
use crate::my_game::track::SourceLine;
pub(super) use version_1::ACTOR_IDS;

const FORMAT: &str = "framestep-recording";
/// The newest version of the format that this build reads.
const VERSION: u64 = 2;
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
        reader.recording.version = header.version;
        reader.recording.game = name(&header.game);
        reader.recording.named_player = header.player.as_deref().map(name);

        let mut migration = (header.version == 1).then(version_1::Migration::default);
        let mut damage = None;
        while let Some((number, line)) = lines.next() {
            let keys = from_json(line);
            let is_cut_off = keys.is_err() && lines.peek().is_none();
            let read = keys.and_then(|keys| match &mut migration {
                Some(migration) => migration.read(&mut reader, line, Kind::of(&keys)),
                None => reader.read(line, Kind::of(&keys)),
            });
            if let Err(reason) = read {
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
        if migration.is_some() {
            version_1::finish(&mut recording);
        }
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
    serde_json::from_str(line).map_err(damage)
}

fn damage(error: serde_json::Error) -> String {
    match error.is_data() {
        // serde is given one line at a time, so its line number is always 1.
        true => format!("the text is damaged ({})", one_line(&error.to_string().replace(" line 1 ", " "), 120)),
        false => "the text is damaged".to_owned(),
    }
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

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    End,
    Input,
    Frame,
    Steps,
    Totals,
    Site,
    Actor,
    Group,
    Guess,
    Source,
    Unknown,
}

impl Kind {
    /// Kinds of line share keys (a site has a `source`), so each is tried before those whose key it holds.
    const KEYS: [(&str, Kind); 10] = [
        ("end", Kind::End),
        ("input", Kind::Input),
        ("frame", Kind::Frame),
        ("steps", Kind::Steps),
        ("totals", Kind::Totals),
        ("site", Kind::Site),
        ("actor", Kind::Actor),
        ("group", Kind::Group),
        ("guess", Kind::Guess),
        ("source", Kind::Source),
    ];

    fn of(keys: &BTreeMap<String, IgnoredAny>) -> Kind {
        let kind = Kind::KEYS.iter().find(|(key, _)| keys.contains_key(*key)).map(|(_, kind)| *kind);
        kind.filter(|kind| *kind != Kind::Source || keys.contains_key("text")).unwrap_or(Kind::Unknown)
    }
}

#[derive(Default)]
struct Reader {
    recording: Recording,
    sources: BTreeMap<Id, usize>,
    sites: BTreeMap<Id, usize>,
    /// The items of the last `steps` line, which the next may copy.
    items: Vec<Option<Arc<Step>>>,
    /// The anchors that the Processing tab assumed.
    assumed: anchors::Assumed,
    /// The last frame that was read whole.
    frame: Option<u32>,
    has_ended: bool,
    entries: usize,
    values: usize,
    source_lines: usize,
}

impl Reader {
    fn read(&mut self, line: &str, kind: Kind) -> Checked<()> {
        self.count_entries(1)?;
        match kind {
            Kind::End => self.end(from_json(line)?)?,
            Kind::Input => self.recording.has_inputs = true,
            Kind::Frame => self.frame = Some(self.frame(from_json(line)?)?),
            Kind::Steps => self.steps(from_json(line)?)?,
            Kind::Totals => self.totals(from_json(line)?)?,
            Kind::Site => self.site(from_json(line)?)?,
            Kind::Actor => self.actor(from_json(line)?)?,
            Kind::Group => self.group(from_json(line)?)?,
            Kind::Guess => self.recording.file.guess = from_json::<GuessLine>(line)?.guess,
            Kind::Source => self.source(from_json(line)?)?,
            Kind::Unknown => {}
        }
        Ok(())
    }

    fn count_entries(&mut self, more: usize) -> Checked<()> {
        self.entries += more;
        check_count(self.entries, limits::ENTRIES, "steps and changes")
    }

    fn count_values(&mut self, more: usize) -> Checked<()> {
        self.values += more;
        check_count(self.values, limits::VALUES, "values")
    }

    fn names(&mut self, texts: &[String]) -> Checked<Vec<String>> {
        self.count_values(texts.len())?;
        Ok(texts.iter().map(|text| name(text)).collect())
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

    fn end(&mut self, end: format::End) -> Checked<()> {
        self.has_ended = true;
        if end.end == "crash" {
            let error = one_line(end.error.as_deref().unwrap_or("an error"), limits::SENTENCE);
            let line = end.source.zip(end.line).and_then(|(source, line)| self.source_line(source, line).ok());
            let mut values = Vec::new();
            for (text, value) in end.values.iter().take(limits::FIELDS) {
                values.push((name(text), self.value(value)?));
            }
            self.recording.crash = Some(Crash { error, line, values });
        }
        Ok(())
    }

    fn no_frames(&self) -> Problem {
        match &self.recording.crash {
            Some(Crash { error, line, .. }) => {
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
        boxes::gather(&mut recording);
        steps::index(&mut recording);
        recording.guess = recording.file.guessed_roles();
        anchors::correct(&mut recording, &self.assumed);
        let notes = recording.file.guess.notes.iter().take(limits::NOTES);
        recording.notes = notes.map(|note| one_line(note, limits::SENTENCE)).collect();
        recording
    }
}
