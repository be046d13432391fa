//! Which lines are about the same sprite, where their labels leave that open.

use super::label::is_sprite_name;
use super::{MOST_SPRITES, Measure, Printout};

/// A step shorter than this, in pixels, may be one sprite's trembling.
const SHORTEST_LEAP: f64 = 8.0;

impl Printout {
    /// `falling y=3` and `standing y=9` are one sprite, since each word is kept up for many lines. A sprite's name,
    /// or a remark such as `landed`, alternates with the other lines.
    pub(super) fn join_states(&mut self) {
        let mut repeats = vec![0; self.columns.len()];
        let mut latest: Vec<(Measure, usize)> = Vec::new();
        for cell in &self.cells {
            let measure = self.columns[cell.column].measure;
            match latest.iter_mut().find(|(other, _)| *other == measure) {
                Some((_, last)) => {
                    let before = std::mem::replace(last, cell.column);
                    repeats[cell.column] += usize::from(self.columns[before].owner == self.columns[cell.column].owner);
                }
                None => latest.push((measure, cell.column)),
            }
        }
        let is_kept_up = |index: usize| repeats[index] * 2 >= self.columns[index].length;
        let has_plain_lines = self.columns.iter().any(|column| {
            !column.measure.is_count()
                && (column.owner.is_empty() || is_sprite_name(&column.owner))
                && column.length > 2
        });
        let has_states = (0..self.columns.len()).any(|index| self.columns[index].is_under_heading && is_kept_up(index));
        let is_state = |index: usize| {
            let column = &self.columns[index];
            // Among states, a word seen once is a state that lasted for a frame.
            let is_brief = has_states && !has_plain_lines && column.length <= 2;
            column.is_under_heading && !is_sprite_name(&column.owner) && (is_kept_up(index) || is_brief)
        };
        let states: Vec<bool> = (0..self.columns.len()).map(is_state).collect();
        self.regroup(|column, index, _| {
            if states[index] {
                column.owner.clear();
            }
        });
    }

    /// One `print` in a class gives a line to each of its sprites in turn, and `print(x)` then `print(y)` looks the
    /// same. The values then leap about from line to line, and are smooth only when every second or third is taken.
    pub(super) fn part_turns(&mut self) {
        let is_place = |measure| matches!(measure, Measure::Position(..) | Measure::Bare);
        let most = self.columns.iter().filter(|column| is_place(column.measure)).map(|column| column.length).max();
        let is_main =
            |index: &usize| is_place(self.columns[*index].measure) && Some(self.columns[*index].length) == most;
        let found =
            (0..self.columns.len()).filter(is_main).find_map(|index| Some((index, period(&self.values(index))?)));
        let Some((leader, period)) = found.filter(|_| !self.numbers_each_line(most.unwrap_or(0))) else {
            return;
        };
        let leader = self.columns[leader].clone();
        self.regroup(|column, _, occurrence| {
            if column.owner != leader.owner || column.length != leader.length || column.measure.is_count() {
                return;
            }
            if leader.place == (0, 1) && column.measure == Measure::Bare {
                column.place = (occurrence % period, period);
            } else {
                column.copy = column.copy * period + occurrence % period;
            }
        });
    }

    fn numbers_each_line(&self, lines: usize) -> bool {
        let frames = self.columns.iter().position(|column| column.measure == Measure::Frame && column.length == lines);
        frames.is_some_and(|column| self.values(column).windows(2).all(|pair| pair[0] != pair[1]))
    }
}

fn period(values: &[f64]) -> Option<usize> {
    let mean_step = |lag: usize| {
        let steps = values.iter().zip(&values[lag..]).map(|(a, b)| (a - b).abs());
        steps.sum::<f64>() / (values.len() - lag) as f64
    };
    let mut lags = (2..=MOST_SPRITES).take_while(|lag| values.len() >= 3 * lag);
    lags.find(|lag| mean_step(1) > SHORTEST_LEAP.max(3.0 * mean_step(*lag)))
}
