//! The screen in words, for those who cannot see the stage.

use super::{Map, Notice, Workspace};
use crate::scene::Quantity;
use crate::text::{Named, number, one_line};

impl Workspace {
    /// A paragraph each: any notice, the frame, the line that has just run, and every lane.
    pub fn description(&self) -> Vec<String> {
        let notice = self
            .notice()
            .map(|(Notice::Done(words) | Notice::Failure(words) | Notice::Paused(words))| words.replace('`', ""));
        let sprite = one_line(&self.scene().sprites[self.sprite].name, 40);
        let heading = format!(
            "{}. Frame {} of {}, gravity {}, following {sprite}.",
            self.title(),
            self.frame(),
            self.last_frame(),
            number(self.scene().gravity)
        );
        if let Some(Map { advice, .. }) = self.map() {
            let advice =
                format!("Use {}. {} In pygame: {}", advice.method.title(), advice.reasons.join(" "), advice.in_pygame);
            return notice.into_iter().chain([format!("{}. The map.", self.title()), advice]).collect();
        }
        let line = self.narration().map(|line| format!("{} {}", line.sentence, line.arithmetic.join("; ")));
        notice
            .into_iter()
            .chain([heading])
            .chain(line)
            .chain((0..self.runs().len()).map(|lane| self.describe_lane(lane)))
            .collect()
    }

    fn describe_lane(&self, lane: usize) -> String {
        let run = &self.runs()[lane];
        let state = run.state(self.frame() - u32::from(self.is_mid_frame()), self.sprite);
        let body = if lane == self.focus { self.body() } else { state.body };
        let values: Vec<String> = Quantity::ALL
            .iter()
            .map(|quantity| format!("{} {}", quantity.name(), number(body.value(*quantity))))
            .collect();
        let mistakes: String = run.lane().pitfalls().map(|pitfall| format!(" + {}", pitfall.name())).collect();
        let verdict = if self.is_mid_frame() { String::new() } else { format!("{}. ", state.ruling.verdict.name()) };
        format!(
            "{}{mistakes}: {verdict}{}. {}, is_on_platform {}.",
            run.lane().method.title(),
            self.story(lane).text.trim_start_matches(|sign: char| !sign.is_alphanumeric()),
            values.join(", "),
            state.on_platform
        )
    }
}
