//! What the ring's cell is, and what arithmetic expects of it, in words.

use super::{Cell, Chart, SurveySetup, Trial};
use crate::base::geometry::{TOLERANCE, tidy};
use crate::base::text::{equals, number};

impl SurveySetup {
    /// Two sentences, a line each.
    pub fn caption(&self, cell: Cell) -> [String; 2] {
        let (trial, gaps) = self.at(cell);
        let [size, wall, stride] = [trial.size, trial.wall, trial.stride()].map(number);
        let speed = trial.describe_speed();
        if self.chart == Chart::Starts {
            let [nearest, furthest] = [gaps[0], gaps[gaps.len() - 1]].map(number);
            return [
                format!("{speed}, at a {wall} px wall."),
                format!("The {} starts are {nearest} to {furthest} px from the wall.", gaps.len()),
            ];
        }
        let has_mistakes = self.mistakes.switched_on().next().is_some();
        let proviso = if has_mistakes { "With no mistake, that" } else { "That" };
        let spare = trial.stride() - trial.size - trial.wall;
        if spare < -TOLERANCE {
            return [
                format!("{speed}, wall {wall}: a move of {stride} is less than {size} + {wall}."),
                format!("{proviso} is too short to get past from any start."),
            ];
        }
        // The first gap is 0, which the share leaves out: it is one point, and not a stretch of starts.
        let others = gaps[1..].iter().filter(|gap| **gap <= spare + TOLERANCE).count();
        let (starts, all) = (gaps.len(), others + 1);
        if spare <= TOLERANCE {
            return [
                format!("{speed}, wall {wall}: a move of {stride} is exactly {size} + {wall}."),
                format!("{proviso} gets past only from a start flush against the wall: 1 of the {starts} tried."),
            ];
        }
        let percent = equals(tidy(trial.predicted() * 100.0));
        [
            format!("{speed}, wall {wall}: Discrete should miss 1 − ({size} + {wall}) ÷ {stride} {percent}%."),
            format!("{proviso} is {others} of the {starts} starts, and the one flush against the wall makes {all}."),
        ]
    }
}

impl Trial {
    /// `Speed 50`, or `Speed 50 × dt 2 = 100 px a frame`.
    pub(super) fn describe_speed(&self) -> String {
        let speed = number(self.speed);
        if self.dt == 1.0 {
            return format!("Speed {speed}");
        }
        format!("Speed {speed} × dt {} {} px a frame", number(self.dt), equals(self.stride()))
    }
}
