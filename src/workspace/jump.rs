//! What the Jump screen shows: the full jump, the numbers for a wanted one, and the reach from where the player stands.

use std::rc::Rc;

use super::Workspace;
use crate::base::geometry::{Aabb, DVec2, TOLERANCE};
use crate::physics::Hit;
use crate::picture::figure::{JumpMarks, ReachMarks};
use crate::run::analysis::{RunJump, is_from_above};
use crate::run::jump::{self, FRAMES_PER_SECOND, JumpArc, NoArc, NoSolution, Reach, ReachAnswer, Solution, Wish};
use crate::scene::{Item, Screen, Settings};

/// In a scene with no more platforms than this, each says whether it is out of reach.
pub(super) const FEW_PLATFORMS: usize = 8;
/// The arc is drawn over one of the run's own jumps, if that is no more frames away than this.
const NEARBY_FRAMES: u32 = 60;
/// A player that walks on is searched from again after this many frames, which is half of what a search covers.
const FRAMES_PER_SEARCH: u32 = 120;

impl Workspace {
    pub fn has_a_player(&self) -> bool {
        self.scene().sprites[self.scene().main_sprite()].player
    }

    /// The focused lane's full jump on level ground.
    pub fn jump_arc(&self) -> Result<Rc<JumpArc>, NoArc> {
        let lane = self.lanes.focused().lane();
        let measure = || jump::measure(self.scene(), lane).map(Rc::new);
        (*self.view.jump.arc.get((self.document.revisions().scene, lane), measure)).clone()
    }

    /// The jump as it was asked for while the numbers still give that, or else as it is.
    /// Where they give no jump, it is a usual one: three tiles in half a second.
    pub fn jump_wish(&self) -> Wish {
        /// Pixels, as the solver promises.
        const LEEWAY: f64 = 0.5 + TOLERANCE;
        let Ok(arc) = self.jump_arc() else {
            let settings = &self.focused_world().scene().settings;
            return Wish {
                height: 3.0 * settings.tile,
                airtime: (FRAMES_PER_SECOND / 2.0 / settings.dt).ceil() as u32,
            };
        };
        let is_met = |wish: &Wish| wish.airtime == arc.airtime && (wish.height - arc.height).abs() <= LEEWAY;
        self.view.jump.wish.filter(is_met).unwrap_or(Wish { height: arc.height, airtime: arc.airtime })
    }

    pub fn solve_jump(&self, wish: Wish) -> Rc<Result<Solution, NoSolution>> {
        let (scene, lane) = (self.scene(), self.lanes.focused().lane());
        let others = Settings { gravity: 0.0, jump_speed: 0.0, ..scene.settings };
        let key = (others, lane, scene.sprites[scene.main_sprite()].falls, wish);
        self.view.jump.solution.get(key, || jump::solve(scene, lane, wish))
    }

    /// Why the latest wish could not be given, until something else changes.
    pub fn jump_refusal(&self) -> Option<NoSolution> {
        let (revision, reason) = self.view.jump.refusal?;
        (revision == self.document.revisions().any).then_some(reason)
    }

    fn is_designing_a_jump(&self) -> bool {
        self.view.screen() == Screen::Jump && self.has_a_player()
    }

    /// `None` off the Jump screen.
    pub fn reach(&self) -> Option<Rc<Reach>> {
        self.is_designing_a_jump().then(|| {
            let (lane, from) = (self.lanes.focused().lane(), self.player_on(self.search_frame()));
            let search = || Reach::from_center(self.document.world(), lane, from);
            self.view.jump.reach.get((self.document.revisions().scene, lane, from), search)
        })
    }

    /// `None` off the Jump screen.
    pub fn jump_marks(&self) -> Option<JumpMarks> {
        let reach = self.reach_marks()?;
        let (run, player) = (self.lanes.focused(), self.scene().main_sprite());
        let frame = self.frame().min(run.last_frame());
        // While it is steered, the arc shows what a press would do from here.
        let nearby = if self.timeline.is_steering() { 0 } else { NEARBY_FRAMES };
        let (start, moving_on) = match RunJump::near(run, player, frame, nearby) {
            Some(jump) => (self.player_on(jump.start), jump.start + 1),
            None => match self.latest_footing(frame) {
                Some(footing) => (self.player_on(footing), frame),
                None => (reach.search.standing_center().unwrap_or(self.player_on(0)), frame),
            },
        };
        let speeds = (0..=moving_on).rev().map(|frame| run.state(frame, player).body.change.x);
        let direction = speeds.take(NEARBY_FRAMES as usize).find(|speed| *speed != 0.0).map_or(1.0, f64::signum);
        let take_off = Aabb::from_center(start, self.scene().sprites[player].place.size / 2.0);
        Some(JumpMarks { take_off, direction, arc: self.jump_arc().ok(), reach })
    }

    /// Until one is pointed at, a small scene asks about the first platform that cannot be walked to.
    pub fn reach_marks(&self) -> Option<ReachMarks> {
        let search = self.reach()?;
        let count = self.scene().platforms.len();
        let answered = |platform: usize| Some((platform, search.answer(platform)?));
        let mut others = (0..if count <= FEW_PLATFORMS { count } else { 0 }).filter_map(answered);
        let target = match self.view.jump.target.filter(|platform| *platform < count) {
            Some(platform) => answered(platform),
            None => others.find(|(_, answer)| *answer != ReachAnswer::Standing),
        };
        let is_another_miss = |(platform, answer): &(usize, ReachAnswer)| {
            matches!(answer, ReachAnswer::TooHigh(_) | ReachAnswer::TooFar(_))
                && self.view.jump.target != Some(*platform)
        };
        let misses = others.filter(is_another_miss).collect();
        Some(ReachMarks { search, target, misses })
    }

    /// The platform that was last pointed at.
    pub fn jump_target(&self) -> Option<usize> {
        self.view.jump.target
    }

    fn player_on(&self, frame: u32) -> DVec2 {
        self.lanes.focused().state(frame, self.scene().main_sprite()).body.center
    }

    /// A search starts at frame 0, so it can start from a later place only on a platform that stays put.
    fn has_footing(&self, frame: u32) -> bool {
        let scene = self.scene();
        let stays_put = |hit: &Hit| matches!(hit.with, Item::Platform(index) if !scene.platforms[index].moves());
        let hits = self.lanes.focused().frame(frame).hits(scene.main_sprite());
        hits.iter().any(|hit| is_from_above(hit) && stays_put(hit))
    }

    fn latest_footing(&self, frame: u32) -> Option<u32> {
        (1..=frame).rfind(|frame| self.has_footing(*frame))
    }

    /// The frame on which the player came onto its latest ground, so that walking along that starts no new search.
    fn search_frame(&self) -> u32 {
        let Some(latest) = self.latest_footing(self.frame().min(self.lanes.focused().last_frame())) else {
            return 0;
        };
        let earliest = latest - latest % FRAMES_PER_SEARCH;
        let in_the_air = (earliest.max(1)..latest).rfind(|frame| !self.has_footing(*frame));
        in_the_air.map_or(earliest, |frame| frame + 1)
    }
}
