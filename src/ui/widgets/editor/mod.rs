//! The code editor, for listings, edits and recordings alike: one text, with notes under its lines and marks beside them.

mod colors;
mod layout;
mod typing;

pub use colors::colored;

use std::ops::Range;

use egui::style::ScrollAnimation;
use egui::text::{CCursor, LayoutJob};
use egui::{
    Align, Align2, Color32, Frame, Id, Label, Link, Rect, Role, ScrollArea, Sense, TextBuffer, TextEdit, Ui, UiBuilder,
    WidgetInfo, pos2, vec2,
};

use crate::picture::Ink;
use crate::scene::Language;
use crate::script::ScriptError;
use crate::ui::theme::{Palette, TextSize};
use crate::ui::widgets::column;
use layout::{Notes, Page};
use typing::Buffer;

/// A row's height and a character's width, as shares of the font size.
pub const ROW_HEIGHT: f32 = 1.25;
pub const CHARACTER_WIDTH: f32 = 0.602;
/// Points, for the marks.
const GUTTER: f32 = 18.0;
/// Typing and pasting stop here, so that a keystroke is laid out within a screen frame.
const MOST_CHARACTERS: usize = 60_000;

/// What the editor shows. A row is a line of `text`, from 0.
pub struct Code<'a> {
    pub text: &'a str,
    pub language: Language,
    /// Points.
    pub size: f32,
    pub is_editable: bool,
    /// The number of the first line, if lines are numbered.
    pub first_number: Option<usize>,
    /// The rows that have just run.
    pub lit: Range<usize>,
    pub notes: Vec<Note>,
    pub marks: Vec<Mark>,
    /// Words that can be clicked, under the notes of the first lit row.
    pub links: Vec<String>,
    /// Its span is in `text`. With none, it is shown under the first row.
    pub error: Option<&'a ScriptError>,
    pub scroll_to: Option<ScrollTarget>,
}

/// A line of words under a row, such as `−12 + 4 → −8`.
pub struct Note {
    pub row: usize,
    pub words: String,
    /// Follows the words, in bold and in `ink`. `Ink::Muted` greys the words too.
    pub result: String,
    pub ink: Ink,
}

pub struct Mark {
    pub row: usize,
    pub kind: MarkKind,
    pub tooltip: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MarkKind {
    Changed,
    DeletedBelow,
    /// Not wrong, but not the usual way.
    Different,
    /// The line never ran.
    Idle,
    Wrong,
}

/// The editor scrolls to the row once for each new target, so that the user can scroll away from it.
#[derive(Clone, Copy, PartialEq)]
pub struct ScrollTarget {
    pub row: usize,
    /// Tells one visit to the row from the next: a frame, and a place among its lines.
    pub moment: (u32, usize),
}

#[derive(Default)]
pub struct Typed {
    /// The whole text, if the user has just changed it.
    pub text: Option<String>,
    pub has_left: bool,
    /// The index of the link that has just been clicked.
    pub link: Option<usize>,
}

#[derive(Default)]
pub struct Editor {
    /// The text as it was last shown or typed, in colour.
    job: LayoutJob,
    style: Option<(Language, f32, Color32)>,
    /// With the size of the room.
    scrolled_for: Option<(ScrollTarget, [u32; 2])>,
}

impl<'a> Code<'a> {
    /// Read-only, and with nothing marked.
    pub fn new(text: &'a str, language: Language, size: f32) -> Code<'a> {
        Code {
            text,
            language,
            size,
            is_editable: false,
            first_number: None,
            lit: 0..0,
            notes: Vec::new(),
            marks: Vec::new(),
            links: Vec::new(),
            error: None,
            scroll_to: None,
        }
    }

    pub fn error_row(&self) -> Option<usize> {
        self.error.map(|error| error.line(self.text).map_or(0, |line| line - 1))
    }

    /// Points.
    fn gutter(&self) -> f32 {
        let digits = self.first_number.map_or(0, |first| (first + self.text.lines().count()).to_string().len());
        GUTTER + digits as f32 * self.size * CHARACTER_WIDTH
    }
}

impl Editor {
    pub fn show(&mut self, ui: &mut Ui, room: Rect, code: &Code<'_>) -> Typed {
        let target = code.scroll_to.map(|target| (target, [room.width() as u32, room.height() as u32]));
        let is_new_target = std::mem::replace(&mut self.scrolled_for, target) != target;
        let scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        let shown = scroll.show(&mut column(ui, "code", room), |ui| {
            let (typed, page) = self.page(ui, code, room.height());
            if let Some(target) = code.scroll_to.filter(|_| is_new_target) {
                bring_into_view(ui, page.band(target.row), code.size);
            }
            typed
        });
        shown.inner
    }

