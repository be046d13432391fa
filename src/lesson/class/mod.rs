//! Marks a class: a [`Pile`] of files is sorted into students, whose code is then run through the lesson's checks.

mod code;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod imports;
mod pile;
mod sorting;
mod student;

use std::cmp::Reverse;
use std::sync::Arc;

pub use pile::Pile;
use pile::{Content, File, MOST_FILES, MOST_TEXT};
pub use student::{Grade, Student};

use super::hand_in::HandIn;
use super::lab::{Marking, Status};
use super::{BUILT_IN, LABS, Lesson, built_in};
use crate::base::Problem;
use crate::base::text::spreadsheet::as_text;
use crate::base::text::{Named, count, thousands};

/// A check or a question.
pub struct Column {
    pub name: String,
    pub step: usize,
    /// By its place in the step's lab. `None` for a question.
    pub check: Option<usize>,
    /// Whether it decides a student's status. A first answer is only a prediction, so beside a lab it does not.
    counts: bool,
}

pub struct Class {
    lesson: Arc<Lesson>,
    columns: Vec<Column>,
    students: Vec<Student>,
    passed_over: Vec<String>,
    /// Each student and step whose code has yet to be run, the next one last.
    waiting: Vec<(usize, usize)>,
    /// Of the next one.
    marking: Option<Marking>,
}

impl Class {
    pub fn new(lesson: Arc<Lesson>, pile: &Pile) -> Result<Class, Problem> {
        let columns = columns(&lesson);
        if columns.is_empty() {
            return Err(Problem::new("the lesson has no lab and no question", "Choose the lesson that the class did."));
        }
        if pile.is_too_large() {
            let what =
                format!("there are over {} files or {} MB of code", thousands(MOST_FILES as u64), MOST_TEXT >> 20);
            return Err(Problem::new(what, "Mark one class at a time."));
        }
        let sorting::Sorted { submissions, passed_over } = sorting::sort(&lesson, pile);
        let students: Vec<Student> = submissions.into_iter().map(|own| Student::new(own, &lesson, &columns)).collect();
        let mut waiting = Vec::new();
        for (place, student) in students.iter().enumerate() {
            waiting.extend(
                student.code.iter().enumerate().filter_map(|(step, code)| code.as_ref().map(|_| (place, step))),
            );
        }
        waiting.reverse();
        Ok(Class { lesson, columns, students, passed_over, waiting, marking: None })
    }

    /// Runs one student's code on, for about this many of the interpreter's steps.
    pub fn extend(&mut self, steps: u64) {
        let Some(&(student, step)) = self.waiting.last() else { return };
        let student = &mut self.students[student];
        let Some((lab, code)) = self.lesson.steps[step].lab.as_ref().zip(student.code[step].as_ref()) else {
            unreachable!("only a lab's step has code");
        };
        let marking = self.marking.get_or_insert_with(|| Marking::new(Arc::clone(lab), code.language, &code.text));
        marking.extend(steps);
        if let Some(marking) = self.marking.take_if(|marking| marking.is_complete()) {
            student.take_marks(step, &marking, &self.columns);
            self.waiting.pop();
        }
    }

    pub fn finish(&mut self) {
        while !self.is_complete() {
            self.extend(u64::MAX);
        }
    }

    pub fn is_complete(&self) -> bool {
        self.waiting.is_empty()
    }

    /// In the lesson's order.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// In the order of their files.
    pub fn students(&self) -> &[Student] {
        &self.students
    }

    /// How many students failed a check or got a question wrong.
    pub fn failures(&self, column: usize) -> usize {
        self.students.iter().filter(|student| student.marks[column].grade.is_bad()).count()
    }

