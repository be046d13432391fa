//! A game's loop, but for the move.

use super::{Dice, Gravity, Hop, Position, Style, ToyLevel, Walk};
use crate::base::geometry::{Aabb, Axis, DVec2};
use crate::my_game::track::{GameKeys, Move, Solid, SolidKind, SourceLine, Track, TrackFrame};

/// The numbers of its source lines.
pub mod line {
    pub const PROBE: u32 = 10;
    pub const CARRY: u32 = 15;
    /// In x and in y.
    pub const MOVE: [u32; 2] = [20, 30];
    pub const PUT_BACK: [u32; 2] = [24, 34];
    pub const PLACE: u32 = 50;
}

pub struct ToyGame {
    pub track: Track,
    /// The frames on which the planted bug did something that the correct game would not.
    pub bites: Vec<u32>,
    pub(super) style: Style,
    pub(super) level: ToyLevel,
    /// The top left, with whatever fractions the game keeps.
    pub(super) corner: DVec2,
    pub(super) velocity: DVec2,
    pub(super) has_landed: bool,
    moves: Vec<Move>,
    dice: Dice,
    frames_in_air: u32,
    has_jumped: bool,
    air_jumps_used: u32,
    press_kept_for: u32,
    paused_for: u32,
    is_dying: bool,
}

impl ToyGame {
    pub fn play(style: Style, level: ToyLevel, keys: &[GameKeys], dice: Dice) -> ToyGame {
        let solid = |solid: &super::level::ToySolid| Solid {
            name: "solid".to_owned(),
            kind: if solid.is_one_way { SolidKind::OneWay } else { SolidKind::Box },
            places: vec![(0, Some(solid.bounds))],
        };
        let solids = level.solids.iter().map(solid).collect();
        let mut game = ToyGame {
            track: Track { solids, knows_position: [true; 2], ..Track::default() },
            bites: Vec::new(),
            corner: level.start - style.size * DVec2::new(0.5, 1.0),
            velocity: DVec2::ZERO,
            has_landed: false,
            moves: Vec::new(),
            frames_in_air: 0,
            has_jumped: false,
            air_jumps_used: 0,
            press_kept_for: 0,
            paused_for: 0,
            is_dying: false,
            style,
            level,
            dice,
        };
        let mut before = GameKeys::default();
        game.end_frame(before, false);
        for &keys in keys {
            let mut is_fresh_start = false;
            if game.paused_for > 0 {
                game.paused_for -= 1;
            } else {
                game.update(keys, before);
                is_fresh_start = game.leave_the_screen();
                game.have_events();
            }
            game.end_frame(keys, is_fresh_start);
            before = keys;
        }
        game
    }

    pub(super) fn number(&self) -> u32 {
        self.track.frames.len() as u32
    }

    pub(super) fn bounds(&self) -> Aabb {
        Aabb::from_corner(self.box_corner(self.corner), self.style.size)
    }

    /// Where the box is once the position is set to this.
    pub(super) fn box_corner(&self, corner: DVec2) -> DVec2 {
        let size = self.style.size;
        match self.style.position {
            Position::CutRect => corner.trunc(),
            Position::RoundedRect | Position::FloatsBesideRect => corner.round(),
            Position::Corner => corner,
            Position::Center => (corner + size / 2.0).map(|value| f64::from(value as f32)) - size / 2.0,
            Position::Feet => (corner + size * DVec2::new(0.5, 1.0)) - size * DVec2::new(0.5, 1.0),
        }
    }

    pub(super) fn put(&mut self, corner: DVec2, asked: Option<DVec2>, number: u32) {
        let keeps_floats = self.style.position == Position::FloatsBesideRect;
        self.corner = if keeps_floats { corner } else { self.box_corner(corner) };
        let asked = asked.filter(|_| !keeps_floats);
        self.moves.push(Move { bounds: self.bounds(), asked, line: SourceLine { source: 0, number } });
    }

    pub(super) fn shift(&mut self, by: DVec2, number: u32) {
        self.put(self.corner + by, Some(by), number);
    }

    fn end_frame(&mut self, keys: GameKeys, is_fresh_start: bool) {
        let frame = TrackFrame {
            number: self.number(),
            bounds: self.bounds(),
            velocity: self.velocity.to_array().map(Some),
            moves: std::mem::take(&mut self.moves),
            keys: Some(keys),
            is_fresh_start,
        };
        self.track.frames.push(frame);
    }

