//! The one box that numbers are typed into. It takes a number as it was meant, or else stays open and says why not.

use egui::text::CCursorRange;
use egui::{Align2, Context, Id, Key, Popup, RectAlign, Response, TextEdit, Ui};

use crate::base::Problem;
use crate::base::text::{TypedUnit, exact_number, read_typed_amount, read_typed_number};
use crate::picture::Ink;
use crate::ui::theme::{Palette, TextSize};
use crate::ui::widgets::fields::style_text_selection;
use crate::ui::widgets::{error_label, text, text_width};

/// Points that a box needs besides its text: 10 of padding on each side, and the cursor.
const MARGINS: f32 = 24.0;
/// Points. Every number within a scene's limits fits.
const WIDEST: f32 = 230.0;
const REFUSAL_WIDTH: f32 = 330.0;

/// What is in a box while it is open.
#[derive(Clone)]
pub struct Draft {
    text: String,
    /// The value that the box opened on, as shown.
    original: String,
    refusal: Option<Problem>,
    /// egui's count of passes when the box was last drawn. It is 0 until then.
    /// A box that has left the screen is closed.
    pass: u64,
}

impl Draft {
    /// Of the box that is open, if one is.
    pub fn current(ctx: &Context) -> Option<Draft> {
        Draft::of(ctx, ctx.data(|data| data.get_temp(open_box_id()))?)
    }

    fn of(ctx: &Context, id: Id) -> Option<Draft> {
        let draft: Draft = ctx.data(|data| data.get_temp(id))?;
        (draft.pass + 1 >= ctx.cumulative_pass_nr()).then_some(draft)
    }

    pub fn is_refused(&self) -> bool {
        self.refusal.is_some()
    }

    /// Whether the number being typed already has its decimal point.
    pub fn has_a_point(&self) -> bool {
        self.text != self.original && self.text.rsplit('/').next().is_some_and(|number| number.contains('.'))
    }
}

fn open_box_id() -> Id {
    Id::unique("open number box")
}

/// For a number that may be typed in more than one unit.
#[derive(Clone, Copy)]
pub struct Units<'a> {
    pub known: &'a [TypedUnit],
    /// The current value in the first of them, such as `3 tiles`.
    pub shown: &'a str,
    /// What to type instead of something unreadable.
    pub remedy: &'static str,
}

pub struct NumberField<'a> {
    name: &'a str,
    current: Option<f64>,
    /// Points. The box grows to fit a longer number.
    least_width: f32,
    size: TextSize,
    align: Align2,
    hint: &'a str,
    question: &'a str,
    units: Option<Units<'a>>,
    starts_typing: bool,
}

