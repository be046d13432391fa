//! A step's arithmetic, and one sentence on what it did.

mod calculation;
mod keys;
mod moving;
mod response;
mod sweep;

pub use calculation::Calculation;

use super::Language;
use super::active::keeps_its_move;
use crate::base::geometry::{Axis, DVec2, tidy};
use crate::base::text::{self, Named, count, one_line, the};
use crate::physics::{Event, Platforms, Status, TraceEntry, World};
use crate::scene::{Lane, Mistake, Movement, Scene, Setting, Sprite, TestedShape};

#[derive(Clone, Debug, PartialEq)]
pub struct Narration {
    pub arithmetic: Vec<Calculation>,
    pub sentence: String,
}

fn say(arithmetic: impl IntoIterator<Item = Calculation>, sentence: impl Into<String>) -> Narration {
    Narration { arithmetic: arithmetic.into_iter().collect(), sentence: sentence.into() }
}

/// The narration of a condition, with its answer.
fn condition(working: impl Into<String>, answer: bool, sentence: impl Into<String>) -> Narration {
    say([Calculation::condition(working, answer)], sentence)
}

/// The narration of a condition, with the sentence for each answer.
fn test(working: impl Into<String>, answer: bool, if_true: &str, if_false: &str) -> Narration {
    condition(working, answer, if answer { if_true } else { if_false })
}

/// `center_x: 58 → 62`, if the line moved the sprite on this axis.
fn shifted(TraceEntry { before, after, .. }: &TraceEntry, axis: Axis) -> Option<Calculation> {
    let (from, to) = (before.center[axis], after.center[axis]);
    (from != to).then(|| Calculation::change(format!("center_{}", letter(axis)), from, to))
}

/// A number that must bear checking with a calculator: exact, or else cut short with `…`.
fn number(value: f64) -> String {
    if text::is_shown_exactly(value) {
        text::number(value)
    } else {
        format!("{:.4}…", (value * 1e4).trunc() / 1e4).replace('-', "−")
    }
}

/// A number that follows an operator: `4`, or `(−8)`.
fn term(value: f64) -> String {
    let text = number(value);
    if text.starts_with('−') { format!("({text})") } else { text }
}

fn letter(axis: Axis) -> &'static str {
    if axis == Axis::X { "x" } else { "y" }
}

fn way(axis: Axis, forwards: bool) -> &'static str {
    [["left", "right"], ["up", "down"]][axis as usize][usize::from(forwards)]
}

pub struct Narrator<'a> {
    pub world: &'a World,
    pub lane: Lane,
    pub sprite: &'a Sprite,
    pub frame: u32,
    pub language: Language,
}

