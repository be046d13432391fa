//! Reads typed values from one TOML table and remembers where each stands in the file.

use flate2::Crc;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::limits::{self, Range};
use super::outline::Outline;
use super::{Setting, syntax};
use crate::base::text::{Named, one_line, parse_number};
use crate::base::{Fault, Problem, SceneError};

type Value<'a> = Spanned<DeValue<'a>>;

pub struct Table<'a> {
    entries: &'a DeTable<'a>,
    /// The table's heading as messages name it, such as `[[sprite]]`.
    heading: &'static str,
    offset: usize,
}

impl<'a> Table<'a> {
    /// Gives a lesson file's top level to `read`. `origin` is how errors name the file.
    pub fn read_file<T>(
        text: &str,
        origin: &str,
        heading: &'static str,
        read: impl FnOnce(&Table<'_>) -> Result<T, Fault>,
    ) -> Result<T, SceneError> {
        if text.len() > limits::LESSON_BYTES {
            let what = format!("{heading} is larger than the limit of {} MB", limits::LESSON_BYTES >> 20);
            return Err(Problem::new(what, limits::SPLIT_IT).within(origin));
        }
        let read = Outline::whole(text).and_then(|outline| Table::read_toml(&outline.rest(), heading, read));
        read.map_err(|fault| fault.locate(origin, text))
    }

    pub(super) fn read_toml<T>(
        text: &str,
        heading: &'static str,
        read: impl FnOnce(&Table<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        read(&Table { entries: &syntax::parse_toml(text)?, heading, offset: 0 })
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    pub fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.entries.keys().map(|key| key.get_ref().as_ref())
    }

    /// A checksum of all that the table says, but for the `ignored` keys at any depth. Layout and comments play no
    /// part.
    /// Stored answers are named by it, so it must stay the same in every release.
    pub fn checksum(&self, ignored: &[&str]) -> u32 {
        let mut crc = Crc::new();
        crc.update(spell_table(self.entries, ignored).as_bytes());
        crc.sum()
    }

    /// Refuses a file of a later `format` than this, before its unknown keys can be blamed.
    pub fn refuse_newer(&self, newest: f64) -> Result<(), Fault> {
        let Some(format) = self.number("format", Range::COUNT)?.filter(|format| *format > newest) else {
            return Ok(());
        };
        let what = format!("`format` is {format}: this file was made by a newer Framestep");
        Err(self.blame("format", Problem::new(what, "Update Framestep to open it.")))
    }

    /// Refuses the first key in the file that is not one of `known`. One of `top_level` gets
    /// its own remedy, since TOML files a setting under whichever heading it follows.
    pub fn only(&self, known: &[&str], top_level: &[&str]) -> Result<(), Fault> {
        let strangers = self.entries.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        let Some(stranger) = strangers.min_by_key(|key| key.span().start) else {
            return Ok(());
        };
        let key: &str = stranger.get_ref();
        let mut problem = Problem::unknown("key", key, known.iter().copied());
        problem.what = format!("{} in {}", problem.what, self.heading);
        if top_level.contains(&key) {
            problem.remedy = format!("Move `{key}` to the top of the file, above the first heading.");
        }
        Err(problem.at(stranger.span().start))
    }

    /// Blames this key's line, or the table's heading if the key is absent.
    pub fn blame(&self, key: &str, problem: Problem) -> Fault {
        problem.at(self.entries.get(key).map_or(self.offset, |value| value.span().start))
    }

    pub fn missing(&self, key: &str, example: &str) -> Fault {
        let remedy = format!("Add a line such as {key} = {example}.");
        Problem::new(format!("{} has no `{key}`", self.heading), remedy).at(self.offset)
    }

    pub fn number(&self, key: &str, range: Range) -> Result<Option<f64>, Fault> {
        let Some(value) = self.entries.get(key) else {
            return Ok(None);
        };
        let number = match value.get_ref() {
            DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str().parse().ok(),
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(|n| n as f64),
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => None,
        };
        let number = number
            .ok_or_else(|| wrong_type(key, value, "a number", &format!("{} Leave out any quotes.", range.remedy())))?;
        range.check(key, number).map(Some).map_err(|problem| problem.at(value.span().start))
    }

    pub fn setting(&self, setting: Setting) -> Result<Option<f64>, Fault> {
        let key = setting.name();
        let parsed = |text: &str| setting.parse(text).map_err(|problem| self.blame(key, problem));
        let Some(range) = setting.range() else {
            let usual = format!("\"{}\"", setting.text(setting.default_value()));
            return self.read(key, "text", &usual, DeValue::as_str)?.map(parsed).transpose();
        };
        // Only a limit takes both numbers and a word. A number in quotes is refused as it is for any other key.
        let quoted = self.entries.get(key).and_then(|value| value.get_ref().as_str());
        match quoted.filter(|text| setting.word_for(f64::INFINITY).is_some() && parse_number(text).is_none()) {
            Some(word) => parsed(word).map(Some),
            None => self.number(key, range),
        }
    }

    pub fn required_number(&self, key: &str, range: Range) -> Result<f64, Fault> {
        self.number(key, range)?.ok_or_else(|| self.missing(key, "10"))
    }

    pub fn switch(&self, key: &str) -> Result<Option<bool>, Fault> {
        self.read(key, "true or false", "true", DeValue::as_bool)
    }

    pub fn text(&self, key: &str) -> Result<Option<&'a str>, Fault> {
        self.read(key, "text", "\"some words\"", DeValue::as_str)
    }

    pub fn choice<T: Named>(&self, key: &str) -> Result<Option<T>, Fault> {
        let example = format!("\"{}\"", T::ALL[0].name());
        let name = self.read(key, "text", &example, DeValue::as_str)?;
        let choice = name.map(|name| Problem::choose(&format!("`{key}` value"), name));
        choice.transpose().map_err(|problem| self.blame(key, problem))
    }

    pub fn texts(&self, key: &str) -> Result<Vec<&'a str>, Fault> {
        let texts = self.read(key, "a list of texts", "[\"one\", \"two\"]", |value| {
            value.as_array()?.iter().map(|item| item.get_ref().as_str()).collect()
        })?;
        Ok(texts.unwrap_or_default())
    }

