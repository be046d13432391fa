//! What is on screen, as the fields of a link. A field is left out where it is as the scene opens.

use crate::base::geometry::{Aabb, dvec2};
use crate::base::text::{Named, parse_number, plain_number};
use crate::code::Language;
use crate::picture::{Camera, Layer, Layers};
use crate::scene::{Lane, Screen, limits};
use crate::workspace::{FrameRate, Unit, ViewChange, Viewer};

/// A field's key, whether it is needed, and its value.
pub type Written = (&'static str, bool, String);

/// A field of a link that is being read.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

impl<'a> Field<'a> {
    pub fn is_on(self) -> Option<bool> {
        ["off", "on"].iter().position(|word| *word == self.value).map(|at| at == 1)
    }

    /// Links count from 1, and this from 0.
    pub fn place(self) -> Option<usize> {
        self.value.parse::<usize>().ok()?.checked_sub(1)
    }

    pub fn list(self) -> impl Iterator<Item = &'a str> {
        self.value.split(',').filter(|entry| !entry.is_empty())
    }
}

/// The fields that scenes and recordings share, in the order that they must be applied. `own` are the activity's.
pub fn write(viewer: &Viewer, own: Vec<Written>) -> Vec<(String, String)> {
    let (scene, view, camera) = (viewer.scene(), &viewer.view, viewer.view.camera());
    let (usual, frame_rate) = (&scene.view, viewer.timeline.frame_rate(scene));
    let area = [camera.area().min, camera.area().size()].into_iter().flat_map(|pair| pair.to_array());
    let is_stepping = view.screen() == Screen::Step;
    let screen = ("screen", view.screen() != usual.screen, view.screen().name().to_owned());
    let others = [
        ("sprite", view.sprite() != scene.main_sprite(), (view.sprite() + 1).to_string()),
        ("layers", view.layers() != Layers::new(usual), layer_keys(view.layers())),
        ("plot", view.plotted() != super::view::first_plotted(scene), view.plotted().name().to_owned()),
        ("language", is_stepping && view.language() != Language::Java, view.language().name().to_lowercase()),
        ("all-code", view.shows_all_code(), switch(true)),
        (
            "code",
            is_stepping && view.shows_code() != (usual.code || viewer.rules.recorded.is_some()),
            switch(view.shows_code()),
        ),
        ("map", view.chosen_map().is_some(), view.chosen_map().map(super::view::write_setup).unwrap_or_default()),
        ("hide", viewer.view.is_hiding(), switch(true)),
        ("log", view.shows_log(), switch(true)),
        ("grid", !viewer.document.world().allows_grid(), switch(false)),
        ("fixed-step", frame_rate.fixed_step, plain_number(frame_rate.rate, 3)),
        ("area", camera.is_chosen(), listed(area.map(|value| plain_number(value, 4)))),
        ("follow", camera.is_chosen() && camera.follows(), switch(true)),
        ("frame", true, viewer.frame_number().to_string()),
        line_field(viewer),
    ];
    given([screen].into_iter().chain(own).chain(others))
}

/// How the panels are set out.
pub fn layout(viewer: &Viewer) -> Vec<(String, String)> {
    let view = &viewer.view;
    given([
        ("plot", true, view.plotted().name().to_owned()),
        ("layers", true, layer_keys(view.layers())),
        ("code", true, switch(view.shows_code())),
        ("table", view.prefers_table(), switch(true)),
        ("more", view.shows_all_sliders(), switch(true)),
        ("edit", view.is_editing(), switch(true)),
        ("result", !viewer.view.withholds_result(), switch(true)),
    ])
}

pub fn line_field(viewer: &Viewer) -> Written {
    let lines_run = viewer.lines_run().map_or(0, |lines| lines.index() + 1);
    let lines_run = viewer.recorded_lines().map_or(lines_run, |lines| lines.index() + 1);
    ("line", lines_run > 0, lines_run.to_string())
}

