//! Where a Processing sketch is saved, and what it may be called.

use std::fs;
use std::io;
use std::path::{self, Path, PathBuf};

use crate::base::{Problem, SceneError};
use crate::code::processing;

/// Processing opens no sketch with a longer name.
const LONGEST_NAME: usize = 63;

/// A sketch becomes a Java class of its own name, so it cannot be called one of Java's words, or after a class that
/// Processing imports for every sketch or needs for starting it.
const RESERVED_NAMES: &str = "abstract assert boolean break byte case catch char class const continue default do \
    double else enum extends false final finally float for goto if implements import instanceof int interface long \
    native new null package permits private protected public record return sealed short static strictfp super switch \
    synchronized this throw throws transient true try var void volatile while yield \
    ArrayList BufferedReader File HashMap IOException InputStream OutputStream PApplet PrintWriter String";

/// Processing keeps `Jump.pde` in a folder `Jump`. Makes that folder, unless `asked` is in it already, and returns
/// the path to write.
pub fn make_sketch_folder(asked: &Path, sketch: &str) -> Result<PathBuf, SceneError> {
    let name = asked.file_stem().unwrap_or_default().to_string_lossy();
    check_name(&name, sketch).map_err(|problem| problem.within(&asked.to_string_lossy()))?;
    let file = format!("{name}.pde");
    if path::absolute(asked).is_ok_and(|path| path.parent().is_some_and(|folder| folder.ends_with(&*name))) {
        return Ok(asked.with_file_name(file));
    }
    let folder = asked.with_file_name(&*name);
    match fs::create_dir(&folder) {
        Err(error) if !folder.is_dir() => Err(no_folder(&error).within(&folder.to_string_lossy())),
        _ => Ok(folder.join(file)),
    }
}

fn no_folder(error: &io::Error) -> Problem {
    if error.kind() == io::ErrorKind::AlreadyExists {
        return Problem::new("this file is where the sketch's folder would go", "Give the sketch another name.");
    }
    let remedy = "Check that the folder around it exists and may be written to.";
    Problem::new(format!("the sketch's folder cannot be made: {error}"), remedy)
}

fn check_name(name: &str, sketch: &str) -> Result<(), Problem> {
    let what = if !is_well_formed(name) {
        format!("Processing needs a name of up to {LONGEST_NAME} English letters, digits and _, starting with a letter")
    } else if is_taken(name, sketch) {
        format!("a sketch cannot be called {name}, which already means something in its code")
    } else {
        return Ok(());
    };
    Err(Problem::new(what, format!("Try {}.pde.", similar_name(name, sketch))))
}

fn is_well_formed(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
        && name.len() <= LONGEST_NAME
}

fn is_taken(name: &str, sketch: &str) -> bool {
    // A variable or a constant may share a class's name.
    let is_like_a_class = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    RESERVED_NAMES.split(' ').any(|reserved| reserved == name)
        || (is_like_a_class && processing::words(sketch).contains(&name))
}

/// `my-jump` gives `MyJump`, and `Sprite` gives `SpriteGame`.
fn similar_name(name: &str, sketch: &str) -> String {
    let words = name.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let joined: String = words.map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    [joined.clone(), format!("{joined}Game"), format!("Game{joined}")]
        .into_iter()
        .find(|other| is_well_formed(other) && !is_taken(other, sketch))
        .unwrap_or_else(|| "Game".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    const SKETCH: &str = "class Sprite { float gravity = SCALE; String name = \"Jump\"; } // Wall";

    #[test]
    fn a_refused_name_comes_with_one_that_works() {
        for (name, similar) in [
            ("my jump", "MyJump"),
            ("classroom-jump", "ClassroomJump"),
            ("2nd", "Game2nd"),
            ("_x", "X"),
            ("прыжок", "Game"),
            ("Sprite", "SpriteGame"),
            ("File", "FileGame"),
            ("new", "New"),
            (&"a".repeat(64), "Game"),
        ] {
            let message = check_name(name, SKETCH).unwrap_err().to_string();
            assert!(message.ends_with(&format!("Try {similar}.pde.")), "{message}");
        }
    }

    #[test]
    fn only_a_class_takes_a_name() {
        for name in ["Jump", "Wall", "gravity", "SCALE", "sprite", "level_2"] {
            assert!(check_name(name, SKETCH).is_ok(), "{name}");
        }
    }
}
