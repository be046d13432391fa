//! A class's marks for the open lesson: the grid, and the way from it to one student's code and back.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{LabCommand, OpenLesson};
use crate::base::Problem;
use crate::lesson::class::{Class, Pile, Student};
use crate::workspace::{Activity, Viewer, Workspace};

/// For one screen frame: this many pieces, each of at most one student's code and about this many of the
/// interpreter's steps.
const PIECES_AT_A_TIME: usize = 3;
const STEPS_A_PIECE: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClassCommand {
    ShowGrid,
    /// Goes to the column's step, with the student's code if that is a lab.
    Visit {
        student: usize,
        column: usize,
    },
    HideNames(bool),
    Close,
}

pub struct OpenClass {
    pub marks: Class,
    pub(super) is_shown: bool,
    hides_names: bool,
}

impl OpenClass {
    pub fn hides_names(&self, viewer: &Viewer) -> bool {
        self.hides_names || viewer.view.is_presenting()
    }

    /// Each student with their place: the most failed first, and those that were not run last.
    pub fn rows(&self) -> Vec<(usize, &Student)> {
        let mut rows: Vec<_> = self.marks.students().iter().enumerate().collect();
        let failures = |student: &Student| student.marks.iter().filter(|mark| mark.grade.is_bad()).count();
        rows.sort_by_cached_key(|(_, student)| (student.reason.is_some(), Reverse(failures(student))));
        rows
    }
}

impl OpenLesson {
    pub fn class(&self) -> Option<&OpenClass> {
        self.class.as_ref()
    }

    /// The class, while its grid is on screen.
    pub fn grid(&self) -> Option<&OpenClass> {
        self.class().filter(|class| class.is_shown)
    }

    pub(in crate::workspace) fn is_marking_class(&self) -> bool {
        self.class().is_some_and(|class| !class.marks.is_complete())
    }

    pub(in crate::workspace) fn mark_class_on(&mut self) {
        if let Some(class) = &mut self.class {
            (0..PIECES_AT_A_TIME).for_each(|_| class.marks.extend(STEPS_A_PIECE));
        }
    }

    pub(super) fn apply_to_class(&mut self, command: ClassCommand, viewer: &mut Viewer) {
        let Some(class) = &mut self.class else { return };
        match command {
            ClassCommand::ShowGrid => {
                class.is_shown = true;
                viewer.timeline.pause();
            }
            ClassCommand::HideNames(hides) => class.hides_names = hides,
            ClassCommand::Close => {
                self.class = None;
                self.go_to_step(self.index, viewer);
            }
            ClassCommand::Visit { student, column } => {
                let Some((student, column)) =
                    class.marks.students().get(student).zip(class.marks.columns().get(column))
                else {
                    return;
                };
                let visit = match (column.check, &student.code[column.step]) {
                    (Some(_), None) => return,
                    (Some(check), Some(code)) => Some(LabCommand::Visit {
                        language: code.language,
                        code: code.without_name(&student.name),
                        check,
                    }),
                    (None, _) => None,
                };
                let step = column.step;
                self.go_to_step(step, viewer);
                if let Some((lab, visit)) = self.lab.as_mut().zip(visit) {
                    lab.apply(visit, viewer);
                }
            }
        }
    }
}

impl Workspace {
    /// Whether dropped files are there to be marked. With no lab open, one file of code is a game or a level.
    pub fn is_a_class(&self, pile: &Pile) -> bool {
        let has_lab = self.activity.lesson().is_some_and(|open| open.lesson().labs().next().is_some());
        pile.has_hand_in() || (has_lab && pile.has_code()) || (!pile.is_one_file() && pile.built_in_lesson().is_some())
    }

    /// For the open lesson, if that can mark any of it, or else for the built-in lesson that the files are for.
    pub(in crate::workspace) fn mark_class(&mut self, pile: &Pile) -> Result<(), Problem> {
        let can_mark =
            |open: &&OpenLesson| open.lesson().labs().next().is_some() || (open.has_summary() && pile.has_hand_in());
        if self.activity.lesson().filter(can_mark).is_none() {
            let remedy = "Open the lab or the lesson that the class did, and then mark them again.";
            let unknown = || Problem::new("none of them is for a built-in lab or lesson", remedy);
            self.open(pile.built_in_lesson().ok_or_else(unknown)?.into());
        }
        if let Activity::Lesson(open) = &mut self.activity {
            let marks = Class::new(Arc::clone(&open.lesson), pile)?;
            let hides_names = open.class().is_some_and(|class| class.hides_names);
            open.class = Some(OpenClass { marks, is_shown: true, hides_names });
            self.viewer.timeline.pause();
        }
        Ok(())
    }
}
