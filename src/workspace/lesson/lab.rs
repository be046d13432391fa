//! An open lab: the code as it stands, its marks, and the check or the level that is on stage.

use std::rc::Rc;
use std::sync::Arc;

use crate::lesson::lab::{CheckResult, Failure, Lab, Marking};
use crate::picture::CheckMarks;
use crate::scene::{Language, Scene};
use crate::script::ScriptError;
use crate::workspace::scene::steering;
use crate::workspace::viewer::Rules;
use crate::workspace::{Document, Unit, Viewer};

/// The interpreter's steps for one screen frame, some 3 ms. Right code passes every check within them.
const STEPS_AT_A_TIME: u64 = 300_000;

#[derive(Clone, Debug, PartialEq)]
pub enum LabCommand {
    /// The code that the device keeps for this lab and language.
    Recall(String),
    /// Someone else's code on one of the checks. It is never kept.
    Visit {
        language: Language,
        code: String,
        check: usize,
    },
    Choose(usize),
    NextHint,
    /// Plays the level from its start.
    Play,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    FirstThatFails,
    Check(usize),
    Level,
}

/// A check's result, with the code that it is of.
#[derive(Clone)]
struct Trial {
    code: Rc<str>,
    result: CheckResult,
}

pub struct OpenLab {
    lab: Arc<Lab>,
    level: Scene,
    rules: Rules,
    language: Language,
    code: Rc<str>,
    is_visit: bool,
    marking: Marking,
    /// By check: the last time that it could be run. That stays on screen while the code has an error.
    trials: Vec<Option<Trial>>,
    choice: Choice,
    /// By check.
    hints_shown: Vec<usize>,
}

/// A lab has two languages, and Java is written as Processing.
fn lab_language(language: Language) -> Language {
    if language == Language::Python { language } else { Language::Processing }
}

impl OpenLab {
    /// The starting code, in the viewer's language.
    pub(super) fn start(lab: Arc<Lab>, level: Scene, rules: Rules, viewer: &mut Viewer) -> OpenLab {
        let language = lab_language(viewer.view.language());
        let mut open = OpenLab {
            marking: Marking::new(Arc::clone(&lab), language, ""),
            trials: Vec::new(),
            hints_shown: vec![0; lab.checks.len()],
            code: "".into(),
            is_visit: false,
            choice: Choice::FirstThatFails,
            language,
            level,
            rules,
            lab,
        };
        open.replace_code(language, &open.lab.starter.get(language).clone(), viewer);
        open
    }

    pub(super) fn apply(&mut self, command: LabCommand, viewer: &mut Viewer) {
        match command {
            LabCommand::Recall(code) => self.replace_code(self.language, &code, viewer),
            LabCommand::Visit { language, code, check } => {
                (self.is_visit, self.choice) = (true, Choice::Check(check.min(self.lab.checks.len() - 1)));
                self.replace_code(language, &code, viewer);
            }
            LabCommand::Choose(check) => {
                self.choice = Choice::Check(check.min(self.lab.checks.len() - 1));
                self.show(viewer);
            }
            LabCommand::NextHint => {
                if let Some(check) = self.check() {
                    self.hints_shown[check] = (self.hints_shown[check] + 1).min(self.lab.checks[check].hints.len());
                }
            }
            LabCommand::Play if self.can_play() => {
                self.choice = Choice::Level;
                self.show(viewer);
                steering::start(viewer);
            }
            LabCommand::Play => {}
        }
    }

    /// Takes the other language's starting code if the user has turned to it.
    pub(in crate::workspace) fn follow_language(&mut self, viewer: &mut Viewer) {
        let language = lab_language(viewer.view.language());
        if language != self.language && !self.is_visit {
            self.replace_code(language, &self.lab.starter.get(language).clone(), viewer);
        }
    }

    fn replace_code(&mut self, language: Language, code: &str, viewer: &mut Viewer) {
        (self.language, self.trials) = (language, vec![None; self.lab.checks.len()]);
        self.type_code(code, viewer);
    }

    pub(in crate::workspace) fn type_code(&mut self, code: &str, viewer: &mut Viewer) {
        self.code = code.into();
        self.marking = Marking::new(Arc::clone(&self.lab), self.language, code);
        if self.choice == Choice::Level {
            self.choice = Choice::FirstThatFails;
        }
        self.mark_on();
        self.show(viewer);
    }

    /// Runs the checks that are left, for about one screen frame.
    pub(in crate::workspace) fn compute(&mut self, viewer: &mut Viewer) {
        self.mark_on();
        if self.marking.is_complete() {
            self.show(viewer);
        }
    }

    fn mark_on(&mut self) {
        self.marking.extend(STEPS_AT_A_TIME);
        for (trial, result) in self.trials.iter_mut().zip(self.marking.results()) {
            if !matches!(result, CheckResult::NotRun(_)) {
                *trial = Some(Trial { code: Rc::clone(&self.code), result: result.clone() });
            }
        }
    }

