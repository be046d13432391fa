//! The file that a student hands in: their name, their code and their first answers. docs/labs.md gives the format.

use toml_writer::ToTomlValue;

use crate::base::text::{Named, named_enum, one_line};
use crate::base::{Fault, SceneError};
use crate::scene::{Language, Table};

/// The newest version of the format that this build reads.
const FORMAT: f64 = 1.0;
const FIRST_LINE: &str = "# Handed in from Framestep";

named_enum! {
    pub enum FirstTry {
        Right = "right",
        Wrong = "wrong",
        /// The answer was shown with no guess.
        Skipped = "skipped",
        Unanswered = "not answered",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct HandIn {
    pub name: String,
    /// The lesson's `key`.
    pub lesson: String,
    pub code: Vec<HandedCode>,
    pub answers: Vec<FirstAnswer>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HandedCode {
    /// The lab's `key`.
    pub lab: String,
    pub language: Language,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FirstAnswer {
    /// The step's `key`, which changes when its question does.
    pub step: String,
    pub title: String,
    pub first_try: FirstTry,
    /// Empty if there was none.
    pub answer: String,
}

impl HandIn {
    /// Whether the text sets out to be a hand-in, whatever its file is called.
    pub fn is_one(text: &str) -> bool {
        text.trim_start().starts_with(FIRST_LINE)
    }

    /// A school's system takes a text file, and shows it to the teacher.
    pub fn file_name(&self) -> String {
        let whole = format!("{} {}", self.name, self.lesson).to_lowercase();
        let words: Vec<&str> = whole.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        format!("{}.txt", words.join("-"))
    }

    pub fn to_toml(&self) -> String {
        let line = |key: &str, text: &str| format!("{key} = {}\n", text.to_toml_value());
        let mut file = format!("{FIRST_LINE}\nformat = {FORMAT}\n");
        file.extend([line("name", &self.name), line("lesson", &self.lesson)]);
        for code in &self.code {
            file += "\n[[code]]\n";
            file.extend([line("lab", &code.lab), line("language", code.language.name()), line("text", &code.text)]);
        }
        for answer in &self.answers {
            file += "\n[[answer]]\n";
            file.extend([line("step", &answer.step), line("title", &answer.title)]);
            file.extend([line("first_try", answer.first_try.name()), line("answer", &answer.answer)]);
        }
        file
    }

    /// `origin` is how errors name the text.
    pub fn parse(text: &str, origin: &str) -> Result<HandIn, SceneError> {
        Table::read_file(text, origin, "the hand-in", |root| {
            root.refuse_newer(FORMAT)?;
            Ok(HandIn {
                name: words(root, "name")?,
                lesson: words(root, "lesson")?,
                code: root.tables("code", "[[code]]")?.iter().map(read_code).collect::<Result<_, _>>()?,
                answers: root.tables("answer", "[[answer]]")?.iter().map(read_answer).collect::<Result<_, _>>()?,
            })
        })
    }
}

fn words(table: &Table<'_>, key: &str) -> Result<String, Fault> {
    Ok(one_line(table.text(key)?.unwrap_or_default(), 400))
}

fn read_code(table: &Table<'_>) -> Result<HandedCode, Fault> {
    Ok(HandedCode {
        lab: words(table, "lab")?,
        language: table.choice("language")?.ok_or_else(|| table.missing("language", "\"Python\""))?,
        text: table.text("text")?.unwrap_or_default().replace("\r\n", "\n"),
    })
}

fn read_answer(table: &Table<'_>) -> Result<FirstAnswer, Fault> {
    Ok(FirstAnswer {
        step: words(table, "step")?,
        title: words(table, "title")?,
        first_try: table.choice("first_try")?.unwrap_or(FirstTry::Unanswered),
        answer: words(table, "answer")?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT_1: &str = include_str!("../../tests/fixtures/hand-in-1.txt");

    #[test]
    fn format_1_is_written_back_as_it_was_read_even_from_windows() {
        let hand_in = HandIn::parse(&FORMAT_1.replace('\n', "\r\n"), "test").unwrap();
        assert_eq!((hand_in.name.as_str(), hand_in.answers[0].first_try), ("Zoë O'Neil", FirstTry::Wrong));
        assert_eq!(hand_in.file_name(), "zoë-o-neil-my-lesson.txt");
        assert_eq!(hand_in.to_toml(), FORMAT_1);
        assert!(HandIn::is_one(FORMAT_1));
    }

    #[test]
    fn any_code_comes_back_as_it_was() {
        let mut hand_in = HandIn::parse(FORMAT_1, "test").unwrap();
        hand_in.code[0].text = "\n\"\"\" ''' \\n \t\u{7}\n[[answer]]\n\\".to_owned();
        assert_eq!(HandIn::parse(&hand_in.to_toml(), "test").unwrap(), hand_in);
    }
}
