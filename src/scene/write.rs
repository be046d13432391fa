//! A scene as tidy TOML: what equals its default is left out.

use std::fmt::{self, Write};

use super::{Lane, Mask, Method, Param, Place, Response, Scene, SceneView, Setting, legend_text};
use crate::base::geometry::{Aabb, DVec2, tidy};
use crate::base::text::Named;

impl Scene {
    pub fn to_toml(&self) -> String {
        let mut out = Lines(String::new());
        out.put("format", 1);
        for (key, text) in [("title", &self.title), ("about", &self.about)] {
            out.put_if(!text.is_empty(), key, Quoted(text));
        }
        for setting in Setting::ALL.iter().filter(|setting| setting.is_on(&self.settings)) {
            let value = setting.read(&self.settings);
            match setting.word_for(value) {
                Some(word) => out.put(setting.name(), Quoted(word)),
                None => out.put(setting.name(), Number(value)),
            }
        }
        out.put_if(self.game_frame != 0, "game_frame", self.game_frame);
        for sprite in &self.sprites {
            out.body("[[sprite]]", &sprite.name, &sprite.place, sprite.change);
            out.put_if(sprite.on_hit != Response::Slide, "on_hit", Quoted(sprite.on_hit.name()));
            out.put_if(!sprite.falls, "falls", false);
            out.put_if(sprite.player, "player", true);
            sprite.group.iter().for_each(|group| out.put("group", Quoted(group)));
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
            out.put("press", Quoted(press.key.name()));
            out.put("frame", press.frame);
            out.put_if(press.hold != 1, "hold", press.hold);
        }
        for lag in &self.lags {
            out.heading("[[lag]]");
            out.put("frame", lag.frame);
            out.put("dt", Number(lag.dt));
        }
        self.write_view(&mut out);
        self.legend.iter().for_each(|legend| legend_text::write(legend, &mut out));
        out.0
    }

    fn write_view(&self, out: &mut Lines) {
        let (view, usual) = (&self.view, SceneView::default());
        if *view != (SceneView { lanes: view.lanes.clone(), ..usual.clone() }) {
            out.heading("[view]");
        }
        out.put_if(view.screen != usual.screen, "screen", Quoted(view.screen.name()));
        // A platform that has come to share its name can no longer be told by it.
        let controls = view.controls.iter().map(|param| (param, param.key(self)));
        out.list(
            "controls",
            controls.filter(|(param, key)| Param::from_key(key, self).as_ref() == Ok(param)).map(|(_, key)| key),
        );
        if let Some(plot) = view.plot {
            out.put("plot", Quoted(plot.name()));
        }
        for (key, area) in [("area", view.area), ("magnify", view.magnify), ("goal", view.goal)] {
            if let Some(Aabb { min, max }) = area {
                let [left, top, width, height] = [min.x, min.y, tidy(max.x - min.x), tidy(max.y - min.y)].map(Number);
                out.put(key, format_args!("{{ left = {left}, top = {top}, width = {width}, height = {height} }}"));
            }
        }
        if let Some(size) = view.window {
            out.put("window", format_args!("{{ width = {}, height = {} }}", Number(size.x), Number(size.y)));
        }
        for (key, value, default) in [
            ("code", view.code, usual.code),
            ("long_arrows", view.long_arrows, usual.long_arrows),
            ("tests", view.tests, usual.tests),
            ("probe", view.probe, usual.probe),
        ] {
            out.put_if(value != default, key, value);
        }
        for lane in view.lanes.iter().filter(|_| view.lanes != Method::MAIN.map(Lane::new)) {
            out.heading("[[lane]]");
            out.put("method", Quoted(lane.method.name()));
            out.list("pitfalls", lane.switched_on().map(Named::name));
            out.list("set", lane.assignments());
        }
    }
}

pub(super) struct Lines(String);

impl Lines {
    pub fn heading(&mut self, heading: &str) {
        self.0.extend(["\n", heading, "\n"]);
    }

    pub fn put(&mut self, key: &str, value: impl fmt::Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{key} = {value}");
    }

    pub fn put_if(&mut self, is_needed: bool, key: &str, value: impl fmt::Display) {
        if is_needed {
            self.put(key, value);
        }
    }

    fn list(&mut self, key: &str, items: impl IntoIterator<Item = impl AsRef<str>>) {
        let items: Vec<String> = items.into_iter().map(|item| Quoted(item.as_ref()).to_string()).collect();
        self.put_if(!items.is_empty(), key, format_args!("[{}]", items.join(", ")));
    }

    fn body(&mut self, heading: &str, name: &str, place: &Place, change: DVec2) {
        self.heading(heading);
        self.put("name", Quoted(name));
        self.put(if place.centered[0] { "center_x" } else { "left" }, Number(place.position.x));
        self.put(if place.centered[1] { "center_y" } else { "top" }, Number(place.position.y));
        self.put("width", Number(place.size.x));
        self.put("height", Number(place.size.y));
        self.put_if(change.x != 0.0, "change_x", Number(change.x));
        self.put_if(change.y != 0.0, "change_y", Number(change.y));
    }

    /// A row to a line, so that the shape can be seen.
    fn mask(&mut self, mask: Option<&Mask>) {
        self.long_list("mask", mask.into_iter().flat_map(Mask::rows));
    }

    /// An item to a line.
    pub fn long_list(&mut self, key: &str, items: impl Iterator<Item = impl AsRef<str>>) {
        let lines: String = items.map(|item| format!("  {},\n", Quoted(item.as_ref()))).collect();
        self.put_if(!lines.is_empty(), key, format_args!("[\n{lines}]"));
    }
}

/// The shortest text that reads back as the same number.
pub(super) struct Number(pub f64);

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0 + 0.0)
    }
}

pub(super) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_char('"')?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' => write!(out, "\\{character}")?,
                '\n' => out.write_str("\\n")?,
                _ if character.is_control() => write!(out, "\\u{:04X}", u32::from(character))?,
                _ => out.write_char(character)?,
            }
        }
        out.write_char('"')
    }
}