    /// Puts the level in the viewer, or else the chosen check at the frame on which it fails.
    fn show(&self, viewer: &mut Viewer) {
        let scene = match self.check() {
            Some(check) => self.check_scene(check),
            None => self.lab.level_scene(&self.level, self.language, &self.code).unwrap_or(self.level.clone()),
        };
        let (language, notice) = (viewer.view.lesson_language(), viewer.notice.take());
        viewer.restart(Document::new(scene, None, None), self.rules.clone());
        viewer.view.set_lesson_language(language);
        viewer.notice = notice;
        if self.check().is_some() {
            viewer.go_to(self.failure().map_or(viewer.last_frame(), |failure| failure.call));
        }
    }

    fn check_scene(&self, check: usize) -> Scene {
        let case = &self.lab.checks[check].cases[self.failure().map_or(0, |failure| failure.case)];
        let ran = self.trials[check].as_ref().map_or(&self.code, |trial| &trial.code);
        let mut scene = self.lab.case_scene(case, self.language, ran);
        if *scene.code[0].text != *self.code {
            scene.code[0].draft = Some(self.code.to_string());
        }
        scene
    }

    /// From a finished frame, stepping goes back into that frame, since that is where the check failed.
    pub(in crate::workspace) fn next_line(&self, viewer: &mut Viewer) {
        if viewer.lines_run().is_none() {
            viewer.go_to(viewer.frame().saturating_sub(1));
        }
        viewer.next(Unit::Line);
    }

    pub(in crate::workspace) fn marks(&self, viewer: &Viewer) -> CheckMarks {
        let Some(check) = self.check() else {
            return CheckMarks::default();
        };
        let case = &self.lab.checks[check].cases[self.failure().map_or(0, |failure| failure.case)];
        let failure = self.failure().filter(|failure| failure.call == viewer.frame());
        CheckMarks {
            wanted: failure.and_then(|failure| failure.wanted),
            returned: failure.and_then(|failure| failure.returned).filter(|_| !viewer.is_mid_frame()),
            travel: self.lab.asks_about_a_move(case).then(|| case.scene.sprites[0].change),
        }
    }

    pub fn lab(&self) -> &Arc<Lab> {
        &self.lab
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    /// Whether the code is someone else's.
    pub fn is_visit(&self) -> bool {
        self.is_visit
    }

    pub fn is_marking(&self) -> bool {
        !self.marking.is_complete()
    }

    /// Why some checks cannot be run.
    pub fn problem(&self) -> Option<&ScriptError> {
        self.marking.problem()
    }

    /// The check's result for the code as it stands. `None` if it has not been run on that.
    pub fn result(&self, check: usize) -> Option<&CheckResult> {
        self.marking.results().get(check).filter(|result| !matches!(result, CheckResult::NotRun(_)))
    }

    /// The check's result from the last time that it could be run.
    pub fn last_result(&self, check: usize) -> Option<&CheckResult> {
        Some(&self.trials[check].as_ref()?.result)
    }

    /// The check on stage, or `None` for the level.
    pub fn check(&self) -> Option<usize> {
        let fails = |check: &usize| self.last_result(*check) != Some(&CheckResult::Passed);
        match self.choice {
            Choice::FirstThatFails => Some((0..self.trials.len()).find(fails).unwrap_or(0)),
            Choice::Check(check) => Some(check),
            Choice::Level => None,
        }
    }

    /// Of the check on stage.
    pub fn failure(&self) -> Option<&Failure> {
        match self.last_result(self.check()?)? {
            CheckResult::Failed(failure) => Some(failure),
            CheckResult::Passed | CheckResult::NotRun(_) => None,
        }
    }

    /// Of the check on stage, those that have been asked for.
    pub fn hints(&self) -> &[String] {
        self.check().map_or(&[], |check| &self.lab.checks[check].hints[..self.hints_shown[check]])
    }

    pub fn passed(&self) -> usize {
        self.marking.results().iter().filter(|result| **result == CheckResult::Passed).count()
    }

    pub fn has_passed(&self) -> bool {
        self.passed() == self.lab.checks.len()
    }

    pub fn can_play(&self) -> bool {
        self.has_passed() && self.lab.has_level()
    }

    pub fn tally(&self) -> String {
        match self.problem() {
            _ if self.is_marking() => "Checking…".to_owned(),
            Some(_) if (0..self.trials.len()).all(|check| self.result(check).is_none()) => "Not run".to_owned(),
            _ if self.has_passed() => format!("All {} checks pass", self.passed()),
            _ => format!("{} of {} checks pass", self.passed(), self.lab.checks.len()),
        }
    }

    /// What the check on stage found, in a sentence or two.
    pub fn finding(&self) -> String {
        match self.check().map(|check| self.result(check)) {
            None => "← → move, Space jumps, Enter pauses.".to_owned(),
            Some(Some(CheckResult::Failed(failure))) => failure.sentence.clone(),
            Some(Some(_)) => "Your code does this.".to_owned(),
            Some(None) if self.problem().is_some() => {
                "This check cannot run yet. See the note in your code.".to_owned()
            }
            Some(None) => String::new(),
        }
    }

    /// The level and the code as a whole program. `None` if the lab has no level.
    pub fn program(&self) -> Option<String> {
        self.lab.program(&self.level, self.language, &self.code)
    }
}
