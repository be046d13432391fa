//! The words for a step that finds platforms, or moves the centre.

use super::facts::{Facts, Telling, field, item_in, platform_in, platforms_in, say, show};
use super::sums::number_in;
use super::{Calculation, Subject};
use crate::base::geometry::{Axis, DVec2};
use crate::base::text::{equals, the};
use crate::physics::{Platforms, Shape};
use crate::scene::Item;
use crate::script::StatementKind;

pub(super) fn way(axis: Axis, forwards: bool) -> &'static str {
    [["left", "right"], ["up", "down"]][axis as usize][usize::from(forwards)]
}

pub(super) fn letter(axis: Axis) -> &'static str {
    if axis == Axis::X { "x" } else { "y" }
}

impl Facts<'_> {
    /// Where the sprite really is, while it has been moved for a test.
    pub(super) fn home(&self) -> Option<DVec2> {
        let last_move = self.earlier.iter().rev().take(50).find(|step| step.before.center != step.after.center)?;
        let Subject::Probe { home } = last_move.subject else {
            return None;
        };
        (home.distance(self.before.center) > self.sums.slack()).then_some(home)
    }

    /// A list of platforms as a result, one of a list, or a pair of sprites.
    pub(super) fn finding(&self) -> Option<Telling> {
        let (_, result) = self.results().last()?;
        if let Some(hitter) = field(result, "hitter") {
            let name = |sprite| Some(the(self.scene().name(item_in(sprite)?)));
            let pair = name(hitter).zip(field(result, "target").and_then(name));
            let time = field(result, "time").and_then(number_in).map(|time| self.sums.clean(time));
            let when = time.filter(|_| self.lane.method.follows_path()).map(|time| format!(", at t {}", equals(time)));
            let (found, sentence) = match pair {
                Some((a, b)) => {
                    (format!("{a} and {b}"), format!("The first to meet are {a} and {b}{}.", when.unwrap_or_default()))
                }
                None => ("no pair".to_owned(), "No two sprites meet here.".to_owned()),
            };
            return show(Subject::Meeting, sentence, vec![Calculation::new("", found)]);
        }
        let home = self.home();
        // A list that has only just been made has found nothing yet.
        if let Some(hits) = platforms_in(result).filter(|_| self.operands().any(|(_, value)| value == result)) {
            let place =
                if home.is_some_and(|home| home.y < self.after.center.y) { "Down there" } else { "Where it is now," };
            let sentence = format!("{place} {}.", self.found(&hits));
            return say(Subject::Overlaps { hits, chosen: None, home }, sentence);
        }
        let chosen = platform_in(result)?;
        let (list, hits) = self.operands().find_map(|(_, value)| Some((value, platforms_in(value)?)))?;
        let sentence = match hits.len() {
            1 => format!("There is only {} to choose.", self.the(chosen)),
            _ if self.code.contains("first_met_in_") => {
                format!("It takes {}, as the one that it met first.", self.the(chosen))
            }
            _ => format!("It takes {}, only because of its place in the list.", self.the(chosen)),
        };
        let sum = Calculation::new(self.sums.value(list), self.sums.value(result));
        show(Subject::Overlaps { hits, chosen: Some(chosen), home }, sentence, vec![sum])
    }

    pub(super) fn moving(&self) -> Option<Telling> {
        let by = self.after.center - self.before.center;
        let is_set = |axis: &Axis| self.assigned(&format!("center_{}", letter(*axis))).is_some();
        let axes: Vec<Axis> = Axis::BOTH.into_iter().filter(|axis| by[*axis] != 0.0 || is_set(axis)).collect();
        let axis = if let [only] = axes[..] { Some(only) } else { None };
        let shift = match by.to_array() {
            [0.0, y] => format!("{} {} px", way(Axis::Y, y > 0.0), self.number(y.abs())),
            [x, 0.0] => format!("{} {} px", way(Axis::X, x > 0.0), self.number(x.abs())),
            [x, y] => format!("by ({}, {})", self.number(x), self.number(y)),
        };
        let mut others = self.operands().filter_map(|(_, value)| item_in(value));
        let other = others.rfind(|item| *item != Item::Sprite(self.sprite));
        let name = other.map(|item| the(self.scene().name(item))).unwrap_or_default();

        if self.names("get_out_of_platforms") {
            return match by {
                DVec2::ZERO => say(Subject::Velocity, "It does not start inside anything solid, so this does nothing."),
                _ => say(Subject::PushedOut, "It started inside a platform, so it leaves by the shortest way."),
            };
        }
        if axes.is_empty() {
            return match other {
                Some(_) if self.names("put_against") => {
                    say(Subject::PushedOut, format!("It is against {name} already."))
                }
                Some(_) if self.names("separate") => say(Subject::Meeting, format!("It and {name} have met.")),
                _ => self.moving_platforms(),
            };
        }
        if self.last().is_probe {
            let (home, is_away) = (self.home().unwrap_or(self.before.center), self.home().is_some());
            let sentence = if is_away && home.distance(self.after.center) <= self.sums.slack() {
                "It is put back before anything is drawn.".to_owned()
            } else if by.x == 0.0 && by.y > 0.0 {
                format!("To look for ground, the sprite is lowered {} px for a moment.", self.number(by.y))
            } else {
                format!("For a test, the sprite is moved {shift} for a moment.")
            };
            return say(Subject::Probe { home }, sentence);
        }
        if let Some(snap) = axis.and_then(|axis| self.snap(axis, other)) {
            return Some(snap);
        }
        match (other, axis) {
            (Some(Item::Sprite(_)), _) => say(Subject::Meeting, format!("It and {name} have met, so it goes {shift}.")),
            (Some(_), _) if by != DVec2::ZERO => {
                say(Subject::PushedOut, format!("Because of {name}, it goes {shift}."))
            }
            _ if self.names("time") => {
                let time =
                    self.operands().rfind(|(text, _)| text.ends_with("time")).and_then(|(_, time)| number_in(time));
                let sentence = match (time.map(|time| self.sums.clean(time)), by) {
                    (Some(1.0), DVec2::ZERO) => "There is no move left to make.",
                    (Some(1.0), _) => "It makes the whole move.",
                    (Some(0.0), _) => "Something is touching already, so it gets no further.",
                    _ => "It moves only as far as the first touch.",
                };
                say(Subject::Advance, sentence)
            }
            _ if self.names("ride_x") || self.names("ride_y") => match by {
                DVec2::ZERO => say(Subject::Nothing, "Nothing carries it along, so it stays where it is."),
                _ => say(Subject::Move(None), format!("It goes {shift} with what carries or blocks it.")),
            },
            (_, Some(axis)) if by == DVec2::ZERO => {
                say(Subject::Move(Some(axis)), format!("It makes no move in {}.", letter(axis)))
            }
            (_, Some(axis)) => say(Subject::Move(Some(axis)), format!("It moved {shift}{}.", self.ending(axis))),
            _ if by == DVec2::ZERO => say(Subject::Move(None), "It makes no move."),
            _ => say(Subject::Move(None), format!("It moved {shift}, in x and y together.")),
        }
    }

    fn ending(&self, axis: Axis) -> String {
        let has_moved = self.earlier.iter().any(|step| step.subject == Subject::Move(Some(axis.other())));
        if self.names("whole_x") || self.names("whole_y") {
            ", as its edge was made a whole number".to_owned()
        } else if !has_moved && self.after.change[axis.other()] != 0.0 {
            format!(", but not yet in {}", letter(axis.other()))
        } else {
            String::new()
        }
    }

    /// A move out of a platform that ends flush against it. The row names that platform, or it was just found.
    fn snap(&self, axis: Axis, named: Option<Item>) -> Option<Telling> {
        let found = self.known.get("hits").and_then(|hits| platforms_in(hits)).unwrap_or_default();
        let candidates = if let Some(Item::Platform(index)) = named { vec![index as u32] } else { found };
        let shape = Shape::of(self.lane.method, &self.scene().sprites[self.sprite]);
        let (from, to) = (shape.at(self.before.center), shape.at(self.after.center));
        // It goes back the way that it came.
        let forwards = self.after.center[axis] < self.before.center[axis];
        let direction = if forwards { 1.0 } else { -1.0 };
        let bounds = |platform| Platforms::new(self.world, self.frame).bounds(platform, self.last().time);
        let platform = candidates.into_iter().find(|platform| {
            let gap = bounds(*platform).near_edge(axis, direction) - to.near_edge(axis, -direction);
            gap.abs() <= 2.0 * self.sums.slack() && from != to && from.touches(&bounds(*platform))
        });
        let platform = platform.filter(|_| !self.compares_cells())?;

        let (own, theirs) = (axis.leading_edge(forwards), axis.leading_edge(!forwards));
        let (edge, sign) = (bounds(platform).near_edge(axis, direction), if forwards { '−' } else { '+' });
        let center =
            format!("center_{}: {} {sign} {} ÷ 2", letter(axis), self.number(edge), self.number(to.size()[axis]));
        let tests = self.statements.iter().filter(|run| run.kind != StatementKind::Plain);
        let mut sums: Vec<Calculation> = tests.flat_map(|run| self.sums.of(run.span, run.kind, &run.notes)).collect();
        sums.push(self.sums.change(own, from.near_edge(axis, -direction), edge));
        sums.push(Calculation::new(center, self.number(self.after.center[axis])));
        let distance = self.number((self.after.center - self.before.center)[axis].abs());
        let sentence = format!(
            "Its {own} edge is put on the {theirs} edge of {}: a move of {distance} px {}.",
            self.the(platform),
            way(axis, !forwards)
        );
        show(Subject::Snap { axis, platform, forwards }, sentence, sums)
    }

    fn moving_platforms(&self) -> Option<Telling> {
        let platform = self.known.get("p").and_then(|platform| platform_in(platform));
        if self.assigned("ride_x").is_some() && self.names("p") {
            let sentence = format!("It stands on {}, whose move will carry it.", self.the(platform?));
            return say(Subject::Carrier(platform?), sentence);
        }
        if self.names("start_x") {
            let platform = self.the(platform?);
            return say(
                Subject::Nothing,
                format!("The platforms move first. These are the new left and top of {platform}."),
            );
        }
        let time = self.sums.clean(self.last().time);
        let sentence = match time {
            1.0 => "The platforms move on to the end of the frame.".to_owned(),
            _ => format!("The platforms move on, but only to t {}.", equals(time)),
        };
        let was = self.earlier.last().map_or(0.0, |step| step.time);
        self.names("move_platforms")
            .then(|| show(Subject::Nothing, sentence, vec![self.sums.change("t", was, time)]))?
    }
}
