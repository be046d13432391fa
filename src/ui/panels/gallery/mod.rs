//! The gallery of scenes, lessons and symptoms. It takes the screen and the keys while it is open.

mod cards;
mod catalogue;
mod cursor;
mod search;

use egui::{
    Context, Event, FocusDirection, Frame, Id, Key, Margin, Modifiers, Popup, Rect, ScrollArea, Stroke, StrokeKind,
    TextEdit, Ui, vec2,
};

use crate::ui::files::FileRequest;
use crate::ui::shared::Shared;
use crate::ui::teaching::progress::Progress;
use crate::ui::theme::TextSize;
use crate::ui::widgets::fields::style_text_selection;
use crate::ui::widgets::{from_right, link_button, tab, text};
pub use catalogue::Section;
use catalogue::{CatalogueEntry, Shelf};
use search::SearchTerms;

// Points.
const CARD_GAP: f32 = 12.0;
const NARROWEST_SCENE: f32 = 185.0;
const NARROWEST_LESSON: f32 = 390.0;
const SEARCH_WIDTH: f32 = 290.0;
/// A narrower gallery stacks its heading, tabs and search box.
const ONE_ROW_WIDTH: f32 = 960.0;

const TABS: [(&str, Option<Section>); 3] =
    [("All", None), ("Lessons", Some(Section::Lessons)), ("My game is doing this…", Some(Section::Symptoms))];

#[derive(Default)]
pub struct Gallery {
    /// `None` while it is closed.
    visit: Option<Visit>,
    /// With the progress that its lessons were listed from.
    catalogue: Option<(Progress, Vec<Shelf>)>,
}

/// What is forgotten when the gallery closes.
#[derive(Default)]
struct Visit {
    /// `None` shows all.
    section: Option<Section>,
    typed: String,
    /// Among the cards that are shown. `None` until the keyboard is used.
    cursor: Option<usize>,
    /// Where the cards were last drawn.
    places: Vec<Rect>,
    /// The cards are the same as in the last screen frame, so their scroll and cursor hold.
    is_settled: bool,
    has_cursor_moved: bool,
    is_enter_pressed: bool,
}

fn search_id() -> Id {
    Id::unique("gallery search")
}

impl Gallery {
    pub fn open(&mut self, section: Option<Section>) {
        self.visit = Some(Visit { section, ..Visit::default() });
    }

    pub fn close(&mut self) {
        self.visit = None;
    }

    pub fn is_open(&self) -> bool {
        self.visit.is_some()
    }

    /// Takes the arrows, Enter and Escape before any widget sees them, and sends typing to the search box.
    pub fn read_keys(&mut self, ctx: &Context) {
        let is_covered = Popup::is_any_open(ctx) || ctx.memory(|memory| memory.top_modal_layer().is_some());
        let Some(visit) = self.visit.as_mut().filter(|_| !is_covered) else {
            return;
        };
        let is_pressed = |key| ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if is_pressed(Key::Escape) {
            return self.close();
        }
        let other_widget = ctx.memory(|memory| memory.focused()).filter(|id| *id != search_id());
        for arrow in cursor::ARROWS.into_iter().filter(|arrow| is_pressed(*arrow)) {
            visit.cursor = Some(visit.cursor.map_or(0, |index| cursor::moved(&visit.places, index, arrow)));
            visit.has_cursor_moved = true;
            ctx.memory_mut(|memory| {
                memory.move_focus(FocusDirection::None);
                if let Some(id) = other_widget {
                    memory.surrender_focus(id);
                }
            });
        }
        visit.is_enter_pressed = other_widget.is_none() && is_pressed(Key::Enter);
        // The box takes the keys no sooner, or a phone's keyboard would cover the cards.
        let is_typing = |event: &Event| match event {
            Event::Text(typed) => typed != " ",
            Event::Key { key: Key::Backspace, pressed: true, .. } => true,
            _ => false,
        };
        if ctx.input(|input| input.events.iter().any(is_typing)) && !ctx.text_edit_focused() {
            ctx.memory_mut(|memory| memory.request_focus(search_id()));
        }
    }

    pub fn show(&mut self, shared: &mut Shared<'_>, ui: &mut Ui, progress: &Progress) {
        let Some(visit) = &mut self.visit else {
            return;
        };
        self.catalogue.take_if(|(listed_from, _)| listed_from != progress);
        let (_, shelves) = self.catalogue.get_or_insert_with(|| (progress.clone(), catalogue::shelves(progress)));
        let margin = Margin::symmetric(if ui.available_width() < ONE_ROW_WIDTH { 4 } else { 22 }, 4);
        Frame::new().inner_margin(margin).show(ui, |ui| visit.header(shared, ui));

        let terms = SearchTerms::parse(&visit.typed);
        let shown = select(shelves, visit.section, terms.as_ref());
        let entries: Vec<&CatalogueEntry> = shown.iter().flat_map(|(_, entries)| entries.iter().copied()).collect();
        let mut scroll = ScrollArea::vertical().auto_shrink(false);
        if !std::mem::replace(&mut visit.is_settled, true) {
            scroll = scroll.vertical_scroll_offset(0.0);
            visit.cursor = terms.and_then(|terms| {
                (0..entries.len()).rev().max_by_key(|at| terms.found_in_title(&entries[*at].searchable))
            });
            visit.has_cursor_moved = true;
        }
        if std::mem::take(&mut visit.is_enter_pressed)
            && let Some(entry) = visit.cursor.and_then(|at| entries.get(at))
        {
            shared.send(cards::opening(entry));
        }
        visit.places.clear();
        scroll.show(ui, |ui| {
            Frame::new().inner_margin(margin).show(ui, |ui| {
                for (shelf, entries) in &shown {
                    ui.push_id(shelf.title, |ui| visit.shelf(shared, ui, shelf, entries, progress));
                }
                if shown.is_empty() {
                    ui.add_space(24.0);
                    ui.label("Nothing here has those words. Try one such as “wall”, “jump” or “floor”.");
                }
            });
        });
        visit.has_cursor_moved = false;
    }
}