/// `None` if the value cannot be used.
pub fn apply(viewer: &mut Viewer, field: Field<'_>) -> Option<()> {
    let Field { key, value } = field;
    match key {
        "hide" => viewer.view.hide(field.is_on()?),
        "lanes" => {
            let lanes: Option<Vec<Lane>> = field.list().map(|key| Lane::from_key(key).ok()).collect();
            viewer.document.open_with_lanes(lanes.filter(|lanes| (Lane::FEWEST..=Lane::MOST).contains(&lanes.len()))?);
        }
        "focus" => viewer.lanes.set_focus(field.place()?),
        "sprite" => viewer.view.follow_sprite(field.place()?),
        "layers" => {
            let layer = |key| Layer::ALL.iter().copied().find(|layer| layer.key() == key);
            viewer
                .view
                .change(ViewChange::SetLayers(Layers::only(&field.list().map(layer).collect::<Option<Vec<_>>>()?)));
        }
        "plot" => viewer.view.change(ViewChange::Plot(Named::from_name(value)?)),
        "language" => viewer.view.change(ViewChange::SetLanguage(Language::from_name(value)?)),
        "all-code" => viewer.view.change(ViewChange::ShowAllCode(field.is_on()?)),
        "code" => viewer.view.change(ViewChange::ShowCode(field.is_on()?)),
        "table" => viewer.view.change(ViewChange::PreferTable(field.is_on()?)),
        "more" => viewer.view.change(ViewChange::ShowAllSliders(field.is_on()?)),
        "result" if field.is_on()? => viewer.view.withholds_result = false,
        "map" => viewer.view.change(ViewChange::SetSurvey(Some(super::view::read_setup(value)?))),
        "log" => viewer.view.change(ViewChange::ShowLog(field.is_on()?)),
        "grid" => viewer.document.allow_grid(field.is_on()?),
        "fixed-step" => {
            let rate = parse_number(value).filter(|rate| FrameRate::RATES.contains(rate))?;
            viewer.set_frame_rate(FrameRate { rate, fixed_step: true });
        }
        "area" => {
            let number = |text| parse_number(text).filter(|value| value.abs() <= 16.0 * limits::COORDINATE);
            let [left, top, width, height] = field.list().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()?;
            let size = Some(dvec2(width, height)).filter(|size| size.min_element() >= limits::SMALLEST)?;
            *viewer.view.camera_mut() = Camera::chosen(Aabb::from_corner(dvec2(left, top), size));
        }
        "follow" => viewer.view.camera_mut().follow(field.is_on()?),
        "frame" => viewer.go_to(value.parse::<u32>().ok()?.saturating_sub(viewer.first_number())),
        "line" if viewer.has_recorded_lines() => {
            viewer.timeline.go_to_line(viewer.frame(), field.place()?, viewer.code_key());
            viewer.timeline.step_by(Unit::Line);
        }
        "line" => {
            viewer.go_to_line(viewer.frame(), field.place()?);
            if viewer.has_lines() {
                viewer.timeline.step_by(Unit::Line);
            }
        }
        // Sites add fields of their own to links that pass through them.
        _ => {}
    }
    Some(())
}

fn layer_keys(layers: Layers) -> String {
    listed(Layer::ALL.iter().filter(|layer| layers.has(**layer)).map(|layer| layer.key()))
}

pub fn switch(is_on: bool) -> String {
    if is_on { "on" } else { "off" }.to_owned()
}

pub fn listed(entries: impl Iterator<Item = impl Into<String>>) -> String {
    entries.map(Into::into).collect::<Vec<String>>().join(",")
}

/// The keys and values of those that are needed.
pub fn given(fields: impl IntoIterator<Item = Written>) -> Vec<(String, String)> {
    let needed = fields.into_iter().filter(|(_, is_needed, _)| *is_needed);
    needed.map(|(key, _, value)| (key.to_owned(), value)).collect()
}
