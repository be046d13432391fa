//! A level's codes or layers and its sizes, to correct what was guessed.

use egui::{Button, Label, Popup, RichText, ScrollArea, TextWrapMode, Ui, vec2};

use crate::base::text::{one_line, thousands};
use crate::scene::levels::{self, Correction, Level};
use crate::scene::{Legend, Solidity};
use crate::ui::panels::tile_menu;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::number_field::NumberField;
use crate::ui::widgets::{banner, chevron, menu_heading, menu_items, text};
use crate::workspace::{Command, SceneCommand, open};

/// Points. More entries and notes scroll, so that the stage keeps its room.
const TALLEST: f32 = 114.0;
const NUMBER_WIDTH: f32 = 46.0;
const SIZES_WIDTH: f32 = 280.0;
const GRID_MENU_WIDTH: f32 = 240.0;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, legend: &Legend) {
    let (viewer, palette) = (shared.viewer, shared.palette);
    banner(ui, palette.border, |ui| {
        ui.spacing_mut().button_padding = vec2(7.0, 1.0);
        ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
        ui.spacing_mut().interact_size.y = 22.0;
        let scroll = ScrollArea::vertical().max_height(TALLEST).min_scrolled_height(0.0).auto_shrink([false, true]);
        scroll.show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                if let Some(level) = viewer.document().level().filter(|level| level.grids().len() > 1) {
                    grid_menu(shared, ui, level);
                }
                sizes(shared, ui, legend);
                entries(shared, ui, legend);
            });
            let about = Some(viewer.scene().about.as_str()).filter(|about| !levels::only_sums_up(about, legend));
            let notes = viewer.document().level().into_iter().flat_map(|level| level.notes_beside(legend));
            let words = about.into_iter().chain(notes).collect::<Vec<_>>().join(" ");
            if !words.is_empty() {
                ui.label(text(words.replace('`', ""), TextSize::Note.regular(), palette.muted));
            }
        });
    });
}

fn sizes(shared: &mut Shared<'_>, ui: &mut Ui, legend: &Legend) {
    let (scene, color) = (shared.viewer.scene(), shared.palette.text);
    // A number box does not wrap by itself.
    if ui.available_size_before_wrap().x < SIZES_WIDTH && ui.cursor().min.x > ui.max_rect().min.x {
        ui.end_row();
    }
    let mut field = |ui: &mut Ui, name: &str, value: f64, correction: &dyn Fn(f64) -> Correction| {
        let check = |value| correction(value).applied_to(scene).map(drop);
        if let Some(value) = NumberField::new(name, value, NUMBER_WIDTH).show(ui, check) {
            shared.send(SceneCommand::Correct(correction(value)));
        }
    };
    ui.label(text("Tile", TextSize::Label.bold(), color));
    field(ui, "tile size", legend.tile().x, &Correction::TileWidth);
    ui.add_space(8.0);
    let size = scene.sprites[scene.main_sprite()].place.size;
    ui.label(text("Player", TextSize::Label.bold(), color));
    field(ui, "player's width", size.x, &|width| Correction::PlayerSize(size.with_x(width)));
    ui.label(text("×", TextSize::Label.regular(), color));
    field(ui, "player's height", size.y, &|height| Correction::PlayerSize(size.with_y(height)));
    ui.label(text("px", TextSize::Label.regular(), color));
}

fn grid_menu(shared: &mut Shared<'_>, ui: &mut Ui, level: &Level) {
    let label = format!("Grid: {}", one_line(level.grid().unwrap_or_default(), 24));
    let button = Button::new(RichText::new(&label).size(TextSize::Label.points())).right_text(chevron(shared.palette));
    let button = ui.add(button.wrap_mode(TextWrapMode::Extend)).accessible_name(label);
    ui.add_space(8.0);
    Popup::menu(&button).show(|ui| {
        menu_items(ui, GRID_MENU_WIDTH, |ui| {
            menu_heading(ui, "The grids in this file");
            for grid in level.grids() {
                let is_open = level.grid() == Some(grid);
                if ui.add(Button::selectable(is_open, one_line(grid, 28))).clicked() && !is_open {
                    shared.send(Command::Open(open::other_grid(level, grid).map(Box::new)));
                }
            }
        });
    });
}

fn entries(shared: &mut Shared<'_>, ui: &mut Ui, legend: &Legend) {
    ui.add_space(8.0);
    ui.add(Label::new(text("Click what is solid:", TextSize::Label.bold(), shared.palette.text)).extend());
    for (index, entry) in legend.entries().iter().enumerate() {
        let (sign, remark) = match entry.kind {
            Solidity::Solid => ("✓ ", ""),
            Solidity::OneWay => ("↑ ", " one-way"),
            Solidity::NotSolid => ("", ""),
        };
        let label = format!("{sign}{} ({}){remark}", one_line(&entry.name, 24), thousands(entry.count as u64));
        let button = Button::new(RichText::new(label).size(TextSize::Label.points()));
        let button = ui.add(button.selected(entry.kind.makes_platforms()).wrap_mode(TextWrapMode::Extend));
        Popup::menu(&button).show(|ui| tile_menu::choices(shared, ui, legend, &[index]));
    }
}
