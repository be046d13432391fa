//! One square sprite sent level at one wall, from many starts.

use crate::geometry::{DVec2, TOLERANCE, dvec2, tidy};
use crate::physics::{self, Body, Motion, Search, Status, Turn, World};
use crate::scene::{Field, Lane, Param, Place, Platform, Response, Scene, Settings, Sprite, View};

/// Lengths are in pixels, and the speed in pixels per frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    pub size: f64,
    pub speed: f64,
    pub wall: f64,
    pub max_step: f64,
    pub dt: f64,
}

impl Trial {
    /// Pixels moved in one frame.
    pub fn stride(&self) -> f64 {
        tidy(self.speed * self.dt)
    }

    /// Any other start is one of these, some frames earlier.
    pub fn even_gaps(&self, starts: u32) -> impl Iterator<Item = f64> + Clone + use<> {
        let stride = self.stride();
        (0..starts).map(move |start| tidy(f64::from(start) * stride / f64::from(starts)))
    }

    /// The share of all starts that `discrete` lets through, by the closed form.
    pub fn predicted(&self) -> f64 {
        (1.0 - (self.size + self.wall) / self.stride()).max(0.0)
    }

    /// With `gap` between the box and the wall. The wall stands on a whole pixel and the sprite right
    /// of the origin, as in a game, since the int-rect pitfalls depend on both.
    pub fn scene(&self, gap: f64) -> Scene {
        let wall_left = (self.size + gap.max(self.stride())).ceil();
        let height = self.size * 3.0 + (self.stride() / 4.0).round() * 2.0;
        let corner = dvec2(wall_left - gap - self.size, (height - self.size) / 2.0).map(tidy);
        let bullet = Sprite::new(
            "bullet".to_owned(),
            Place::from_corner(corner.with_y(corner.y.round()), DVec2::splat(self.size)),
        );
        let reach = gap + self.size + self.wall;
        Scene {
            settings: Settings {
                frames: (reach / self.stride()).ceil().min(1e5) as u32 + 1,
                dt: self.dt,
                max_step: self.max_step,
                ..Settings::default()
            },
            sprites: vec![Sprite { change: dvec2(self.speed, 0.0), on_hit: Response::Stop, ..bullet }],
            platforms: vec![Platform::new(
                "wall".to_owned(),
                Place::from_corner(dvec2(wall_left, 0.0), dvec2(self.wall, height)),
            )],
            view: View {
                controls: vec![Param::Sprite(0, Field::ChangeX), Param::Sprite(0, Field::Left)],
                ..View::default()
            },
            ..Scene::default()
        }
    }
}

/// A trial made ready to be run many times.
pub struct Course {
    world: World,
    turn: [Turn; 1],
    /// In box tests and their like.
    pub work: u64,
}

impl Course {
    pub fn new(trial: &Trial, longest_gap: f64) -> Course {
        let world = World::new(trial.scene(longest_gap));
        let turn = [Turn { sprite: 0, body: Body::at_start(&world.scene().sprites[0]), motion: Motion::default() }];
        Course { world, turn, work: 0 }
    }

    /// The frame on which a sprite that starts `gap` from the wall is past it with no hit, if there is one.
    pub fn miss(&mut self, lane: Lane, gap: f64) -> Option<u32> {
        /// Setting up a frame, in box tests.
        const FRAME: u64 = 10;
        let (sprite, wall) = (&self.world.scene().sprites[0], self.world.scene().platforms[0].place.bounds());
        let half = sprite.place.size.x / 2.0;
        self.turn[0].body = Body::at_start(sprite);
        self.turn[0].body.center.x = tidy(wall.min.x - gap - half);
        for frame in 1.. {
            let (search, before) = (Search::new(&self.world, frame, u64::MAX), self.turn[0].body.center.x);
            let stepped = physics::step::<()>(&search, lane, &mut self.turn, None);
            self.work += FRAME + (u64::MAX - search.budget());
            let body = self.turn[0].body;
            // A whole-pixel Rect can keep a slow sprite from moving at all.
            if stepped.is_err() || body.status != Status::Moving || body.center.x <= before {
                break;
            }
            if body.center.x - half >= wall.max.x - TOLERANCE {
                return Some(frame);
            }
        }
        None
    }

    pub fn misses(&mut self, lane: Lane, gaps: impl Iterator<Item = f64>) -> u32 {
        gaps.filter(|gap| self.miss(lane, *gap).is_some()).count() as u32
    }
}
