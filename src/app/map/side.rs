//! The map's controls, and the advice for the open scene.

use egui::{Rect, ScrollArea, Ui, vec2};

use crate::app::sliders::{Dial, ROW_HEIGHT};
use crate::app::widgets::{CARD_PADDING, card, column, cut_top, from_right, quiet, row, text};
use crate::app::{GAP, Panels, theme};
use crate::figure::Ink;
use crate::map::{Advice, Chart, MapSetup, Trial};
use crate::text::{number, one_line};
use crate::workspace::{Command, Map};

type Number = fn(&mut Trial) -> &mut f64;

impl Panels<'_> {
    pub(in crate::app) fn map_side(&mut self, ui: &mut Ui, mut room: Rect, map: &Map) {
        let before = *map.survey.setup();
        let (mut setup, scale) = (before, before.trial.speed / 100.0);
        let mut dials: Vec<(&str, Number, f64, f64)> = vec![
            ("sprite size", |trial| &mut trial.size, scale, 50.0),
            ("max_step", |trial| &mut trial.max_step, scale, 50.0),
            ("top speed", |trial| &mut trial.speed, 50.0, 20.0),
        ];
        if setup.chart == Chart::Starts {
            dials.insert(1, ("wall width", |trial| &mut trial.wall, scale, 40.0));
        }
        let height = 26.0 + dials.len() as f32 * ROW_HEIGHT + 28.0 + 2.0 * CARD_PADDING.y;
        let mut inside = card(ui, cut_top(&mut room, height, GAP));
        let mut header = row(ui, "map controls", cut_top(&mut inside, 24.0, 2.0));
        header.label(text("Try changing", theme::bold(15.0), self.palette.text));
        from_right(&mut header, |ui| {
            ui.spacing_mut().button_padding = vec2(7.0, 2.0);
            if ui.add(quiet(text("As in the scene", theme::regular(14.0), self.palette.accent))).clicked() {
                self.chrome.map_cursor = None;
                self.send(Command::SetMap(None));
            }
        });
        for (label, number, step, steps) in dials {
            let value = number(&mut setup.trial);
            let dial = Dial { label, ink: Ink::Text, range: step..=step * steps, step, idle_because: None };
            *value = self
                .dial(ui, &dial, *value, cut_top(&mut inside, ROW_HEIGHT, 0.0))
                .filter(|typed| typed.is_finite())
                .unwrap_or(*value);
        }
        let mut rates = row(ui, "map rates", inside);
        rates.label(text("frame rate ", theme::mono(14.0), self.palette.text));
        setup.trial.dt = self.rate_tabs(&mut rates, 60.0 / setup.trial.dt).map_or(setup.trial.dt, |rate| 60.0 / rate);
        if setup != before {
            self.send(Command::SetMap(Some(setup)));
        }
        self.advice(&mut column(ui, "advice", card(ui, room)), &map.advice, &setup);
    }

    fn advice(&self, ui: &mut Ui, advice: &Advice, setup: &MapSetup) {
        let (palette, scene) = (self.palette, self.workspace.scene());
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 6.0;
            let name = one_line(&scene.sprites[self.workspace.sprite()].name, 20);
            ui.label(text(format!("For the open scene's {name}"), theme::regular(14.0), palette.muted));
            let step = advice.max_step.map(|step| format!(", max_step {}", number(step))).unwrap_or_default();
            ui.label(text(format!("Use {}{step}", advice.method.title()), theme::bold(18.0), palette.ink(Ink::Good)));
            advice.reasons.iter().for_each(|reason| _ = ui.label(reason));
            ui.label(text(format!("In pygame: {}", advice.in_pygame), theme::regular(14.0), palette.muted));
            for pitfall in setup.pitfalls.switched_on() {
                let words = format!("✗ The map is drawn with {}.", crate::text::Named::name(pitfall));
                ui.label(text(words, theme::regular(14.0), palette.ink(Ink::Bad)));
            }
        });
    }
}
