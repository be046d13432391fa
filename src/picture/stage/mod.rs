//! One lane at one frame. Each file here draws one kind of thing, and [`Stage::draw`] gives their order.

mod arrows;
pub(super) mod bodies;
mod collisions;
mod cost;
pub(super) mod face;
mod faint_tiles;
mod feel;
mod ghosts;
pub(super) mod ground;
pub(super) mod handles;
pub(super) mod jump;
pub(super) mod layers;
mod mid_frame;
mod probe;
pub(super) mod reach;
mod recorded;
pub(super) mod rulers;
pub(super) mod scenery;
pub(super) mod student;

use super::canvas::Canvas;
use super::{Board, Figure, Ink, Layer, Layers, MeasureText, Viewport};
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::my_game::recording::RecordedGame;
use crate::physics::{Body, Platforms, Shape, World};
use crate::run::walkthrough::{LinesRun, Step};
use crate::run::{History, SpriteState};
use crate::scene::{Item, Scene, Sprite};

/// How many times larger type is for a class, on a stage of at least this many screen points.
const CLASS_TYPE: f32 = 1.3;
const ROOM_FOR_CLASS_TYPE: DVec2 = dvec2(480.0, 220.0);

/// One lane of a [`Board`].
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub board: &'a Board<'a>,
    pub lane: usize,
    /// The scene's world, with the lane's own settings.
    pub world: &'a World,
    pub run: &'a History,
    /// The board's frame, or the run's last if that comes first. Lines may be of the frame after, in which code failed.
    pub frame: u32,
    /// The sprite whose arrows and tests are shown.
    pub sprite: usize,
    /// The sprite's lines that have run so far in this frame. With none, the frame is shown complete.
    pub steps: &'a [Step],
    /// The board's layers, without those that would give an answer away.
    pub layers: Layers,
    is_magnifier: bool,
}

