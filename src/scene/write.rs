//! A scene as tidy TOML: what equals its default is left out.

use std::fmt;

use toml_writer::{ToTomlValue, TomlWrite, WriteTomlValue};

use super::legend::box_numbers;
use super::{Mask, Param, Place, Response, Scene, SceneView, Setting, edited_code, legend_text};
use crate::base::geometry::DVec2;
use crate::base::text::Named;

impl Scene {
    pub fn to_toml(&self) -> String {
        let mut out = Lines(String::new());
        out.put("format", 1);
        out.put_if(!self.title.is_empty(), "title", &self.title);
        match self.caption {
            Some(preset) => out.put("caption", preset),
            None => out.put_if(!self.about.is_empty(), "about", &self.about),
        }
        for setting in Setting::ALL.iter().filter(|setting| setting.is_on(&self.settings)) {
            let value = setting.read(&self.settings);
            match setting.word_for(value) {
                Some(word) => out.put(setting.name(), word),
                None => out.put(setting.name(), Number(value)),
            }
        }
        out.put_if(self.game_frame != 0, "game_frame", self.game_frame);
        for sprite in &self.sprites {
            out.body("[[sprite]]", &sprite.name, &sprite.place, sprite.change);
            out.put_if(sprite.on_hit != Response::Slide, "on_hit", sprite.on_hit.name());
            out.put_if(!sprite.falls, "falls", false);
            out.put_if(sprite.player, "player", true);
            sprite.group.iter().for_each(|group| out.put("group", group));
            out.list("hits", &sprite.hits);
            out.mask(sprite.mask.as_deref());
        }
        for platform in &self.platforms {
            out.body("[[platform]]", &platform.name, &platform.place, platform.change);
            platform.reverse_every.iter().for_each(|frames| out.put("reverse_every", frames));
            out.put_if(platform.one_way, "one_way", true);
            out.mask(platform.mask.as_deref());
        }
        for press in &self.keys {
            out.heading("[[key]]");
            out.put("press", press.key.name());
            out.put("frame", press.frame);
            out.put_if(press.hold != 1, "hold", press.hold);
        }
        for lag in &self.lags {
            out.heading("[[lag]]");
            out.put("frame", lag.frame);
            out.put("dt", Number(lag.dt));
        }
        self.write_view(&mut out);
        self.code.iter().for_each(|code| edited_code::write(code, self, &mut out));
        self.legend.iter().for_each(|legend| legend_text::write(legend, &mut out));
        out.0
    }

    fn write_view(&self, out: &mut Lines) {
        let (view, usual) = (&self.view, SceneView::default());
        if *view != (SceneView { lanes: view.lanes.clone(), ..usual.clone() }) {
            out.heading("[view]");
        }
        out.put_if(view.screen != usual.screen, "screen", view.screen.name());
        // A platform that has come to share its name can no longer be told by it.
        let controls = view.controls.iter().map(|param| (param, param.key(self)));
        out.list(
            "controls",
            controls.filter(|(param, key)| Param::from_key(key, self).as_ref() == Ok(param)).map(|(_, key)| key),
        );
        if let Some(plot) = view.plot {
            out.put("plot", plot.name());
        }
        for (key, area) in [("area", view.area), ("magnify", view.magnify), ("goal", view.goal)] {
            if let Some([left, top, width, height]) = area.map(box_numbers) {
                out.line(key, &format!("{{ left = {left}, top = {top}, width = {width}, height = {height} }}"));
            }
        }
        if let Some(size) = view.window {
            out.line("window", &format!("{{ width = {}, height = {} }}", size.x, size.y));
        }
        for (key, value, default) in [
            ("code", view.code, usual.code),
            ("long_arrows", view.long_arrows, usual.long_arrows),
            ("tests", view.tests, usual.tests),
            ("probe", view.probe, usual.probe),
        ] {
            out.put_if(value != default, key, value);
        }
        for lane in view.lanes.iter().filter(|_| view.lanes != usual.lanes) {
            out.heading("[[lane]]");
            out.put("method", lane.method.name());
            out.list("pitfalls", lane.switched_on().map(Named::name));
            out.list("set", lane.assignments());
            if let Some(index) = lane.code().filter(|index| *index < self.code.len()) {
                out.put("code", index as u64 + 1);
            }
        }
    }
}

pub(super) struct Lines(String);

impl Lines {
    pub fn heading(&mut self, heading: &str) {
        self.0.extend(["\n", heading, "\n"]);
    }

    pub fn put(&mut self, key: &str, value: impl WriteTomlValue) {
        self.line(key, &value.to_toml_value());
    }

    pub fn put_if(&mut self, is_needed: bool, key: &str, value: impl WriteTomlValue) {
        if is_needed {
            self.put(key, value);
        }
    }

    fn line(&mut self, key: &str, toml: &str) {
        self.0.extend([key, " = ", toml, "\n"]);
    }

    fn list(&mut self, key: &str, items: impl IntoIterator<Item = impl WriteTomlValue>) {
        let items: Vec<_> = items.into_iter().collect();
        self.put_if(!items.is_empty(), key, items);
    }

    fn body(&mut self, heading: &str, name: &str, place: &Place, change: DVec2) {
        self.heading(heading);
        self.put("name", name);
        self.put(if place.centered[0] { "center_x" } else { "left" }, Number(place.position.x));
        self.put(if place.centered[1] { "center_y" } else { "top" }, Number(place.position.y));
        self.put("width", Number(place.size.x));
        self.put("height", Number(place.size.y));
        self.put_if(change.x != 0.0, "change_x", Number(change.x));
        self.put_if(change.y != 0.0, "change_y", Number(change.y));
    }

    /// Writes a mask with a row to a line, so that the shape can be seen.
    fn mask(&mut self, mask: Option<&Mask>) {
        self.long_list("mask", mask.into_iter().flat_map(Mask::rows));
    }

    /// Writes a list with an item to a line.
    pub fn long_list(&mut self, key: &str, items: impl Iterator<Item = impl WriteTomlValue>) {
        let lines: String = items.map(|item| format!("  {},\n", item.to_toml_value())).collect();
        if !lines.is_empty() {
            self.line(key, &format!("[\n{lines}]"));
        }
    }
}

/// A number in the shortest text that reads back the same: `6`, where TOML's own form is `6.0`.
pub(super) struct Number(pub f64);

impl WriteTomlValue for Number {
    fn write_toml_value<W: TomlWrite + ?Sized>(&self, out: &mut W) -> fmt::Result {
        write!(out, "{}", self.0 + 0.0)
    }
}
