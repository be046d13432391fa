//! The lines of a student's own game that ran on a frame, and the note that goes under each.

use crate::base::geometry::{Aabb, Axis, TOLERANCE, tidy};
use crate::base::text::{number, one_line, thousands};
use crate::my_game::recording::{LineEffect, LineRun, RecordedGame};
use crate::my_game::track::SourceLine;
use crate::scene::Language;

/// A frame's lines, one of which has just run.
#[derive(Clone, Copy)]
pub struct RecordedLines<'a> {
    all: &'a [LineRun],
    latest: usize,
}

impl<'a> RecordedLines<'a> {
    /// A line past the end stands for the last one. `None` if the frame ran no lines.
    pub fn new(all: &'a [LineRun], line: usize) -> Option<RecordedLines<'a>> {
        Some(RecordedLines { all, latest: line.min(all.len().checked_sub(1)?) })
    }

    /// The place of the lit line, from 0.
    pub fn index(self) -> usize {
        self.latest
    }

    pub fn so_far(self) -> &'a [LineRun] {
        &self.all[..=self.latest]
    }

    pub fn latest(self) -> &'a LineRun {
        &self.all[self.latest]
    }

    /// The run of a line to tell of: its latest so far, or else its first. With it, its turn from 1 and how many it has.
    pub fn run_of(self, line: SourceLine) -> Option<(&'a LineRun, usize, usize)> {
        let is_of_line = |run: &&LineRun| run.line == line;
        let turn = self.so_far().iter().filter(is_of_line).count().max(1);
        let run = self.all.iter().filter(is_of_line).nth(turn - 1)?;
        Some((run, turn, self.all.iter().filter(is_of_line).count()))
    }
}

#[derive(Debug, PartialEq)]
pub struct LineNote {
    /// Such as `rect.y 186 + 46 → 232`.
    pub text: String,
    /// The axis that the line moved the player along, or whose velocity it stored.
    pub axis: Option<Axis>,
}

impl LineNote {
    pub fn of(game: &RecordedGame, run: &LineRun) -> LineNote {
        let name = one_line(run.subject.strip_prefix("self.").unwrap_or(&run.subject), 40);
        match &run.effect {
            LineEffect::Moved { from, asked } => moved(&name, from, &run.bounds, asked.map(|by| by.to_array())),
            LineEffect::Stored { from, to } => {
                let is_velocity = |axis: &Axis| game.velocity_names[*axis as usize].as_deref() == Some(&run.subject);
                let text = match from {
                    Some(from) => format!("{name} {}", change(*from, None, *to)),
                    None => format!("{name} = {}", number(*to)),
                };
                LineNote { text, axis: Axis::BOTH.into_iter().find(is_velocity) }
            }
            LineEffect::Tested { count, hits } => LineNote { text: tested(game, run, *count, hits.len()), axis: None },
        }
    }
}

fn moved(name: &str, from: &Aabb, to: &Aabb, asked: Option<[f64; 2]>) -> LineNote {
    let asked = |axis: Axis| asked.map(|by| by[axis as usize]).filter(|by| *by != 0.0);
    let along = |axis: Axis, share: f64| {
        let at = |bounds: &Aabb| tidy(bounds.min[axis] + bounds.size()[axis] * share);
        change(at(from), asked(axis), at(to))
    };
    let is_moved =
        |axis: &Axis| asked(*axis).is_some() || from.min[*axis] != to.min[*axis] || from.max[*axis] != to.max[*axis];
    let axes: Vec<Axis> = Axis::BOTH.into_iter().filter(is_moved).collect();
    if let Some((axis, share)) = named_place(name).filter(|(axis, _)| !axes.contains(&axis.other())) {
        return LineNote { text: format!("{name} {}", along(axis, share)), axis: Some(axis) };
    }
    let edge = |axis: &Axis| {
        // A box that grows keeps one edge, so the other is told of.
        let is_far = from.min[*axis] == to.min[*axis] && from.max[*axis] != to.max[*axis];
        format!("{} {}", axis.leading_edge(is_far), along(*axis, f64::from(u8::from(is_far))))
    };
    match axes[..] {
        [] => LineNote { text: "the box stays where it is".to_owned(), axis: None },
        [axis] => LineNote { text: edge(&axis), axis: Some(axis) },
        _ => LineNote { text: axes.iter().map(edge).collect::<Vec<_>>().join(", "), axis: None },
    }
}

/// The axis of a pygame Rect's attribute, and its share of the way across the box.
fn named_place(name: &str) -> Option<(Axis, f64)> {
    Some(match name.rsplit_once('.')?.1 {
        "x" | "left" => (Axis::X, 0.0),
        "y" | "top" => (Axis::Y, 0.0),
        "centerx" => (Axis::X, 0.5),
        "centery" => (Axis::Y, 0.5),
        "right" => (Axis::X, 1.0),
        "bottom" => (Axis::Y, 1.0),
        _ => return None,
    })
}

/// `186 + 46 → 232`, `254 → 250` or `stays 0`.
fn change(from: f64, by: Option<f64>, to: f64) -> String {
    match by {
        Some(by) => {
            format!("{} {} {} → {}", number(from), if by < 0.0 { '−' } else { '+' }, number(by.abs()), number(to))
        }
        None if (to - from).abs() <= TOLERANCE => format!("stays {}", number(to)),
        None => format!("{} → {}", number(from), number(to)),
    }
}

/// A test of one box at a time is true or false. One of a whole list hits some.
fn tested(game: &RecordedGame, run: &LineRun, count: u32, hits: usize) -> String {
    let is_true_or_false =
        ["colliderect", "collidepoint", "collide_rect"].iter().any(|call| run.subject.ends_with(call));
    let all = format!("{} {}", thousands(count.into()), plural_for(game, run.line).unwrap_or("boxes"));
    match (is_true_or_false, count, hits) {
        (_, 0, _) => "nothing to test".to_owned(),
        (true, 1, _) => Language::Python.truth(hits > 0).to_owned(),
        (true, _, 0) => format!("False for all {all}"),
        (true, ..) => format!("True for {hits} of {all}"),
        (false, 1, _) => if hits > 0 { "a hit" } else { "no hit" }.to_owned(),
        (false, _, 0) => format!("hits none of {all}"),
        (false, ..) => format!("hits {hits} of {all}"),
    }
}

/// `walls`, if the boxes that are tested on this line are the group `self.walls, player.py line 50`.
fn plural_for(game: &RecordedGame, line: SourceLine) -> Option<&str> {
    let place = format!(", {}", game.recording.place_of(line));
    let name = game.recording.groups.iter().find_map(|group| group.name.strip_suffix(&place))?;
    name.rsplit('.').next().filter(|word| word.ends_with('s') && word.chars().all(char::is_lowercase))
}
