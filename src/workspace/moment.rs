//! What is on screen, as the fields of a link. A field is left out where it is as the scene opens.

use super::{Camera, Command, Machine, Notice, Teaching, Unit, Workspace, map};
use crate::code::Language;
use crate::figure::{Layer, Layers};
use crate::geometry::{Aabb, dvec2};
use crate::link::{self, Moment};
use crate::scene::{Lane, Problem, Screen, limits, presets};
use crate::text::{Named, one_line, parse_number, plain_number};

impl Workspace {
    /// The fragment of a link to this very moment.
    pub fn link(&self) -> Result<String, Problem> {
        if let Some(teaching) = self.lesson() {
            return link::write_lesson(&teaching.lesson, &self.lesson_fields(teaching));
        }
        let preset = presets::all().find(|preset| preset.scene() == self.original);
        let scene = Some(self.scene()).filter(|scene| preset.is_none() || **scene != self.original);
        link::write(preset.map(|preset| preset.name), scene, &self.fields())
    }

    /// The guess is left out, since a link is for someone else.
    fn lesson_fields(&self, teaching: &Teaching) -> Vec<(String, String)> {
        let (step, is_revealed) = (teaching.step(), teaching.is_revealed && teaching.card.quiz.is_some());
        let values = listed(step.scene.view.controls.iter().map(|param| plain_number(self.scene().get(*param), 6)));
        let fields = [
            ("step", true, (teaching.index + 1).to_string()),
            ("reveal", is_revealed, "on".to_owned()),
            ("controls", self.edited, values),
            ("language", self.language != Language::Java, self.language.name().to_lowercase()),
            (
                "frame",
                self.frame() != if is_revealed { teaching.card.to } else { step.frame },
                self.frame().to_string(),
            ),
            ("line", self.line.is_some(), self.line.map_or(0, |line| line + 1).to_string()),
        ];
        given(fields)
    }

    /// In the order that they must be applied.
    pub(super) fn fields(&self) -> Vec<(String, String)> {
        let (scene, view) = (self.scene(), &self.scene().view);
        let switch = |is_on: bool| if is_on { "on" } else { "off" }.to_owned();
        let layers = Layer::ALL.iter().filter(|layer| self.layers.has(**layer)).map(|layer| layer.key());
        let area = [self.area().min, self.area().size()].into_iter().flat_map(|pair| pair.to_array());
        let is_stepping = self.screen == Screen::Step;
        let fields = [
            ("screen", self.screen != view.screen, self.screen.name().to_owned()),
            ("lanes", self.compare_lanes != view.lanes, listed(self.compare_lanes.iter().map(|lane| lane.key()))),
            ("lane", is_stepping && self.step_lane != view.lanes[0], self.step_lane.key()),
            ("focus", self.focus != 0, (self.focus + 1).to_string()),
            ("sprite", self.sprite != scene.main_sprite(), (self.sprite + 1).to_string()),
            ("layers", self.layers != Layers::new(view), listed(layers)),
            ("plot", self.plotted != super::first_plotted(scene), self.plotted.name().to_owned()),
            ("language", is_stepping && self.language != Language::Java, self.language.name().to_lowercase()),
            ("all-code", self.wants_all_code, switch(true)),
            ("code", is_stepping && self.shows_code != view.code, switch(self.shows_code)),
            ("map", self.map.chosen.is_some(), self.map.chosen.as_ref().map(map::write_setup).unwrap_or_default()),
            ("hide", self.is_hiding, switch(true)),
            ("log", self.shows_log, switch(true)),
            ("grid", !self.world.allows_grid(), switch(false)),
            ("fixed-step", self.machine().fixed_step, plain_number(self.machine().rate, 3)),
            ("area", self.camera.is_chosen, listed(area.map(|value| plain_number(value, 4)))),
            ("follow", self.camera.is_chosen && self.follows(), switch(true)),
            ("frame", true, self.frame().to_string()),
            ("line", self.line.is_some(), self.line.map_or(0, |line| line + 1).to_string()),
        ];
        given(fields)
    }

