//! The fields that a link to a lesson has of its own.

use crate::base::text::{Named, plain_number};
use crate::code::Language;
use crate::scene::limits;
use crate::workspace::viewer::fields;
use crate::workspace::viewer::fields::{Field, given, line_field, listed, switch};
use crate::workspace::{OpenLesson, Viewer, link};

impl OpenLesson {
    /// The guess is left out, since a link is for someone else.
    pub(in crate::workspace) fn fields(&self, viewer: &Viewer) -> Vec<(String, String)> {
        let (step, language) = (self.step(), viewer.view.language());
        if self.is_at_summary() {
            return vec![("summary".to_owned(), switch(true))];
        }
        // A link to a lab must not give its sender's code away.
        if self.lab.is_some() {
            return given([("step", self.lesson().steps.len() > 1, (self.index() + 1).to_string())]);
        }
        let shows_answer = self.is_revealed() && self.card().quiz.is_some();
        let usual_frame = if shows_answer { self.card().to } else { self.worked_frame() };
        let values = listed(step.scene.view.controls.iter().map(|param| {
            let value = viewer.scene().get(*param);
            param.word_for(value).map_or_else(|| plain_number(value, 6), str::to_owned)
        }));
        given([
            ("step", true, (self.index() + 1).to_string()),
            ("sums", !shows_answer && self.sums_shown() > 0, self.sums_shown().to_string()),
            ("reveal", shows_answer, switch(true)),
            ("controls", viewer.document.is_edited(), values),
            ("language", language != self.lesson().language.unwrap_or(Language::Java), language.name().to_lowercase()),
            ("typed", viewer.typed_text().is_some(), viewer.typed_text().map(link::pack).unwrap_or_default()),
            ("frame", viewer.frame() != usual_frame, viewer.frame().to_string()),
            line_field(viewer),
        ])
    }

    pub(in crate::workspace) fn apply_field(&mut self, field: Field<'_>, viewer: &mut Viewer) -> Option<()> {
        match field.key {
            "step" => self.go_to_step(field.place()?, viewer),
            "sums" => self.show_sums(field.value.parse().ok()?, viewer),
            "summary" if field.is_on()? => self.go_to_summary(viewer),
            "reveal" if field.is_on()? => self.reveal(viewer),
            "controls" if self.open_question().is_none() => {
                for (param, value) in self.step().scene.view.controls.iter().zip(field.list()) {
                    viewer.set(*param, param.parse(value).ok()?);
                }
                viewer.document.end_gesture();
            }
            "typed" if self.lab.is_some() => return None,
            "typed" => {
                viewer.type_code(link::unpack(field.value, limits::CODE_BYTES as u64).ok()?);
                viewer.document.end_gesture();
            }
            // The steps choose these.
            "controls" | "screen" | "lanes" | "lane" => return None,
            "focus" => viewer.lanes.focus_on_shown(field.place()?),
            _ => fields::apply(viewer, field)?,
        }
        Some(())
    }
}
