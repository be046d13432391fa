//! A recorded game as a lane, and how far a replay of its keys follows it.

use std::sync::Arc;

use crate::base::geometry::{Aabb, Axis, DVec2, TOLERANCE, tidy};
use crate::base::text::plain_number;
use crate::my_game::judge::SymptomKind;
use crate::my_game::measure::{gap, shared};
use crate::my_game::recording::RecordedGame;
use crate::my_game::track::TrackFrame;
use crate::physics::{Body, Budget, Hit, Leg, LegKind, Motion, PlatformBox, Platforms, Query, World};
use crate::run::referee::{Ruling, Verdict};
use crate::run::{History, RecordedMotion, SpriteState};
use crate::scene::{Item, Lane, Method, limits};

/// A gap of up to this many pixels is contact.
const NEAR: f64 = 1.0;

impl History {
    /// The player's frames. `world` is made from the game's scene. Where the game has no velocity of its own, the move
    /// stands in.
    pub fn of_game(world: &World, game: &Arc<RecordedGame>) -> History {
        let mut history = History::given(Lane::new(Method::Discrete), game.clone());
        let budget = Budget::new(limits::WORK);
        let mut tunnels =
            game.judgement.symptoms.iter().filter(|symptom| symptom.kind == SymptomKind::Tunnelled).peekable();
        for (index, frame) in (0..).zip(&game.track.frames) {
            let near = solids_near(world, &budget, game, index);
            let motion = motion(game, index, &near);
            let change = frame.velocity_or(motion.travel);
            let on_platform = near.iter().any(|solid| is_flush(&frame.bounds, &solid.bounds, Axis::Y, 1.0));
            let mut state = SpriteState::new(Body::new(frame.bounds.center(), change).tidied(), on_platform);
            let hits: Vec<Hit> = motion.hits().collect();
            if let Some(hit) = hits.first() {
                state.ruling = Ruling { verdict: Verdict::Hit, with: Some(hit.with) };
            }
            while let Some(tunnel) = tunnels.next_if(|tunnel| tunnel.frame <= frame.number) {
                state.ruling = Ruling { verdict: Verdict::Tunnelled, with: tunnel.solid.map(Item::Platform) };
            }
            history.keep_given(state, &hits);
        }
        history
    }
}

impl RecordedMotion for RecordedGame {
    fn motion(&self, world: &World, frame: u32) -> Motion {
        motion(self, frame, &solids_near(world, &Budget::new(limits::WORK), self, frame))
    }
}

/// The solids around the player at the frame's end and after its moves. Past the limit on work there are none.
fn solids_near(world: &World, budget: &Budget, game: &RecordedGame, index: u32) -> Vec<PlatformBox> {
    if budget.spend(1).is_err() {
        return Vec::new();
    }
    let TrackFrame { bounds, moves, .. } = &game.track.frames[index as usize];
    let area = moves.iter().fold(*bounds, |area, step| area.union(&step.bounds)).grown(DVec2::splat(NEAR));
    let platforms = Platforms::new(world, index);
    let near = budget.spend(platforms.setup_work()).and_then(|()| Query::at_frame_end(&platforms, budget).near(&area));
    let near: Vec<PlatformBox> = near.into_iter().flatten().filter(|solid| solid.bounds.meets(&area)).collect();
    if budget.spend(near.len() * moves.len()).is_ok() { near } else { Vec::new() }
}

/// A move that a later line takes back, as far as a solid's face, is one leg with a hit.
fn motion(game: &RecordedGame, index: u32, near: &[PlatformBox]) -> Motion {
    let frame = &game.track.frames[index as usize];
    let mut motion = Motion { steps: 1, ..Motion::default() };
    let Some(before) = index.checked_sub(1).filter(|_| !frame.is_fresh_start) else {
        return motion;
    };
    let mut from = game.track.frames[before as usize].bounds.center();
    motion.travel = frame.bounds.center() - from;
    for bounds in frame.moves.iter().map(|step| step.bounds).chain([frame.bounds]) {
        let to = bounds.center();
        if to == from {
            continue;
        }
        match motion.legs.last_mut().and_then(|leg| Some((stop(leg, &bounds, near)?, leg))) {
            Some((hit, leg)) => (leg.to, leg.hit) = (to, Some(hit)),
            None => motion.legs.push(Leg { kind: LegKind::Given, from, aim: to, to, hit: None }),
        }
        from = to;
    }
    motion
}

/// The hit, if `bounds` is the leg's box put back flush against a solid.
fn stop(leg: &Leg, bounds: &Aabb, near: &[PlatformBox]) -> Option<(Hit, Aabb)> {
    let (asked, back) = (leg.aim - leg.from, bounds.center() - leg.to);
    let axis = Axis::BOTH.into_iter().find(|axis| back[axis.other()] == 0.0 && back[*axis] * asked[*axis] < 0.0)?;
    let forwards = asked[axis] > 0.0;
    let solid = near.iter().find(|solid| is_flush(bounds, &solid.bounds, axis, asked[axis]))?;
    let time = ((bounds.center() - leg.from)[axis] / asked[axis]).clamp(0.0, 1.0);
    Some((Hit { with: Item::Platform(solid.index as usize), time, axis, forwards }, solid.bounds))
}

fn is_flush(player: &Aabb, solid: &Aabb, axis: Axis, way: f64) -> bool {
    gap(player, solid, axis, way).abs() <= NEAR && shared(player, solid, axis.other()) > TOLERANCE
}

/// Where a replay first diverges from the recording.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Divergence {
    /// The frame, in the student's own numbering.
    pub frame: u32,
    /// The way from the recorded player's feet to the replay's, in pixels.
    pub offset: DVec2,
    /// The game put a new player in, which no key can do.
    pub is_restart: bool,
}

impl Divergence {
    /// A replay may be this many pixels out. A game that draws floats in whole pixels may be one out where the replay
    /// starts, and one more later.
    pub const ALLOWANCE: f64 = 2.0;

    /// Returns `None` if the replay stays within the allowance of the game for as far as it has run.
    pub fn of(game: &RecordedGame, replay: &History) -> Option<Divergence> {
        let half_height = game.scene.sprites[0].place.size.y / 2.0;
        game.track.frames.iter().zip(replay.track(0)).find_map(|(frame, state)| {
            let offset = (state.body.center + DVec2::Y * half_height - frame.feet()).map(tidy);
            let divergence = Divergence { frame: frame.number, offset, is_restart: frame.is_fresh_start };
            (offset.abs().max_element() > Divergence::ALLOWANCE + TOLERANCE).then_some(divergence)
        })
    }

    /// The divergence in words, as in `stops matching on frame 93, where it is 40 px higher`.
    pub fn words(&self) -> String {
        if self.is_restart {
            return format!("stops matching on frame {}, where the game restarts", self.frame);
        }
        let ways = [["further left", "further right"], ["higher", "lower"]];
        let part = |axis: Axis| {
            let by = self.offset[axis];
            (by.abs() > NEAR)
                .then(|| format!("{} px {}", plain_number(by.abs(), 1), ways[axis as usize][usize::from(by > 0.0)]))
        };
        let parts: Vec<String> = Axis::BOTH.into_iter().filter_map(part).collect();
        format!("stops matching on frame {}, where it is {}", self.frame, parts.join(" and "))
    }
}
