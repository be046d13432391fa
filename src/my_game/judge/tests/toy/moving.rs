//! A game's move, its hits, and its moving platforms.

use super::{Bug, Passes, ToyGame, line};
use crate::base::geometry::{Aabb, Axis, DVec2};

impl ToyGame {
    /// The solids that stop a box that went from one place to the other, nearest first.
    pub(super) fn hits(&self, from: &Aabb, to: &Aabb, axis: Axis) -> Vec<Aabb> {
        let stopping = self.level.solids.iter().filter(|solid| {
            solid.bounds.meets(to)
                && solid.bounds.overlaps(to)
                && (!solid.is_one_way || (axis == Axis::Y && from.max.y <= solid.bounds.min.y))
        });
        let mut hits: Vec<Aabb> = stopping.map(|solid| solid.bounds).collect();
        let way = (to.min[axis] - from.min[axis]).signum();
        hits.sort_by(|a, b| (a.near_edge(axis, way) * way).total_cmp(&(b.near_edge(axis, way) * way)));
        hits
    }

    pub(super) fn travel(&mut self, by: DVec2) {
        match (self.style.bug, self.style.passes) {
            (Some(Bug::EveryHitIsALanding), _) => self.land_on_any_hit(by),
            (Some(Bug::ShallowerAxis), _) => self.leave_by_shallower_axis(by),
            (_, Passes::XThenY) => Axis::BOTH.into_iter().for_each(|axis| self.pass(axis, by[axis])),
            (_, Passes::YThenX) => [Axis::Y, Axis::X].into_iter().for_each(|axis| self.pass(axis, by[axis])),
            (_, Passes::Together) => self.move_together(by),
            (_, Passes::FromOldPosition) => self.try_from_old_position(by),
            (_, Passes::PixelByPixel) => Axis::BOTH.into_iter().for_each(|axis| self.creep(axis, by[axis])),
        }
    }

    fn pass(&mut self, axis: Axis, by: f64) {
        let from = self.bounds();
        self.shift(axis.vector(by), line::MOVE[axis as usize]);
        if let Some(solid) = self.hits(&from, &self.bounds(), axis).first().filter(|_| by != 0.0) {
            self.stop_at(solid, axis, by);
        }
    }

    fn creep(&mut self, axis: Axis, by: f64) {
        let mut left = by;
        while left != 0.0 {
            let (from, step) = (self.bounds(), left.clamp(-1.0, 1.0));
            let there = Aabb::from_corner(self.box_corner(self.corner + axis.vector(step)), self.style.size);
            if !self.hits(&from, &there, axis).is_empty() {
                return self.respond(axis, by);
            }
            self.shift(axis.vector(step), line::MOVE[axis as usize]);
            left -= step;
        }
    }

    fn move_together(&mut self, by: DVec2) {
        let from = self.bounds();
        self.shift(by, line::MOVE[1]);
        // A floor that a float's last bit has gone into is no wall.
        let was_beside = |solid: &Aabb| from.intersection(solid).size().y > 1e-9;
        if let Some(wall) = self.hits(&from, &self.bounds(), Axis::X).into_iter().find(was_beside) {
            self.stop_at(&wall, Axis::X, by.x);
        }
        if let Some(solid) = self.hits(&from, &self.bounds(), Axis::Y).first() {
            self.stop_at(solid, Axis::Y, by.y);
        }
    }

    /// It can enter a corner for a frame, and is then put out in y.
    fn try_from_old_position(&mut self, mut by: DVec2) {
        let from = self.bounds();
        for axis in Axis::BOTH {
            let there = Aabb::from_corner(self.box_corner(self.corner + axis.vector(by[axis])), self.style.size);
            if let Some(solid) = self.hits(&from, &there, axis).first() {
                let way = if axis == Axis::X { by.x } else { solid.center().y - from.center().y };
                by[axis] = if axis == Axis::X { 0.0 } else { self.flush(solid, axis, way) - self.corner.y };
                self.respond(axis, way);
            }
        }
        Axis::BOTH.into_iter().for_each(|axis| self.shift(axis.vector(by[axis]), line::MOVE[axis as usize]));
    }

