//! A listing that the user has changed, and how a scene file holds it.

use std::borrow::Cow;

use super::limits::{self, Range};
use super::settings::TOP_LEVEL;
use super::table::Table;
use super::write::Lines;
use super::{Lane, Language, Scene};
use crate::base::text::Named;
use crate::base::{Fault, Problem};

/// The code that moves one sprite, in each lane that names it.
#[derive(Clone, Debug, PartialEq)]
pub struct EditedCode {
    pub language: Language,
    pub sprite: usize,
    /// The whole listing as it last compiled. It is empty once its sprite has been deleted.
    pub text: String,
    /// What is typed, while that does not compile.
    pub draft: Option<String>,
}

impl EditedCode {
    /// Empties the code. It is not removed, since lanes name other code by its place.
    fn erase(&mut self) {
        (self.sprite, self.text, self.draft) = (0, String::new(), None);
    }
}

impl Scene {
    pub fn code_of(&self, lane: Lane) -> Option<&EditedCode> {
        self.code.get(lane.code()?).filter(|code| !code.text.is_empty())
    }

    /// Keeps only the code that the scene's own lanes run, in its order, and numbers it afresh.
    pub fn drop_unused_code(&mut self) {
        let is_run =
            |index: &usize| self.view.lanes.iter().any(|lane| self.code_of(*lane).and(lane.code()) == Some(*index));
        let kept: Vec<usize> = (0..self.code.len()).filter(is_run).collect();
        for lane in &mut self.view.lanes {
            *lane = lane.with_code(kept.iter().position(|index| Some(*index) == lane.code()));
        }
        self.code = kept.into_iter().map(|index| self.code[index].clone()).collect();
    }

    /// The scene with no text in the code that neither these lanes nor its own run. All code keeps its number.
    pub fn with_only_code_of(&self, lanes: &[Lane]) -> Cow<'_, Scene> {
        let is_run = |index: usize| lanes.iter().chain(&self.view.lanes).any(|lane| lane.code() == Some(index));
        let mut scene = Cow::Borrowed(self);
        for index in (0..self.code.len()).filter(|index| !is_run(*index)) {
            scene.to_mut().code[index].erase();
        }
        scene
    }

    /// An index one past the end adds the code.
    pub(super) fn set_code(&mut self, index: usize, code: EditedCode) -> Result<(), Problem> {
        limits::check_code(&code.text)?;
        limits::check_code(code.draft.as_deref().unwrap_or_default())?;
        if code.sprite >= self.sprites.len() || index > self.code.len() {
            return Err(Problem::new("the code belongs to a sprite or lane that is gone", "Edit the listing again."));
        }
        if index < self.code.len() {
            self.code[index] = code;
        } else {
            limits::check_count("code", index + 1, limits::EDITED_LISTINGS)?;
            self.code.push(code);
        }
        Ok(())
    }

    /// Follows the deletion of a sprite.
    pub(super) fn forget_code_of_sprite(&mut self, gone: usize) {
        for code in &mut self.code {
            if code.sprite == gone {
                code.erase();
            } else if code.sprite > gone {
                code.sprite -= 1;
            }
        }
    }
}

pub(super) fn read(table: &Table<'_>, scene: &Scene) -> Result<EditedCode, Fault> {
    table.only(&["language", "sprite", "text", "draft"], TOP_LEVEL)?;
    let language = table.choice("language")?.ok_or_else(|| table.missing("language", "\"Python\""))?;
    let names = || scene.sprites.iter().map(|sprite| sprite.name.as_str());
    let sprite = match table.text("sprite")? {
        Some(name) => names()
            .position(|other| other == name)
            .ok_or_else(|| table.blame("sprite", Problem::unknown("sprite", name, names())))?,
        None => 0,
    };
    let listing = |key| {
        let text = table.text(key)?;
        limits::check_code(text.unwrap_or_default()).map_err(|problem| table.blame(key, problem))?;
        Ok::<_, Fault>(text.map(|text| text.replace("\r\n", "\n")))
    };
    let text = listing("text")?.ok_or_else(|| table.missing("text", "'''the code'''"))?;
    Ok(EditedCode { language, sprite, text, draft: listing("draft")? })
}

