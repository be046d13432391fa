//! The side column while editing: tools, and the fields of the selection or of the scene.

use egui::{Button, Grid, ScrollArea, Ui, vec2};

use crate::base::Problem;
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::base::text::{Named, count, one_line, parse_number};
use crate::picture::round_step;
use crate::scene::limits::Range;
use crate::scene::{Edit, Field, Item, Key, KeyPress, Lag, Param, Response, Setting, Word};
use crate::ui::actions::Action;
use crate::ui::panels::stage_editor::StageEditor;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::fields::text_field;
use crate::ui::widgets::number_field::NumberField;
use crate::ui::widgets::{card, column, link_button, quiet, text};
use crate::workspace::{Command, SceneCommand, Viewer};

/// A played run has hundreds of presses, which are better changed by playing again.
const MOST_ROWS: usize = 40;

/// The fields that are typed as words, each with the hint that its empty box shows.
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

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, editor: &mut StageEditor) {
    let room = card(ui, ui.max_rect());
    let ui = &mut column(ui, "inspector", room);
    ui.spacing_mut().item_spacing.y = 4.0;
    edit_tools(shared, ui, editor);
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match shared.viewer.view().selection() {
        Some(item) => {
            ui.push_id(item, |ui| item_fields(shared, ui, item));
        }
        None => {
            scene_fields(shared, ui);
            if shared.viewer.jump().has_a_player() || !shared.viewer.scene().keys.is_empty() {
                key_rows(shared, ui);
            }
            lag_rows(shared, ui);
        }
    });
}

fn change(shared: &mut Shared<'_>, edit: Edit) {
    shared.send(SceneCommand::Edit(edit));
}

/// A round length of about a twentieth of the view.
pub fn handy_length(viewer: &Viewer) -> f64 {
    round_step(viewer.view().camera().area().size().max_element() / 30.0)
}

fn edit_tools(shared: &mut Shared<'_>, ui: &mut Ui, editor: &mut StageEditor) {
    let unit = handy_length(shared.viewer);
    let middle = (shared.viewer.view().camera().area().center() / unit).round() * unit;
    ui.horizontal_wrapped(|ui| {
        if ui.button("Add a sprite").clicked() {
            change(shared, Edit::AddSprite(Aabb::from_corner(middle - dvec2(0.0, 2.0 * unit), DVec2::splat(unit))));
        }
        if ui.button("Add a platform").clicked() {
            change(
                shared,
                Edit::AddPlatform(Aabb::from_corner(middle - dvec2(unit, 0.0), dvec2(3.0 * unit, unit / 2.0))),
            );
        }
    });
    let is_selected = shared.viewer.view().selection().is_some();
    // The row keeps its height while it is empty, so that the fields stay put.
    ui.horizontal(|ui| {
        ui.set_min_height(ui.spacing().interact_size.y);
        for (action, is_possible) in [
            (Action::Duplicate, is_selected),
            (Action::Delete, is_selected),
            (Action::Undo, shared.can_undo()),
            (Action::Redo, shared.can_redo()),
        ] {
            if is_possible {
                shared.action_button(ui, action, Button::new(action.name()));
            }
        }
    });
    editor.snap_switch(ui);
}

fn param_row(shared: &mut Shared<'_>, ui: &mut Ui, name: &str, param: Param) {
    ui.label(text(name, TextSize::Label.mono(), shared.palette.text));
    let scene = shared.viewer.scene();
    let check = |value| scene.clone().set(param, value);
    if let Some(value) = NumberField::new(name, scene.get(param), 90.0).show_limit(ui, check) {
        shared.send(Command::Set(param, value));
    }
    ui.end_row();
}

fn text_row(shared: &Shared<'_>, ui: &mut Ui, name: &str, current: &str, hint: &str) -> Option<String> {
    ui.label(text(name, TextSize::Label.mono(), shared.palette.text));
    let typed = text_field(ui, &format!("{name} text"), current, |field| {
        field.desired_width(f32::INFINITY).hint_text(hint.to_owned())
    });
    ui.end_row();
    typed
}

/// A whole number that may be left out. The scene gives and takes it as a word.
fn count_row(shared: &Shared<'_>, ui: &mut Ui, name: &str, current: &str, hint: &str) -> Option<String> {
    ui.label(text(name, TextSize::Label.mono(), shared.palette.text));
    let field = NumberField::new(name, parse_number(current), 90.0).hint(hint);
    let typed = field.show_optional(ui, |value| Range::COUNT.check(name, value).map(drop));
    ui.end_row();
    typed.map(|number| number.map(|number| number.to_string()).unwrap_or_default())
}

