//! The live variables of the focused lane's sprite.

use egui::{Align2, Id, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::base::text::{Named, number, one_line};
use crate::picture::Ink;
use crate::scene::Quantity;
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, TextSize};
use crate::ui::widgets::{CARD_PADDING, card, cut_bottom, cut_top, row, text};
use crate::workspace::Viewer;

const TITLE_HEIGHT: f32 = 24.0;
const ROW_HEIGHT: f32 = 40.0;
/// Points. A column any narrower would run into the next.
const LEAST_COLUMN_WIDTH: f32 = 88.0;
/// Points added to the last column, for the longest name.
const LAST_COLUMN_EXTRA: f32 = 26.0;
/// No more than this many go in one row of a card.
const CARD_COLUMNS: usize = 3;

struct Variable {
    name: &'static str,
    value: String,
    /// When the value was read, if that is not now.
    when: &'static str,
    ink: Ink,
    /// By the line that has just run.
    has_changed: bool,
}

/// In one row if they fit, in a card that takes its room from the bottom.
pub fn show_strip(shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect) {
    let name = sprite_name(shared.viewer);
    let columns = (room.width() - 2.0 * CARD_PADDING.x - LAST_COLUMN_EXTRA) / LEAST_COLUMN_WIDTH;
    let rows = rows(shared.viewer, columns as usize);
    let height = if name.is_some() { 20.0 } else { 0.0 } + rows.len() as f32 * ROW_HEIGHT + 2.0 * CARD_PADDING.y;
    let mut inside = card(ui, cut_bottom(room, height, GAP));
    if let Some(name) = name {
        let mut header = row(ui, "subject", cut_top(&mut inside, 20.0, 0.0));
        header.label(text(name, TextSize::Label.bold(), shared.palette.text));
    }
    grid(shared, ui, inside, rows);
}

/// Points, for [`show_card`].
pub fn card_height(viewer: &Viewer) -> f32 {
    TITLE_HEIGHT + rows(viewer, CARD_COLUMNS).len() as f32 * ROW_HEIGHT + CARD_PADDING.y * 2.0
}

/// Under the lane's name.
pub fn show_card(shared: &mut Shared<'_>, ui: &mut Ui, rect: Rect) {
    let viewer = shared.viewer;
    let mut inside = card(ui, rect);
    let sprite = sprite_name(viewer).map(|name| format!(", {name}")).unwrap_or_default();
    let title = format!("Lane {}: {}{sprite}", viewer.lanes().focus() + 1, viewer.lanes().focused().lane().title());
    let mut header = row(ui, "values title", cut_top(&mut inside, TITLE_HEIGHT, 0.0));
    header
        .label(text(title, TextSize::Body.bold(), shared.palette.text))
        .on_hover_text("Click a lane to see its values");
    grid(shared, ui, inside, rows(viewer, CARD_COLUMNS));
}

/// Whose values they are, if the scene has more than one sprite.
fn sprite_name(viewer: &Viewer) -> Option<String> {
    let sprites = &viewer.scene().sprites;
    (sprites.len() > 1).then(|| one_line(&sprites[viewer.view().sprite()].name, 12))
}

/// Those that matter here: in one row if `columns` is enough, or else velocity above position.
fn rows(viewer: &Viewer, columns: usize) -> Vec<Vec<Variable>> {
    let scene = viewer.focused_world().scene();
    let body = viewer.body();
    let moving = |quantity: Quantity| Variable {
        name: quantity.name(),
        value: number(body.value(quantity)),
        when: "",
        ink: Ink::of(quantity),
        has_changed: viewer
            .lines_run()
            .is_some_and(|lines| lines.latest().before.value(quantity) != body.value(quantity)),
    };
    let quantities = viewer.relevance().quantities();
    let row_of = |is_position| quantities.iter().filter(move |quantity| quantity.is_position() == is_position).copied();
    let mut velocity: Vec<Variable> = row_of(false).map(moving).collect();
    let mut position: Vec<Variable> = row_of(true).map(moving).collect();
    if scene.settings.gravity != 0.0 {
        let falls = scene.sprites[viewer.view().sprite()].falls;
        let value = if falls { number(scene.settings.gravity) } else { "off".to_owned() };
        velocity.push(Variable { name: "gravity", value, when: "", ink: Ink::Gravity, has_changed: false });
    }
    if viewer.relevance().shows_probe() {
        let probe = viewer.probe(viewer.lanes().focus());
        position.push(Variable {
            name: "is_on_platform",
            value: viewer.view().language().truth(probe.found).to_owned(),
            when: if probe.is_for_jump { " at the press" } else { "" },
            ink: Ink::Text,
            has_changed: false,
        });
    }
    if velocity.len() + position.len() > columns {
        return vec![velocity, position];
    }
    velocity.append(&mut position);
    vec![velocity]
}

fn grid(shared: &mut Shared<'_>, ui: &mut Ui, room: Rect, rows: Vec<Vec<Variable>>) {
    let palette = shared.palette;
    let columns = rows.iter().map(Vec::len).fold(CARD_COLUMNS, usize::max);
    let size = vec2((room.width() - LAST_COLUMN_EXTRA) / columns as f32, ROW_HEIGHT);
    let (name_size, value_size) =
        if rows.len() == 1 { (TextSize::Label, TextSize::Lead) } else { (TextSize::Note, TextSize::Title) };
    let cells = rows.into_iter().enumerate().flat_map(|(row, variables)| {
        variables.into_iter().enumerate().map(move |(column, variable)| (vec2(column as f32, row as f32), variable))
    });
    for (place, Variable { name, value, when, ink, has_changed }) in cells {
        let corner = room.min + size * place;
        let cell = Rect::from_min_size(corner, size);
        let response = ui.interact(cell, Id::unique(("value", name)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name} = {value}{when}")));
        if response.hovered() && ink != Ink::Text {
            shared.highlight(ink);
        }
        if has_changed || shared.viewer.view().highlight() == Some(ink) {
            ui.painter().rect_filled(cell.translate(vec2(-5.0, 0.0)), 5.0, palette.lit);
        }
        let color = palette.ink(ink);
        let name_color = if ink == Ink::Text { palette.muted } else { color };
        ui.painter().text(corner + vec2(0.0, 1.0), Align2::LEFT_TOP, name, name_size.mono(), name_color);
        let below_name = corner + vec2(0.0, name_size.points() + 3.0);
        let written = ui.painter().text(below_name, Align2::LEFT_TOP, value, value_size.bold(), color);
        let after_value = written.right_bottom() - vec2(0.0, 2.0);
        ui.painter().text(after_value, Align2::LEFT_BOTTOM, when, TextSize::Tick.regular(), palette.muted);
    }
}