impl<'a> NumberField<'a> {
    pub fn new(name: &'a str, current: impl Into<Option<f64>>, least_width: f32) -> NumberField<'a> {
        NumberField {
            name,
            current: current.into(),
            least_width,
            size: TextSize::Label,
            align: Align2::RIGHT_CENTER,
            hint: "",
            question: "",
            units: None,
            starts_typing: false,
        }
    }

    /// Shown while the box is empty.
    pub fn hint(self, hint: &'a str) -> NumberField<'a> {
        NumberField { hint, ..self }
    }

    /// A larger box, which also takes the question's words as units.
    pub fn answering(self, question: &'a str) -> NumberField<'a> {
        NumberField { question, size: TextSize::Prompt, align: Align2::LEFT_CENTER, ..self }
    }

    pub fn units(self, units: Option<Units<'a>>) -> NumberField<'a> {
        NumberField { units, ..self }
    }

    /// Empties the box, and gives it this screen frame's keys.
    pub fn starts_typing(self, starts_typing: bool) -> NumberField<'a> {
        NumberField { starts_typing, ..self }
    }

    /// Returns a new number once the box is left, if `check` accepts it. An emptied box keeps its number.
    pub fn show(self, ui: &mut Ui, check: impl Fn(f64) -> Result<(), Problem>) -> Option<f64> {
        self.show_optional(ui, check).flatten()
    }

    /// The same for a number that may be a limit. One that is off is infinite, and its box is empty.
    /// Emptying the box switches it off, if `check` allows that.
    pub fn show_limit(self, ui: &mut Ui, check: impl Fn(f64) -> Result<(), Problem>) -> Option<f64> {
        let field = match self.current {
            Some(f64::INFINITY) => NumberField { current: None, hint: "none", ..self },
            _ => self,
        };
        field.show_optional(ui, &check)?.or_else(|| check(f64::INFINITY).is_ok().then_some(f64::INFINITY))
    }

    /// The same for a number that may be left out: an emptied box gives `Some(None)`.
    pub fn show_optional(self, ui: &mut Ui, check: impl Fn(f64) -> Result<(), Problem>) -> Option<Option<f64>> {
        let id = ui.make_persistent_id(format!("{} value", self.name));
        let original = match self.units {
            Some(units) => units.shown.to_owned(),
            None => self.current.map(exact_number).unwrap_or_default(),
        };
        // A drag that changes the value under an open box wins over what was typed.
        let kept = Draft::of(ui.ctx(), id).filter(|draft| draft.original == original);
        let mut draft = kept.unwrap_or_else(|| Draft { text: original.clone(), original, refusal: None, pass: 0 });
        if self.starts_typing {
            draft.text.clear();
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let response = self.text_box(ui, id, &mut draft);

        if !ui.memory(|memory| memory.has_focus(id)) {
            ui.data_mut(|data| data.remove::<Draft>(id));
            if draft.text == draft.original || ui.input(|input| input.key_pressed(Key::Escape)) {
                return None;
            }
            match self.read(&draft.text, check) {
                Ok(number) => return Some(number),
                Err(problem) => draft.refusal = Some(problem),
            }
            // A dialog that has opened over the box needs the keys more.
            if !ui.memory(|memory| memory.allows_interaction(ui.layer_id())) {
                return None;
            }
            response.request_focus();
            ui.ctx().request_repaint();
        }
        if let Some(problem) = &draft.refusal {
            // Above an answer's box, the reason would cover the question.
            let side = if self.question.is_empty() { RectAlign::TOP_START } else { RectAlign::RIGHT_START };
            show_refusal(&response, problem, side);
        }
        draft.pass = ui.ctx().cumulative_pass_nr();
        ui.data_mut(|data| {
            data.insert_temp(id, draft);
            data.insert_temp(open_box_id(), id);
        });
        None
    }

    fn text_box(&self, ui: &mut Ui, id: Id, draft: &mut Draft) -> Response {
        let needed = text_width(ui, &draft.text, self.size.mono()) + MARGINS;
        let width = needed.min(WIDEST).max(self.least_width);
        let shown = ui.scope(|ui| {
            style_text_selection(ui);
            if draft.is_refused() {
                ui.visuals_mut().selection.stroke.color = Palette::of(ui.ctx()).ink(Ink::Bad);
            }
            let field = TextEdit::singleline(&mut draft.text).id(id).font(self.size.mono()).align(self.align);
            field.hint_text(self.hint.to_owned()).desired_width(width).min_size(egui::vec2(width, 0.0)).show(ui)
        });
        let response = shown.inner.response.response.accessible_name(format!("{} value", self.name));
        if response.changed() {
            draft.refusal = None;
            // The box's width was chosen before this change.
            ui.ctx().request_repaint();
        }
        // A draft is also new when the value has changed under the open box.
        let is_new = draft.pass == 0 && response.has_focus();
        let is_entered = is_new || response.clicked();
        if is_entered && !self.starts_typing && (draft.text == draft.original || draft.is_refused()) {
            let mut state = shown.inner.state;
            state.cursor.set_char_range(Some(CCursorRange::select_all(&shown.inner.galley)));
            state.store(ui.ctx(), id);
        }
        response
    }

    fn read(&self, typed: &str, check: impl Fn(f64) -> Result<(), Problem>) -> Result<Option<f64>, Problem> {
        if typed.trim().is_empty() {
            return Ok(None);
        }
        let (number, remedy) = match self.units {
            Some(units) => (read_typed_amount(typed, units.known), units.remedy),
            None => (read_typed_number(typed, self.question), "Type one such as 15, −2.5 or 3/4."),
        };
        let number = number.map_err(|reason| Problem::new(reason.to_string(), remedy))?;
        check(number)?;
        Ok(Some(number))
    }
}

fn show_refusal(field: &Response, problem: &Problem, side: RectAlign) {
    let popup = Popup::from_response(field).align(side).gap(4.0).interactable(false);
    popup.width(REFUSAL_WIDTH).show(|ui| {
        ui.set_max_width(REFUSAL_WIDTH);
        error_label(ui, &format!("{}.", problem.what.replace('`', "")));
        let remedy = format!("{} Esc cancels.", problem.remedy.replace('`', ""));
        ui.label(text(remedy, TextSize::Label.regular(), Palette::of(ui.ctx()).text));
    });
}
