//! Finds the scene that a user named: a file or a preset.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Scene, binary, limits, presets};
use crate::base::text::{decode, nearest};
use crate::base::{Problem, SceneError};

/// A preset, for a name that is no file.
pub fn load_preset(name: &Path) -> Result<Scene, SceneError> {
    let text = name.to_string_lossy();
    if let Some(preset) = presets::find(&text) {
        return Ok(preset.scene());
    }
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let remedy = match nearest(&stem, presets::all().map(|preset| preset.name)) {
        Some(preset) => format!("Did you mean the preset `{preset}`? `framestep presets` lists them all."),
        None => "Check the path, or pick a name from `framestep presets`.".to_owned(),
    };
    Err(Problem::new("there is no such file or preset", remedy).within(&text))
}

/// A scene with no title takes its file's name.
pub fn parse_file(path: &Path, text: &str) -> Result<Scene, SceneError> {
    let mut scene = Scene::parse(text, &path.to_string_lossy())?;
    if scene.title.trim().is_empty() {
        scene.title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    }
    Ok(scene)
}

pub fn read_text(path: &Path) -> Result<String, Problem> {
    if path.is_dir() {
        return Err(Problem::new(
            "this is a folder, not a file",
            "Open the level or scene inside it; a Processing sketch is its .pde file.",
        ));
    }
    read_all(File::open(path).map_err(unreadable)?)
}

fn unreadable(error: io::Error) -> Problem {
    Problem::new(format!("the file cannot be read: {error}"), "Check its path and permissions.")
}

pub fn read_all(source: impl Read) -> Result<String, Problem> {
    // A pipe or device has no length to ask for, so the limit is put on the reading.
    let mut bytes = Vec::new();
    source.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        let what = format!("the file is larger than the limit of {} MB", limits::FILE_BYTES >> 20);
        return Err(Problem::new(what, limits::SPLIT_IT));
    }
    if let Some(problem) = binary::recognise(&bytes) {
        return Err(problem);
    }
    decode(&bytes).ok_or_else(|| {
        Problem::new(
            "this is not a text file",
            "Save it as plain text in UTF-8, or check that it is the file you meant.",
        )
    })
}
