//! A listing that the user has changed, and how a scene file holds it.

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

impl Scene {
    pub fn code_of(&self, lane: Lane) -> Option<&EditedCode> {
        self.code.get(lane.code()?).filter(|code| !code.text.is_empty())
    }

    /// Keeps only the code that the scene's own lanes run, and numbers it afresh.
    pub fn drop_unused_code(&mut self) {
        let mut kept: Vec<usize> = Vec::new();
        for place in 0..self.view.lanes.len() {
            let lane = self.view.lanes[place];
            let old = self.code_of(lane).and(lane.code());
            kept.extend(old.filter(|old| !kept.contains(old)));
            self.view.lanes[place] = lane.with_code(kept.iter().position(|index| Some(*index) == old));
        }
        self.code = kept.into_iter().map(|index| self.code[index].clone()).collect();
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

    /// Follows the deletion of a sprite. Its own code is emptied and not removed, since lanes name code by its place.
    pub(super) fn forget_code_of_sprite(&mut self, gone: usize) {
        for code in &mut self.code {
            if code.sprite == gone {
                *code = EditedCode { language: code.language, sprite: 0, text: String::new(), draft: None };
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
