//! Text in a format that is not read, refused by its name and with the way out.

use crate::base::Problem;

/// The bytes at the start of a file in which its format shows.
const HEAD: usize = 2_000;

/// `start` is the text from its first visible character.
pub fn recognise(start: &str) -> Option<Problem> {
    let head = start[..start.floor_char_boundary(HEAD)].to_lowercase();
    let starts = |marks: &[&str]| marks.iter().any(|mark| head.starts_with(mark));
    let is_json_with = |keys: &[&str]| is_json_object(start) && keys.iter().any(|key| start.contains(key));
    let (what, remedy) = if starts(&["{\\rtf"]) {
        (
            "this is rich text, as TextEdit and WordPad save it",
            "Save it as plain text (in TextEdit: Format > Make Plain Text), or paste its rows into the window.",
        )
    } else if is_json_with(&["\"__header__\"", "\"layerInstances\""]) {
        (
            "this is an LDtk project",
            "In LDtk's project settings turn on Super Simple Export, save, and open the CSV of the IntGrid layer.",
        )
    } else if is_json_with(&["\"ogmoVersion\""]) {
        ("this is an Ogmo Editor file", "Export a layer as a 2D array, and paste that list of rows into the window.")
    } else if is_json_with(&["\"nbformat\""]) {
        ("this is a Jupyter notebook", "Copy the cell that holds the level, and paste it into the window.")
    } else if starts(&["(lp0\n", "(dp0\n", "(lp1\n", "(dp1\n"]) {
        return Some(Problem::pickle());
    } else if starts(&["[gd_scene", "[gd_resource"]) {
        ("this is a Godot scene", "Write its tiles out as rows of characters or as CSV, or draw them in Tiled.")
    } else if starts(&["%yaml"]) && head.contains("unity3d") {
        ("this is a Unity scene", "Write its tiles out as rows of characters or as CSV, or draw them in Tiled.")
    } else if starts(&["<!doctype html", "<html"]) && !super::grid::holds_literal(start) {
        ("this is a web page", "Download the raw file, or copy the level from the page and paste it into the window.")
    } else if starts(&["version https://git-lfs"]) {
        ("this is a Git LFS pointer, which stands in for the real file", "Fetch the file with `git lfs pull`.")
    } else {
        return None;
    };
    Some(Problem::new(what, remedy))
}

/// JSON or XML that Tiled did not write. Only its game knows what the keys mean.
pub fn home_made(start: &str) -> Option<Problem> {
    if start.starts_with("<?xml") || start.starts_with("<svg") {
        let what = "this is XML, but not a Tiled map";
        return Some(Problem::new(what, "Open a .tmx that Tiled saved, or paste the level's rows into the window."));
    }
    let is_list_of_objects = start.strip_prefix('[').is_some_and(|rest| is_json_object(rest.trim_start()));
    (is_json_object(start) || is_list_of_objects).then(home_made_json)
}

pub fn home_made_json() -> Problem {
    Problem::new(
        "this is JSON of a game's own making, not a Tiled map",
        "Copy its list of rows alone and paste that into the window, or make the game print its tiles as rows.",
    )
}

/// `{"key":`, where `{"X X",` would be a Java array.
pub fn is_json_object(start: &str) -> bool {
    let inside = start.strip_prefix('{').map(str::trim_start);
    let after_key = inside.and_then(|inside| inside.strip_prefix('"')?.split_once('"'));
    after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
        || inside.is_some_and(|inside| inside.starts_with('}'))
}
