//! One submission and its marks.

use super::code::Code;
use super::sorting::{Submission, Work};
use super::{Class, Column};
use crate::base::text::{Named, named_enum, one_line};
use crate::lesson::Lesson;
use crate::lesson::hand_in::{FirstAnswer, FirstTry, HandIn};
use crate::lesson::lab::{CheckResult, Marking, Status};

named_enum! {
    pub enum Grade {
        Passed = "passed",
        Failed = "failed",
        NotRun = "not run",
        Right = "right",
        Wrong = "wrong",
        Unanswered = "not answered",
    }
}

impl Grade {
    pub fn is_good(self) -> bool {
        matches!(self, Grade::Passed | Grade::Right)
    }

    pub fn is_bad(self) -> bool {
        matches!(self, Grade::Failed | Grade::Wrong)
    }
}

pub struct Mark {
    pub grade: Grade,
    /// What a failed check found, or the first answer to a question.
    pub note: String,
}

/// Why some or all of a submission was not run.
pub struct Reason {
    /// Only of code in several files.
    pub file: Option<String>,
    pub line: Option<usize>,
    pub words: String,
}

impl Reason {
    fn new(words: String) -> Reason {
        Reason { file: None, line: None, words }
    }

    /// A file's name may be its student's.
    pub fn sentence(&self, names_the_file: bool) -> String {
        match (self.file.as_ref().filter(|_| names_the_file), self.line) {
            (Some(file), Some(line)) => format!("{}, line {line}: {}", one_line(file, 60), self.words),
            (None, Some(line)) => format!("Line {line}: {}", self.words),
            (_, None) => self.words.clone(),
        }
    }
}

pub struct Student {
    pub name: String,
    /// Where the submission was found.
    pub path: String,
    /// By step.
    pub code: Vec<Option<Code>>,
    /// By column.
    pub marks: Vec<Mark>,
    pub reason: Option<Reason>,
}

impl Student {
    /// With every check yet to be run.
    pub(super) fn new(submission: Submission<'_>, lesson: &Lesson, columns: &[Column]) -> Student {
        let ungraded = |column: &Column| if column.check.is_some() { Grade::NotRun } else { Grade::Unanswered };
        let mut student = Student {
            name: submission.name,
            path: one_line(&submission.path.join("/"), 300),
            code: vec![None; lesson.steps.len()],
            marks: columns.iter().map(|column| Mark { grade: ungraded(column), note: String::new() }).collect(),
            reason: None,
        };
        match submission.work {
            Work::Code(_) if lesson.labs().next().is_none() => {
                student.reason = Some(Reason::new("This is code, and the lesson has no lab.".to_owned()));
            }
            Work::Code(code) => student.code = code,
            Work::Nothing(words) => student.reason = Some(Reason::new(words)),
            Work::HandIn(text) => match HandIn::parse(text, "") {
                Ok(hand_in) => student.take_hand_in(&hand_in, lesson, columns),
                Err(error) => {
                    let words = format!("The hand-in cannot be read: {}.", error.problem.what);
                    student.reason = Some(Reason { file: None, line: error.line.map(|(line, _)| line), words });
                }
            },
        }
        student
    }

    fn take_hand_in(&mut self, hand_in: &HandIn, lesson: &Lesson, columns: &[Column]) {
        if !hand_in.name.trim().is_empty() {
            self.name = one_line(hand_in.name.trim(), 200);
        }
        let is_for_this_lesson = hand_in.lesson == lesson.key();
        let lacks = |what: &str, step: usize| match is_for_this_lesson {
            true => Reason::new(format!("The hand-in has no {what} “{}” as it is now.", lesson.steps[step].title)),
            false => Reason::new(format!("This was handed in for “{}”.", one_line(&hand_in.lesson, 80))),
        };
        for (step, lab) in lesson.labs() {
            match hand_in.code.iter().find(|code| code.lab == lab.key) {
                Some(code) => self.code[step] = Some(Code::new(code.language, [(String::new(), code.text.clone())])),
                None => self.reason = self.reason.take().or(Some(lacks("code for", step))),
            }
        }
        for (mark, column) in self.marks.iter_mut().zip(columns).filter(|(_, column)| column.check.is_none()) {
            let is_meant = |answer: &&FirstAnswer| is_for_this_lesson && answer.step == lesson.steps[column.step].key;
            let answer = hand_in.answers.iter().find(is_meant);
            mark.note = answer.map(|answer| answer.answer.clone()).unwrap_or_default();
            mark.grade = match answer.map(|answer| answer.first_try) {
                Some(FirstTry::Right) => Grade::Right,
                Some(FirstTry::Wrong) => Grade::Wrong,
                Some(FirstTry::Skipped | FirstTry::Unanswered) => Grade::Unanswered,
                None => Grade::NotRun,
            };
            if answer.is_none() && column.counts {
                self.reason.get_or_insert_with(|| lacks("answer to", column.step));
            }
        }
    }

    /// `marking` is complete, and is of this step's code.
    pub(super) fn take_marks(&mut self, step: usize, marking: &Marking, columns: &[Column]) {
        let marks = self.marks.iter_mut().zip(columns).filter(|(_, column)| column.step == step);
        for ((mark, _), result) in marks.zip(marking.results()) {
            (mark.grade, mark.note) = match result {
                CheckResult::Passed => (Grade::Passed, String::new()),
                CheckResult::Failed(failure) => (Grade::Failed, failure.sentence.clone()),
                CheckResult::NotRun(_) => (Grade::NotRun, String::new()),
            };
        }
        if let Some((error, code)) = marking.problem().zip(self.code[step].as_ref()) {
            let (file, line) = error.line(&code.text).map(|line| code.locate(line)).unzip();
            self.reason.get_or_insert(Reason { file: file.flatten(), line, words: one_line(&error.message(), 400) });
        }
    }

    /// The names of the checks that failed. In a lesson with no lab, of the questions that were not got right.
    pub fn failed<'a>(&self, class: &'a Class) -> Vec<&'a str> {
        let is_failed = |mark: &Mark| !mark.grade.is_good() && mark.grade != Grade::NotRun;
        let marks = class.columns().iter().zip(&self.marks);
        marks
            .filter(|(column, mark)| column.counts && is_failed(mark))
            .map(|(column, _)| column.name.as_str())
            .collect()
    }

    pub fn status(&self, class: &Class) -> Status {
        match self.reason {
            Some(_) => Status::NotRun,
            None if self.failed(class).is_empty() => Status::Passed,
            None => Status::Failed,
        }
    }

    /// How many checks passed and questions were right.
    pub fn score(&self) -> usize {
        self.marks.iter().filter(|mark| mark.grade.is_good()).count()
    }

    pub(super) fn grades(&self) -> impl Iterator<Item = String> {
        self.marks.iter().map(|mark| mark.grade.name().to_owned())
    }
}
