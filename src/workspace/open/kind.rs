//! What a text is. Its content decides, since files get renamed and pasted text has no name.

use std::path::Path;

use super::{foreign, grid};
use crate::base::Problem;
use crate::lesson::{self, Lesson};
use crate::my_game::recording;
use crate::scene::Scene;

pub const SOURCE: [&str; 4] = ["py", "pde", "java", "js"];
const TILED: [&str; 6] = ["tmx", "tmj", "tsx", "tsj", "tx", "tj"];
/// What only Tiled's JSON says, in a map that may be cut short, a tileset or a template.
const TILED_WORDS: [&str; 6] =
    ["\"tilewidth\"", "\"tiledversion\"", "\"tilelayer\"", "\"objectgroup\"", "\"tileset\"", "\"compressionlevel\""];
/// The keys that a scene most often starts with.
const SCENE_KEYS: [&str; 6] = ["format", "title", "about", "frames", "gravity", "sprite"];

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Scene,
    Grid,
    Tiled,
    Recording,
}

pub fn extension(name: &Path) -> String {
    name.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a name can only be meant as a level's file, and not as a misspelt preset.
pub fn names_a_level(name: &Path) -> bool {
    let extension = extension(name);
    [&SOURCE[..], &TILED, &["csv", "tsv", "txt", "json", "framestep"]].concat().contains(&extension.as_str())
}

impl FileKind {
    pub fn of(name: &Path, text: &str) -> Result<FileKind, Problem> {
        let extension = extension(name);
        let (extension, start) = (extension.as_str(), text.trim_start());
        let is_source = SOURCE.contains(&extension);
        if recording::is_recording(start) || extension == "framestep" && start.is_empty() {
            return Ok(FileKind::Recording);
        }
        if let Some(problem) = foreign::recognise(start) {
            return Err(problem);
        }
        if start.is_empty() && extension != "toml" {
            return Err(Problem::new("the file is empty", "Check that the level was saved."));
        }
        if is_tiled(extension, start) {
            return Ok(FileKind::Tiled);
        }
        if let Some(problem) = foreign::home_made(start) {
            return Err(problem);
        }
        let statement = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
        let key = statement.and_then(|line| line.split_once('=')).map(|(key, _)| key.trim());
        let has_heading = text.lines().any(is_scene_heading);
        let may_be_scene = key.is_some() || statement.is_some_and(|line| line.starts_with('['));
        let is_scene = || (has_heading || text.contains("sprite") || text.contains("step")) && is_valid_scene(text);
        if has_heading && !is_source || may_be_scene && is_scene() {
            return Ok(FileKind::Scene);
        }
        let is_meant_as_scene = match extension {
            "toml" => may_be_scene || statement.is_none_or(|line| line.contains(':')),
            _ => !is_source && key.is_some_and(|key| SCENE_KEYS.contains(&key)),
        };
        if is_meant_as_scene {
            // A map whose rows all start with a wall is, to TOML, nothing but comments.
            let is_grid =
                grid::holds_literal(text) && key != Some("sprite") || key.is_none() && grid::could_be_grid(text);
            return Ok(if is_grid { FileKind::Grid } else { FileKind::Scene });
        }
        if ["csv", "tsv"].contains(&extension) || grid::could_be_grid(text) || grid::holds_literal(text) {
            return Ok(FileKind::Grid);
        }
        Err(if extension == "json" { foreign::home_made_json() } else { grid::no_grid() })
    }
}

fn is_tiled(extension: &str, start: &str) -> bool {
    let is_named = TILED.contains(&extension);
    match start.chars().next() {
        Some('<') if is_named => true,
        Some('<') => ["<map", "<tileset", "<template"].iter().any(|tag| start.contains(tag)),
        Some('{') => {
            let is_damaged = extension == "json" && !foreign::is_json_object(start);
            is_named
                || is_damaged
                || foreign::is_json_object(start) && TILED_WORDS.iter().any(|word| start.contains(word))
        }
        _ => false,
    }
}

/// `[[sprite]]`, misspelt or not, or a table that only a scene has.
fn is_scene_heading(line: &str) -> bool {
    let line = line.trim_start();
    let Some((name, rest)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) else { return false };
    let word = name.trim_matches(['[', ' ', '"', '\'']);
    let is_alone = rest.trim_start_matches([']', ' ']).chars().next().is_none_or(|next| next == '#');
    let is_name = word.len() >= 3 && word.chars().all(|c| c.is_ascii_alphabetic() || "._".contains(c));
    let is_known = ["sprite", "platform", "view", "step"].iter().any(|known| word.to_lowercase().starts_with(known));
    is_name && (is_known || is_alone && name.starts_with('[') && grid::has_word(word))
}

fn is_valid_scene(text: &str) -> bool {
    if lesson::is_lesson(text) { Lesson::parse(text, "").is_ok() } else { Scene::parse(text, "").is_ok() }
}
