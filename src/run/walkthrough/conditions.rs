//! The words for a loop's test and an `if`.

use super::Subject;
use super::facts::{Facts, Telling, platform_in, platforms_in, say};
use super::movement::way;
use super::sums::{callee, number_in};
use crate::base::geometry::Axis;
use crate::base::text::count;
use crate::script::{Shown, StatementKind};

impl Facts<'_> {
    pub(super) fn looping(&self) -> Option<Telling> {
        let goes_on = self.statements.iter().rev().find_map(|run| match run.kind {
            StatementKind::LoopTest(goes_on) => Some(goes_on),
            _ => None,
        })?;
        let steps = self.known_number("steps").filter(|_| self.names("steps"));
        let sweeps = self.below.lines().take(4).any(|row| row.contains("first_hit("));
        let sentence = match (steps, goes_on) {
            (Some(steps), true) => format!("Step {} of {} begins.", self.pass, self.number(steps)),
            (Some(_), false) => "That was the last step, so the move is complete.".to_owned(),
            (_, true) if sweeps && self.pass == 1 => "The first try is at the whole move.".to_owned(),
            (_, true) if sweeps => "It goes round again for what is left of the move.".to_owned(),
            (_, false) if sweeps => "It has no tries left, so the rest of the move is dropped.".to_owned(),
            (_, true) => format!("Round {} of the loop begins.", self.pass),
            (_, false) => "The loop is over.".to_owned(),
        };
        say(if goes_on { Subject::Pass(self.pass) } else { Subject::LoopEnd }, sentence)
    }

    /// An `if` whose row did nothing more. The sentence says what its operands mean.
    pub(super) fn testing(&self) -> Option<Telling> {
        let answer = self.statements.iter().rev().find_map(|run| match run.kind {
            StatementKind::Test(answer) => Some(answer),
            _ => None,
        })?;
        if self.last().kind == StatementKind::Plain && !self.names("break") && !self.names("return") {
            return None;
        }
        let (mut subject, mut clauses) = (Subject::Nothing, Vec::new());
        for (about, clause) in self.operands().filter_map(|(text, value)| self.meaning(text, value)) {
            // The arrows are only for a test with nothing better to show.
            if subject == Subject::Nothing || !matches!(about, Subject::Nothing | Subject::Velocity) {
                subject = about;
            }
            if !clauses.contains(&clause) {
                clauses.push(clause);
            }
        }
        let guards_a_jump = self.below.lines().nth(1).is_some_and(|row| row.contains("-jump_speed"));
        let ending = match answer {
            true if guards_a_jump => ", so it may jump",
            false if guards_a_jump && clauses.len() > 1 => ", so it may not jump",
            true if self.names("break") => ", so the loop ends",
            false if matches!(&subject, Subject::Overlaps { hits, .. } if hits.is_empty()) => {
                ", so there is nothing to put right"
            }
            _ => "",
        };
        clauses.truncate(3);
        let mut sentence = match clauses.join(", and ") {
            nothing if nothing.is_empty() => format!("the test is {}", self.sums.language.truth(answer)),
            clauses => clauses,
        };
        sentence[..1].make_ascii_uppercase();
        say(subject, format!("{sentence}{ending}."))
    }

    /// What an operand's value says, if its name is a known one.
    fn meaning(&self, text: &str, value: &Shown) -> Option<(Subject, String)> {
        let name = if text.ends_with(')') { callee(text) } else { text.trim_start_matches("keys.") };
        let number = number_in(value).map(|number| self.sums.clean(number));
        let holds = number.map_or(!matches!(value, Shown::Truth(false) | Shown::Nothing), |number| number > 0.0);
        let either = |subject, yes: &str, no: &str| Some((subject, if holds { yes } else { no }.to_owned()));
        match name {
            "arrows_changed" => either(
                Subject::Velocity,
                "left or right has just gone down or come up",
                "left and right are as they were",
            ),
            "direction" if number == Some(0.0) => either(Subject::Velocity, "", "the arrow keys ask for neither way"),
            "direction" => either(Subject::Velocity, "right is held", "left is held"),
            "jump_pressed" => either(Subject::Velocity, "jump went down", "jump did not go down on this frame"),
            "jump_released" => either(Subject::Velocity, "jump came up", "jump did not come up on this frame"),
            "is_on_platform" | "on_ground" => either(Subject::Ground(holds), "there is ground", "there is no ground"),
            "coyote_left" => either(self.count(name)?, "there is coyote time left", "there is no coyote time left"),
            "buffer_left" => either(self.count(name)?, "a press of jump is waiting", "no press of jump is waiting"),
            "air_jumps_left" => {
                let left = format!("it has {} left", count(number? as usize, "air jump"));
                either(self.count(name)?, &left, "its air jumps are used up")
            }
            "hits" => {
                let hits = platforms_in(value)?;
                let clause = self.found(&hits);
                Some((Subject::Overlaps { hits, chosen: None, home: self.home() }, clause))
            }
            "change_x" | "step_x" | "move_x" | "change_y" | "step_y" | "move_y" => {
                let axis = if name.ends_with('x') { Axis::X } else { Axis::Y };
                let clause = match number? {
                    0.0 => format!("it is not moving in {}", &name[name.len() - 1..]),
                    speed => format!("it is moving {}", way(axis, speed > 0.0)),
                };
                Some((Subject::Velocity, clause))
            }
            "hit.platform" => {
                let met = platform_in(value).map_or("nothing".to_owned(), |platform| self.the(platform));
                Some((Subject::Nothing, format!("it hit {met}")))
            }
            "hit.in_y" => {
                either(Subject::Nothing, "it met a floor or a ceiling: a hit in y", "it met a wall: a hit in x")
            }
            "hit.time" | "next.time" | "first.time" if number? < 1.0 => {
                Some((Subject::Nothing, "something was hit before the frame's end".to_owned()))
            }
            "hit.time" | "next.time" | "first.time" => Some((Subject::Nothing, "nothing more was hit".to_owned())),
            _ => None,
        }
    }
}
