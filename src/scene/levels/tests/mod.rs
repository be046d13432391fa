//! Small levels, with their platforms worked out by hand.

mod grid;
mod player;
mod saving;
mod text;
mod tiled;
mod tilesets;

use super::{LevelOptions, size};
use crate::base::SceneError;
use crate::workspace::open::{Opened, open};

fn try_open(name: &str, bytes: impl AsRef<[u8]>, options: &LevelOptions) -> Result<Opened, SceneError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    open(&path, options)
}

#[track_caller]
fn opened(name: &str, bytes: impl AsRef<[u8]>) -> Opened {
    try_open(name, bytes, &LevelOptions::default()).unwrap()
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, words: &str) {
    let message = try_open(name, bytes, &LevelOptions::default()).unwrap_err().to_string();
    assert!(message.contains(words), "no {words:?} in: {message}");
}

/// Left, top, width and height of each platform.
fn boxes(opened: &Opened) -> Vec<[f64; 4]> {
    let places = opened.scene.platforms.iter().map(|platform| platform.place);
    places.map(|place| [place.position.x, place.position.y, place.size.x, place.size.y]).collect()
}

fn solid_names(opened: &Opened) -> Vec<&str> {
    let legend = &opened.level.as_ref().unwrap().legend;
    legend.iter().filter(|entry| entry.kind.makes_platforms()).map(|entry| entry.name.as_str()).collect()
}

fn notes(opened: &Opened) -> String {
    opened.level.as_ref().unwrap().notes.join("\n")
}

fn names(names: &[&str]) -> Option<Vec<String>> {
    Some(names.iter().map(ToString::to_string).collect())
}

#[test]
fn levels_that_would_take_too_much_memory_are_refused_by_a_count() {
    for (name, text, words) in [
        ("a.csv", "0\u{a0}".repeat(size::CELLS + 1), "more cells than the limit"),
        ("a.tmx", format!("<map {}", "=".repeat(size::ATTRIBUTES + 1)), "more XML attributes than the limit"),
        ("a.json", "{:::,,,".repeat(900_000), "more memory than the limit"),
    ] {
        let message =
            crate::workspace::open::read(name.as_ref(), text, &LevelOptions::default()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
