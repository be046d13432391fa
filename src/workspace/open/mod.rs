//! Opens whatever the user names, drops or pastes: a scene, a level, a lesson, a recording or a link.

mod foreign;
mod kind;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::{Problem, SceneError};
use crate::lesson::{self, Lesson};
use crate::my_game::recording::{RecordedGame, Recording};
use crate::scene::levels::{self, Format, Level, LevelOptions, grid};
use crate::scene::{self, Scene};
use crate::workspace::link::{self, Content, Link};
use kind::FileKind;

#[derive(Clone, Debug, PartialEq)]
pub struct Opened {
    pub scene: Scene,
    /// `None` for a scene file or a preset.
    pub level: Option<Level>,
    /// The file it came from, if any.
    pub path: Option<PathBuf>,
    /// With its first step as the scene.
    pub lesson: Option<Arc<Lesson>>,
    /// With its scene as the scene. That is never saved to `path`, which would destroy the recording.
    pub game: Option<Arc<RecordedGame>>,
    /// From a link.
    pub moment: link::Moment,
}

impl Opened {
    /// With any changes that a link made to it.
    pub fn into_scene(self) -> Scene {
        self.moment.changed.map_or(self.scene, |changed| *changed)
    }
}

impl From<Scene> for Opened {
    fn from(scene: Scene) -> Opened {
        Opened { scene, level: None, path: None, lesson: None, game: None, moment: link::Moment::default() }
    }
}

impl From<RecordedGame> for Opened {
    fn from(game: RecordedGame) -> Opened {
        let scene = game.scene.clone();
        Opened { game: Some(Arc::new(game)), ..scene.into() }
    }
}

impl From<Lesson> for Opened {
    fn from(lesson: Lesson) -> Opened {
        let first = lesson.steps[0].scene.clone();
        Opened { lesson: Some(Arc::new(lesson)), ..first.into() }
    }
}

/// A scene, lesson or level file, a built-in one, or a link. A file wins over a preset of the same name.
pub fn open(name: &Path, options: &LevelOptions) -> Result<Opened, SceneError> {
    let text = name.to_string_lossy();
    let blame = |problem: Problem| problem.within(&text);
    let is_link = link::is_link(&text) && !name.exists();
    let lesson = if name.is_file() { None } else { lesson::built_in(&text) };
    let is_preset =
        if name.exists() { name.is_dir() && scene::presets::find(&text).is_some() } else { !kind::names_a_level(name) };
    if !is_link && lesson.is_none() && !is_preset {
        let opened = read(name, scene::read_text(name).map_err(blame)?, options)?;
        return Ok(Opened { path: opened.path.filter(|_| name.is_file()), ..opened });
    }
    check_options(FileKind::Scene, options).map_err(blame)?;
    match lesson {
        Some(lesson) => Ok(lesson.into()),
        None if is_link => open_link(&text),
        None => Ok(scene::load_preset(name)?.into()),
    }
}

/// A recording that has just been made. One that replays another has that beside it.
#[cfg(not(target_family = "wasm"))]
pub fn open_recorded(path: &Path, before: Option<&RecordedGame>) -> Result<Opened, SceneError> {
    let opened = open(path, &LevelOptions::default())?;
    let Some((game, before)) = opened.game.as_ref().zip(before) else { return Ok(opened) };
    let game = game.after(before).map_err(|problem| problem.within(&path.to_string_lossy()))?;
    Ok(Opened { path: opened.path, ..game.into() })
}

/// A link, or the text of anything that a file may hold.
pub fn open_pasted(pasted: &str) -> Result<Opened, SceneError> {
    const NAME: &str = "Pasted level";
    if link::is_link(pasted) {
        return open_link(pasted);
    }
    let text = scene::read_all(pasted.as_bytes()).map_err(|problem| problem.within(NAME))?;
    Ok(Opened { path: None, ..read(NAME.as_ref(), text, &LevelOptions::default())? })
}

