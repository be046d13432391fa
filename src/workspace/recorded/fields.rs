//! The fields that a link to a recording has of its own. Its frames go by the student's numbers.

use super::Finding;
use crate::base::text::Named;
use crate::scene::{Param, Screen, Setting};
use crate::workspace::{Command, Workspace};

impl Workspace {
    /// Of each, its key, whether it is needed, and its value.
    pub(in crate::workspace) fn recording_fields(&self) -> [(&'static str, bool, String); 3] {
        let findings = self.recorded_game().into_iter().flat_map(|game| Finding::all_in(game));
        let place = findings.take_while(|finding| Some(*finding) != self.finding).count();
        let (first, last) = self.document.recording().map_or((0, 0), |open| open.shown.game.numbers().into_inner());
        let (settings, measured) = (&self.scene().settings, &self.document.original().settings);
        let is_changed =
            |setting: &&Setting| **setting != Setting::Frames && setting.read(settings) != setting.read(measured);
        let assignment = |setting: &Setting| format!("{}={}", setting.name(), setting.text(setting.read(settings)));
        let changes: Vec<String> = Setting::ALL.iter().filter(is_changed).map(assignment).collect();
        [
            ("finding", place > 0, (place + 1).to_string()),
            ("replay", self.has_recording() && !self.shows_only_recording(), format!("{first},{last}")),
            ("set", self.has_recording() && !changes.is_empty(), changes.join(",")),
        ]
    }

    pub(in crate::workspace) fn apply_recording_field(&mut self, key: &str, value: &str) -> Option<()> {
        let game = self.recorded_game()?;
        match key {
            "finding" => self.show_finding(Finding::all_in(game).nth(value.parse::<usize>().ok()?.checked_sub(1)?)),
            "replay" if self.view.screen() != Screen::Step => {
                let (first, last) = value.split_once(',')?;
                self.show_frames(first.parse().ok()?..=last.parse().ok()?);
            }
            "set" => {
                for assignment in value.split(',') {
                    let (name, text) = assignment.split_once('=')?;
                    let setting = Setting::from_name(name)?;
                    self.perform(Command::Set(Param::Setting(setting), setting.parse(text).ok()?));
                }
                self.document.end_gesture();
            }
            _ => return None,
        }
        Some(())
    }
}
