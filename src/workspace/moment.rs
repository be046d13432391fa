//! What is on screen, as the fields of a link. A field is left out where it is as the scene opens.

use super::{Command, FrameRate, OpenLesson, Unit, ViewChange, Workspace, lanes, view};
use crate::base::Problem;
use crate::base::geometry::{Aabb, dvec2};
use crate::base::text::{Named, one_line, parse_number, plain_number};
use crate::code::Language;
use crate::picture::board::Camera;
use crate::picture::figure::{Layer, Layers};
use crate::scene::{Lane, Screen, limits, presets};
use crate::workspace::link::{self, Moment};

/// These decide what the other fields mean, and so are applied before them, even in a link that was typed.
const FIRST_FIELDS: [&str; 8] = ["finding", "step", "sums", "reveal", "summary", "screen", "lanes", "lane"];
/// Other fields move the cursor, so these are applied after them.
const LAST_FIELDS: [&str; 2] = ["frame", "line"];

/// Writing.
impl Workspace {
    /// The fragment of a link to this very moment.
    pub fn link(&self) -> Result<String, Problem> {
        if let Some(open) = self.lesson() {
            return link::write_lesson(open.lesson(), &self.lesson_fields(open));
        }
        if let Some(game) = self.recorded_game() {
            return link::write_recording(game, &self.fields());
        }
        let preset = presets::all().find(|preset| preset.scene() == *self.document.original());
        let scene = (preset.is_none() || self.document.is_edited()).then(|| self.scene());
        link::write(preset.map(|preset| preset.name), scene, &self.fields())
    }

    /// For the user's own return to this moment, after Back or a reload. A link leaves some of these out.
    pub(super) fn own_fields(&self) -> Vec<(String, String)> {
        let shared = self.lesson().map_or_else(|| self.fields(), |open| self.lesson_fields(open));
        [shared, self.layout_fields()].concat()
    }

    /// How the panels are set out.
    pub(super) fn layout_fields(&self) -> Vec<(String, String)> {
        let view = &self.view;
        given([
            ("plot", true, view.plotted().name().to_owned()),
            ("layers", true, layer_keys(view.layers())),
            ("code", true, switch(view.shows_code())),
            ("table", view.prefers_table(), switch(true)),
            ("more", view.shows_all_sliders(), switch(true)),
            ("edit", view.is_editing(), switch(true)),
            ("result", !self.teaching.withholds_result(), switch(true)),
        ])
    }

    /// The guess is left out, since a link is for someone else.
    fn lesson_fields(&self, open: &OpenLesson) -> Vec<(String, String)> {
        let (step, language) = (open.step(), self.view.language());
        if open.is_at_summary() {
            return vec![("summary".to_owned(), switch(true))];
        }
        let shows_answer = open.is_revealed() && open.card().quiz.is_some();
        let usual_frame = if shows_answer { open.card().to } else { open.worked_frame() };
        let values = listed(step.scene.view.controls.iter().map(|param| {
            let value = self.scene().get(*param);
            param.word_for(value).map_or_else(|| plain_number(value, 6), str::to_owned)
        }));
        given([
            ("step", true, (open.index() + 1).to_string()),
            ("sums", !shows_answer && open.sums_shown() > 0, open.sums_shown().to_string()),
            ("reveal", shows_answer, switch(true)),
            ("controls", self.document.is_edited(), values),
            ("language", language != open.lesson().language.unwrap_or(Language::Java), language.name().to_lowercase()),
            ("frame", self.frame() != usual_frame, self.frame().to_string()),
            self.line_field(),
        ])
    }