pub fn open_link(address: &str) -> Result<Opened, SceneError> {
    let Link { content, moment } = link::read(address)?;
    let opened = match content {
        Content::Scene(scene) => Opened::from(*scene),
        Content::Lesson(lesson) => Opened::from(lesson),
        Content::Game(game) => Opened::from(*game),
    };
    Ok(Opened { moment, ..opened })
}

/// A scene, lesson or level whose file has been read already.
pub fn read(name: &Path, text: String, options: &LevelOptions) -> Result<Opened, SceneError> {
    let (blame, path) = (|problem: Problem| problem.within(&name.to_string_lossy()), Some(name.to_owned()));
    let kind = FileKind::of(name, &text).map_err(blame)?;
    check_options(kind, options).map_err(blame)?;
    let format = match kind {
        FileKind::Scene if lesson::is_lesson(&text) => {
            return Ok(Opened { path, ..Lesson::parse(&text, &name.to_string_lossy())?.into() });
        }
        FileKind::Scene => return Ok(Opened { path, ..scene::parse_file(name, &text)?.into() }),
        FileKind::Recording => {
            let mut recording = Recording::parse(text, &name.to_string_lossy())?;
            // The game's name comes from the file, and so may be any text.
            let beside = Path::new(&recording.game).file_name().map(|game| name.with_file_name(game));
            recording.main_file = beside.filter(|game| game.is_file());
            let roles = recording.roles(options.player.as_deref(), &options.solids).map_err(blame)?;
            return Ok(Opened { path, ..RecordedGame::new(Arc::new(recording), roles).map_err(blame)?.into() });
        }
        FileKind::Grid => Format::Grid,
        FileKind::Tiled => Format::Tiled,
    };
    let (scene, level) = levels::read(format, name, text, options).map_err(blame)?;
    Ok(Opened { path, level: Some(level), ..scene.into() })
}

/// Another grid of a level's file, as a level newly opened.
pub fn other_grid(level: &Level, grid: &str) -> Result<Opened, SceneError> {
    let (name, text) = &*level.source;
    let options = LevelOptions { grid: Some(grid.to_owned()), ..LevelOptions::default() };
    Ok(Opened { path: None, ..read(name, text.clone(), &options)? })
}

/// Whether this is source code with no level in it.
pub fn is_code_without_level(name: &Path, text: &str) -> bool {
    let finds_no_grid = |error: SceneError| error.problem == grid::no_grid();
    kind::SOURCE.contains(&kind::extension(name).as_str())
        && read(name, text.to_owned(), &LevelOptions::default()).is_err_and(finds_no_grid)
}

fn check_options(kind: FileKind, options: &LevelOptions) -> Result<(), Problem> {
    let for_levels = LevelOptions { player: None, solids: Vec::new(), ..options.clone() };
    let (what, remedy) = match kind {
        FileKind::Scene | FileKind::Grid | FileKind::Tiled
            if options.player.is_some() || !options.solids.is_empty() =>
        {
            (
                "`--player` and `--solids` are for recordings, and this is not one",
                "Leave them out, or make a recording with `framestep record`. A level's flag is `--solid`.",
            )
        }
        FileKind::Scene | FileKind::Recording if for_levels != LevelOptions::default() => (
            "`--tile`, `--solid`, `--one-way`, `--grid` and `--layer` are for level files, and this is not one",
            "Leave them out, or name a grid of tiles or a Tiled map.",
        ),
        FileKind::Grid if options.layers.is_some() => {
            ("`--layer` is for Tiled maps, and a grid has no layers", "Name the solid codes with `--solid`.")
        }
        FileKind::Tiled if options.grid.is_some() => {
            ("`--grid` is for grids in text or source code, and this is a Tiled map", "Name its layers with `--layer`.")
        }
        _ => return options.tile.map_or(Ok(()), |tile| levels::check_tile("--tile", tile)),
    };
    Err(Problem::new(what, remedy))
}
