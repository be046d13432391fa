//! `framestep mark`: a class's marks for a lab or a lesson.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use super::{Failure, complain};
use crate::base::Problem;
use crate::base::text::{Named, one_line};
use crate::lesson;
use crate::lesson::class::{Class, Pile, Student};
use crate::scene::levels::LevelOptions;
use crate::workspace::open;

const LONGEST_NAME: usize = 40;

#[derive(Args)]
pub struct MarkArgs {
    /// A built-in lab or lesson, such as lab-platforms, or a lesson file
    lab: PathBuf,
    /// A hand-in, a .pde, .java or .py file, a sketch's folder, or a folder or zip of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: MarkFormat,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum MarkFormat {
    #[default]
    Table,
    Csv,
    Json,
}

pub(super) fn run(args: &MarkArgs, out: &mut impl Write) -> Result<(), Failure> {
    let name = args.lab.to_string_lossy();
    if !args.lab.is_file() && lesson::built_in(&name).is_none() {
        return Err(Problem::unknown("lab", &name, lesson::names()).within("LAB").into());
    }
    let not_a_lesson =
        || Problem::new("this is not a lesson", "Name the lab first, and then the submissions.").within(&name);
    let lesson = open::open(&args.lab, &LevelOptions::default())?.lesson.ok_or_else(not_a_lesson)?;
    let mut pile = Pile::default();
    for path in &args.paths {
        pile.add_from_disk(path)?;
    }
    let mut class = Class::new(lesson, &pile).map_err(|problem| problem.within(&name))?;
    class.finish();
    if let Some(note) = class.note() {
        complain(&note);
    }
    Ok(match args.format {
        MarkFormat::Table => write_table(&class, out),
        MarkFormat::Csv => out.write_all(&class.to_csv()),
        MarkFormat::Json => {
            let students: Value = class.students().iter().map(|student| as_json(&class, student)).collect();
            writeln!(out, "{students:#}")
        }
    }?)
}

fn as_json(class: &Class, student: &Student) -> Value {
    let mut object = json!({
        "name": student.name,
        "path": student.path,
        "status": student.status(class).name(),
        "failed": student.failed(class),
    });
    if let Some(reason) = &student.reason {
        object["line"] = json!(reason.line);
        object["problem"] = json!(if reason.file.is_some() { reason.sentence(true) } else { reason.words.clone() });
    }
    let answers: Vec<Value> = (class.columns().iter().zip(&student.marks))
        .filter(|(column, _)| column.check.is_none())
        .map(|(column, mark)| json!({"question": column.name, "first_try": mark.grade.name(), "answer": mark.note}))
        .collect();
    if !answers.is_empty() {
        object["answers"] = json!(answers);
    }
    object
}

fn write_table(class: &Class, out: &mut impl Write) -> io::Result<()> {
    let longest = class.students().iter().map(|student| student.name.chars().count()).max();
    let (width, columns) = (longest.unwrap_or(0).min(LONGEST_NAME), class.columns());
    for student in class.students() {
        let (name, status) = (one_line(&student.name, LONGEST_NAME), student.status(class).name());
        let why =
            student.reason.as_ref().map_or_else(|| student.failed(class).join(", "), |reason| reason.sentence(true));
        let row = format!("{name:<width$}  {status:<7}  {:>2} of {}  {why}", student.score(), columns.len());
        writeln!(out, "{}", row.trim_end())?;
    }
    writeln!(out, "\n{}", class.tally())?;
    for column in class.hardest_first().into_iter().filter(|column| class.failures(*column) > 0) {
        writeln!(out, "{:>5} failed {}", class.failures(column), columns[column].name)?;
    }
    Ok(())
}
