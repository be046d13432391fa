//! The card that goes with the stage in a lesson or a presentation: code, a plot, a table or sums.

use std::rc::Rc;

use egui::{Rect, Ui};

use crate::code::Excerpt;
use crate::lesson::Show;
use crate::run::walkthrough::Walkthrough;
use crate::ui::panels::{PanelStates, code, plot};
use crate::ui::shared::Shared;
use crate::ui::teaching::{excerpts, sums};
use crate::ui::widgets::{CARD_PADDING, card, cut_top, row};
use crate::workspace::{OpenLesson, Viewer};

/// Points.
const TITLE_HEIGHT: f32 = 26.0;
/// For the title and the languages.
const LEAST_CODE_WIDTH: f32 = 320.0;
/// Of a listing on a phone, where about one row in three wraps.
const WRAPPED_ROW_HEIGHT: f32 = 23.0;

pub enum Aside<'a> {
    Listing(Rc<Walkthrough>),
    Excerpts(Rc<Vec<Excerpt>>),
    Plot,
    Table,
    Sums(&'a OpenLesson),
}

impl<'a> Aside<'a> {
    pub fn of(viewer: &Viewer, lesson: Option<&'a OpenLesson>) -> Option<Aside<'a>> {
        let Some(open) = lesson else {
            let lines = viewer.walkthrough()?;
            return Some(if viewer.view().shows_code() { Aside::Listing(lines) } else { Aside::Plot });
        };
        match open.step().show {
            // Excerpts mark what differs, which would give a mystery away.
            Show::Code if viewer.hidden().rules => viewer.walkthrough().map(Aside::Listing),
            Show::Code => {
                open.excerpts(viewer).map(Aside::Excerpts).or_else(|| viewer.walkthrough().map(Aside::Listing))
            }
            Show::Plot => Some(Aside::Plot),
            Show::Table => Some(Aside::Table),
            Show::Sums => Some(Aside::Sums(open)),
            Show::Stage | Show::Jump | Show::Map | Show::Starts | Show::Cost => None,
        }
    }

    /// Points, of the `room` that it shares with the stage. A whole listing needs more to be read from afar.
    pub fn width(&self, room: f32) -> f32 {
        match self {
            Aside::Listing(lines) if !lines.shows_formulas() => room / 2.0,
            Aside::Excerpts(excerpts) => {
                (excerpts::wanted_width(excerpts) + 2.0 * CARD_PADDING.x).max(LEAST_CODE_WIDTH).min(room / 2.0)
            }
            _ => (room * 0.4).clamp(440.0, 520.0).min(room / 2.0),
        }
    }

    /// Points, for a card that is stacked under the stage.
    pub fn least_height(&self, is_walk: bool) -> f32 {
        let inside = match self {
            Aside::Listing(lines) if lines.shows_formulas() => TITLE_HEIGHT + 130.0,
            // A walk scrolls its listing to the lit line, and must keep the stage in view.
            Aside::Listing(lines) if !is_walk => {
                TITLE_HEIGHT + WRAPPED_ROW_HEIGHT * lines.listing().main.rows.len() as f32
            }
            Aside::Listing(_) | Aside::Table => 220.0,
            Aside::Excerpts(excerpts) => TITLE_HEIGHT + excerpts::least_height(excerpts),
            Aside::Plot => 160.0,
            Aside::Sums(open) => sums::least_height(open),
        };
        inside + 2.0 * CARD_PADDING.y
    }

    pub fn show(&self, shared: &mut Shared<'_>, ui: &mut Ui, room: Rect, panels: &mut PanelStates) {
        let mut inside = card(ui, room);
        let mut header = |ui: &mut Ui| row(ui, "beside the stage", cut_top(&mut inside, TITLE_HEIGHT - 4.0, 4.0));
        match self {
            Aside::Listing(lines) => {
                code::plain_header(shared, &mut header(ui));
                // Each step scrolls its own listing.
                let step = shared.activity.lesson().map(OpenLesson::index);
                ui.push_id(step, |ui| panels.code.show(shared, ui, inside, lines));
            }
            Aside::Excerpts(excerpts) => {
                code::plain_header(shared, &mut header(ui));
                excerpts::show(shared, ui, inside, excerpts);
            }
            Aside::Plot => {
                header(ui).label(plot::title(shared));
                plot::show(shared, ui, inside);
            }
            Aside::Table => panels.table.show(shared, ui, inside),
            Aside::Sums(open) => sums::show(shared, ui, inside, open),
        }
    }
}
