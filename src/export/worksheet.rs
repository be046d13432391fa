//! A printable page of exercises, with the answer key on a page of its own.

use std::fmt::{self, Write};

use super::markup::Escaped;
use super::picture::{Drawing, font_faces};

pub struct Worksheet {
    pub title: String,
    /// The seed, if the numbers are varied.
    pub version: Option<u64>,
    pub exercises: Vec<Exercise>,
}

#[derive(Default)]
pub struct Exercise {
    pub title: String,
    pub paragraphs: Vec<String>,
    pub figure: Option<Drawing>,
    pub code: Option<String>,
    pub tables: Vec<TraceTable>,
    pub questions: Vec<PrintedQuestion>,
    /// For the key.
    pub solved: Option<Drawing>,
}

pub struct TraceTable {
    pub caption: String,
    /// The frame, then [`TraceTable::COLUMNS`].
    pub rows: Vec<[String; 5]>,
    /// How many rows are filled in already.
    pub given: usize,
}

impl TraceTable {
    pub const COLUMNS: [&str; 4] = ["change_x", "change_y", "center_x", "center_y"];
}

#[derive(Default)]
pub struct PrintedQuestion {
    pub ask: String,
    pub choices: Vec<String>,
    pub answer: String,
    pub explanation: String,
}

impl Worksheet {
    pub fn to_html(&self) -> String {
        let mut out = String::new();
        self.write(&mut out).expect("writing to a string cannot fail");
        out
    }

    fn write(&self, out: &mut String) -> fmt::Result {
        let (title, style) = (Escaped(&self.title), include_str!("templates/worksheet.css"));
        let version = self.version.map(|seed| format!(" <small>version {seed}</small>")).unwrap_or_default();
        writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>")?;
        writeln!(out, "<style>\n{style}{}</style>", font_faces())?;
        writeln!(out, "<header><h1>{title}{version}</h1><p>Name <span class=\"blank\"></span></p></header>")?;
        self.write_exercises(out, false)?;
        writeln!(out, "<div class=\"key\"><h1>Answer key: {title}{version}</h1>")?;
        self.write_exercises(out, true)?;
        writeln!(out, "</div>\n</html>")
    }

    fn write_exercises(&self, out: &mut String, is_key: bool) -> fmt::Result {
        let is_one_of_many = self.exercises.len() > 1;
        for (number, exercise) in (1..).zip(&self.exercises) {
            writeln!(out, "<section{}>", if is_one_of_many { " class=\"step\"" } else { "" })?;
            if is_one_of_many {
                writeln!(out, "<h2>{number}. {}</h2>", Escaped(&exercise.title))?;
            }
            if let Some(figure) = if is_key { &exercise.solved } else { &exercise.figure } {
                writeln!(out, "<figure>{}</figure>", figure.to_svg(""))?;
            }
            for paragraph in exercise.paragraphs.iter().filter(|_| !is_key) {
                writeln!(out, "<p>{}</p>", Escaped(paragraph))?;
            }
            if let Some(code) = exercise.code.as_ref().filter(|_| !is_key) {
                write!(out, "<pre>")?;
                code.lines().try_for_each(|line| writeln!(out, "{}", Escaped(line)))?;
                writeln!(out, "</pre>")?;
            }
            let mut tables = exercise.tables.iter().filter(|table| !is_key || table.given < table.rows.len());
            tables.try_for_each(|table| write_table(out, table, is_key))?;
            for (letter, question) in ('a'..).zip(&exercise.questions) {
                let label = if exercise.questions.len() > 1 { format!("({letter}) ") } else { String::new() };
                write_question(out, &label, question, is_key)?;
            }
            writeln!(out, "</section>")?;
        }
        Ok(())
    }
}

fn write_table(out: &mut String, table: &TraceTable, is_key: bool) -> fmt::Result {
    writeln!(
        out,
        "<table><caption>{}</caption>\n<tr><th>frame<th>{}",
        Escaped(&table.caption),
        TraceTable::COLUMNS.join("<th>")
    )?;
    for (index, [frame, values @ ..]) in table.rows.iter().enumerate() {
        let cells = if is_key || index < table.given { values.join("<td>") } else { "<td>".repeat(values.len() - 1) };
        writeln!(out, "<tr><th>{frame}<td>{cells}")?;
    }
    writeln!(out, "</table>")
}

fn write_question(out: &mut String, label: &str, question: &PrintedQuestion, is_key: bool) -> fmt::Result {
    if is_key {
        return writeln!(out, "<p>{label}<b>{}</b> {}</p>", Escaped(&question.answer), Escaped(&question.explanation));
    }
    let blank = if question.choices.is_empty() { " <span class=\"blank\"></span>" } else { "" };
    writeln!(out, "<p class=\"ask\">{label}{}{blank}</p>", Escaped(&question.ask))?;
    question.choices.iter().try_for_each(|choice| writeln!(out, "<p class=\"choice\">{}</p>", Escaped(choice)))
}