impl Narrator<'_> {
    pub fn narrate(&self, step: &TraceEntry) -> Narration {
        let Narration { arithmetic, sentence } = self.tell(step);
        say(arithmetic.into_iter().map(|sum| sum.spelt_in(self.language)), sentence)
    }

    fn tell(&self, step: &TraceEntry) -> Narration {
        let TraceEntry { before, after, event, .. } = step;
        let scene = self.scene();
        let probe = |sign| {
            Calculation::new(
                format!("{} {sign} {}", number(before.center.y), number(scene.settings.ground_probe)),
                number(after.center.y),
            )
        };
        match *event {
            Event::Idle if after.status == Status::Removed => {
                say([], "The sprite has been removed, so its code no longer runs.")
            }
            Event::Idle => say([], "The sprite has stopped for good, so its code no longer runs."),

            Event::ArrowsTest(changed) => keys::arrows_test(changed),
            Event::Walk { direction } => self.walk(step, direction),
            Event::DirectionTest { direction } => keys::direction_test(direction),
            Event::Goal { direction } => self.goal(direction),
            Event::CutTest { released } => keys::cut_test(step, released),
            Event::ProbeDown => say(
                [probe('+')],
                format!(
                    "To look for ground, the sprite is lowered {} px for a moment.",
                    number(scene.settings.ground_probe)
                ),
            ),
            Event::ProbeLook(ref hits) => {
                say([Calculation::new("", self.list(hits))], format!("Down there {}.", self.found(hits)))
            }
            Event::ProbeUp => say([probe('−')], "It is put back before anything is drawn."),
            Event::ProbeLine(found) => {
                let met = if found { "a platform" } else { "nothing" };
                condition("", found, format!("A line from the centre to just below the feet meets {met}."))
            }
            Event::GroundTest(on_ground) => keys::ground_test(on_ground),
            Event::PressTest(pressed) => keys::press_test(pressed),
            Event::JumpTest { pressed, on_platform } => self.jump_test(step, pressed, on_platform),
            Event::Jump => self.jump(step),
            Event::AirJumpTest { pressed } => self.air_jump_test(step, pressed),
            Event::AirJump => self.air_jump(step),
            Event::CoyoteCount => keys::coyote_count(step),
            Event::BufferCount => keys::buffer_count(step),
            Event::Setting(setting) => self.setting(step, setting),

            Event::CountSteps { longest, steps } => self.count_steps(longest, steps),
            Event::Divide { travel, steps } => say(
                Axis::BOTH.map(|axis| {
                    Calculation::new(
                        format!(
                            "{} ÷ {steps}",
                            if self.world.is_plain() { self.scaled(after.change[axis]) } else { number(travel[axis]) }
                        ),
                        number(travel[axis] / f64::from(steps)),
                    )
                }),
                "Each step takes an equal share of the move.",
            ),
            Event::Loop { pass, of } => self.begin_pass(pass, of),
            Event::Move { axis, by } => self.moved(step, axis, by),
            Event::List { ref hits, .. } => {
                say([Calculation::new("", self.list(hits))], format!("Where it is now, {}.", self.found(hits)))
            }
            Event::HitTest { axis, overlaps, distance } => self.hit_test(axis, overlaps, distance),
            Event::Choose { ref hits, chosen, .. } => self.choose(hits, chosen),
            Event::Snap { axis, platform, forwards } => self.snap(step, axis, platform, forwards),
            Event::Respond(reaction) => self.respond(step, reaction),

            Event::PushOut => self.push_out(step),
            Event::BeginMove { travel } => self.begin_move(step, travel),
            Event::Clip(phase, ref clip) => self.clip(phase, clip),
            Event::FirstHit(ref clip) => self.first_hit(clip.as_ref()),
            Event::Advance { travel, time } => self.advance(step, travel, time),
            Event::WasHit(hit) => self.was_hit(hit),
            Event::Shrink { travel, time } => self.shrink(travel, time),
            Event::AxisTest(axis) => {
                test("", axis == Axis::Y, "It met a floor or a ceiling: a hit in y.", "It met a wall: a hit in x.")
            }

            Event::Carrier(platform) => self.carrier(platform),
            Event::MovePlatforms { share } => self.move_platforms(step, share),
            Event::Ride { by } => self.ride(step, by),
            Event::Pushed(hit) => self.pushed(step, hit),
            Event::Crushed { against, .. } => self.crushed(against),
            Event::Meet(hit) => self.meet(step, hit, false),
            Event::MeetAtStart(hit) => self.meet(step, hit, true),
            Event::Earliest { time, pair } => self.earliest(time, pair),
        }
    }

    pub(super) fn scene(&self) -> &Scene {
        self.world.scene()
    }

    fn platforms(&self) -> Platforms<'_> {
        Platforms::new(self.world, self.frame)
    }

    fn compares_cells(&self) -> bool {
        self.lane.method.shape() == TestedShape::Cells && self.scene().has_masks()
    }

    /// What a test of overlaps found. It leaves out empty cells, and one-way platforms that let it through.
    fn found(&self, hits: &[u32]) -> String {
        let things = self.things(hits);
        if self.world.has_one_way_platforms() {
            format!("it is blocked by {things}")
        } else if self.compares_cells() {
            format!("its solid cells overlap {}{things}", if hits.is_empty() { "" } else { "those of " })
        } else {
            format!("it overlaps {things}")
        }
    }

    pub(super) fn name(&self, platform: u32) -> &str {
        &self.scene().platforms[platform as usize].name
    }

    /// Platforms as a list: `[floor, step]`.
    fn list(&self, platforms: &[u32]) -> String {
        let mut names: Vec<String> = platforms.iter().take(3).map(|index| one_line(self.name(*index), 14)).collect();
        names.extend((platforms.len() > 3).then(|| "…".to_owned()));
        format!("[{}]", names.join(", "))
    }

    fn things(&self, platforms: &[u32]) -> String {
        match *platforms {
            [] => "nothing".to_owned(),
            [only] => the(self.name(only)),
            [first, second] => format!("{} and {}", the(self.name(first)), the(self.name(second))),
            _ => count(platforms.len(), "platform"),
        }
    }

    /// ` × 2` where the listing has `* dt`.
    fn times_dt(&self) -> String {
        if self.scene().uses_dt() { format!(" × {}", number(self.scene().dt_at(self.frame))) } else { String::new() }
    }

    pub(super) fn scaled(&self, change: f64) -> String {
        number(change) + &self.times_dt()
    }

    fn setting(&self, step: &TraceEntry, setting: Setting) -> Narration {
        let value = setting.read(&self.scene().settings);
        match setting {
            Setting::Gravity => self.gravity(step),
            Setting::MaxFallSpeed => max_fall_speed(step, value),
            Setting::Acceleration => self.acceleration(step, value),
            Setting::Friction => self.friction(step),
            Setting::JumpCut => self.jump_cut(step),
            Setting::CoyoteFrames => self.coyote_frames(step),
            Setting::JumpBuffer => self.jump_buffer(step),
            Setting::AirJumps => self.air_jumps(),
            _ => setting_applied(setting, step),
        }
    }

    fn gravity(&self, TraceEntry { before, after, .. }: &TraceEntry) -> Narration {
        let sum = Calculation::new(
            format!("{} + {}{}", number(before.change.y), term(self.scene().settings.gravity), self.times_dt()),
            number(after.change.y),
        );
        let sentence = match (self.scene().settings.gravity, self.lane.has(Mistake::MoveBeforeGravity)) {
            (0.0, _) => "There is no gravity here, so the velocity stays as it is.",
            (_, true) => "Gravity changes the velocity after the move, so the next frame's move gets it.",
            (_, false) => "Gravity changed the velocity. The sprite has not moved yet.",
        };
        say([sum], sentence)
    }

    fn count_steps(&self, longest: f64, steps: u32) -> Narration {
        let max_step = self.scene().settings.max_step;
        let rounding = if self.lane.has(Mistake::StepsRoundedDown) { "floor" } else { "ceil" };
        let rounded = format!("{rounding}({} ÷ {})", number(longest), number(max_step));
        let is_raised_to_one = longest == 0.0 || (rounding == "floor" && longest < max_step);
        say(
            [if is_raised_to_one {
                Calculation::new(format!("max(1, {rounded})"), "1")
            } else {
                Calculation::new(rounded, steps)
            }],
            format!(
                "The {} of {} px is made in {} of {} px.",
                if self.world.is_plain() { "move" } else { "longest own or relative move" },
                number(longest),
                count(steps as usize, "step"),
                text::number(longest / f64::from(steps))
            ),
        )
    }

    fn begin_pass(&self, pass: u32, of: u32) -> Narration {
        let sentence = match (self.lane.method.movement() == Movement::InSteps, pass <= of) {
            (true, true) => format!("Step {pass} of {of} begins."),
            (true, false) => "That was the last step, so the move is complete.".to_owned(),
            (false, true) if pass == 1 => "The first try is at the whole move.".to_owned(),
            (false, true) => "It goes round again for what is left of the move.".to_owned(),
            (false, false) => format!("After {of} hits in one frame, the rest of the move is dropped."),
        };
        let test = match self.language {
            Language::Python => format!("{} in range({of})", pass - 1),
            Language::Processing | Language::Java => format!("{} < {of}", pass - 1),
        };
        condition(test, pass <= of, sentence)
    }

    fn moved(&self, TraceEntry { before, after, .. }: &TraceEntry, only: Option<Axis>, by: DVec2) -> Narration {
        let was_cut = |axis: Axis| (before.center[axis] + by[axis] - after.center[axis]).abs() > 1e-6;
        let sum = |axis: Axis| {
            let is_in_steps = self.lane.method.movement() == Movement::InSteps;
            let amount = if is_in_steps || !self.world.is_plain() || keeps_its_move(self.world, self.lane) {
                term(by[axis])
            } else {
                term(after.change[axis]) + &self.times_dt()
            };
            let uncut =
                if was_cut(axis) { format!(" → {}", number(before.center[axis] + by[axis])) } else { String::new() };
            Calculation::new(format!("{} + {amount}{uncut}", number(before.center[axis])), number(after.center[axis]))
        };
        let Some(axis) = only else {
            return say(
                Axis::BOTH.map(sum),
                "It moved in x and y together, so nothing says which of them caused an overlap.",
            );
        };
        let moved = match by[axis] {
            0.0 if self.world.is_plain() => format!("It does not move in {}", letter(axis)),
            0.0 => format!("It makes no move of its own in {}", letter(axis)),
            distance => format!("It moved {} {} px", way(axis, distance > 0.0), number(distance.abs())),
        };
        let is_first = axis == self.scene().settings.axis_order.first();
        let ending = if was_cut(axis) {
            ", and then its edge was made a whole number.".to_owned()
        } else if is_first && by[axis] != 0.0 && after.change[axis.other()] != 0.0 {
            format!(", but not yet in {}.", letter(axis.other()))
        } else {
            ".".to_owned()
        };
        say([sum(axis)], moved + &ending)
    }

    fn hit_test(&self, axis: Axis, overlaps: bool, distance: f64) -> Narration {
        match (overlaps, distance != 0.0) {
            (false, _) => condition("no hits", false, "With no hits, there is nothing to put right."),
            _ if self.lane.has(Mistake::BothAxesAtOnce) => {
                condition("some hits", true, "Any overlap is taken for a floor or a ceiling.")
            }
            (true, true) => condition(
                format!("true and {} ≠ 0", number(distance)),
                true,
                format!("The move in {} took it into something.", letter(axis)),
            ),
            (true, false) => condition(
                "true and 0 ≠ 0",
                false,
                format!("It did not move in {}, so there is no way back to push it.", letter(axis)),
            ),
        }
    }

    fn choose(&self, hits: &[u32], chosen: u32) -> Narration {
        let it = the(self.name(chosen));
        let sentence = match hits.len() {
            1 => format!("There is only {it} to choose."),
            _ if self.lane.has(Mistake::FirstInList) => {
                format!("It takes {it}, only because that comes first in the list.")
            }
            _ => format!("It takes {it}, which pushes it back furthest."),
        };
        say([Calculation::new(self.list(hits), one_line(self.name(chosen), 14))], sentence)
    }

    fn snap(
        &self,
        TraceEntry { before, after, time, .. }: &TraceEntry,
        axis: Axis,
        platform: u32,
        forwards: bool,
    ) -> Narration {
        let edge = self.platforms().bounds(platform, *time).near_edge(axis, if forwards { 1.0 } else { -1.0 });
        let sign = if forwards { '−' } else { '+' };
        let distance = (after.center[axis] - before.center[axis]).abs();
        if self.compares_cells() {
            let (way, it) = (way(axis, !forwards), the(self.name(platform)));
            return say(
                [Calculation::new(
                    format!("{} {sign} {}", number(before.center[axis]), number(distance)),
                    number(after.center[axis]),
                )],
                format!("It backs {way} {} px, until its cells only touch those of {it}.", number(distance)),
            );
        }
        let size = self.sprite.place.size[axis];
        let (own, theirs) = (axis.leading_edge(forwards), axis.leading_edge(!forwards));
        let own_before = before.center[axis] + if forwards { size / 2.0 } else { -size / 2.0 };
        let center = format!("center_{}: {} {sign} {} ÷ 2", letter(axis), number(edge), number(size));
        say(
            [Calculation::change(own, tidy(own_before), edge), Calculation::new(center, number(after.center[axis]))],
            format!(
                "Moving {}, its {own} goes to the {theirs} of {}: {} px back.",
                way(axis, forwards),
                the(self.name(platform)),
                number(distance),
            ),
        )
    }
}

fn max_fall_speed(TraceEntry { before, after, .. }: &TraceEntry, most: f64) -> Narration {
    let sum = Calculation::new(format!("min({}, {})", number(before.change.y), number(most)), number(after.change.y));
    let sentence = if before.change.y > most {
        "That would be too fast, so change_y is held at the top falling speed."
    } else {
        "It is not over the top falling speed, so change_y is left alone."
    };
    say([sum], sentence)
}

/// The narration of a setting with no words of its own: what it changed, before and after.
fn setting_applied(setting: Setting, TraceEntry { before, after, .. }: &TraceEntry) -> Narration {
    let Some(axis) = Axis::BOTH.into_iter().find(|axis| before.change[*axis] != after.change[*axis]) else {
        return say([], format!("Here {} leaves the velocity as it is.", setting.name()));
    };
    let variable = format!("change_{}", letter(axis));
    let from = number(before.change[axis]);
    let to = number(after.change[axis]);
    let sentence = format!("Because of {}, {variable} goes from {from} to {to}.", setting.name());
    say([Calculation::new(format!("{variable}: {from}"), to)], sentence)
}
