//! Opens the files that are dropped or picked together: a scene or level, and a map's tilesets and templates.

use std::path::PathBuf;

use crate::base::Problem;
use crate::scene::levels::{Companions, Level, LevelOptions};
use crate::workspace::open;
use crate::workspace::{Command, Notice};

/// A file's path, and its text or why that could not be read.
pub type Arrival = (PathBuf, Result<String, Problem>);

/// What to do about these files. `waiting` holds tilesets and templates that came before their map.
pub fn open_together(files: Vec<Arrival>, waiting: &mut Companions, open_level: Option<&Level>) -> Option<Command> {
    let (companions, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|(path, text)| Companions::is_one(path, text));
    let has_companions = !companions.is_empty();
    let mut arrived = Companions::default();
    for (path, text) in companions {
        arrived.add(&path, text);
    }
    // A map may come with its pictures, and with whatever else is in its folder.
    let likeliest = others
        .into_iter()
        .filter(|(_, text)| text.is_ok() || !has_companions)
        .min_by_key(|(_, text)| (!is_map(text), text.is_err()));
    let (path, text) = match (likeliest, open_level) {
        (Some(file), _) => file,
        (None, Some(level)) if level.companions.asks_for_any_of(&arrived) => {
            (level.source.0.clone(), Ok(level.source.1.clone()))
        }
        (None, _) => {
            waiting.extend(arrived);
            let words = "That is a part of a Tiled map, and has been kept for it. Now open the map.";
            return has_companions.then(|| Command::Notify(Notice::Done(words.to_owned())));
        }
    };
    let mut options = LevelOptions::default();
    if is_map(&text) {
        // A map that is opened again keeps those that it had.
        if let Some(level) = open_level.filter(|level| level.source.0 == path) {
            options.companions = Companions::clone(&level.companions);
        }
        options.companions.extend(std::mem::take(waiting));
        options.companions.extend(arrived);
    }
    let text = text.map_err(|problem| problem.within(&path.to_string_lossy()));
    Some(Command::Open(text.and_then(|text| open::read(&path, text, &options)).map(Box::new)))
}

fn is_map(text: &Result<String, Problem>) -> bool {
    text.as_ref().is_ok_and(|text| text.trim_start().starts_with(['<', '{']) && text.contains("tilewidth"))
}