    fn update(&mut self, keys: GameKeys, before: GameKeys) {
        let style = self.style;
        let milliseconds = if self.dice.one_in(60) { 24.0 } else { self.dice.pick(&[16.0, 17.0, 17.0]) };
        let dt = if style.measures_dt { milliseconds * 0.06 } else { 1.0 };
        self.move_platforms();
        if self.is_dying {
            self.velocity.y += style.gravity;
            return self.shift(DVec2::Y * self.velocity.y, line::MOVE[1]);
        }
        self.walk(keys, dt);
        let is_grounded =
            if style.probes || style.timing == Gravity::InAirOnly { self.probe() } else { self.has_landed };
        self.jump(keys, before, is_grounded && self.velocity.y >= 0.0);

        let is_heavy = style.hop == Hop::Heavier && self.velocity.y < 0.0 && !keys.jump;
        let gravity = style.gravity * dt * if is_heavy { 2.0 } else { 1.0 };
        let (early, late) = match style.timing {
            Gravity::Before => (1.0, 0.0),
            Gravity::After => (0.0, 1.0),
            Gravity::Split => (0.5, 0.5),
            Gravity::Ramped => ((f64::from(self.frames_in_air + 1) / 12.0).min(1.0), 0.0),
            Gravity::InAirOnly => (if is_grounded && self.velocity.y == 0.0 { 0.0 } else { 1.0 }, 0.0),
        };
        let top = style.top_speed.unwrap_or(f64::INFINITY);
        self.velocity.y = (self.velocity.y + early * gravity).min(top);
        self.has_landed = false;
        self.travel(self.velocity * dt);
        self.velocity.y = (self.velocity.y + late * gravity).min(top);
    }

    fn walk(&mut self, keys: GameKeys, dt: f64) {
        let wanted = self.style.move_speed * (f64::from(keys.right) - f64::from(keys.left));
        let speed = self.velocity.x;
        self.velocity.x = match self.style.walk {
            Walk::Instant => wanted,
            Walk::Ramp { acceleration, friction } => {
                let most = dt * if wanted == 0.0 { friction } else { acceleration };
                speed + (wanted - speed).clamp(-most, most)
            }
            Walk::Drag(share) => speed + (wanted - speed) * share * dt,
        };
    }

    fn probe(&mut self) -> bool {
        let (corner, above) = (self.corner, self.bounds());
        self.shift(DVec2::Y, line::PROBE);
        let is_found = !self.hits(&above, &self.bounds(), Axis::Y).is_empty();
        self.put(corner, Some(DVec2::NEG_Y), line::PROBE + 2);
        is_found
    }

    fn jump(&mut self, keys: GameKeys, before: GameKeys, is_grounded: bool) {
        let style = self.style;
        self.frames_in_air += 1;
        if is_grounded {
            (self.frames_in_air, self.has_jumped, self.air_jumps_used) = (0, false, 0);
        }
        if let Hop::Cut(share) = style.hop
            && before.jump
            && !keys.jump
            && self.velocity.y < 0.0
        {
            self.velocity.y *= share;
        }
        let is_pressed = keys.jump && !before.jump;
        self.press_kept_for = if is_pressed { style.jump_buffer + 1 } else { self.press_kept_for.saturating_sub(1) };
        let wants_to = self.press_kept_for > 0 || (style.jumps_while_held && keys.jump);
        let is_allowed = !self.has_jumped && self.frames_in_air <= style.coyote_frames;
        let spends_air_jump = is_pressed && !is_allowed && self.air_jumps_used < style.air_jumps;
        if (wants_to && is_allowed) || spends_air_jump {
            self.velocity.y = -style.jump_speed;
            self.air_jumps_used += u32::from(spends_air_jump);
            (self.has_jumped, self.press_kept_for) = (true, 0);
        }
    }

    /// Returns whether a new player was made.
    fn leave_the_screen(&mut self) -> bool {
        let (edges, bounds) = (self.level.edges, self.bounds());
        if bounds.min.y > edges.max.y {
            self.respawn();
            return self.dice.one_in(2);
        }
        if !(edges.min.x..=edges.max.x).contains(&bounds.center().x) {
            let across = edges.size().x.copysign(edges.center().x - bounds.center().x);
            self.put(self.corner + DVec2::X * across, None, line::PLACE);
        }
        false
    }

    pub(super) fn respawn(&mut self) {
        self.put(self.level.start - self.style.size * DVec2::new(0.5, 1.0), None, line::PLACE);
        (self.velocity, self.is_dying) = (DVec2::ZERO, false);
    }

    fn have_events(&mut self) {
        if !self.style.has_events || self.is_dying {
            return;
        }
        match self.dice.roll(0, 500) as u32 {
            0 | 1 => {
                let door = DVec2::new(self.dice.roll(1, 22), self.dice.roll(1, 9)) * self.style.tile;
                let there = Aabb::from_corner(door, self.style.size);
                let is_far = door.distance(self.corner) > 5.0 * self.style.tile;
                if is_far && !self.level.solids.iter().any(|solid| solid.bounds.overlaps(&there)) {
                    self.put(door, None, line::PLACE);
                    self.velocity.y = 0.0;
                }
            }
            2 => self.paused_for = self.dice.roll(2, 40) as u32,
            3 => self.respawn(),
            4 if self.has_landed => self.velocity.y = -1.3 * self.style.jump_speed,
            5 if self.number() > 200 => (self.is_dying, self.velocity) = (true, DVec2::NEG_Y * self.style.jump_speed),
            _ => {}
        }
    }

    pub(super) fn is_alive(&self) -> bool {
        !self.is_dying
    }
}
