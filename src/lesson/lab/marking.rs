//! Runs a student's code through a lab's checks.

use std::sync::Arc;

use super::want::{After, Calls, Unmet, Want};
use super::{Case, Lab};
use crate::base::geometry::{Aabb, DVec2};
use crate::base::text::named_enum;
use crate::physics::{Platforms, World};
use crate::run::scripted::{GameCode, ScriptedGame};
use crate::scene::{Language, Place, Platform, Scene};
use crate::script::{ErrorKind, Program, ScriptError};

/// The steps that one case may take, some 10 ms. Backing out of a floor by 0.001 px at a time fits in them.
const STEPS_A_CASE: u64 = 1_000_000;

named_enum! {
    pub enum Status {
        Passed = "passed",
        Failed = "failed",
        NotRun = "not run",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum CheckResult {
    Passed,
    Failed(Box<Failure>),
    /// The code does not compile, or does something that Framestep cannot follow. That says nothing of the check.
    NotRun(ScriptError),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// By its place in the check.
    pub case: usize,
    /// From 1. It is the frame of the case's scene.
    pub call: u32,
    /// What the code did, and what was wanted.
    pub sentence: String,
    /// Where the sprite should have been, if the check says.
    pub wanted: Option<Aabb>,
    /// Where the time that the function returned would put the sprite.
    pub returned: Option<Aabb>,
    /// The error that the call ended with, if it did.
    pub error: Option<ScriptError>,
}

/// One submission's results, which are worked out a check at a time so that the window need not wait for all.
pub struct Marking {
    lab: Arc<Lab>,
    language: Language,
    /// For each of the lab's functions, the code that calls it, compiled.
    programs: Vec<Result<(GameCode, Arc<Program>), ScriptError>>,
    results: Vec<CheckResult>,
    steps_taken: u64,
}

/// The call in which an error came, from 1.
type Stopped = (u32, ScriptError);

impl Marking {
    pub fn new(lab: Arc<Lab>, language: Language, code: &str) -> Marking {
        let compiled = |function: usize| {
            let code = GameCode::of_lab(language, code, Arc::new(lab.harness(function, language)));
            code.program().map(|program| (code, program))
        };
        let programs = (0..lab.functions.len()).map(compiled).collect();
        Marking { lab, language, programs, results: Vec::new(), steps_taken: 0 }
    }

    #[cfg(test)]
    pub fn finished(lab: Arc<Lab>, language: Language, code: &str) -> Marking {
        let mut marking = Marking::new(lab, language, code);
        marking.extend(u64::MAX);
        marking
    }

    /// Runs checks until there are no more, or until they have taken about this many of the interpreter's steps.
    pub fn extend(&mut self, steps: u64) {
        let (lab, enough) = (self.lab.clone(), self.steps_taken.saturating_add(steps));
        while let Some(check) = lab.checks.get(self.results.len()).filter(|_| self.steps_taken < enough) {
            let mut results = check.cases.iter().enumerate().map(|(place, case)| self.try_case(place, case));
            let result = results.find(|result| *result != CheckResult::Passed);
            self.results.push(result.unwrap_or(CheckResult::Passed));
        }
    }

    pub fn is_complete(&self) -> bool {
        self.results.len() == self.lab.checks.len()
    }

    /// By check, as far as they have been run.
    pub fn results(&self) -> &[CheckResult] {
        &self.results
    }

    /// Why some checks were not run. Of several reasons it is the first in the text.
    pub fn problem(&self) -> Option<&ScriptError> {
        let uncompiled = self.programs.iter().filter_map(|program| program.as_ref().err());
        let not_run = self.results.iter().filter_map(|result| match result {
            CheckResult::NotRun(error) => Some(error),
            CheckResult::Passed | CheckResult::Failed(_) => None,
        });
        uncompiled.chain(not_run).min_by_key(|error| error.span.map_or(u32::MAX, |span| span.start))
    }

    /// The names of the checks that failed.
    #[cfg(test)]
    pub fn failed(&self) -> Vec<&str> {
        let checks = self.lab.checks.iter().zip(&self.results);
        checks
            .filter(|(_, result)| matches!(result, CheckResult::Failed(_)))
            .map(|(check, _)| check.name.as_str())
            .collect()
    }

    /// Of the checks that have been run.
    #[cfg(test)]
    pub fn status(&self) -> Status {
        match self.problem() {
            Some(_) => Status::NotRun,
            None if self.failed().is_empty() => Status::Passed,
            None => Status::Failed,
        }
    }

    fn try_case(&mut self, place: usize, case: &Case) -> CheckResult {
        if let Err(error) = &self.programs[case.function] {
            return CheckResult::NotRun(error.clone());
        }
        let failure = match self.first_unmet(case) {
            Ok(None) => return CheckResult::Passed,
            Ok(Some(Unmet { call, sentence, wanted, returned })) => {
                Failure { case: place, call, sentence, wanted, returned, error: None }
            }
            Err((_, error)) if matches!(error.kind, ErrorKind::Compile | ErrorKind::Unsupported) => {
                return CheckResult::NotRun(error);
            }
            Err((call, error)) => Failure {
                case: place,
                call,
                sentence: error.message(),
                wanted: None,
                returned: None,
                error: Some(error),
            },
        };
        CheckResult::Failed(Box::new(failure))
    }

    fn first_unmet(&mut self, case: &Case) -> Result<Option<Unmet>, Stopped> {
        let own = self.make_calls(case, case.scene.clone())?;
        let mut free = Vec::new();
        if case.wants.iter().any(Want::needs_free_run) {
            // One far platform stays, so that the code's list is not empty.
            let far = Place::from_corner(own[0].bounds.max + 5000.0, DVec2::splat(50.0));
            free = self.make_calls(
                case,
                Scene { platforms: vec![Platform::new("far".to_owned(), far)], ..case.scene.clone() },
            )?;
        }
        let calls = Calls { scene: &case.scene, language: self.language, own: &own, free: &free };
        Ok(case.wants.iter().filter_map(|want| want.first_unmet(&calls)).min_by_key(|unmet| unmet.call))
    }

    /// The sprite at the start, and after each call.
    fn make_calls(&mut self, case: &Case, scene: Scene) -> Result<Vec<After>, Stopped> {
        let (code, program) = self.programs[case.function].clone().map_err(|error| (1, error))?;
        let world = World::new(scene);
        let (sprite, calls) = (&world.scene().sprites[0], world.scene().settings.frames);
        let mut game = ScriptedGame::of_program(&world, code, program).map_err(|error| (1, error))?;
        let mut afters = vec![After { bounds: sprite.place.bounds(), change: sprite.change, returned: None }];
        let mut steps = STEPS_A_CASE;
        for call in 1..=calls {
            let ran = game.run_frame(&Platforms::new(&world, call), steps);
            self.steps_taken += steps - game.steps_left();
            steps = game.steps_left();
            ran.map_err(|stop| (call, stop.error))?;
            let [center, change] = game.numbers(0).map_err(|error| (call, *error))?;
            let returned = Some(game.returned().map_err(|error| (call, error))?);
            afters.push(After { bounds: Aabb::from_center(center, sprite.place.size / 2.0), change, returned });
        }
        Ok(afters)
    }
}
