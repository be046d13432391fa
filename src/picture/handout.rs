//! The paths that the window and the commands use for [`super::export`].

use super::Runs;
pub use super::export::{self as picture, Handout, Product, film, slide};
pub use super::worksheet;
use crate::code::Excerpt;
use crate::lesson::Step;
use crate::physics::World;
use crate::run::walkthrough::{CodeChoice, Walkthrough};

impl Excerpt {
    pub fn of_step(world: &World, runs: &Runs, choice: CodeChoice, step: &Step) -> Vec<Excerpt> {
        if let Some(setting) = step.setting {
            return vec![Excerpt::of_setting(
                world,
                runs.histories()[0].lane(),
                choice.sprite,
                choice.language,
                setting,
            )];
        }
        let walkthrough = |(lane, run)| Walkthrough::new(runs.world(world, lane), run, choice);
        let lanes: Vec<Walkthrough> = runs.histories().iter().enumerate().map(walkthrough).collect();
        Excerpt::of_lanes(&lanes.iter().map(Walkthrough::listing).collect::<Vec<_>>(), step.helper.as_deref())
    }
}
