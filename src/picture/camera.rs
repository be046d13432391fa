//! The part of the world that all lanes show.

use crate::base::geometry::{Aabb, DVec2};
use crate::my_game::recording::RecordedGame;
use crate::physics::World;
use crate::run::referee::Verdict;
use crate::run::{Framing, History, framing};
use crate::scene::limits;

/// The narrowest and widest view, in world pixels.
const NARROWEST: f64 = 0.01;
const WIDEST: f64 = 8.0 * limits::COORDINATE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    area: Aabb,
    follows: bool,
    /// Whether the user has chosen the view, so that a link must say where it is.
    is_chosen: bool,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera::fixed(Aabb::from_corner(DVec2::ZERO, DVec2::ONE))
    }
}

impl Camera {
    fn fixed(area: Aabb) -> Camera {
        Camera { area, follows: false, is_chosen: false }
    }

    pub fn following(area: Aabb) -> Camera {
        Camera { follows: true, ..Camera::fixed(area) }
    }

    pub fn chosen(area: Aabb) -> Camera {
        Camera { is_chosen: true, ..Camera::fixed(area) }
    }

    pub fn fitting(world: &World, runs: &[History], subject: usize) -> Camera {
        match framing(world, runs, subject) {
            Framing::Whole(area) => Camera::fixed(area),
            Framing::Start(area) => Camera::following(area),
        }
    }

    /// The scene's own view, with room for any frames past its last. Or else one that fits its runs.
    pub fn opening(world: &World, runs: &[History], subject: usize) -> Camera {
        let scene = world.scene();
        let Some(area) = scene.view.area else {
            return Camera::fitting(world, runs, subject);
        };
        // A sprite that has tunnelled may go any distance, and shows nothing more.
        let stays = |run: &&History| run.track(subject).all(|state| state.ruling.verdict != Verdict::Tunnelled);
        let later =
            runs.iter().filter(stays).flat_map(|run| run.track(subject).skip(scene.settings.frames as usize + 1));
        let boxes = later.map(|state| Aabb::from_center(state.body.center, scene.sprites[subject].place.size));
        Camera::fixed(boxes.fold(area, |area, bounds| area.union(&bounds)))
    }

    /// Follows a recorded player, with room for its last few frames.
    pub fn close_on(game: &RecordedGame, frame: u32) -> Camera {
        /// The smallest view, in sizes of the player.
        const VIEW: DVec2 = DVec2::new(9.0, 7.0);
        const FRAMES_BEFORE: usize = 3;
        // A replay may have run on past the recording.
        let frame = (frame as usize).min(game.track.frames.len() - 1);
        let now = game.track.frames[frame].bounds;
        let least = VIEW * now.size().max_element().max(16.0) / 2.0;
        let before = game.track.frames[..frame].iter().rev().take(FRAMES_BEFORE);
        let reach = before.map(|frame| (frame.bounds.center() - now.center()).abs()).fold(DVec2::ZERO, DVec2::max);
        Camera::following(Aabb::from_center(now.center(), (reach + now.size()).clamp(least, 3.0 * least)))
    }

    /// All the boxes of a recorded frame and the chosen box's path, or a window's worth of them round that box.
    pub fn over(game: &RecordedGame, frame: u32) -> Camera {
        /// The largest game that is shown whole, and the view of a larger one, in pixels.
        const WHOLE: DVec2 = DVec2::new(1400.0, 1000.0);
        const PART: DVec2 = DVec2::new(640.0, 480.0);
        let now = &game.track.frames[(frame as usize).min(game.track.frames.len() - 1)];
        let boxes = game.recording.places(now.number, None).map(|(_, bounds)| bounds);
        let area = boxes
            .chain(game.track.frames.iter().map(|frame| frame.bounds))
            .fold(now.bounds, |all, one| all.union(&one));
        if area.size().cmple(WHOLE).all() {
            Camera::fixed(area.grown(DVec2::splat(now.bounds.size().max_element().max(16.0))))
        } else {
            Camera::following(Aabb::from_center(now.bounds.center(), PART / 2.0))
        }
    }

    pub fn area(self) -> Aabb {
        self.area
    }

    pub fn follows(self) -> bool {
        self.follows
    }

    pub fn is_chosen(self) -> bool {
        self.is_chosen
    }

    pub fn mark_as_chosen(&mut self) {
        self.is_chosen = true;
    }

    pub fn follow(&mut self, follows: bool) {
        self.follows = follows;
        self.is_chosen = true;
    }

    pub fn stop_following_at(&mut self, subject: DVec2) {
        self.keep_in_view(subject);
        self.follows = false;
    }

    /// When following, moves only as far as keeps the subject near the middle, so that a jump
    /// does not shake the whole view.
    pub fn keep_in_view(&mut self, subject: DVec2) {
        if self.follows {
            let middle = Aabb::from_center(self.area.center(), self.area.size() * DVec2::new(0.12, 0.25));
            let by = subject - subject.clamp(middle.min, middle.max);
            self.area = Aabb { min: self.area.min + by, max: self.area.max + by };
        }
    }

    pub fn widen_to(&mut self, bounds: Aabb) {
        self.area = self.area.union(&bounds);
    }

    pub fn pan(&mut self, by: DVec2) {
        let center = (self.area.center() + by).clamp(DVec2::splat(-WIDEST), DVec2::splat(WIDEST));
        *self = Camera::chosen(Aabb::from_center(center, self.area.size() / 2.0));
    }

    pub fn zoom(&mut self, factor: f64, about: Option<DVec2>) {
        let span = self.area.size().max_element();
        let shrink = (span / factor).clamp(NARROWEST.min(span), WIDEST.max(span)) / span;
        let about = about.filter(|_| !self.follows).unwrap_or(self.area.center());
        let [min, max] = [self.area.min, self.area.max].map(|corner| about + (corner - about) * shrink);
        // Far from the origin, a sliver of a view can be too thin for f64.
        if (max - min).min_element() > 1e-5 {
            self.area = Aabb { min, max };
            self.is_chosen = true;
        }
    }
}

/// A change of view that is under way.
#[derive(Clone, Copy, Debug)]
pub struct Easing {
    from: Aabb,
    /// The share of the change that is done, from 0 to 1.
    progress: f64,
}

impl Easing {
    const SECONDS: f64 = 0.35;

    pub fn leaving(from: Aabb) -> Easing {
        Easing { from, progress: 0.0 }
    }

    /// The change some seconds later, or `None` once the view has arrived.
    pub fn after(self, seconds: f64) -> Option<Easing> {
        let progress = self.progress + seconds / Easing::SECONDS;
        (progress < 1.0).then_some(Easing { progress, ..self })
    }

    /// The area to show now. The view sets off and arrives gently.
    pub fn towards(self, to: Aabb) -> Aabb {
        let share = self.progress * self.progress * (3.0 - 2.0 * self.progress);
        Aabb { min: self.from.min.lerp(to.min, share), max: self.from.max.lerp(to.max, share) }
    }
}