fn item_fields(shared: &mut Shared<'_>, ui: &mut Ui, item: Item) {
    let scene = shared.viewer.scene();
    ui.heading(if matches!(item, Item::Sprite(_)) { "Sprite" } else { "Platform" });
    Grid::new(("item", item)).num_columns(2).show(ui, |ui| {
        if let Some(name) = text_row(shared, ui, "name", scene.name(item), "") {
            change(shared, Edit::Rename(item, name));
        }
        for &field in Field::ALL.iter().filter(|field| **field != Field::Size) {
            param_row(shared, ui, field.name(), item.param(field));
        }
        for (word, hint) in TYPED_WORDS {
            let Some(current) = scene.word(item, word) else {
                continue;
            };
            let row = if word == Word::ReverseEvery { count_row } else { text_row };
            if let Some(typed) = row(shared, ui, word.name(), &current, hint) {
                change(shared, Edit::Word(item, word, typed));
            }
        }
    });
    if let Item::Sprite(index) = item {
        let sprite = &scene.sprites[index];
        let is_empty = |group: &&String| scene.sprites.iter().all(|other| other.group.as_ref() != Some(*group));
        if let Some(group) = sprite.hits.iter().find(is_empty) {
            ui.weak(format!("⚠ No sprite is in the group {}.", one_line(group, 30)));
        }
        ui.label(text("on_hit", TextSize::Label.mono(), shared.palette.text));
        ui.horizontal_wrapped(|ui| {
            for &response in Response::ALL {
                if ui.radio(sprite.on_hit == response, response.name()).clicked() {
                    change(shared, Edit::Word(item, Word::OnHit, response.name().to_owned()));
                }
            }
        });
    }
    for (word, label) in SWITCHES {
        if let Some(mut is_on) = scene.word(item, word).map(|current| current == "true")
            && ui.checkbox(&mut is_on, label).changed()
        {
            change(shared, Edit::Word(item, word, is_on.to_string()));
        }
    }
}

fn scene_fields(shared: &mut Shared<'_>, ui: &mut Ui) {
    let scene = shared.viewer.scene();
    ui.heading("Scene");
    Grid::new("scene").num_columns(2).show(ui, |ui| {
        if let Some(title) = text_row(shared, ui, "title", &scene.title, "") {
            change(shared, Edit::Title(title));
        }
        if let Some(about) = text_row(shared, ui, "about", &scene.about, "") {
            change(shared, Edit::About(about));
        }
        // The other settings have sliders on Step, or switches on Jump, which needs a player.
        let top_speed = (!shared.viewer.jump().has_a_player()).then_some(Setting::MaxFallSpeed);
        for setting in [Setting::Frames, Setting::Gravity, Setting::Dt, Setting::Tile].into_iter().chain(top_speed) {
            param_row(shared, ui, setting.name(), Param::Setting(setting));
        }
    });
}

/// A heading with a button that adds a row. Returns whether it was clicked.
fn list_heading(shared: &Shared<'_>, ui: &mut Ui, heading: &str, add: &str, length: usize) -> bool {
    let clicked = ui.horizontal(|ui| {
        ui.heading(heading);
        ui.add(link_button(shared.palette, add)).clicked()
    });
    if length > MOST_ROWS {
        ui.weak(format!("The first {MOST_ROWS} of {} are shown.", count(length, "row")));
    }
    clicked.inner
}

fn key_rows(shared: &mut Shared<'_>, ui: &mut Ui) {
    let current = &shared.viewer.scene().keys;
    let mut keys = current.clone();
    let is_added = list_heading(shared, ui, "Key presses", "Add a press", keys.len());
    let mut removed = None;
    for (index, press) in keys.iter_mut().enumerate().take(MOST_ROWS) {
        ui.horizontal_wrapped(|ui| {
            let button = Button::new(press.key.name()).min_size(vec2(56.0, 0.0));
            if ui.add(button).on_hover_text("Click for another key").clicked() {
                press.key = Key::ALL[(press.key as usize + 1) % Key::ALL.len()];
            }
            for (label, value) in [("frame", &mut press.frame), ("hold", &mut press.hold)] {
                whole_number_field(ui, label, &format!("press {} {label}", index + 1), value, |_| Ok(()));
            }
            if remove_button(ui, &format!("press {}", index + 1)) {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        keys.remove(index);
    }
    if is_added {
        keys.push(KeyPress { key: Key::Jump, frame: shared.viewer.frame().max(1), hold: 1 });
    }
    if keys != *current {
        change(shared, Edit::Keys(keys));
    }
}

fn lag_rows(shared: &mut Shared<'_>, ui: &mut Ui) {
    let scene = shared.viewer.scene();
    let mut lags = scene.lags.clone();
    let is_added = list_heading(shared, ui, "Slow frames", "Add a slow frame", lags.len());
    let mut removed = None;
    for (index, lag) in lags.iter_mut().enumerate().take(MOST_ROWS) {
        let check = |changed: Lag| {
            let mut lags = scene.lags.clone();
            lags[index] = changed;
            scene.clone().edit(Edit::Lags(lags)).map(drop)
        };
        let before = *lag;
        ui.horizontal_wrapped(|ui| {
            let name = format!("slow frame {}", index + 1);
            whole_number_field(ui, "frame", &name, &mut lag.frame, |frame| check(Lag { frame, ..before }));
            ui.label("dt");
            let typed =
                NumberField::new(&format!("{name} dt"), lag.dt, 52.0).show(ui, |dt| check(Lag { dt, ..before }));
            lag.dt = typed.unwrap_or(lag.dt);
            if remove_button(ui, &name) {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        lags.remove(index);
    }
    if is_added {
        let after_the_rest = lags.last().map_or(0, |lag| lag.frame) + 1;
        lags.push(Lag::usual(scene, shared.viewer.frame().max(after_the_rest)));
    }
    if lags != scene.lags {
        change(shared, Edit::Lags(lags));
    }
}

fn whole_number_field(
    ui: &mut Ui,
    label: &str,
    name: &str,
    value: &mut u32,
    check: impl Fn(u32) -> Result<(), Problem>,
) {
    ui.label(label);
    let check = |typed| check(Range::COUNT.check(label, typed)? as u32);
    if let Some(typed) = NumberField::new(name, f64::from(*value), 52.0).show(ui, check) {
        *value = typed as u32;
    }
}

fn remove_button(ui: &mut Ui, what: &str) -> bool {
    ui.add(quiet("×")).accessible_name(format!("Remove {what}")).clicked()
}