    pub fn lists_of_texts(&self, key: &str) -> Result<Vec<Vec<&'a str>>, Fault> {
        let texts =
            |list: &'a Value<'a>| list.get_ref().as_array()?.iter().map(|item| item.get_ref().as_str()).collect();
        let lists = self.read(key, "a list of lists of texts", "[[\"one\"], [\"two\", \"three\"]]", |value| {
            value.as_array()?.iter().map(texts).collect()
        })?;
        Ok(lists.unwrap_or_default())
    }

    pub fn table(&self, key: &str, heading: &'static str) -> Result<Option<Table<'a>>, Fault> {
        let table = |value: &'a Value<'a>| {
            Table::of(value, heading)
                .ok_or_else(|| wrong_type(key, value, "a table", &format!("Start it with the heading {heading}.")))
        };
        self.entries.get(key).map(table).transpose()
    }

    pub fn tables(&self, key: &str, heading: &'static str) -> Result<Vec<Table<'a>>, Fault> {
        let Some(value) = self.entries.get(key) else {
            return Ok(Vec::new());
        };
        let tables =
            value.get_ref().as_array().and_then(|items| items.iter().map(|item| Table::of(item, heading)).collect());
        tables.ok_or_else(|| {
            wrong_type(key, value, "a list of tables", &format!("Start each one with double brackets: {heading}."))
        })
    }

    fn of(value: &'a Value<'a>, heading: &'static str) -> Option<Table<'a>> {
        Some(Table { entries: value.get_ref().as_table()?, heading, offset: value.span().start })
    }

    fn read<T>(
        &self,
        key: &str,
        wanted: &str,
        example: &str,
        convert: impl Fn(&'a DeValue<'a>) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        let read = |value: &'a Value<'a>| {
            convert(value.get_ref())
                .ok_or_else(|| wrong_type(key, value, wanted, &format!("Write it as {key} = {example}.")))
        };
        self.entries.get(key).map(read).transpose()
    }
}

fn spell_table(table: &DeTable<'_>, ignored: &[&str]) -> String {
    let entries = table.iter().filter(|(key, _)| !ignored.contains(&key.get_ref().as_ref()));
    let mut lines: Vec<String> =
        entries.map(|(key, value)| format!("{}={}\n", key.get_ref(), spell(value, ignored))).collect();
    lines.sort();
    lines.concat()
}

fn spell(value: &Value<'_>, ignored: &[&str]) -> String {
    match value.get_ref() {
        DeValue::String(text) => text.split_whitespace().collect::<Vec<_>>().join(" "),
        DeValue::Integer(integer) => integer.as_str().to_owned(),
        DeValue::Float(float) => float.as_str().to_owned(),
        DeValue::Boolean(switch) => switch.to_string(),
        DeValue::Datetime(time) => time.to_string(),
        DeValue::Array(items) => items.iter().map(|item| spell(item, ignored) + ",").collect(),
        DeValue::Table(table) => spell_table(table, ignored),
    }
}

fn wrong_type(key: &str, value: &Value<'_>, wanted: &str, remedy: &str) -> Fault {
    let found = match value.get_ref() {
        DeValue::String(text) => format!("the text \"{}\"", one_line(text, 40)),
        DeValue::Integer(_) | DeValue::Float(_) => "this number".to_owned(),
        DeValue::Boolean(switch) => switch.to_string(),
        DeValue::Datetime(_) => "a date or time".to_owned(),
        DeValue::Array(_) => "this list".to_owned(),
        DeValue::Table(_) => "a single table".to_owned(),
    };
    Problem::new(format!("`{key}` must be {wanted}, not {found}"), remedy).at(value.span().start)
}