    /// The columns' places, the most failed first.
    pub fn hardest_first(&self) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.columns.len()).collect();
        places.sort_by_cached_key(|column| Reverse(self.failures(*column)));
        places
    }

    /// Such as "30 submissions: 21 passed, 7 failed, 2 not run".
    pub fn tally(&self) -> String {
        let all = count(self.students.len(), "submission");
        if let Some((next, _)) = self.waiting.last() {
            return format!("Marking: {next} of {all}…");
        }
        let with = |status: &Status| self.students.iter().filter(|student| student.status(self) == *status).count();
        let parts: Vec<String> =
            Status::ALL.iter().map(|status| format!("{} {}", with(status), status.name())).collect();
        format!("{all}: {}", parts.join(", "))
    }

    /// Names the files and folders that are in no submission, if there are any.
    pub fn note(&self) -> Option<String> {
        const MOST_NAMED: usize = 10;
        let (named, more) = self.passed_over.split_at(self.passed_over.len().min(MOST_NAMED));
        let more = if more.is_empty() { String::new() } else { format!(" and {} more", more.len()) };
        (!named.is_empty()).then(|| format!("Not part of any submission: {}{more}.", named.join(", ")))
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let mut sheet = csv::Writer::from_writer(Vec::new());
        let mut write = |row: Vec<String>| sheet.write_record(row).expect("rows of one length are written to memory");
        let mut heading = ["name", "status", "score", "out_of"].map(str::to_owned).to_vec();
        heading.extend(self.columns.iter().map(|column| as_text(&column.name)));
        heading.extend(["problem", "path"].map(str::to_owned));
        write(heading);
        for student in &self.students {
            let mut row = vec![as_text(&student.name), student.status(self).name().to_owned()];
            row.extend([student.score(), self.columns.len()].map(|number| number.to_string()));
            row.extend(student.grades());
            row.push(student.reason.as_ref().map(|reason| as_text(&reason.sentence(true))).unwrap_or_default());
            row.push(as_text(&student.path));
            write(row);
        }
        sheet.into_inner().unwrap_or_default()
    }
}

fn columns(lesson: &Lesson) -> Vec<Column> {
    let labs = lesson.labs().count();
    let mut columns = Vec::new();
    for (step, own) in lesson.steps.iter().enumerate() {
        if own.question.is_some() {
            columns.push(Column {
                name: format!("Step {}: {}", step + 1, own.title),
                step,
                check: None,
                counts: labs == 0,
            });
        }
        let before = if labs > 1 { format!("Step {}: ", step + 1) } else { String::new() };
        for (place, check) in own.lab.iter().flat_map(|lab| lab.checks.iter().enumerate()) {
            columns.push(Column { name: format!("{before}{}", check.name), step, check: Some(place), counts: true });
        }
    }
    columns
}

impl Pile {
    pub fn has_code(&self) -> bool {
        self.files.iter().any(|file| file.language().is_some())
    }

    pub fn has_hand_in(&self) -> bool {
        self.files.iter().any(|file| matches!(file.content, Content::HandIn(_)))
    }

    /// Whether it is one file, in no folder or zip.
    pub fn is_one_file(&self) -> bool {
        matches!(&self.files[..], [file] if file.path.len() == 1)
    }

    /// The built-in lesson that most of the files are for: a hand-in names it, and code defines its function.
    pub fn built_in_lesson(&self) -> Option<Lesson> {
        if !self.has_code() && !self.has_hand_in() {
            return None;
        }
        let hand_ins = self.files.iter().filter(|file| matches!(file.content, Content::HandIn(_)));
        let named: Vec<String> =
            hand_ins.filter_map(|file| Some(HandIn::parse(file.content.text(), "").ok()?.lesson)).collect();
        let votes = |lesson: &Lesson| {
            let is_for_it = |file: &&File| lesson.labs().any(|(_, lab)| code::defines(file, &lab.functions[0]));
            named.iter().filter(|key| *key == lesson.key()).count() + self.files.iter().filter(is_for_it).count()
        };
        // A lab comes before the lesson that ends in it.
        let lessons = LABS
            .into_iter()
            .chain(BUILT_IN)
            .filter_map(|(name, _)| built_in(name))
            .map(|lesson| (votes(&lesson), lesson));
        lessons.filter(|(votes, _)| *votes > 0).min_by_key(|(votes, _)| Reverse(*votes)).map(|(_, lesson)| lesson)
    }
}

#[cfg(test)]
pub mod tests;
