//! docs/model.md over again for one sliding player among still platforms, in whole numbers and with no tolerance.
//! It shares no code with the physics.

use std::cmp::Ordering;

/// Billionths of a pixel, or of whatever else is measured.
pub type Exact = i128;
pub const ONE: Exact = 1_000_000_000;

const X: usize = 0;
const Y: usize = 1;

fn times(a: Exact, b: Exact) -> Exact {
    assert_eq!(a * b % ONE, 0, "the product needs more places");
    a * b / ONE
}

#[derive(Clone, Copy, Debug)]
pub struct ExactBlock {
    pub corner: [Exact; 2],
    pub size: [Exact; 2],
}

impl ExactBlock {
    fn end(self, axis: usize) -> Exact {
        self.corner[axis] + self.size[axis]
    }

    fn overlaps_on(self, other: ExactBlock, axis: usize) -> bool {
        self.corner[axis] < other.end(axis) && other.corner[axis] < self.end(axis)
    }

    pub fn overlaps(self, other: ExactBlock) -> bool {
        self.overlaps_on(other, X) && self.overlaps_on(other, Y)
    }

    fn scaled(self, by: Exact) -> ExactBlock {
        ExactBlock { corner: self.corner.map(|value| value * by), size: self.size.map(|value| value * by) }
    }

