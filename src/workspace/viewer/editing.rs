//! Editing the focused lane's code.

use std::rc::Rc;

use crate::base::text::one_line;
use crate::code::Listing;
use crate::run::scripted;
use crate::scene::{EditedCode, Lane, Language};
use crate::script::ScriptError;
use crate::workspace::memo::Memo;
use crate::workspace::{Notice, ViewChange, Viewer};

/// Typed text that does not compile.
pub struct Draft {
    pub listing: Listing,
    error: Option<ScriptError>,
}

/// Each by the document's revision, the focused lane and the followed sprite.
#[derive(Default)]
pub(super) struct EditingMemos {
    draft: Memo<(u64, Lane, usize), Draft>,
    original: Memo<((u64, Lane, usize), Language), Listing>,
}

impl Viewer {
    /// The document's lane behind one on screen. Jump and Safe speeds run it without its code.
    pub fn whole_lane(&self, index: usize) -> Lane {
        self.document.lanes()[self.lanes.in_document(index)]
    }

    /// The focused lane's, if it is for the followed sprite.
    pub fn edited_code(&self) -> Option<&EditedCode> {
        self.scene().code_of(self.lanes.focused().lane()).filter(|code| code.sprite == self.view.sprite())
    }

    /// That of the listing on screen.
    pub fn code_language(&self) -> Language {
        self.edited_code().map_or(self.view.language(), |code| code.language)
    }

    /// The listing that the focused lane would have without its edits.
    pub fn original_listing(&self) -> Rc<Listing> {
        let (world, lane, language) = (self.focused_world(), self.lanes.focused().lane(), self.code_language());
        let list = || Listing::built_in(world, lane, &world.scene().sprites[self.view.sprite()], language);
        self.editing.original.get((self.editing_key(), language), list)
    }

    /// Whether a lane on screen shows an earlier run, since what is typed for it does not compile.
    pub fn is_out_of_date(&self, index: usize) -> bool {
        self.scene().code_of(self.lanes.shown()[index].lane()).is_some_and(|code| code.draft.is_some())
    }

    /// Why the listing cannot be edited, as a sentence.
    pub fn why_read_only(&self) -> Option<String> {
        let others = self.scene().code_of(self.lanes.focused().lane()).filter(|code| code.sprite != self.view.sprite());
        if self.rules.is_asking {
            Some("You can change this code after the question.".to_owned())
        } else if self.is_replay() {
            Some("A replay's code cannot be changed.".to_owned())
        } else if self.focused_world().links().any() {
            Some("These sprites hit each other, so their code cannot be changed.".to_owned())
        } else {
            let name = one_line(&self.scene().sprites[others?.sprite].name, 30);
            Some(format!("You have changed the code of {name}. A lane can have one sprite's code changed."))
        }
    }

    /// The edited listing exactly as it was typed, whether or not it compiles.
    pub fn typed_text(&self) -> Option<&str> {
        self.edited_code().map(|code| code.draft.as_deref().unwrap_or(&code.text))
    }

    pub fn draft(&self) -> Option<Rc<Draft>> {
        let code = self.edited_code()?;
        let text = code.draft.as_ref()?;
        Some(self.editing.draft.get(self.editing_key(), || Draft {
            listing: self.original_listing().edited(text),
            error: self.check(&EditedCode { text: text.clone(), draft: None, ..code.clone() }).err(),
        }))
    }

    /// What keeps the typed text from compiling, or else what ended its run. The span is in the typed text.
    pub fn code_error(&self) -> Option<ScriptError> {
        match self.draft() {
            Some(draft) => draft.error.clone(),
            None => self.edited_code().and(self.lanes.focused().ending())?.code_error().cloned(),
        }
    }

    fn editing_key(&self) -> (u64, Lane, usize) {
        (self.document.revisions().any, self.lanes.focused().lane(), self.view.sprite())
    }

    fn check(&self, code: &EditedCode) -> Result<(), ScriptError> {
        scripted::check(self.focused_world(), self.lanes.focused().lane(), code)
    }

    /// Text that does not compile is kept as a draft, and the lane goes on running the last that did.
    pub(in crate::workspace) fn type_code(&mut self, text: String) {
        if self.why_read_only().is_some() || self.walkthrough().is_none() {
            return;
        }
        let (language, original) = (self.code_language(), self.original_listing().text());
        let typed = EditedCode { language, sprite: self.view.sprite(), text, draft: None };
        let code = if typed.text == original {
            None
        } else if self.check(&typed).is_ok() {
            Some(typed)
        } else {
            let text = self.edited_code().map_or(original, |code| code.text.clone());
            Some(EditedCode { text, draft: Some(typed.text), ..typed })
        };
        self.timeline.pause();
        self.timeline.leave_lines();
        self.view.path_has_changed = true;
        self.keep_showing_the_code(language);
        let result = self.document.type_code(self.lanes.in_document(self.lanes.focus()), code);
        self.accepted(result);
    }

    /// By the lane's place on screen.
    pub(in crate::workspace) fn restore_original(&mut self, index: usize) {
        let lane = self.is_simulated(index).then(|| self.whole_lane(index));
        if let Some(code) = lane.and_then(|lane| self.scene().code_of(lane)) {
            self.keep_showing_the_code(code.language);
            self.set_lane(index, self.whole_lane(index).with_code(None));
        }
    }

    /// A lane that loses its edits must not turn to another language, or to the three formulas.
    fn keep_showing_the_code(&mut self, language: Language) {
        if language != self.view.language() {
            self.view.change(ViewChange::SetLanguage(language));
        }
        self.view.change(ViewChange::ShowAllCode(true));
    }

    /// One step that can be undone, and that says so if it takes edited code away.
    pub(in crate::workspace) fn change_lanes(&mut self, lanes: Vec<Lane>) {
        let is_lost = |old: &Lane| old.code().is_some() && lanes.iter().all(|new| new.code() != old.code());
        if self.document.lanes().iter().any(is_lost) {
            self.say_code_is_gone();
        }
        self.document.set_lanes(lanes);
    }

    pub(in crate::workspace) fn say_code_is_gone(&mut self) {
        self.notice = Some(Notice::Undoable("Your changes to the code are gone. Undo brings them back.".to_owned()));
    }
}