    /// The text over all of `height` at least, so that a click under its last line is in it.
    fn page(&mut self, ui: &mut Ui, code: &Code<'_>, height: f32) -> (Typed, Page) {
        let (id, palette) = (ui.make_persistent_id("text"), Palette::of(ui.ctx()));
        if self.job.text != code.text {
            forget_typing(ui, id);
        }
        let whole = ui.available_rect_before_wrap();
        let place = whole.with_min_x(whole.min.x + code.gutter()).with_max_x(whole.max.x - 6.0);
        let notes = Notes::new(ui, code, place.width());

        let mut buffer = Buffer::new(code.text, code.is_editable);
        if code.is_editable && ui.memory(|memory| memory.has_focus(id)) {
            buffer.take_indenting_keys(ui, id);
        }
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = self.colored(text.as_str(), code, palette);
            job.wrap.max_width = width;
            notes.make_room(ui.fonts_mut(|fonts| fonts.layout_job(job)))
        };
        let behind = ui.painter().add(egui::Shape::Noop);
        let field = TextEdit::multiline(&mut buffer)
            .id(id)
            .font(TextSize::Fitted(code.size).mono())
            .frame(Frame::NONE)
            .lock_focus(true)
            .cursor_at_end(false)
            .interactive(code.is_editable)
            .char_limit(MOST_CHARACTERS)
            .desired_rows(1)
            .min_size(vec2(place.width(), height - 1.0))
            .layouter(&mut layouter);
        let output = ui.scope_builder(UiBuilder::new().max_rect(place), |ui| field.show(ui)).inner;
        let response = output.response.response.accessible_name("Source code");

        let page = Page::new(output.galley, output.galley_pos, whole.x_range());
        ui.painter().set(behind, fills(&page, code, palette));
        gutter(ui, &page, code, palette);
        underline_error(ui, &page, code, palette);
        for (rect, galley) in notes.placed(&page) {
            ui.place(rect, Label::new(galley).selectable(false));
        }
        let mut link = None;
        for (index, (rect, galley)) in notes.placed_links(&page).into_iter().enumerate() {
            link = link.or(ui.place(rect, Link::new(galley)).clicked().then_some(index));
        }
        let text = Some(buffer.into_text()).filter(|text| text != code.text);
        (Typed { text, has_left: response.lost_focus(), link }, page)
    }

