//! A lab: functions that a student writes, and the checks that they must pass. docs/labs.md gives the format.

mod file;
mod home;
mod marking;
mod want;

use std::sync::Arc;

pub(super) use file::{KEYS, read_lab};
pub use marking::{CheckResult, Failure, Marking, Status};
use want::Want;

use crate::base::geometry::DVec2;
use crate::scene::{Argument, EditedCode, Harness, Lane, Language, Scene, Screen};

/// The function that a lab's `play` code defines, in Processing and in Python.
const PLAY: [&str; 2] = ["playFrame", "play_frame"];
/// What every lab gives.
const GIVEN: [&str; 2] = [include_str!("given.pde"), include_str!("given.py")];

/// One thing in each of a lab's two languages. Plain Java takes Processing's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PerLanguage<T>([T; 2]);

impl<T> PerLanguage<T> {
    pub fn get(&self, language: Language) -> &T {
        &self.0[usize::from(language == Language::Python)]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lab {
    /// The name that a student's code is kept and handed in under: the step's first title, and the first function.
    pub key: String,
    pub functions: Vec<Function>,
    pub starter: PerLanguage<String>,
    /// The lab's own definitions, beside those that every lab gives.
    given: PerLanguage<String>,
    /// One frame of the step's scene as a game, with the student's functions.
    play: Option<PerLanguage<String>>,
    pub checks: Vec<Check>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    /// The names that it may have, the usual one first.
    pub names: PerLanguage<Vec<String>>,
    takes: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub name: String,
    /// What is checked, in a sentence.
    pub about: String,
    pub hints: Vec<String>,
    /// Each starts afresh, and all must pass.
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The function is called once for each of its frames.
    pub scene: Scene,
    /// By its place in the lab.
    function: usize,
    wants: Vec<Want>,
}

impl Lab {
    /// The languages that a student can choose between.
    pub const LANGUAGES: [Language; 2] = [Language::Processing, Language::Python];

    /// Whether the text has the name of one of the lab's functions, as a call or a definition does.
    pub fn is_mentioned_in(&self, text: &str) -> bool {
        self.functions.iter().flat_map(|function| &function.names.0).flatten().any(|name| text.contains(name))
    }

    /// The definitions that a student's code may use.
    pub fn given(&self, language: Language) -> String {
        format!("{}\n{}", PerLanguage(GIVEN).get(language), self.given.get(language))
    }

    /// The lab's function for one frame of the game, calling each function by the name that this code gives it.
    fn play_code(&self, language: Language, code: &str) -> Option<String> {
        let mut play = self.play.as_ref()?.get(language).clone();
        for names in self.functions.iter().map(|function| function.names.get(language)) {
            if let Some(used) = names.iter().find(|name| code.contains(&format!("{name}("))) {
                play = play.replace(&format!("{}(", names[0]), &format!("{used}("));
            }
        }
        Some(play)
    }

    pub fn has_level(&self) -> bool {
        self.play.is_some()
    }

    /// Whether the case's function is asked about a move, which it does not make itself.
    pub fn asks_about_a_move(&self, case: &Case) -> bool {
        !self.functions[case.function].takes.contains(&Argument::Sprite)
    }

    fn harness(&self, function: usize, language: Language) -> Harness {
        let Function { names, takes } = &self.functions[function];
        Harness { given: self.given(language), names: names.get(language).clone(), takes: takes.clone() }
    }

    /// A case as a scene whose first lane runs this code. Each frame is one call.
    pub fn case_scene(&self, case: &Case, language: Language, code: &str) -> Scene {
        let mut scene = with_code(&case.scene, self.harness(case.function, language), language, code);
        if self.asks_about_a_move(case) {
            let (start, travel) = (scene.sprites[0].place.bounds(), scene.sprites[0].change);
            let platforms = scene.platforms.iter().map(|platform| platform.place.bounds());
            let all = platforms.fold(start.union(&start.moved(travel)), |all, bounds| all.union(&bounds));
            scene.view.area.get_or_insert(all.grown(DVec2::splat(all.size().max_element() / 6.0)));
        }
        scene
    }

    /// The step's scene as a level that is played with this code. `None` if the lab has no game.
    pub fn level_scene(&self, level: &Scene, language: Language, code: &str) -> Option<Scene> {
        let harness = Harness {
            given: format!("{}\n{}", self.given(language), self.play_code(language, code)?),
            names: vec![(*PerLanguage(PLAY).get(language)).to_owned()],
            takes: vec![Argument::Sprite, Argument::Walls, Argument::Direction, Argument::Jump],
        };
        Some(with_code(level, harness, language, code))
    }
}

fn with_code(scene: &Scene, harness: Harness, language: Language, code: &str) -> Scene {
    let mut scene = Scene { harness: Some(Arc::new(harness)), ..scene.clone() };
    // A scene takes an empty text for no code at all.
    let text = if code.is_empty() { "\n" } else { code }.to_owned();
    scene.code = vec![EditedCode { language, sprite: 0, text, draft: None }];
    scene.view.screen = Screen::Step;
    scene.view.controls.clear();
    scene.view.lanes[0] = Lane::new(scene.view.lanes[0].method).with_code(Some(0));
    scene
}

#[cfg(test)]
#[path = "../../../tests/labs/mod.rs"]
mod labs;
#[cfg(test)]
mod tests;
