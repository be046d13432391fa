//! The preset picker, the two screens, and the tools for the view.

use egui::{Button, Popup, PopupCloseBehavior, Theme, Ui, vec2};

use super::actions::Action;
use super::widgets::{chevron, from_right, quiet, row, tab, text};
use super::{Panels, theme};
use crate::figure::Layer;
use crate::scene::{Screen, presets};
use crate::text::Named;
use crate::workspace::Command;

impl Panels<'_> {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        let ui = &mut row(ui, "bar", ui.max_rect());
        ui.spacing_mut().interact_size.y = 30.0;
        self.picker(ui);
        ui.add_space(6.0);
        ui.spacing_mut().item_spacing.x = 1.0;
        self.lesson_menu(ui);
        ui.add_space(6.0);
        let in_lesson = self.workspace.lesson().is_some();
        if in_lesson {
            self.action_button(ui, Action::LeaveLesson, quiet(Action::LeaveLesson.name()));
        } else {
            for (screen, label) in [(Screen::Step, "Step"), (Screen::Compare, "Compare"), (Screen::Map, "Map")] {
                if ui.add(tab(ui, label, 16.0, self.workspace.screen() == screen).min_size(vec2(0.0, 30.0))).clicked() {
                    self.send(Command::Show(screen));
                }
            }
            ui.add_space(6.0);
            self.mistakes_menu(ui);
            self.action_button(ui, Action::FindBug, quiet(Action::FindBug.name()));
        }
        from_right(ui, |ui| {
            self.action_button(ui, Action::Help, quiet(Action::Help.name()));
            self.action_button(ui, Action::Present, quiet(Action::Present.name()));
            if !in_lesson {
                self.action_button(
                    ui,
                    Action::Edit,
                    Button::selectable(self.workspace.is_editing(), Action::Edit.name()),
                );
            }
            self.action_button(ui, Action::Share, quiet(Action::Share.name()));
            self.file_menu(ui);
            self.view_menu(ui);
        });
    }

    fn picker(&mut self, ui: &mut Ui) {
        // The rest of the bar takes this many points.
        let width = (ui.available_width() - 945.0).clamp(200.0, 320.0);
        let title = text(self.workspace.title(), theme::bold(16.0), self.palette.text);
        let button = Button::new(title).right_text(chevron(self.palette)).truncate();
        let button = ui.add_sized([width, 30.0], button).accessible_name("Choose a scene");
        Popup::menu(&button).show(|ui| {
            ui.spacing_mut().button_padding = vec2(8.0, 4.0);
            ui.horizontal_top(|ui| {
                let mut groups = presets::GROUPS.iter().peekable();
                while groups.peek().is_some() {
                    ui.allocate_ui_with_layout(
                        vec2(290.0, 0.0),
                        egui::Layout::top_down_justified(egui::Align::Min),
                        |ui| {
                            for group in groups.by_ref().take(2) {
                                ui.add_space(6.0);
                                ui.label(text(format!("  {}", group.title), theme::bold(14.0), self.palette.muted));
                                for scene in group.presets.iter().map(presets::Preset::scene) {
                                    let is_open = scene.title == self.workspace.scene().title;
                                    if ui
                                        .add(Button::selectable(is_open, &scene.title))
                                        .on_hover_text(&scene.about)
                                        .clicked()
                                    {
                                        self.send(Command::open(scene));
                                    }
                                }
                            }
                        },
                    );
                }
            });
        });
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        let button = ui.add(quiet("View").right_text(chevron(self.palette))).accessible_name("View");
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.horizontal(|ui| {
                ui.reset_style();
                for action in [Action::ZoomOut, Action::ZoomIn, Action::Fit, Action::Follow] {
                    let is_on = action == Action::Follow && self.workspace.follows();
                    self.action_button(ui, action, Button::new(action.name()).selected(is_on));
                }
            });
            ui.separator();
            let mut is_hiding = self.workspace.hides_verdicts();
            let hide = egui::Checkbox::new(&mut is_hiding, "Hide the future and the verdicts");
            if ui.add_enabled(self.workspace.lesson().is_none(), hide).changed() {
                self.send(Command::ToggleHiding);
            }
            ui.separator();
            for &layer in Layer::ALL {
                if ui.checkbox(&mut self.workspace.layers().has(layer), layer.name()).changed() {
                    self.send(Command::ToggleLayer(layer));
                }
            }
            ui.separator();
            if ui.checkbox(&mut self.workspace.log().is_some(), "The collision log").changed() {
                self.send(Command::ToggleLog);
            }
            let grid = ui.checkbox(&mut self.workspace.world().allows_grid(), "Use the spatial grid");
            if grid
                .on_hover_text("Off, every platform is tested on every move. The run is the same, but costs more.")
                .changed()
            {
                self.send(Command::ToggleGrid);
            }
            if ui.checkbox(&mut (ui.ctx().theme() == Theme::Dark), "Dark theme").changed() {
                self.perform(ui.ctx(), Action::Theme);
            }
        });
    }
}