    fn colored(&mut self, text: &str, code: &Code<'_>, palette: Palette) -> LayoutJob {
        let style = Some((code.language, code.size, palette.muted));
        if self.job.text != text || self.style != style {
            (self.job, self.style) = (colored(text, code.language, code.size, palette), style);
        }
        self.job.clone()
    }
}

/// The text has been replaced from outside, so Undo in the editor must not bring back another's.
fn forget_typing(ui: &Ui, id: Id) {
    if let Some(mut state) = TextEdit::load_state(ui.ctx(), id) {
        state.clear_undoer();
        state.store(ui.ctx(), id);
    }
}

/// Stays put while the band is well in view, and else brings it to the middle.
fn bring_into_view(ui: &Ui, band: Rect, size: f32) {
    let (wanted, view) = (band.y_range().expand(size * ROW_HEIGHT), ui.clip_rect().y_range());
    if wanted.min < view.min || wanted.max > view.max {
        ui.scroll_to_rect_animation(band, Some(Align::Center), ScrollAnimation::none());
    }
}

fn fills(page: &Page, code: &Code<'_>, palette: Palette) -> Vec<egui::Shape> {
    let tint = |mark: &Mark| match mark.kind {
        MarkKind::Changed => palette.accent.gamma_multiply(0.08),
        MarkKind::DeletedBelow | MarkKind::Idle => Color32::TRANSPARENT,
        MarkKind::Different => palette.text.gamma_multiply(0.12),
        MarkKind::Wrong => palette.ink(Ink::Bad).gamma_multiply(0.12),
    };
    let marked = code.marks.iter().map(|mark| (mark.row, tint(mark)));
    let lit = code.lit.clone().map(|row| (row, palette.lit));
    let failed = code.error_row().map(|row| (row, palette.ink(Ink::Bad).gamma_multiply(0.08)));
    marked.chain(lit).chain(failed).map(|(row, fill)| egui::Shape::rect_filled(page.band(row), 0.0, fill)).collect()
}

/// Line numbers, and a sign for each marked row. Of a row's signs, a cross wins over the lit row's arrow.
fn gutter(ui: &Ui, page: &Page, code: &Code<'_>, palette: Palette) {
    let (painter, middle) = (ui.painter(), code.size * ROW_HEIGHT / 2.0);
    let sign = |row: usize, sign: &str, ink: Ink| {
        let at = page.band(row).left_top() + vec2(code.gutter() - GUTTER / 2.0, middle);
        painter.text(at, Align2::CENTER_CENTER, sign, TextSize::Body.bold(), palette.ink(ink));
    };
    let is_wrong = |row| {
        code.error_row() == Some(row) || code.marks.iter().any(|mark| mark.row == row && mark.kind == MarkKind::Wrong)
    };
    for row in page.rows_within(ui.clip_rect().y_range()) {
        let (band, is_lit) = (page.band(row), code.lit.contains(&row));
        if let Some(first) = code.first_number {
            let at = band.left_top() + vec2(code.gutter() - GUTTER + 2.0, middle);
            let color = if is_lit { palette.text } else { palette.muted };
            painter.text(at, Align2::RIGHT_CENTER, first + row, TextSize::Fitted(code.size).mono(), color);
        }
        let mark = code.marks.iter().find(|mark| mark.row == row);
        match mark.map(|mark| mark.kind) {
            _ if is_wrong(row) => sign(row, "✗", Ink::Bad),
            _ if is_lit => sign(row, "▸", Ink::Text),
            Some(MarkKind::Different) => sign(row, "•", Ink::Text),
            Some(MarkKind::Idle) => sign(row, "–", Ink::Muted),
            _ => {}
        }
    }
    for (index, mark) in code.marks.iter().enumerate() {
        let band = page.band(mark.row);
        let beside = band.with_max_x(band.min.x + code.gutter());
        match mark.kind {
            MarkKind::Changed => _ = painter.rect_filled(band.with_max_x(band.min.x + 3.0), 0.0, palette.accent),
            MarkKind::DeletedBelow => _ = painter.hline(band.x_range(), band.max.y, (1.5, palette.accent)),
            MarkKind::Idle => {
                _ = painter.rect_filled(band.with_min_x(beside.max.x), 0.0, palette.paper.gamma_multiply(0.55))
            }
            MarkKind::Different | MarkKind::Wrong => {}
        }
        let response = ui.interact(beside, ui.make_persistent_id(("mark", index)), Sense::hover());
        let words = || format!("Line {}: {}", code.first_number.unwrap_or(1) + mark.row, mark.tooltip);
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words()));
        response.on_hover_text(&mark.tooltip);
    }
    for row in code.lit.clone() {
        let (number, line) = (code.first_number.unwrap_or(1) + row, code.text.lines().nth(row).unwrap_or_default());
        let beside = page.band(row).with_max_x(page.band(row).min.x + 1.0);
        let response = ui.interact(beside, ui.make_persistent_id(("lit", row)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("Lit line {number}: {}", line.trim())));
    }
}

/// A zigzag under the error's span, as far as the end of the row on screen that it starts in.
fn underline_error(ui: &Ui, page: &Page, code: &Code<'_>, palette: Palette) {
    /// Points from a peak to a trough, both across and down.
    const ZIG: f32 = 2.0;
    let Some(span) = code.error.and_then(|error| error.span) else {
        return;
    };
    let place = |byte: u32| {
        let index = code.text.char_indices().take_while(|(at, _)| *at < byte as usize).count();
        page.place_of(CCursor { prefer_next_row: true, ..CCursor::new(index) })
    };
    let (from, to) = (place(span.start), place(span.end));
    let right = if to.min.y == from.min.y { to.min.x } else { page.end_of_row_at(from.center().y) };
    let width = (right - from.min.x).max(code.size * CHARACTER_WIDTH);
    let point = |step: usize| pos2(from.min.x + step as f32 * ZIG, from.max.y - (step % 2) as f32 * ZIG);
    ui.painter().line((0..=(width / ZIG) as usize).map(point).collect(), (1.2, palette.ink(Ink::Bad)));
}
