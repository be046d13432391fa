//! The side column while editing: tools, and every field of the selection or of the scene.

use egui::{Button, Grid, Rect, ScrollArea, Ui};

use super::actions::Action;
use super::widgets::{card, column, number_field, quiet, text, text_field};
use super::{Panels, theme};
use crate::figure::round_step;
use crate::geometry::{Aabb, DVec2, dvec2};
use crate::scene::{Edit, Field, Item, Key, KeyPress, Lag, Param, Response, Setting, Word};
use crate::text::{Named, count, one_line};
use crate::workspace::Command;

/// A played run has hundreds of presses, which are better changed by playing again.
const MOST_ROWS: usize = 40;

/// Each with what its empty box shows.
const TYPED_WORDS: [(Word, &str); 4] = [
    (Word::Group, "such as bullets"),
    (Word::Hits, "such as enemies, coins"),
    (Word::ReverseEvery, "frames"),
    (Word::Mask, "such as ..# .## ###"),
];
const SWITCHES: [(Word, &str); 3] = [
    (Word::Falls, "falls under gravity"),
    (Word::Player, "is a player, steered by the keys"),
    (Word::OneWay, "is one-way: solid only from above"),
];

impl Panels<'_> {
    pub(super) fn inspector(&mut self, ui: &mut Ui, rect: Rect) {
        let room = card(ui, rect);
        let ui = &mut column(ui, "inspector", room);
        ui.spacing_mut().item_spacing.y = 4.0;
        self.edit_tools(ui);
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.workspace.selection() {
            Some(item) => _ = ui.push_id(item, |ui| self.item_fields(ui, item)),
            None => {
                self.scene_fields(ui);
                self.key_rows(ui);
                self.lag_rows(ui);
            }
        });
    }

    fn change(&mut self, edit: Edit) {
        self.send(Command::Edit(edit));
    }

    /// A round length of about a twentieth of the view.
    pub(super) fn handy_length(&self) -> f64 {
        round_step(self.workspace.area().size().max_element() / 30.0)
    }

    fn edit_tools(&mut self, ui: &mut Ui) {
        let unit = self.handy_length();
        let middle = (self.workspace.area().center() / unit).round() * unit;
        ui.horizontal_wrapped(|ui| {
            if ui.button("Add a sprite").clicked() {
                self.change(Edit::AddSprite(Aabb::from_corner(middle - dvec2(0.0, 2.0 * unit), DVec2::splat(unit))));
            }
            if ui.button("Add a platform").clicked() {
                self.change(Edit::AddPlatform(Aabb::from_corner(
                    middle - dvec2(unit, 0.0),
                    dvec2(3.0 * unit, unit / 2.0),
                )));
            }
        });
        let (workspace, is_selected) = (self.workspace, self.workspace.selection().is_some());
        ui.horizontal_wrapped(|ui| {
            for (action, is_possible) in [
                (Action::Duplicate, is_selected),
                (Action::Delete, is_selected),
                (Action::Undo, workspace.can_travel(false)),
                (Action::Redo, workspace.can_travel(true)),
            ] {
                ui.add_enabled_ui(is_possible, |ui| self.action_button(ui, action, Button::new(action.name())));
            }
        });
        ui.horizontal(|ui| {
            self.action_button(ui, Action::NextSprite, Button::new("Select next"));
            ui.checkbox(&mut self.chrome.snaps_to_grid, "Snap to the grid");
        });
    }

    fn param_row(&mut self, ui: &mut Ui, name: &str, param: Param) {
        ui.label(text(name, theme::mono(14.0), self.palette.text));
        if let Some(value) = number_field(ui, name, self.workspace.scene().get(param), 90.0) {
            self.send(Command::Set(param, value));
        }
        ui.end_row();
    }

    fn text_row(&self, ui: &mut Ui, name: &str, current: &str, hint: &str) -> Option<String> {
        ui.label(text(name, theme::mono(14.0), self.palette.text));
        let typed = text_field(ui, &format!("{name} text"), current, |field| {
            field.desired_width(f32::INFINITY).hint_text(hint.to_owned())
        });
        ui.end_row();
        typed
    }

    fn item_fields(&mut self, ui: &mut Ui, item: Item) {
        let scene = self.workspace.scene();
        ui.heading(if matches!(item, Item::Sprite(_)) { "Sprite" } else { "Platform" });
        Grid::new(("item", item)).num_columns(2).show(ui, |ui| {
            if let Some(name) = self.text_row(ui, "name", scene.name(item), "") {
                self.change(Edit::Rename(item, name));
            }
            for &field in Field::ALL.iter().filter(|field| **field != Field::Size) {
                self.param_row(ui, field.name(), item.param(field));
            }
            for (word, hint) in TYPED_WORDS {
                let Some(current) = scene.word(item, word) else {
                    continue;
                };
                if let Some(typed) = self.text_row(ui, word.name(), &current, hint) {
                    self.change(Edit::Word(item, word, typed));
                }
            }
        });
        if let Item::Sprite(index) = item {
            let sprite = &scene.sprites[index];
            let is_empty = |group: &&String| scene.sprites.iter().all(|other| other.group.as_ref() != Some(*group));
            if let Some(group) = sprite.hits.iter().find(is_empty) {
                ui.weak(format!("⚠ No sprite is in the group {}.", one_line(group, 30)));
            }
            ui.label(text("on_hit", theme::mono(14.0), self.palette.text));
            ui.horizontal_wrapped(|ui| {
                for &response in Response::ALL {
                    if ui.radio(sprite.on_hit == response, response.name()).clicked() {
                        self.change(Edit::Word(item, Word::OnHit, response.name().to_owned()));
                    }
                }
            });
        }
        for (word, label) in SWITCHES {
            if let Some(mut is_on) = scene.word(item, word).map(|current| current == "true")
                && ui.checkbox(&mut is_on, label).changed()
            {
                self.change(Edit::Word(item, word, is_on.to_string()));
            }
        }
    }

    fn scene_fields(&mut self, ui: &mut Ui) {
        let scene = self.workspace.scene();
        ui.heading("Scene");
        Grid::new("scene").num_columns(2).show(ui, |ui| {
            let title = self.text_row(ui, "title", &scene.title, "").map(Edit::Title);
            let about = self.text_row(ui, "about", &scene.about, "").map(Edit::About);
            self.commands.extend(title.into_iter().chain(about).map(Command::Edit));
            for &setting in Setting::ALL {
                self.param_row(ui, setting.name(), Param::Setting(setting));
            }
        });
    }

    /// A heading with a button that adds a row. Returns whether it was clicked.
    fn list_heading(&self, ui: &mut Ui, heading: &str, add: &str, length: usize) -> bool {
        let clicked = ui.horizontal(|ui| {
            ui.heading(heading);
            ui.add(quiet(text(add, theme::regular(14.0), self.palette.accent))).clicked()
        });
        if length > MOST_ROWS {
            ui.weak(format!("The first {MOST_ROWS} of {} are shown.", count(length, "row")));
        }
        clicked.inner
    }

    fn key_rows(&mut self, ui: &mut Ui) {
        let current = &self.workspace.scene().keys;
        let mut keys = current.clone();
        let is_added = self.list_heading(ui, "Key presses", "Add a press", keys.len());
        let mut removed = None;
        for (index, press) in keys.iter_mut().enumerate().take(MOST_ROWS) {
            ui.horizontal(|ui| {
                if ui
                    .add(Button::new(press.key.name()).min_size(egui::vec2(56.0, 0.0)))
                    .on_hover_text("Click for another key")
                    .clicked()
                {
                    press.key = Key::ALL[(press.key as usize + 1) % Key::ALL.len()];
                }
                whole_field(ui, "frame", &format!("press {} frame", index + 1), &mut press.frame);
                whole_field(ui, "hold", &format!("press {} hold", index + 1), &mut press.hold);
                removed = removed.or(remove_button(ui, &format!("press {}", index + 1)).then_some(index));
            });
        }
        removed.map(|index| keys.remove(index));
        keys.extend(is_added.then_some(KeyPress { key: Key::Jump, frame: self.workspace.frame().max(1), hold: 1 }));
        if keys != *current {
            self.change(Edit::Keys(keys));
        }
    }

    fn lag_rows(&mut self, ui: &mut Ui) {
        let scene = self.workspace.scene();
        let mut lags = scene.lags.clone();
        let is_added = self.list_heading(ui, "Slow frames", "Add a slow frame", lags.len());
        let mut removed = None;
        for (index, lag) in lags.iter_mut().enumerate().take(MOST_ROWS) {
            ui.horizontal(|ui| {
                whole_field(ui, "frame", &format!("slow frame {}", index + 1), &mut lag.frame);
                ui.label("dt");
                lag.dt = number_field(ui, &format!("slow frame {} dt", index + 1), lag.dt, 52.0).unwrap_or(lag.dt);
                removed = removed.or(remove_button(ui, &format!("slow frame {}", index + 1)).then_some(index));
            });
        }
        removed.map(|index| lags.remove(index));
        let after_the_rest = lags.last().map_or(0, |lag| lag.frame) + 1;
        lags.extend(is_added.then(|| Lag::usual(scene, self.workspace.frame().max(after_the_rest))));
        if lags != scene.lags {
            self.change(Edit::Lags(lags));
        }
    }
}

fn whole_field(ui: &mut Ui, label: &str, name: &str, value: &mut u32) {
    ui.label(label);
    *value = number_field(ui, name, f64::from(*value), 52.0).map_or(*value, |typed| typed.round() as u32);
}

fn remove_button(ui: &mut Ui, what: &str) -> bool {
    ui.add(quiet("×")).accessible_name(format!("Remove {what}")).clicked()
}
