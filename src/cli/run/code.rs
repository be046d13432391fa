//! `framestep run --code`: a file of physics moves the scene's first sprite.

use std::path::Path;

use crate::base::text::{Named, plain_number};
use crate::base::{Problem, SceneError};
use crate::cli::args::SceneArgs;
use crate::physics::World;
use crate::run::scripted::{GameCode, with_constant};
use crate::run::{History, Simulation};
use crate::scene::{self, Lane, Language, Method, Setting};

/// The whole run. It is made before anything is printed, since an error in the code fails the command.
pub fn run_file(world: &World, path: &Path, scene: &SceneArgs) -> Result<History, SceneError> {
    let name = path.to_string_lossy();
    let is_its_language =
        |language: &Language| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(language.extension()));
    let language = Language::ALL.iter().copied().find(is_its_language).ok_or_else(|| {
        Problem::new("this is not a .py, .java or .pde file", "Write one with `framestep export --physics-only`.")
            .within(&name)
    })?;
    if world.links().is_linked(0) {
        let what = "the first sprite hits other sprites, and your code cannot move such a crowd yet";
        return Err(Problem::new(what, "Use a scene whose first sprite meets only platforms.").within(&name));
    }
    let mut text = scene::read_text(path).map_err(|problem| problem.within(&name))?;
    for setting in scene.assigned_keys().filter_map(Setting::from_name) {
        let value = plain_number(setting.read(&world.scene().settings).min(f32::MAX.into()), 12);
        text = with_constant(language, &text, setting.name(), &value).unwrap_or(text);
    }
    let lane = Lane::new(method_named_in(&text));
    let mut run =
        History::of_simulation(world, lane, Simulation::of_code(world, lane, GameCode::of_file(language, &text), 0));
    run.extend(world, u64::MAX);
    let Some((frame, error)) = run.ending().and_then(|ending| Some((ending.frame, ending.code_error()?))) else {
        return Ok(run);
    };
    let when = if frame > 1 { format!("On frame {frame}: ") } else { String::new() };
    let problem = Problem::new(when + &error.what, &error.remedy);
    Err(match error.span {
        Some(span) => problem.at(span.start as usize).locate(&name, &text),
        None => problem.within(&name),
    })
}

/// The method in an export's first comment. The referee takes the sprite to have that method's shape.
fn method_named_in(text: &str) -> Method {
    let mut words = text.lines().next().unwrap_or_default().split(|character: char| !character.is_alphabetic());
    words.find_map(Method::from_name).unwrap_or(Method::Discrete)
}