    /// A field that cannot be used is named in a notice, and the rest still are.
    pub(super) fn go_to_moment(&mut self, Moment { changed, mut fields }: Moment) {
        if let Some(scene) = changed {
            self.replace(false, *scene);
            self.sprite = self.scene().main_sprite();
        }
        // Others move the cursor, and so come first even in a link that was typed.
        fields.sort_by_key(|(key, _)| {
            ["step", "reveal", "screen", "lanes", "lane", "", "frame", "line"]
                .iter()
                .position(|late| late == key)
                .unwrap_or(5)
        });
        let unused: Vec<String> = fields
            .iter()
            .filter(|(key, value)| self.apply_field(key, value).is_none())
            .map(|(key, value)| format!("{key}={}", one_line(value, 30)))
            .collect();
        if !unused.is_empty() {
            let unused = one_line(&unused.join(", "), 160);
            self.notice = Some(Notice::Failure(format!(
                "Part of the link was not understood: {unused}. It may have been cut off."
            )));
        }
    }

    fn apply_field(&mut self, key: &str, value: &str) -> Option<()> {
        let switch = || ["off", "on"].iter().position(|word| *word == value).map(|at| at == 1);
        let place = || value.parse::<usize>().ok()?.checked_sub(1);
        let list = || value.split(',').filter(|entry| !entry.is_empty());
        match key {
            "step" => self.go_to_step(place()?),
            "reveal" if switch()? => self.reveal(),
            "controls" => {
                let params = self
                    .lesson()
                    .filter(|teaching| teaching.open_question().is_none())?
                    .step()
                    .scene
                    .view
                    .controls
                    .clone();
                for (param, value) in params.into_iter().zip(list()) {
                    self.set(param, parse_number(value)?);
                }
                self.runs.end_gesture();
            }
            "hide" => self.is_hiding = switch()?,
            // A lesson's steps choose these.
            "screen" | "lanes" | "lane" if self.lesson().is_some() => return None,
            "screen" => {
                self.screen = Screen::from_name(value)?;
                self.show_lanes();
            }
            "lanes" => {
                let lanes: Option<Vec<Lane>> = list().map(|key| Lane::from_key(key).ok()).collect();
                self.compare_lanes = lanes.filter(|lanes| (Lane::FEWEST..=Lane::MOST).contains(&lanes.len()))?;
                self.show_lanes();
            }
            "lane" => {
                self.step_lane = Lane::from_key(value).ok()?;
                self.show_lanes();
            }
            "focus" => self.apply(Command::Focus(place()?)),
            "sprite" => self.apply(Command::SelectSprite(place()?)),
            "layers" => {
                let layer = |key| Layer::ALL.iter().copied().find(|layer| layer.key() == key);
                self.layers = Layers::only(&list().map(layer).collect::<Option<Vec<_>>>()?);
            }
            "plot" => self.plotted = Named::from_name(value)?,
            "language" => self.language = Language::from_name(value)?,
            "all-code" => self.wants_all_code = switch()?,
            "code" => self.shows_code = switch()?,
            "map" => self.map.chosen = Some(map::read_setup(value)?),
            "log" => self.shows_log = switch()?,
            "grid" if switch()? != self.world.allows_grid() => self.toggle_grid(),
            "fixed-step" => {
                let rate = parse_number(value).filter(|rate| Machine::RATES.contains(rate))?;
                self.set_machine(Machine { rate, fixed_step: true });
            }
            "area" => {
                let number = |text| parse_number(text).filter(|value| value.abs() <= 16.0 * limits::COORDINATE);
                let [left, top, width, height] = list().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()?;
                let size = Some(dvec2(width, height)).filter(|size| size.min_element() >= limits::SMALLEST)?;
                self.camera = Camera::chosen(Aabb::from_corner(dvec2(left, top), size));
            }
            "follow" => self.camera.follows = switch()?,
            "frame" => self.go_to(value.parse().ok()?),
            "line" => {
                self.refresh_lines();
                (self.line, self.unit) = (Some(place()?), Unit::Line);
            }
            // Sites add fields of their own to links that pass through them.
            _ => {}
        }
        Some(())
    }
}

fn listed(entries: impl Iterator<Item = impl Into<String>>) -> String {
    entries.map(Into::into).collect::<Vec<String>>().join(",")
}

fn given<const N: usize>(fields: [(&str, bool, String); N]) -> Vec<(String, String)> {
    fields.into_iter().filter(|field| field.1).map(|(key, _, value)| (key.to_owned(), value)).collect()
}
