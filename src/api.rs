//! The library's public face. It uses plain numbers only, so that no dependency's version
//! becomes part of the interface.

use crate::base::geometry::{Aabb, Axis, Crossing, DVec2, clip, dvec2};

/// An axis-aligned box, in pixels. The origin is top left and y points down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub const fn new(left: f64, top: f64, width: f64, height: f64) -> Rect {
        Rect { left, top, width, height }
    }

    fn bounds(self) -> Aabb {
        Aabb::from_corner(dvec2(self.left, self.top), dvec2(self.width, self.height))
    }
}

/// What [`sweep`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sweep {
    /// The boxes never overlap during the move. Touching is not overlapping.
    Miss,
    /// The boxes overlap before the move begins.
    StartedInside,
    Hit {
        /// Share of the move done at first contact, `0 <= time < 1`.
        time: f64,
        /// Unit vector out of the obstacle's face. An exact corner counts as a hit in y.
        normal: [f64; 2],
    },
}

/// Moves `mover` by `travel` (x, y) and finds its first contact with `obstacle`.
///
/// All numbers must be finite, and sizes must not be negative. A mover of size zero is a ray.
///
/// ```
/// use framestep::{Rect, Sweep, sweep};
///
/// let bullet = Rect::new(0.0, 0.0, 6.0, 6.0);
/// let wall = Rect::new(20.0, -20.0, 4.0, 40.0);
/// assert_eq!(sweep(bullet, [50.0, 0.0], wall), Sweep::Hit { time: 0.28, normal: [-1.0, 0.0] });
/// ```
#[inline]
pub fn sweep(mover: Rect, travel: [f64; 2], obstacle: Rect) -> Sweep {
    let (mover, travel) = (mover.bounds(), DVec2::from(travel));
    match clip(mover.center(), travel, &obstacle.bounds().grown(mover.size() / 2.0)) {
        Crossing::Miss => Sweep::Miss,
        Crossing::StartedInside => Sweep::StartedInside,
        Crossing::Enters(contact) => {
            let back = -DVec2::ONE.copysign(travel);
            Sweep::Hit {
                time: contact.time,
                normal: if contact.axis == Axis::X { [back.x, 0.0] } else { [0.0, back.y] },
            }
        }
    }
}
