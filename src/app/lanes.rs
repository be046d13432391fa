//! The middle of the window: what to look for, then a card for each lane.

use egui::{Align, Button, Label, Layout, Popup, Rect, Stroke, StrokeKind, Ui, vec2};

use super::actions::Action;
use super::paint::{to_dvec, to_rect};
use super::widgets::{self, banner, card, cut_bottom, cut_top, from_right, quiet, row, tab, text};
use super::{GAP, Panels, theme};
use crate::figure::{HEADER_HEIGHT, Ink, ONE_LINE_WIDTH, Pane, TIME_BARS_HEIGHT, arrange};
use crate::scene::{Lane, Method, Screen};
use crate::text::{Named, one_line};
use crate::workspace::{Command, Notice, Unit};

impl Panels<'_> {
    pub(super) fn lanes(&mut self, ui: &mut Ui) {
        self.notices(ui);
        let about = one_line(&self.workspace.scene().about, 320);
        if self.workspace.is_steering() {
            self.steering_banner(ui);
        } else if self.workspace.is_editing() {
            let words = "Drag things to move them, edges to resize them, and a ring to set a velocity.";
            banner(ui, self.palette.accent, |ui| _ = ui.label(words));
        } else if self.workspace.is_hiding() {
            banner(ui, self.palette.accent, |ui| {
                ui.horizontal(|ui| {
                    ui.label("What happens next? The future and the verdicts are hidden.");
                    from_right(ui, |ui| _ = self.action_button(ui, Action::Hide, Button::new("Show them")));
                });
            });
        } else if let Some(level) = self.workspace.level() {
            self.level_legend(ui, level);
        } else if !about.is_empty() && self.workspace.investigation().is_none() {
            // Its numbers may no longer be what the stage shows.
            let (about, color) = if self.workspace.is_as_opened() {
                (about, self.palette.text)
            } else {
                (format!("At first: {about}"), self.palette.muted)
            };
            // The room is that of the longer form, so that the stage does not shift under a drag.
            let longer = format!("At first: {}", one_line(&self.workspace.scene().about, 320));
            let width = ui.available_width() - 12.0;
            let height = ui.painter().layout(longer, theme::regular(15.0), color, width).size().y;
            let (_, place) = ui.allocate_space(vec2(width + 12.0, height));
            row(ui, "about", place.shrink2(vec2(6.0, 0.0)))
                .add(Label::new(text(about, theme::regular(15.0), color)).wrap());
            ui.add_space(3.0);
        }
        self.findings(ui);
        if !self.workspace.is_hiding() {
            self.symptoms_and_cures(ui);
        }
        let mut room = ui.available_rect_before_wrap();
        if self.workspace.screen() == Screen::Step {
            let name = self.subject_name();
            let mut values = card(ui, cut_bottom(&mut room, if name.is_some() { 78.0 } else { 58.0 }, GAP));
            if let Some(name) = name {
                row(ui, "subject", cut_top(&mut values, 20.0, 0.0)).label(text(
                    name,
                    theme::bold(14.0),
                    self.palette.text,
                ));
            }
            self.values(ui, values, 6);
        }
        self.lane_cards(ui, room);
    }

    pub(super) fn lane_cards(&mut self, ui: &mut Ui, room: Rect) {
        let cards = arrange(to_dvec(room.size()), self.workspace.runs().len(), self.workspace.area().size());
        for (lane, place) in cards.into_iter().enumerate() {
            ui.push_id(lane, |ui| self.lane(ui, lane, to_rect(room.min, place)));
        }
    }

    /// A file or value that was refused, and any limit that cut a run short.
    pub(super) fn notices(&mut self, ui: &mut Ui) {
        let (workspace, palette) = (self.workspace, self.palette);
        if let Some(notice) = workspace.notice() {
            let (words, ink) = match notice {
                Notice::Done(words) => (format!("✓ {words}"), Ink::Good),
                Notice::Failure(words) => (format!("✗ {}", words.replace('`', "")), Ink::Bad),
                Notice::Paused(words) => (words.clone(), Ink::Warning),
            };
            banner(ui, palette.ink(ink), |ui| {
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    if ui.button("Dismiss").clicked() {
                        self.send(Command::DismissNotice);
                    }
                    if matches!(notice, Notice::Paused(_)) && ui.button("Steer from the start").clicked() {
                        self.commands.extend([Command::GoTo(0), Command::ToggleSteering]);
                    }
                    ui.vertical(|ui| ui.label(text(words, theme::regular(15.0), palette.text)));
                });
            });
        }
        if let Some((method, ending)) = workspace.runs().iter().find_map(|run| Some((run.lane().method, run.ending()?)))
        {
            let words = text(format!("⚠ {}. {ending}", method.title()), theme::regular(14.0), palette.text);
            banner(ui, palette.ink(Ink::Warning), |ui| _ = ui.label(words));
        }
    }

    fn lane(&mut self, ui: &mut Ui, lane: usize, rect: Rect) {
        let (is_fixed, comparing) = (self.is_teaching(), self.workspace.screen() == Screen::Compare);
        let mut room = card(ui, rect).expand2(vec2(0.0, 4.0));
        if comparing && !is_fixed && lane == self.workspace.focus() {
            ui.painter().rect_stroke(rect, 9.0, Stroke::new(1.0, self.palette.muted), StrokeKind::Inside);
        }
        let has_tabs = !comparing && !is_fixed;
        let one_row = if has_tabs {
            self.workspace.world().methods() == Method::MAIN
        } else {
            f64::from(room.width()) >= ONE_LINE_WIDTH
        };
        let mut header = row(ui, "header", cut_top(&mut room, if has_tabs { 36.0 } else { HEADER_HEIGHT as f32 }, 2.0));
        let Pane { title, note: (note, note_ink), verdict: (verdict, verdict_ink), stage } = self.workspace.pane(lane);
        if is_fixed {
            header.label(text(title, theme::bold(16.0), self.palette.text));
            header.add_space(10.0);
        } else if comparing {
            self.lane_menu(&mut header, lane, stage.run.lane());
        } else {
            self.method_tabs(&mut header, stage.run.lane());
        }
        let beside = if one_row { widgets::text_width(ui, &verdict, theme::bold(15.0)) + 20.0 } else { 0.0 };
        if widgets::text_width(ui, &note, theme::regular(14.0)) + beside <= header.available_width() {
            header.label(text(note, theme::regular(14.0), self.palette.ink(note_ink)));
        }
        let verdict = Label::new(text(verdict, theme::bold(15.0), self.palette.ink(verdict_ink))).truncate();
        if one_row {
            from_right(&mut header, |ui| _ = ui.add(verdict));
        } else {
            row(ui, "verdict", cut_top(&mut room, 22.0, 3.0)).add(verdict);
        }
        if self.workspace.unit() == Unit::Line {
            self.caption(ui, cut_bottom(&mut room, 48.0, 8.0).translate(vec2(0.0, -4.0)));
            if self.workspace.lines().is_some_and(|lines| lines.lane().method.glides()) {
                self.time_bars(ui, cut_bottom(&mut room, TIME_BARS_HEIGHT as f32 + 6.0, 2.0));
            }
        }
        self.stage(ui, lane, room);
    }

    /// One sentence on the line that has just run.
    fn caption(&mut self, ui: &mut Ui, mut rect: Rect) {
        ui.painter().rect_filled(rect, 7.0, self.palette.lit);
        if self.workspace.after_loop().is_some() && !self.is_teaching() {
            rect.max.x -= 96.0;
            let place = Rect::from_center_size(rect.right_center() + vec2(44.0, 0.0), vec2(88.0, 28.0));
            self.action_button(
                &mut row(ui, "skip", place),
                Action::SkipLoop,
                Button::new(Action::SkipLoop.name()).wrap_mode(egui::TextWrapMode::Extend),
            );
        }
        let button = match self.workspace.lesson().map(|teaching| teaching.step().by) {
            Some(Some(Unit::Line)) => "Next",
            Some(_) => "↓",
            None => "Next line",
        };
        let between = || format!("Press {button} to run the first line of frame {}.", self.workspace.frame() + 1);
        let sentence = match self.workspace.narration() {
            Some(narration) => narration.sentence,
            None if self.workspace.frame() < self.workspace.last_frame() => between(),
            None => "This is the end of the run.".to_owned(),
        };
        row(ui, "caption", rect.shrink2(vec2(12.0, 0.0)))
            .add(Label::new(text(sentence, theme::regular(16.0), self.palette.text)).wrap());
    }

    fn method_tabs(&mut self, ui: &mut Ui, current: Lane) {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 7.0);
        for &method in self.workspace.world().methods() {
            if ui.add(tab(ui, method.title(), 14.0, method == current.method)).clicked() {
                self.send(Command::SetLane(0, current.using(method)));
            }
        }
        ui.add_space(12.0);
    }

    fn lane_menu(&mut self, ui: &mut Ui, lane: usize, current: Lane) {
        ui.spacing_mut().button_padding = vec2(2.0, 1.0);
        let title = quiet(text(current.method.title(), theme::bold(16.0), self.palette.text));
        let button = ui.add(title.right_text(widgets::chevron(self.palette)).min_size(vec2(122.0, 0.0)));
        let button = button.accessible_name(format!("Lane {} menu: {}", lane + 1, current.method.title()));
        ui.add_space(8.0);
        Popup::menu(&button).show(|ui| {
            for &method in self.workspace.world().methods() {
                if ui.radio(method == current.method, method.title()).clicked() {
                    self.send(Command::SetLane(lane, current.using(method)));
                }
            }
            ui.separator();
            if ui.button("Open on the Step screen").clicked() {
                self.send(Command::Focus(lane));
                self.send(Command::Show(Screen::Step));
            }
            let count = self.workspace.runs().len();
            if ui.add_enabled(count < Lane::MOST, Button::new("Add a lane")).clicked() {
                self.send(Command::AddLane);
            }
            if ui.add_enabled(count > Lane::FEWEST, Button::new("Remove this lane")).clicked() {
                self.send(Command::RemoveLane(lane));
            }
        });
    }
}