/// Reads a lane's `code`, which counts the `[[code]]` tables from 1, as an index.
pub(super) fn read_index(lane: &Table<'_>, scene: &Scene) -> Result<Option<usize>, Fault> {
    let number = lane.number("code", Range::COUNT)?.map(|number| number as usize);
    if let Some(number) = number.filter(|number| *number > scene.code.len()) {
        let what = format!("`code` is {number}, but the number of [[code]] tables is {}", scene.code.len());
        return Err(lane.blame("code", Problem::new(what, "Add the [[code]] table, or delete this line.")));
    }
    Ok(number.map(|number| number - 1))
}

pub(super) fn write(code: &EditedCode, scene: &Scene, out: &mut Lines) {
    out.heading("[[code]]");
    out.put("language", code.language.name());
    out.put("sprite", &scene.sprites[code.sprite].name);
    out.put("text", &code.text);
    if let Some(draft) = &code.draft {
        out.put("draft", draft);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::dvec2;
    use crate::scene::{Edit, Item, Method};

    fn code(sprite: usize, text: &str) -> EditedCode {
        EditedCode { language: Language::Python, sprite, text: text.to_owned(), draft: None }
    }

    fn lane(index: usize) -> Lane {
        Lane::new(Method::Discrete).with_code(Some(index))
    }

    /// Three sprites with code of their own, and lanes for the third's and the second's.
    fn scene() -> Scene {
        let mut scene = Scene::starter();
        for _ in 0..2 {
            scene.edit(Edit::Duplicate(Item::Sprite(0), dvec2(40.0, 0.0))).unwrap();
        }
        for (index, text) in ["first", "second", "third"].into_iter().enumerate() {
            scene.edit(Edit::Code(index, code(index, text))).unwrap();
        }
        scene.view.lanes = vec![lane(2), lane(1)];
        scene
    }

    fn reopened(scene: &Scene) -> Scene {
        Scene::parse(&scene.to_toml(), "saved").unwrap()
    }

    #[test]
    fn any_text_comes_back_from_a_file() {
        let mut scene = scene();
        for text in
            ["\n'''\"\"\"\\n\n", "a\u{0}\u{1b}\u{7f}\r\tb\n", "é\n[[sprite]]\n[[platform]]\n''", "'\n\"", "\\\n x"]
        {
            scene.code[1] = EditedCode { draft: Some(text.repeat(2)), ..code(1, text) };
            assert_eq!(reopened(&scene), scene);
        }
        assert_eq!(Lane::from_key(&lane(1).key()).unwrap(), lane(1));
    }

    #[test]
    fn code_stays_with_its_sprite_when_others_are_renamed_or_deleted() {
        let mut scene = scene();
        scene.edit(Edit::Rename(Item::Sprite(2), "hero".to_owned())).unwrap();
        scene.edit(Edit::Delete(Item::Sprite(1))).unwrap();
        let scene = reopened(&scene);
        assert_eq!([scene.code_of(lane(2)), scene.code_of(lane(1))], [Some(&code(1, "third")), None]);
    }

    #[test]
    fn unused_code_is_dropped_and_the_lanes_keep_theirs() {
        let mut scene = scene();
        scene.drop_unused_code();
        assert_eq!(scene.code, [code(1, "second"), code(2, "third")]);
        assert_eq!(scene.view.lanes, [lane(1), lane(0)]);
    }

    #[test]
    fn bad_code_tables_are_refused_by_name() {
        let text = scene().to_toml();
        let long = format!("\"{}\"", "x".repeat(limits::CODE_BYTES + 1));
        for (old, new, said) in [
            ("code = 3", "code = 4", "[[code]] tables is 3"),
            ("\"Python\"", "\"Pyton\"", "Did you mean `Python`"),
            ("sprite = \"player\"", "sprite = \"playr\"", "Did you mean `player`"),
            ("text = \"first\"", "", "has no `text`"),
            ("\"first\"", &long, "limit of 100,000"),
        ] {
            let refusal = Scene::parse(&text.replace(old, new), "test").unwrap_err().to_string();
            assert!(refusal.contains(said), "{refusal}");
        }
        assert!(scene().edit(Edit::Code(0, code(0, &long))).is_err());
        assert!(scene().edit(Edit::Code(4, code(0, "far"))).is_err());
    }
}
