//! The live variables of the focused lane's sprite.

use egui::{Align2, Id, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::app::shared::Shared;
use crate::app::theme::{GAP, TextSize};
use crate::app::widgets::{CARD_PADDING, card, cut_bottom, cut_top, row, text};
use crate::figure::Ink;
use crate::scene::Quantity;
use crate::text::{Named, number, one_line};
use crate::workspace::Workspace;

const TITLE_HEIGHT: f32 = 24.0;
/// Points, for [`show_card`].
pub const CARD_HEIGHT: f32 = TITLE_HEIGHT + 78.0 + CARD_PADDING.y * 2.0;
/// Points added to the last column, for the longest name.
const LAST_COLUMN_EXTRA: f32 = 26.0;

struct Variable {
    name: &'static str,
    value: String,
    /// When the value was read, if that is not now.
    when: &'static str,
    ink: Ink,
    /// By the line that has just run.
    has_changed: bool,
}

/// All in one row, in a card that takes its room from the bottom.
pub fn show_strip(shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect) {
    let name = sprite_name(shared.workspace);
    let mut inside = card(ui, cut_bottom(room, if name.is_some() { 78.0 } else { 58.0 }, GAP));
    if let Some(name) = name {
        let mut header = row(ui, "subject", cut_top(&mut inside, 20.0, 0.0));
        header.label(text(name, TextSize::Label.bold(), shared.palette.text));
    }
    grid(shared, ui, inside, 1);
}

/// In two rows, under the lane's name.
pub fn show_card(shared: &mut Shared<'_>, ui: &mut Ui, rect: Rect) {
    let workspace = shared.workspace;
    let mut inside = card(ui, rect);
    let sprite = sprite_name(workspace).map(|name| format!(", {name}")).unwrap_or_default();
    let title = format!(
        "Lane {}: {}{sprite}",
        workspace.lanes().focus() + 1,
        workspace.lanes().focused().lane().method.title()
    );
    let mut header = row(ui, "values title", cut_top(&mut inside, TITLE_HEIGHT, 0.0));
    header
        .label(text(title, TextSize::Body.bold(), shared.palette.text))
        .on_hover_text("Click a lane to see its values");
    grid(shared, ui, inside, 2);
}

/// Whose values they are, if the scene has more than one sprite.
fn sprite_name(workspace: &Workspace) -> Option<String> {
    let sprites = &workspace.scene().sprites;
    (sprites.len() > 1).then(|| one_line(&sprites[workspace.view().sprite()].name, 12))
}

fn variables(workspace: &Workspace) -> [Variable; 6] {
    let scene = workspace.focused_world().scene();
    let body = workspace.body();
    let moving = |quantity: Quantity| Variable {
        name: quantity.name(),
        value: number(body.value(quantity)),
        when: "",
        ink: Ink::of(quantity),
        has_changed: workspace
            .lines_run()
            .is_some_and(|lines| lines.latest().before.value(quantity) != body.value(quantity)),
    };
    let falls = scene.sprites[workspace.view().sprite()].falls || scene.settings.gravity == 0.0;
    let gravity = if falls { number(scene.settings.gravity) } else { "off".to_owned() };
    let probe = workspace.probe(workspace.lanes().focus());
    [
        moving(Quantity::ChangeX),
        moving(Quantity::ChangeY),
        Variable { name: "gravity", value: gravity, when: "", ink: Ink::Gravity, has_changed: false },
        moving(Quantity::CenterX),
        moving(Quantity::CenterY),
        Variable {
            name: "is_on_platform",
            value: probe.found.to_string(),
            when: if probe.is_for_jump { " at the press" } else { "" },
            ink: Ink::Text,
            has_changed: false,
        },
    ]
}

fn grid(shared: &mut Shared<'_>, ui: &mut Ui, room: Rect, rows: usize) {
    let palette = shared.palette;
    let variables = variables(shared.workspace);
    let columns = variables.len() / rows;
    let size = vec2((room.width() - LAST_COLUMN_EXTRA) / columns as f32, room.height() / rows as f32);
    let name_size = if rows == 1 { TextSize::Label } else { TextSize::Note };
    let value_size = if rows == 1 { TextSize::Lead } else { TextSize::Title };
    for (index, Variable { name, value, when, ink, has_changed }) in variables.into_iter().enumerate() {
        let corner = room.min + size * vec2((index % columns) as f32, (index / columns) as f32);
        let cell = Rect::from_min_size(corner, size);
        let response = ui.interact(cell, Id::unique(("value", name)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name} = {value}{when}")));
        if response.hovered() && ink != Ink::Text {
            shared.highlight(ink);
        }
        if has_changed || shared.workspace.view().highlight() == Some(ink) {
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