    fn land_on_any_hit(&mut self, by: DVec2) {
        let from = self.bounds();
        self.shift(by, line::MOVE[1]);
        let hits = self.hits(&from, &self.bounds(), Axis::Y);
        if let Some(highest) = hits.iter().min_by(|a, b| a.min.y.total_cmp(&b.min.y)) {
            self.bites.extend((highest.min.y < from.max.y).then_some(self.number()));
            self.stop_at(highest, Axis::Y, 1.0);
        }
    }

    fn leave_by_shallower_axis(&mut self, by: DVec2) {
        self.shift(by, line::MOVE[1]);
        for solid in self.level.solids.clone() {
            let shared = self.bounds().intersection(&solid.bounds).size();
            if shared.min_element() > 0.0 {
                let axis = if shared.x < shared.y { Axis::X } else { Axis::Y };
                self.bites.extend((axis == Axis::X).then_some(self.number()));
                self.stop_at(&solid.bounds, axis, (solid.bounds.center() - self.bounds().center())[axis]);
            }
        }
    }

    /// The corner's place for a box that came this way and touches the solid.
    fn flush(&self, solid: &Aabb, axis: Axis, way: f64) -> f64 {
        if way > 0.0 { solid.min[axis] - self.style.size[axis] } else { solid.max[axis] }
    }

    fn stop_at(&mut self, solid: &Aabb, axis: Axis, way: f64) {
        if self.style.bug == Some(Bug::StopsWithoutSnapping) {
            self.bites.push(self.number());
        } else {
            let mut corner = self.corner;
            corner[axis] = self.flush(solid, axis, way);
            self.put(corner, None, line::PUT_BACK[axis as usize]);
        }
        self.respond(axis, way);
    }

    fn respond(&mut self, axis: Axis, way: f64) {
        let (is_floor, is_ceiling) = (axis == Axis::Y && way > 0.0, axis == Axis::Y && way < 0.0);
        self.has_landed |= is_floor;
        let is_bite = match self.style.bug {
            Some(Bug::FloorKeepsSpeed) => is_floor,
            Some(Bug::CeilingKeepsSpeed) => is_ceiling,
            Some(Bug::WallStopsFall) => axis == Axis::X,
            _ => false,
        };
        self.bites.extend(is_bite.then_some(self.number()));
        if (axis == Axis::Y) != is_bite {
            self.velocity.y = 0.0;
        }
        if axis == Axis::X && self.style.wall_zeroes_speed {
            self.velocity.x = 0.0;
        }
    }

    /// A platform carries its rider and pushes what it meets. A player with no room starts again.
    pub(super) fn move_platforms(&mut self) {
        let number = self.number();
        for index in 0..self.level.solids.len() {
            let solid = self.level.solids[index];
            if solid.velocity == DVec2::ZERO {
                continue;
            }
            let by = if number % 80 < 40 { solid.velocity } else { -solid.velocity };
            let (player, moved) = (self.bounds(), solid.bounds.moved(by));
            self.level.solids[index].bounds = moved;
            self.track.solids[index].places.push((number, Some(moved)));
            let is_over = player.intersection(&solid.bounds).size().x > 0.0 && player.max.y <= solid.bounds.min.y;
            let rides = is_over && player.max.y == solid.bounds.min.y && self.velocity.y >= 0.0;
            let axis = if by.x == 0.0 { Axis::Y } else { Axis::X };
            if !self.is_alive() {
                continue;
            } else if rides {
                self.shift(by, line::CARRY);
            } else if moved.overlaps(&player) && (is_over || !solid.is_one_way) {
                self.stop_at(&moved, axis, -by[axis]);
            }
            if self.bounds() != player && !self.hits(&player, &self.bounds(), Axis::X).is_empty() {
                self.respawn();
            }
        }
    }
}