    /// In the order that they must be applied.
    pub(super) fn fields(&self) -> Vec<(String, String)> {
        let (scene, view, camera) = (self.scene(), &self.view, self.view.camera());
        let (usual, frame_rate) = (&scene.view, self.timeline.frame_rate(scene));
        let area = [camera.area().min, camera.area().size()].into_iter().flat_map(|pair| pair.to_array());
        let is_stepping = view.screen() == Screen::Step;
        let [lanes, lane, focus] = self.lane_fields();
        let [finding, replay, set] = self.recording_fields();
        given([
            finding,
            ("screen", view.screen() != usual.screen, view.screen().name().to_owned()),
            lanes,
            lane,
            focus,
            replay,
            set,
            ("sprite", view.sprite() != scene.main_sprite(), (view.sprite() + 1).to_string()),
            ("layers", view.layers() != Layers::new(usual), layer_keys(view.layers())),
            ("plot", view.plotted() != view::first_plotted(scene), view.plotted().name().to_owned()),
            ("language", is_stepping && view.language() != Language::Java, view.language().name().to_lowercase()),
            ("all-code", view.shows_all_code(), switch(true)),
            (
                "code",
                is_stepping && view.shows_code() != (usual.code || self.has_recording()),
                switch(view.shows_code()),
            ),
            ("map", view.chosen_map().is_some(), view.chosen_map().map(view::write_setup).unwrap_or_default()),
            ("hide", self.teaching.is_hiding(), switch(true)),
            ("log", view.shows_log(), switch(true)),
            ("grid", !self.document.world().allows_grid(), switch(false)),
            ("fixed-step", frame_rate.fixed_step, plain_number(frame_rate.rate, 3)),
            ("area", camera.is_chosen(), listed(area.map(|value| plain_number(value, 4)))),
            ("follow", camera.is_chosen() && camera.follows(), switch(true)),
            ("frame", true, self.frame_number().to_string()),
            self.line_field(),
        ])
    }

    /// On Step, `lane` alone is enough where it leads from the scene's lanes to the document's.
    fn lane_fields(&self) -> [(&'static str, bool, String); 3] {
        let (usual, all, focused) = (&self.scene().view.lanes, self.document.lanes(), self.lanes.focused().lane());
        if self.has_recording() {
            let lanes = ("lanes", self.document.has_other_lanes(), listed(all.iter().map(|lane| lane.key())));
            let is_on_recording = self.view.screen() == Screen::Compare && self.lanes.focus() == 0;
            return [lanes, ("lane", false, String::new()), ("focus", is_on_recording, "1".to_owned())];
        }
        let focus = self.lanes.in_document(self.lanes.focus());
        let is_stepping = self.view.screen() == Screen::Step;
        let implied =
            |lanes: &[Lane]| if is_stepping { lanes::including(lanes, focused, 0) } else { (lanes.to_vec(), 0) };
        let needs_lanes = implied(usual).0 != all;
        let opening = if needs_lanes { all } else { usual };
        [
            ("lanes", needs_lanes, listed(all.iter().map(|lane| lane.key()))),
            ("lane", is_stepping && focused != opening[0], focused.key()),
            ("focus", focus != implied(opening).1, (focus + 1).to_string()),
        ]
    }

    fn line_field(&self) -> (&'static str, bool, String) {
        let lines_run = self.lines_run().map_or(0, |lines| lines.record().place_in_frame(lines.index()) + 1);
        let lines_run = self.recorded_lines().map_or(lines_run, |lines| lines.index() + 1);
        ("line", lines_run > 0, lines_run.to_string())
    }
}

/// Reading.
impl Workspace {
    /// A field that cannot be used is named in a notice, and the rest still are.
    pub(super) fn go_to_moment(&mut self, Moment { changed, mut fields }: Moment) {
        if let Some(scene) = changed {
            self.document.open_with_lanes(scene.view.lanes.clone());
            self.document.start_from(*scene);
            self.view.follow_sprite(self.scene().main_sprite());
            self.follow_document();
        }
        fields.sort_by_key(|(key, _)| {
            let place_in = |keys: &[&str]| keys.iter().position(|listed| listed == key);
            (place_in(&LAST_FIELDS), place_in(&FIRST_FIELDS).unwrap_or(usize::MAX))
        });
        let mut unused = Vec::new();
        for (key, value) in fields {
            if self.apply_field(&key, &value).is_none() {
                unused.push(format!("{key}={}", one_line(&value, 30)));
            }
            self.follow_document();
        }
        if !unused.is_empty() {
            let unused = one_line(&unused.join(", "), 160);
            self.fail(format!("Part of the link was not understood: {unused}. It may have been cut off."));
        }
    }