impl<'a> Stage<'a> {
    pub(super) fn new(board: &'a Board<'a>, lane: usize) -> Stage<'a> {
        let run = &board.runs.histories()[lane];
        Stage {
            board,
            lane,
            world: board.runs.world(board.world, lane),
            run,
            frame: board.frame.min(run.last_frame() + u32::from(board.lines_run.is_some())),
            sprite: board.sprite,
            steps: board.lines_run.as_ref().map_or(&[], LinesRun::steps),
            layers: board.hidden.shown_of(board.layers),
            is_magnifier: false,
        }
    }

    /// The room that is left for the stage itself, and any magnifier with its own room.
    pub fn beside_magnifier(&self, size: DVec2) -> (DVec2, Option<(Stage<'a>, Aabb)>) {
        const MAGNIFIER_SHARE: f64 = 0.36;
        if self.magnified().is_none() {
            return (size, None);
        }
        let own = size.with_x(size.x * (1.0 - MAGNIFIER_SHARE));
        (own, Some((Stage { is_magnifier: true, ..*self }, Aabb { min: dvec2(own.x + 14.0, 0.0), max: size })))
    }

    /// Draws the lane at `size`, in screen points. The figure's origin is its top-left corner.
    pub fn draw(&self, size: DVec2, measure: MeasureText<'_>) -> Figure {
        let board = self.board;
        let area = self.magnified().filter(|_| self.is_magnifier).unwrap_or(board.area);
        let is_for_class = board.is_lesson || board.is_presenting;
        let zoom = if is_for_class && size.cmpge(ROOM_FOR_CLASS_TYPE).all() { CLASS_TYPE } else { 1.0 };
        let viewport = match board.jump {
            Some(_) => Viewport::fitting(area, Aabb::from_corner(DVec2::ZERO, size.max(DVec2::ONE))),
            None => rulers::viewport_with_gutters(area, size, zoom, measure),
        };
        let mut canvas = Canvas::new(viewport, measure);
        canvas.labels.zoom = zoom;
        canvas.numbers_only = self.is_magnifier;
        self.draw_background(&mut canvas);
        if let Some(game) = self.game() {
            recorded::draw(self, &mut canvas, game);
            return canvas.finish();
        }
        let step = self.steps.last();
        let tests = self.shows_tests().then(|| collisions::FrameTests::new(self));
        if let Some(tests) = &tests {
            tests.draw_behind(&mut canvas);
        }
        bodies::draw_platforms(self, &mut canvas);
        if self.layers.has(Layer::Cost) {
            cost::draw(self, &mut canvas);
        }
        if board.jump.is_none() {
            scenery::draw_origin(self, &mut canvas);
        }
        scenery::draw_goal(self, &mut canvas);
        let jump = board.jump.as_ref().filter(|_| !board.hidden.future);
        if let Some(marks) = jump {
            reach::draw_answers(self, &mut canvas, &marks.reach);
            jump::draw_arc(&mut canvas, marks);
        }
        if board.jump.is_some() && self.layers.has(Layer::Ghosts) {
            ghosts::draw_dots(self, &mut canvas);
        }
        bodies::draw_sprites(self, &mut canvas);
        if let Some(marks) = jump {
            jump::draw_measures(self, &mut canvas, marks);
        }
        if let Some(tests) = &tests {
            tests.draw_in_front(&mut canvas);
        }
        if let Some(step) = step {
            mid_frame::draw(self, &mut canvas, step);
        }
        if let Some(diagnosis) = &board.diagnosis {
            student::draw_printout(self, &mut canvas, diagnosis);
        }
        student::draw_check(self, &mut canvas, board.check);
        if let Some(mark) = board.guess.filter(|_| self.lane == 0) {
            student::draw_guess(self, &mut canvas, mark);
        }
        if self.shows_arrows() && !self.is_magnifier {
            arrows::draw(self, &mut canvas);
        }
        if board.measures_jumps && self.layers.has(Layer::Ghosts) && !board.hidden.future && step.is_none() {
            jump::draw_runs_jump(self, &mut canvas);
        }
        if let Some(item) = board.selection {
            handles::draw(self, &mut canvas, item);
        }
        if self.is_magnifier {
            let visible = canvas.viewport.visible();
            canvas.outline(visible, Ink::Muted.pen(1.0));
            canvas.corner_note("magnified".to_owned());
        } else {
            bodies::note_events(self, &mut canvas);
            if let Some(magnified) = self.magnified() {
                canvas.outline(magnified, Ink::Muted.pen(1.0));
            }
        }
        canvas.finish()
    }

    /// All that lies behind the platforms.
    fn draw_background(&self, canvas: &mut Canvas<'_>) {
        scenery::draw_backdrop(self, canvas);
        if let Some(marks) = &self.board.jump {
            if !self.board.hidden.future {
                reach::draw_region(canvas, &marks.reach);
            }
            faint_tiles::draw(self, canvas);
            return jump::draw_tile_lines(self, canvas, marks);
        }
        faint_tiles::draw(self, canvas);
        rulers::draw_numbers(canvas);
        if self.layers.has(Layer::Ghosts) {
            ghosts::draw(self, canvas);
        }
    }

    /// The same lane before the last change, which is drawn faintly.
    pub fn previous(&self) -> Option<&'a History> {
        let (lane, mut runs) = (self.run.lane(), self.board.previous.iter());
        // The first keystroke in a lane's code makes it another lane.
        runs.clone().find(|run| run.lane() == lane).or_else(|| runs.find(|run| run.lane() == lane.with_code(None)))
    }

    /// The recording, if this is its own lane and not its replay.
    fn game(&self) -> Option<&'a RecordedGame> {
        self.board.game.filter(|_| !self.run.is_simulated())
    }

    /// The part of the world that a magnifier beside the stage shows.
    fn magnified(&self) -> Option<Aabb> {
        self.board.world.scene().view.magnify.filter(|_| self.board.jump.is_none())
    }

    fn scene(&self) -> &'a Scene {
        self.world.scene()
    }

    /// World pixels of arrow for each pixel per frame.
    fn arrow_length(&self) -> f64 {
        self.layers.arrow_length(self.scene().settings.dt)
    }

    /// Where the item is at this very moment.
    pub fn drawn_box(&self, item: Item) -> Aabb {
        match item {
            Item::Platform(index) => self.platform_now(index as u32),
            Item::Sprite(index) if index == self.sprite => self.box_at(self.body().center),
            Item::Sprite(_) => self.bounds_of(item, self.frame),
        }
    }

    /// The shown sprite's box at the end of `frame`.
    fn box_on(&self, frame: u32) -> Aabb {
        self.bounds_of(Item::Sprite(self.sprite), frame)
    }

    fn subject(&self) -> &Sprite {
        &self.scene().sprites[self.sprite]
    }

    fn ink_of(&self, sprite: usize) -> Ink {
        if sprite == self.sprite { Ink::Sprite } else { Ink::OtherSprite }
    }

    fn state(&self) -> &SpriteState {
        self.run.state(self.frame, self.sprite)
    }

    /// The shown sprite at this very moment.
    fn body(&self) -> Body {
        self.steps.last().map_or(self.state().body, |step| step.after)
    }

    /// The last frame that has run to its end.
    fn frames_done(&self) -> u32 {
        self.frame - u32::from(!self.steps.is_empty())
    }

    fn shows_tests(&self) -> bool {
        self.layers.has(Layer::Tests) && self.steps.is_empty()
    }

    fn shows_probe(&self) -> bool {
        self.layers.has(Layer::Probe) && self.steps.is_empty()
    }

    /// The shown sprite's box with its centre here.
    fn box_at(&self, center: DVec2) -> Aabb {
        Shape::whole(self.subject()).at(center)
    }

    /// The share of the frame gone.
    fn time(&self) -> f64 {
        self.steps.last().map_or(1.0, |step| step.time)
    }

    fn platforms(&self) -> Platforms<'_> {
        Platforms::new(self.world, self.frame)
    }

    /// Where a platform is at this very moment.
    fn platform_now(&self, index: u32) -> Aabb {
        self.platforms().bounds(index, self.time())
    }

    /// An item's box at the end of `frame`.
    fn bounds_of(&self, item: Item, frame: u32) -> Aabb {
        match item {
            Item::Platform(index) => Platforms::new(self.world, frame).bounds(index as u32, 1.0),
            Item::Sprite(index) => {
                Shape::whole(&self.scene().sprites[index]).at(self.run.state(frame, index).body.center)
            }
        }
    }
}
