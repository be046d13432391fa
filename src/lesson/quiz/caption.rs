//! A preset's sentence, worked out from the runs on screen so that it stays true whatever is changed.

use super::facts::Facts;
use crate::base::Fault;
use crate::lesson::{Formula, Words};
use crate::physics::World;
use crate::run::{History, analysis};
use crate::scene::{Lane, Platform, Scene, Sprite, Table, presets};

const CASES: &str = include_str!("../../../presets/captions/cases.toml");

pub struct Caption {
    /// The preset, whose sprites and platforms the formulas name.
    original: Scene,
    cases: Vec<CaptionCase>,
}

struct CaptionCase {
    /// A case with no lanes is about the focused lane.
    lanes: Vec<Lane>,
    when: Formula,
    say: Words,
}

impl Caption {
    /// The caption of the preset with this name, if it has one.
    pub fn of_preset(name: &str) -> Option<Caption> {
        let original = presets::find(name)?.scene();
        let cases: Vec<CaptionCase> = Table::read_file(CASES, "captions", "the captions", |root| {
            root.tables(name, "[[preset]]")?.iter().map(|table| CaptionCase::read(table, &original)).collect()
        })
        .expect("every caption is read by a test");
        (!cases.is_empty()).then_some(Caption { original, cases })
    }

    /// About the most room that the sentence takes, as text to measure.
    pub fn longest(&self) -> String {
        let samples = self.cases.iter().map(|case| case.say.with_each_number_as("00.0"));
        samples.max_by_key(String::len).unwrap_or_default()
    }

    /// `runs` are the finished lanes on screen, and `world` is that of the one with the `focus`.
    pub fn tell(&self, scene_world: &World, world: &World, runs: &[History], focus: usize) -> String {
        let whose = if runs.len() > 1 { format!("Lane {}: ", focus + 1) } else { String::new() };
        let is_whole = |run: &History| run.is_simulated() && run.ending().is_none() && run.lane().code().is_none();
        let tell_case = |case: &CaptionCase| {
            if case.lanes.is_empty() {
                return Some(whose.clone() + &case.tell(&Facts::of(world, vec![&runs[focus]], runs))?);
            }
            let find = |lane: &Lane| runs.iter().find(|run| run.lane() == *lane);
            case.tell(&Facts::of(scene_world, case.lanes.iter().map(find).collect::<Option<_>>()?, runs))
        };
        let applies = has_same_items(world.scene(), &self.original) && runs.iter().all(is_whole);
        self.cases.iter().filter(|_| applies).find_map(tell_case).unwrap_or_else(|| {
            let (scene, run) = (world.scene(), &runs[focus]);
            let story = analysis::story(scene, run, scene.main_sprite(), run.last_frame()).text;
            let story = story.trim_start_matches(|sign: char| !sign.is_alphanumeric());
            let story = if story.is_empty() { "Nothing is in the way" } else { story };
            format!("{whose}{story}. The run ends on frame {}.", run.last_frame())
        })
    }
}

impl CaptionCase {
    fn read(table: &Table<'_>, scene: &Scene) -> Result<CaptionCase, Fault> {
        table.only(&["lanes", "when", "say"], &[])?;
        let lanes: Result<_, _> = table.texts("lanes")?.into_iter().map(Lane::from_key).collect();
        let when = Formula::parse(table.text("when")?.unwrap_or("true"), scene);
        let say = Words::parse(table.text("say")?.unwrap_or_default(), scene);
        Ok(CaptionCase {
            lanes: lanes.map_err(|problem| table.blame("lanes", problem))?,
            when: when.map_err(|problem| table.blame("when", problem))?,
            say: say.map_err(|problem| table.blame("say", problem))?,
        })
    }

    fn tell(&self, facts: &Facts<'_>) -> Option<String> {
        let read = |reading| facts.read(reading);
        self.when.value(&read).ok().filter(|holds| *holds != 0.0)?;
        self.say.fill(&read).ok()
    }
}

/// Whether two scenes have the same sprites and platforms, but for their places, sizes and velocities.
fn has_same_items(scene: &Scene, original: &Scene) -> bool {
    let is_same_sprite = |(a, b): (&Sprite, &Sprite)| Sprite { place: b.place, change: b.change, ..a.clone() } == *b;
    let is_same_platform =
        |(a, b): (&Platform, &Platform)| Platform { place: b.place, change: b.change, ..a.clone() } == *b;
    scene.sprites.len() == original.sprites.len()
        && scene.platforms.len() == original.platforms.len()
        && scene.sprites.iter().zip(&original.sprites).all(is_same_sprite)
        && scene.platforms.iter().zip(&original.platforms).all(is_same_platform)
}