    /// Where its corner is when it has come against `other` in this direction.
    fn flush(self, other: ExactBlock, axis: usize, direction: Exact) -> Exact {
        if direction > 0 { other.corner[axis] - self.size[axis] } else { other.end(axis) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Discrete,
    Substep,
    Swept,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub dt: Exact,
    pub gravity: Exact,
    pub jump_speed: Exact,
    pub move_speed: Exact,
    pub x_first: bool,
    pub max_fall_speed: Option<Exact>,
    pub acceleration: Option<Exact>,
    pub friction: Option<Exact>,
    pub jump_cut: Exact,
    pub coyote_frames: u32,
    pub jump_buffer: u32,
    pub air_jumps: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Down {
    pub left: bool,
    pub right: bool,
    pub jump: bool,
}

pub struct Game<'a> {
    rules: &'a Rules,
    platforms: &'a [ExactBlock],
    pub body: ExactBlock,
    pub change: [Exact; 2],
    frame: u32,
    down: Down,
    /// The last frame that began on a platform, and the frame of the last press, until a jump uses them up.
    ground_frame: Option<u32>,
    press_frame: Option<u32>,
    air_jumps_left: u32,
    pub has_jumped: bool,
    /// On the latest frame. `None` where it was inside a platform on the way, which has another verdict.
    pub has_tunnelled: Option<bool>,
}

impl<'a> Game<'a> {
    pub fn new(rules: &'a Rules, platforms: &'a [ExactBlock], body: ExactBlock) -> Game<'a> {
        Game {
            rules,
            platforms,
            body,
            change: [0; 2],
            frame: 0,
            down: Down::default(),
            ground_frame: None,
            press_frame: None,
            air_jumps_left: rules.air_jumps,
            has_jumped: false,
            has_tunnelled: Some(false),
        }
    }

    pub fn step(&mut self, way: Way, down: Down) {
        let rules = self.rules;
        self.frame += 1;
        self.walk(down);
        if self.down.jump && !down.jump && self.change[Y] < 0 {
            self.change[Y] = times(self.change[Y], rules.jump_cut);
        }
        self.jump(down.jump && !self.down.jump);
        self.down = down;

        self.change[Y] += times(rules.gravity, rules.dt);
        self.change[Y] = self.change[Y].min(rules.max_fall_speed.unwrap_or(Exact::MAX));
        let travel = self.change.map(|change| times(change, rules.dt));
        let longest = travel[X].abs().max(travel[Y].abs());
        let is_blocked = match way {
            Way::Discrete => self.move_in_steps(travel, 1),
            Way::Substep => self.move_in_steps(travel, ((longest + 8 * ONE - 1) / (8 * ONE)).max(1)),
            Way::Swept => self.sweep(travel),
        };
        if is_blocked[Y] {
            self.change[Y] = 0;
        }
    }

    fn walk(&mut self, down: Down) {
        let rules = self.rules;
        let direction = Exact::from(down.right) - Exact::from(down.left);
        let wanted = rules.move_speed * direction;
        if rules.acceleration.is_some() || rules.friction.is_some() {
            let rate = if direction == 0 { rules.friction } else { rules.acceleration };
            let gap = wanted - self.change[X];
            self.change[X] += rate.map_or(gap, |rate| gap.signum() * gap.abs().min(times(rate, rules.dt)));
        } else if (down.left, down.right) != (self.down.left, self.down.right) {
            self.change[X] = wanted;
        }
    }

    fn jump(&mut self, is_pressed: bool) {
        let (rules, frame) = (self.rules, self.frame);
        let lowered = ExactBlock { corner: [self.body.corner[X], self.body.corner[Y] + 5 * ONE], ..self.body };
        if self.platforms.iter().any(|platform| platform.overlaps(lowered)) {
            self.ground_frame = Some(frame);
            self.air_jumps_left = rules.air_jumps;
        }
        if is_pressed {
            self.press_frame = Some(frame);
        }
        let is_wanted = self.press_frame.is_some_and(|press| frame - press <= rules.jump_buffer);
        let is_allowed = self.ground_frame.is_some_and(|ground| frame - ground <= rules.coyote_frames);
        let uses_an_air_jump = is_pressed && !is_allowed && self.air_jumps_left > 0;
        self.air_jumps_left -= u32::from(uses_an_air_jump);
        self.has_jumped = (is_wanted && is_allowed) || uses_an_air_jump;
        if self.has_jumped {
            self.change[Y] = -rules.jump_speed;
            (self.press_frame, self.ground_frame) = (None, None);
        }
    }

    /// Returns which axes were blocked. All lengths are multiplied by `steps` meanwhile, so that a step is whole.
    fn move_in_steps(&mut self, travel: [Exact; 2], steps: Exact) -> [bool; 2] {
        let platforms: Vec<ExactBlock> = self.platforms.iter().map(|platform| platform.scaled(steps)).collect();
        let touches_any = |block: ExactBlock| platforms.iter().any(|platform| platform.overlaps(block));
        let mut body = self.body.scaled(steps);
        let (mut is_blocked, mut was_inside, mut went_through) = ([false; 2], touches_any(body), false);
        for axis in (0..steps).flat_map(|_| if self.rules.x_first { [X, Y] } else { [Y, X] }) {
            if is_blocked[axis] || travel[axis] == 0 {
                continue;
            }
            let (start, direction) = (body, travel[axis].signum());
            body.corner[axis] += travel[axis];
            let hits = platforms.iter().filter(|platform| platform.overlaps(body));
            if let Some(flush) = hits.map(|hit| body.flush(*hit, axis, direction)).min_by_key(|at| at * direction) {
                body.corner[axis] = flush;
                is_blocked[axis] = true;
            }
            let mut covered = if direction > 0 { start } else { body };
            covered.size[axis] += (body.corner[axis] - start.corner[axis]).abs();
            was_inside |= touches_any(body);
            went_through |= touches_any(covered);
        }
        self.has_tunnelled = (!was_inside).then_some(went_through);
        assert!(body.corner.iter().all(|value| value % steps == 0));
        self.body.corner = body.corner.map(|value| value / steps);
        is_blocked
    }

    /// A free axis stays on the line that it began on, so every time is a share of the whole frame.
    fn sweep(&mut self, mut travel: [Exact; 2]) -> [bool; 2] {
        let (mut is_blocked, mut now) = ([false; 2], Time(0, 1));
        loop {
            let contacts = self.platforms.iter().filter_map(|platform| contact(self.body, travel, *platform, now));
            let Some(first) = contacts.min_by_key(|contact| (contact.time, contact.is_corner, contact.axis == X))
            else {
                break;
            };
            self.body.corner[first.axis] = first.flush;
            (travel[first.axis], is_blocked[first.axis], now) = (0, true, first.time);
        }
        self.body.corner = [X, Y].map(|axis| self.body.corner[axis] + travel[axis]);
        is_blocked
    }
}

/// A distance over a positive speed.
#[derive(Clone, Copy, Debug)]
struct Time(Exact, Exact);

impl Ord for Time {
    fn cmp(&self, other: &Time) -> Ordering {
        (self.0 * other.1).cmp(&(other.0 * self.1))
    }
}

impl PartialOrd for Time {
    fn partial_cmp(&self, other: &Time) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Time {
    fn eq(&self, other: &Time) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Time {}

struct ExactContact {
    time: Time,
    axis: usize,
    is_corner: bool,
    flush: Exact,
}

fn contact(body: ExactBlock, travel: [Exact; 2], platform: ExactBlock, now: Time) -> Option<ExactContact> {
    if [X, Y].into_iter().any(|axis| travel[axis] == 0 && !body.overlaps_on(platform, axis)) {
        return None;
    }
    let time_to = |axis: usize, side: Exact| {
        let direction = travel[axis].signum();
        let distance = (body.flush(platform, axis, direction * side) - body.corner[axis]) * direction;
        (direction != 0).then_some(Time(distance, travel[axis].abs()))
    };
    let entries = [X, Y].map(|axis| time_to(axis, 1));
    let axis = if entries[X] > entries[Y] { X } else { Y };
    let (time, exit) = (entries[axis]?, [X, Y].into_iter().filter_map(|axis| time_to(axis, -1)).min()?);
    let flush = body.flush(platform, axis, travel[axis]);
    let is_hit = now <= time && time < Time(1, 1) && time < exit;
    is_hit.then_some(ExactContact { time, axis, is_corner: entries[X] == entries[Y], flush })
}
