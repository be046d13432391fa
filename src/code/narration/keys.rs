//! The narration of the keys: walking, the jump, and the settings that change how they feel.

use super::{Calculation, Narration, Narrator, condition, number, say, term, test};
use crate::base::text::count;
use crate::physics::{JumpState, TraceEntry};
use crate::scene::Mistake;

fn frames(left: impl Into<u32>) -> String {
    count(left.into() as usize, "more frame")
}

pub(super) fn arrows_test(changed: bool) -> Narration {
    test(
        "",
        changed,
        "Left or right has just gone down or come up.",
        "Left and right are as they were, so change_x is left alone.",
    )
}

pub(super) fn direction_test(direction: f64) -> Narration {
    let held = format!("{} is held.", if direction > 0.0 { "Right" } else { "Left" });
    test(format!("{} ≠ 0", number(direction)), direction != 0.0, &held, "The arrow keys ask for neither way.")
}

pub(super) fn cut_test(step: &TraceEntry, released: bool) -> Narration {
    if !released {
        return condition("", false, "Jump did not come up on this frame.");
    }
    test(
        format!("true and {} < 0", number(step.after.change.y)),
        step.after.change.y < 0.0,
        "Jump came up while the sprite is still rising.",
        "Jump came up, but the sprite is not rising, so there is nothing to cut.",
    )
}

pub(super) fn ground_test(on_ground: bool) -> Narration {
    test("", on_ground, "The frame begins on the ground.", "The frame begins in mid-air, so nothing is filled up.")
}

pub(super) fn press_test(pressed: bool) -> Narration {
    test("", pressed, "Jump went down on this frame.", "Jump did not go down on this frame.")
}