/// The shelves that have something to show. A search keeps the cards with most of its words.
fn select<'a>(
    shelves: &'a [Shelf],
    section: Option<Section>,
    terms: Option<&SearchTerms>,
) -> Vec<(&'a Shelf, Vec<&'a CatalogueEntry>)> {
    let found = |entry: &CatalogueEntry| terms.map_or(1, |terms| terms.found_in(&entry.searchable));
    let most = shelves.iter().flat_map(|shelf| &shelf.entries).map(found).max().unwrap_or(0).max(1);
    shelves
        .iter()
        .filter(|shelf| section.is_none_or(|section| section == shelf.section))
        .map(|shelf| (shelf, shelf.entries.iter().filter(|entry| found(entry) == most).collect::<Vec<_>>()))
        .filter(|(_, entries)| !entries.is_empty())
        .collect()
}

impl Visit {
    fn header(&mut self, shared: &Shared<'_>, ui: &mut Ui) {
        ui.spacing_mut().interact_size.y = 32.0;
        if ui.available_width() < ONE_ROW_WIDTH {
            self.search_box(ui, ui.available_width());
            ui.horizontal(|ui| self.tabs(ui));
            return;
        }
        ui.horizontal(|ui| {
            ui.label(text("What do you want to see?", TextSize::Headline.bold(), shared.palette.text));
            ui.add_space(24.0);
            self.tabs(ui);
            from_right(ui, |ui| self.search_box(ui, SEARCH_WIDTH));
        });
    }

    fn tabs(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (label, section) in TABS {
            let button = ui.add(tab(ui, label, TextSize::Body, section == self.section));
            if button.accessible_name(format!("Show: {label}")).clicked() {
                *self = Visit { section, ..Visit::default() };
            }
        }
    }

    fn search_box(&mut self, ui: &mut Ui, width: f32) {
        ui.scope(|ui| {
            style_text_selection(ui);
            // A blinking cursor would repaint a window that is at rest.
            ui.visuals_mut().text_cursor.blink = false;
            let field = TextEdit::singleline(&mut self.typed).id(search_id()).hint_text("Search: “sticks to walls”");
            let field = field.char_limit(100).margin(Margin::symmetric(12, 7)).desired_width(width);
            if ui.add(field).accessible_name("Search").changed() {
                self.section = None;
                self.is_settled = false;
            }
        });
    }

    fn shelf(
        &mut self,
        shared: &mut Shared<'_>,
        ui: &mut Ui,
        shelf: &Shelf,
        entries: &[&CatalogueEntry],
        progress: &Progress,
    ) {
        let is_lessons = shelf.section == Section::Lessons;
        ui.horizontal(|ui| {
            ui.label(text(shelf.title, TextSize::Lead.bold(), shared.palette.text));
            if is_lessons {
                from_right(ui, |ui| {
                    if ui.add(link_button(shared.palette, "Open your own lesson…")).clicked() {
                        shared.request_file(FileRequest::PickLesson);
                    }
                });
            }
        });
        let room = ui.available_width();
        let (narrowest, fewest) = if is_lessons { (NARROWEST_LESSON, 1.0) } else { (NARROWEST_SCENE, 2.0) };
        let columns = ((room + CARD_GAP) / (narrowest + CARD_GAP)).floor().max(fewest);
        let width = ((room + CARD_GAP) / columns - CARD_GAP).floor();
        for row in entries.chunks(columns as usize) {
            let height = row.iter().map(|entry| cards::height(ui, entry, progress, width)).fold(0.0, f32::max);
            let (_, place) = ui.allocate_space(vec2(room, height + CARD_GAP - ui.spacing().item_spacing.y));
            for (column, entry) in row.iter().enumerate() {
                let corner = place.min + vec2(column as f32 * (width + CARD_GAP), 2.0);
                self.card(shared, ui, entry, progress, Rect::from_min_size(corner, vec2(width, height)));
            }
        }
        ui.add_space(4.0);
    }

    fn card(&mut self, shared: &mut Shared<'_>, ui: &mut Ui, entry: &CatalogueEntry, progress: &Progress, rect: Rect) {
        let index = self.places.len();
        self.places.push(rect);
        let ui = &mut ui.new_child(egui::UiBuilder::new().id_salt(index).max_rect(rect));
        if cards::show(shared, ui, entry, progress, rect).gained_focus() {
            self.cursor = Some(index);
            self.has_cursor_moved = true;
            ui.ctx().request_repaint();
        }
        if self.cursor == Some(index) {
            ui.painter().rect_stroke(rect, 9.0, Stroke::new(3.0, shared.palette.accent), StrokeKind::Middle);
            if self.has_cursor_moved {
                // With room for the shelf's heading.
                ui.scroll_to_rect_animation(rect.expand2(vec2(0.0, 40.0)), None, egui::style::ScrollAnimation::none());
            }
        }
    }
}