    fn apply_field(&mut self, key: &str, value: &str) -> Option<()> {
        let is_on = || ["off", "on"].iter().position(|word| *word == value).map(|at| at == 1);
        let place = || value.parse::<usize>().ok()?.checked_sub(1);
        let list = || value.split(',').filter(|entry| !entry.is_empty());
        match key {
            "step" => self.go_to_step(place()?),
            "sums" => self.show_sums(value.parse().ok()?),
            "summary" if is_on()? => self.go_to_summary(),
            "reveal" if is_on()? => self.reveal(),
            "controls" => {
                let step = self.lesson().filter(|open| open.open_question().is_none())?.step();
                for (param, value) in step.scene.view.controls.clone().into_iter().zip(list()) {
                    self.set(param, param.parse(value).ok()?);
                }
                self.document.end_gesture();
            }
            "hide" => self.teaching.hide(is_on()?),
            // A lesson's steps choose these.
            "screen" | "lanes" | "lane" if self.lesson().is_some() => return None,
            "screen" => self.show(Screen::from_name(value)?),
            "lanes" => {
                let lanes: Option<Vec<Lane>> = list().map(|key| Lane::from_key(key).ok()).collect();
                self.document
                    .open_with_lanes(lanes.filter(|lanes| (Lane::FEWEST..=Lane::MOST).contains(&lanes.len()))?);
            }
            "lane" => {
                let lane = Lane::from_key(value).ok()?;
                if self.view.screen().has_one_lane() {
                    self.perform(Command::ShowLanes(vec![lane]));
                }
            }
            "focus" if self.lesson().is_some() => self.perform(Command::Focus(place()?)),
            "focus" => self.lanes.set_focus(place()?),
            "sprite" => self.view.follow_sprite(place()?),
            "layers" => {
                let layer = |key| Layer::ALL.iter().copied().find(|layer| layer.key() == key);
                self.view.change(ViewChange::SetLayers(Layers::only(&list().map(layer).collect::<Option<Vec<_>>>()?)));
            }
            "plot" => self.view.change(ViewChange::Plot(Named::from_name(value)?)),
            "language" => self.view.change(ViewChange::SetLanguage(Language::from_name(value)?)),
            "all-code" => self.view.change(ViewChange::ShowAllCode(is_on()?)),
            "code" => self.view.change(ViewChange::ShowCode(is_on()?)),
            "table" => self.view.change(ViewChange::PreferTable(is_on()?)),
            "more" => self.view.change(ViewChange::ShowAllSliders(is_on()?)),
            "edit" if self.lesson().is_none() && !self.has_recording() => self.view.set_editing(is_on()?),
            "result" if is_on()? => self.teaching.withhold_result(false),
            "map" => self.view.change(ViewChange::SetMap(Some(view::read_setup(value)?))),
            "log" => self.view.change(ViewChange::ShowLog(is_on()?)),
            "grid" => self.document.allow_grid(is_on()?),
            "fixed-step" => {
                let rate = parse_number(value).filter(|rate| FrameRate::RATES.contains(rate))?;
                self.set_frame_rate(FrameRate { rate, fixed_step: true });
            }
            "area" => {
                let number = |text| parse_number(text).filter(|value| value.abs() <= 16.0 * limits::COORDINATE);
                let [left, top, width, height] = list().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()?;
                let size = Some(dvec2(width, height)).filter(|size| size.min_element() >= limits::SMALLEST)?;
                *self.view.camera_mut() = Camera::chosen(Aabb::from_corner(dvec2(left, top), size));
            }
            "follow" => self.view.camera_mut().follow(is_on()?),
            "finding" | "replay" | "set" if self.has_recording() => self.apply_recording_field(key, value)?,
            "frame" => self.go_to(value.parse::<u32>().ok()?.saturating_sub(self.first_number())),
            "line" if self.has_recorded_lines() => {
                self.timeline.go_to_line(self.frame(), place()?, self.code_key());
                self.timeline.step_by(Unit::Line);
            }
            "line" => {
                let place = place()?;
                self.go_to_line(self.frame(), 0);
                let step = self.lines_run().map_or(0, |lines| lines.record().step_at(place));
                self.go_to_line(self.frame(), step);
                if self.has_lines() {
                    self.timeline.step_by(Unit::Line);
                }
            }
            // Sites add fields of their own to links that pass through them.
            _ => {}
        }
        Some(())
    }
}

fn layer_keys(layers: Layers) -> String {
    listed(Layer::ALL.iter().filter(|layer| layers.has(**layer)).map(|layer| layer.key()))
}

fn switch(is_on: bool) -> String {
    if is_on { "on" } else { "off" }.to_owned()
}

fn listed(entries: impl Iterator<Item = impl Into<String>>) -> String {
    entries.map(Into::into).collect::<Vec<String>>().join(",")
}

/// Of each key, whether it is needed, and its value: those that are needed.
fn given<const N: usize>(fields: [(&str, bool, String); N]) -> Vec<(String, String)> {
    let needed = fields.into_iter().filter(|(_, is_needed, _)| *is_needed);
    needed.map(|(key, _, value)| (key.to_owned(), value)).collect()
}