impl Narrator<'_> {
    fn times_direction(&self, direction: f64) -> Calculation {
        let move_speed = self.scene().settings.move_speed;
        Calculation::new(format!("{} × {}", number(move_speed), term(direction)), number(move_speed * direction))
    }

    pub(super) fn walk(&self, step: &TraceEntry, direction: f64) -> Narration {
        say(
            [self.times_direction(direction)],
            format!("The arrow keys set change_x to {}.", number(step.after.change.x)),
        )
    }

    pub(super) fn goal(&self, direction: f64) -> Narration {
        let sum = self.times_direction(direction);
        let sentence = format!("The arrow keys ask for a change_x of {}.", sum.result);
        say([sum], sentence)
    }

    /// The sum of `change_x_towards`, by at most `rate` a frame.
    fn towards(&self, TraceEntry { before, after, .. }: &TraceEntry, goal: f64, rate: f64) -> Calculation {
        let (limit, sign) = if before.change.x < goal { ("min", '+') } else { ("max", '−') };
        let working = format!("{limit}({} {sign} {}, {})", number(before.change.x), self.scaled(rate), number(goal));
        Calculation::new(working, number(after.change.x))
    }

    pub(super) fn acceleration(&self, step: &TraceEntry, rate: f64) -> Narration {
        let goal = self.scene().settings.move_speed * self.world.tape().at(self.frame).direction;
        let sentence = if step.before.change.x == goal {
            "It is at full speed already, and goes no faster.".to_owned()
        } else if step.after.change.x == goal {
            "It reaches full speed.".to_owned()
        } else {
            format!("Acceleration takes change_x one step towards {}.", number(goal))
        };
        say([self.towards(step, goal, rate)], sentence)
    }

    pub(super) fn friction(&self, step: &TraceEntry) -> Narration {
        let Some(rate) = self.scene().settings.friction else {
            return say([Calculation::new("", "0")], "With no friction set, change_x is 0 at once.");
        };
        let sentence = match (step.before.change.x, step.after.change.x) {
            (0.0, _) => "It is standing still in x, so friction has nothing to slow.",
            (_, 0.0) => "Friction brings it to a stop, and never pushes it backwards.",
            _ if rate == 0.0 => "A friction of 0 never slows it.",
            _ => "Friction slows it, but it still slides on.",
        };
        say([self.towards(step, 0.0, rate)], sentence)
    }

    pub(super) fn jump_cut(&self, TraceEntry { before, after, .. }: &TraceEntry) -> Narration {
        let working = format!("{} × {}", number(before.change.y), number(self.scene().settings.jump_cut));
        say([Calculation::new(working, number(after.change.y))], "Letting go slows the rise, so the jump is lower.")
    }

    pub(super) fn coyote_frames(&self, step: &TraceEntry) -> Narration {
        let allowed = self.scene().settings.coyote_frames;
        say(
            [Calculation::new(format!("{allowed} + 1"), step.after.jump.coyote_left)],
            format!("A jump may start on this frame, and for {} with no ground.", frames(allowed)),
        )
    }

    pub(super) fn jump_buffer(&self, step: &TraceEntry) -> Narration {
        let allowed = self.scene().settings.jump_buffer;
        say(
            [Calculation::new(format!("{allowed} + 1"), step.after.jump.buffer_left)],
            format!("The press counts on this frame, and is kept for {}.", frames(allowed)),
        )
    }

    pub(super) fn air_jumps(&self) -> Narration {
        let allowed = self.scene().settings.air_jumps;
        let sentence = format!("On the ground, it has {} in hand.", count(allowed as usize, "air jump"));
        say([Calculation::new("", allowed)], sentence)
    }

    fn air_jumps_left(&self, state: JumpState) -> u32 {
        state.air_jumps_left(&self.scene().settings)
    }

    pub(super) fn jump_test(&self, step: &TraceEntry, pressed: bool, on_platform: Option<bool>) -> Narration {
        let (settings, state) = (&self.scene().settings, step.after.jump);
        let Some(on_platform) = on_platform.filter(|_| pressed || state.buffer_left > 0) else {
            return if self.lane.has(Mistake::JumpAnywhere) || settings.jump_buffer == 0 {
                let unasked = "Jump went down, and nobody asks whether there is ground.";
                test("", pressed, unasked, "Jump did not go down on this frame.")
            } else {
                condition("0 > 0", false, "No press of jump is waiting.")
            };
        };
        let wants = if settings.jump_buffer > 0 { format!("{} > 0", state.buffer_left) } else { "true".to_owned() };
        let may =
            if settings.coyote_frames > 0 { format!("{} > 0", state.coyote_left) } else { on_platform.to_string() };
        let jumps = on_platform || state.coyote_left > 0;
        let sentence = match (pressed, on_platform, jumps) {
            (true, true, _) => "Jump went down and there is ground, so it may jump.",
            (true, false, true) => "There is no ground, but there is coyote time left, so it may still jump.",
            (true, false, false) if settings.coyote_frames > 0 => {
                "Jump went down, but there is no ground, and no coyote time left."
            }
            (true, false, false) => "Jump went down, but there is no ground to jump from.",
            (false, _, true) => "The press was kept from an earlier frame, and now there is ground, so it may jump.",
            (false, _, false) => "A press is waiting, but there is still no ground to jump from.",
        };
        condition(format!("{wants} and {may}"), jumps, sentence)
    }

    pub(super) fn jump(&self, step: &TraceEntry) -> Narration {
        let change_y = number(step.after.change.y);
        let used_up = self.used_up(step);
        let ending = match (step.before.jump.buffer_left > 0, step.before.jump.coyote_left > 0) {
            (true, true) => ", and uses up the press and the coyote time.",
            (true, false) => ", and uses up the press.",
            (false, true) => ", and uses up the coyote time.",
            (false, false) => ". Negative is upwards.",
        };
        let sentence = format!("The jump sets change_y to {change_y}{ending}");
        let velocity = Calculation::new(if used_up.is_empty() { "" } else { "change_y" }, change_y);
        say([velocity].into_iter().chain(used_up), sentence)
    }

    /// Each count that a jump has lowered.
    fn used_up(&self, TraceEntry { before, after, .. }: &TraceEntry) -> Vec<Calculation> {
        let counts = [
            ("air_jumps_left", self.air_jumps_left(before.jump), self.air_jumps_left(after.jump)),
            ("coyote_left", before.jump.coyote_left.into(), after.jump.coyote_left.into()),
            ("buffer_left", before.jump.buffer_left.into(), after.jump.buffer_left.into()),
        ];
        let changed = counts.into_iter().filter(|(_, from, to)| from != to);
        changed.map(|(name, from, to)| Calculation::new(format!("{name}: {from}"), to)).collect()
    }

    pub(super) fn air_jump_test(&self, step: &TraceEntry, pressed: bool) -> Narration {
        if !pressed {
            return condition("", false, "An air jump needs a fresh press, and there is none.");
        }
        let left = self.air_jumps_left(step.after.jump);
        test(
            format!("true and {left} > 0"),
            left > 0,
            "It has an air jump left, which needs no ground.",
            "Its air jumps are used up until it lands.",
        )
    }

    pub(super) fn air_jump(&self, step: &TraceEntry) -> Narration {
        let change_y = number(step.after.change.y);
        let sentence = format!("The air jump sets change_y to {change_y}, whatever it was before.");
        say([Calculation::new("change_y", change_y)].into_iter().chain(self.used_up(step)), sentence)
    }
}

pub(super) fn coyote_count(TraceEntry { before, after, .. }: &TraceEntry) -> Narration {
    let (from, to) = (before.jump.coyote_left, after.jump.coyote_left);
    let sentence = match (from, to) {
        (0, _) => "There is no coyote time to count down.".to_owned(),
        (_, 0) => "That was the last frame of coyote time.".to_owned(),
        _ => format!("With no ground, it could still jump for {}.", frames(to)),
    };
    say([count_down(from, to)], sentence)
}

pub(super) fn buffer_count(TraceEntry { before, after, .. }: &TraceEntry) -> Narration {
    let (from, to) = (before.jump.buffer_left, after.jump.buffer_left);
    let sentence = match (from, to) {
        (0, _) => "There is no press to keep.".to_owned(),
        (_, 0) => "The press has waited as long as it may, and is forgotten.".to_owned(),
        _ => format!("The press is kept for {}.", frames(to)),
    };
    say([count_down(from, to)], sentence)
}

fn count_down(from: u16, to: u16) -> Calculation {
    Calculation::new(format!("max({from} − 1, 0)"), to)
}
