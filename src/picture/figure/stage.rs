//! One lane at one frame, put together from its layers.

use super::canvas::{Canvas, Need, Side};
use super::layers::bodies::MOST_NAMED;
use super::layers::{
    arrows, bodies, cost, evidence, faint_tiles, ghosts, guess, handles, jump, moment, overlay, reach, recorded,
    rulers, scenery, trail,
};
use super::{Figure, Font, GuessMark, Ink, JumpMarks, MeasureText, Paint, Viewport};
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::base::text::{named_enum, number, one_line};
use crate::my_game::diagnosis::Diagnosis;
use crate::my_game::recording::{LineRun, RecordedGame};
use crate::physics::{Body, JumpKind, JumpOutcome, Obstacle, Platforms, Shape, TraceEntry, World};
use crate::run::analysis::Probe;
use crate::run::{History, SpriteState};
use crate::scene::{Item, Language, Mask, SceneView, Sprite, TestedShape};

/// How many times larger type is for a class, on a stage of at least this many screen points.
const CLASS_TYPE: f32 = 1.3;
const ROOM_FOR_CLASS_TYPE: DVec2 = dvec2(480.0, 220.0);

named_enum! {
    pub enum Layer {
        Arrows = "Velocity and gravity arrows",
        LongArrows = "Arrows 4 times as long",
        Ghosts = "A ghost for each frame",
        Tests = "What the method tested",
        Probe = "The is_on_platform probe",
        Cost = "Grid cells and platforms tested",
    }
}

impl Layer {
    /// Its name in a link.
    pub fn key(self) -> &'static str {
        match self {
            Layer::Arrows => "arrows",
            Layer::LongArrows => "long-arrows",
            Layer::Ghosts => "ghosts",
            Layer::Tests => "tests",
            Layer::Probe => "probe",
            Layer::Cost => "cost",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers([bool; 6]);

impl Layers {
    pub fn new(view: &SceneView) -> Layers {
        Layers([true, view.long_arrows, true, view.tests, view.probe, false])
    }

    pub fn only(layers: &[Layer]) -> Layers {
        Layers(std::array::from_fn(|index| layers.iter().any(|layer| *layer as usize == index)))
    }

    pub fn has(self, layer: Layer) -> bool {
        self.0[layer as usize]
    }

    pub fn without(mut self, layer: Layer) -> Layers {
        self.0[layer as usize] = false;
        self
    }

    pub fn toggle(&mut self, layer: Layer) {
        self.0[layer as usize] ^= true;
    }
}

#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub world: &'a World,
    pub run: &'a History,
    /// The same lane before the last change, drawn faintly.
    pub previous: Option<&'a History>,
    /// At most the run's last frame.
    pub frame: u32,
    /// The sprite whose arrows and tests are shown.
    pub sprite: usize,
    /// Its lines that have run so far in this frame. Empty shows the frame complete.
    pub steps: &'a [TraceEntry],
    /// The same for a recorded lane.
    pub recorded_lines: &'a [LineRun],
    /// For a recorded lane.
    pub game: Option<&'a RecordedGame>,
    /// For a recording and its replay, the student's number for frame 0.
    pub first_number: Option<u32>,
    pub diagnosis: Option<&'a Diagnosis>,
    pub guess: Option<GuessMark>,
    /// The Jump screen's arc and reach, which take the place of the rulers and the ghosts.
    pub jump: Option<&'a JumpMarks>,
    /// Gives the height and airtime of a jump that the run makes.
    pub measures_jumps: bool,
    /// Leaves out the ghosts of frames to come.
    pub hides_future: bool,
    /// For spelling `true` and `false`.
    pub language: Language,
    /// What is being edited.
    pub selection: Option<Item>,
    /// Under a fixed time step, the physics steps for each frame that the machine draws.
    pub steps_per_drawing: Option<f64>,
    pub layers: Layers,
    /// The quantity under the pointer.
    pub highlight: Option<Ink>,
    /// The part of the world to show.
    pub area: Aabb,
    /// The part that a magnifier beside this stage shows.
    pub magnified: Option<Aabb>,
    /// This stage is that magnifier.
    pub is_magnifier: bool,
    /// A class is looking, so type and thin lines are larger where there is room.
    pub is_for_class: bool,
}

impl Stage<'_> {
    /// `size` is in screen points, and the figure's origin is its top-left corner.
    pub fn draw(&self, size: DVec2, measure: MeasureText<'_>) -> Figure {
        let zoom = if self.is_for_class && size.cmpge(ROOM_FOR_CLASS_TYPE).all() { CLASS_TYPE } else { 1.0 };
        let viewport = match self.jump {
            Some(_) => Viewport::fitting(self.area, Aabb::from_corner(DVec2::ZERO, size.max(DVec2::ONE))),
            None => rulers::viewport_with_gutters(self.area, size, zoom, measure),
        };
        let mut canvas = Canvas::new(viewport, measure);
        canvas.labels.zoom = zoom;
        canvas.numbers_only = self.is_magnifier;
        self.draw_background(&mut canvas);
        if let Some(game) = self.game {
            bodies::draw_platforms(self, &mut canvas);
            recorded::draw(self, &mut canvas, game);
            return canvas.finish();
        }
        let step = self.steps.last();
        let evidence = self.shows_tests().then(|| evidence::Evidence::new(self));
        if let Some(evidence) = &evidence {
            evidence.draw_behind(&mut canvas);
        }
        bodies::draw_platforms(self, &mut canvas);
        if self.layers.has(Layer::Cost) {
            cost::draw(self, &mut canvas);
        }
        if self.jump.is_none() {
            scenery::draw_origin(self, &mut canvas);
        }
        scenery::draw_goal(self, &mut canvas);
        let jump = self.jump.filter(|_| !self.hides_future);
        if let Some(marks) = jump {
            reach::draw_answers(self, &mut canvas, &marks.reach);
            jump::draw_arc(&mut canvas, marks);
        }
        if self.jump.is_some() {
            jump::draw_trail(self, &mut canvas);
        }
        bodies::draw_sprites(self, &mut canvas);
        if let Some(marks) = jump {
            jump::draw_measures(self, &mut canvas, marks);
        }
        if let Some(evidence) = &evidence {
            evidence.draw_in_front(&mut canvas);
        }
        if let Some(step) = step {
            moment::draw(self, &mut canvas, step);
        }
        if let Some(diagnosis) = self.diagnosis {
            overlay::draw(self, &mut canvas, diagnosis);
        }
        if let Some(mark) = self.guess {
            guess::draw(self, &mut canvas, mark);
        }
        if self.shows_arrows() && !self.is_magnifier {
            arrows::draw(self, &mut canvas);
        }
        if self.measures_jumps && self.layers.has(Layer::Ghosts) && !self.hides_future && step.is_none() {
            jump::draw_runs_jump(self, &mut canvas);
        }
        if let Some(item) = self.selection {
            handles::draw(self, &mut canvas, item);
        }
        if self.is_magnifier {
            let visible = canvas.viewport.visible();
            canvas.outline(visible, Ink::Muted.pen(1.0));
            canvas.corner_note("magnified".to_owned());
        } else {
            self.note_events(&mut canvas);
            if let Some(magnified) = self.magnified {
                canvas.outline(magnified, Ink::Muted.pen(1.0));
            }
        }
        canvas.finish()
    }

    /// All that lies behind the platforms.
    fn draw_background(&self, canvas: &mut Canvas<'_>) {
        scenery::draw_backdrop(self, canvas);
        if let Some(marks) = self.jump {
            if !self.hides_future {
                reach::draw_region(canvas, &marks.reach);
            }
            faint_tiles::draw(self, canvas);
            return jump::draw_tile_lines(self, canvas, marks);
        }
        faint_tiles::draw(self, canvas);
        rulers::draw_numbers(canvas);
        match self.first_number {
            _ if !self.layers.has(Layer::Ghosts) => {}
            Some(_) => trail::draw(self, canvas),
            None => ghosts::draw(self, canvas),
        }
    }

    /// Without what only a pointer has a use for: handles, the hovered quantity, and a ghost that waits to be dragged.
    pub fn for_print(self) -> Self {
        let guess = self.guess.filter(|mark| mark.is_placed);
        Stage { guess, selection: None, highlight: None, ..self }
    }

    pub(super) fn subject(&self) -> &Sprite {
        &self.world.scene().sprites[self.sprite]
    }

    pub(super) fn ink_of(&self, sprite: usize) -> Ink {
        if sprite == self.sprite { Ink::Sprite } else { Ink::OtherSprite }
    }

    pub(super) fn state(&self) -> &SpriteState {
        self.run.state(self.frame, self.sprite)
    }

    /// The shown sprite at this very moment.
    pub(super) fn body(&self) -> Body {
        self.steps.last().map_or(self.state().body, |step| step.after)
    }

    /// The last frame that has run to its end.
    pub(super) fn frames_done(&self) -> u32 {
        self.frame - u32::from(!self.steps.is_empty())
    }

    pub(super) fn shows_tests(&self) -> bool {
        self.layers.has(Layer::Tests) && self.steps.is_empty()
    }

    pub(super) fn shows_probe(&self) -> bool {
        self.layers.has(Layer::Probe) && self.steps.is_empty()
    }

    /// The shown sprite's box with its centre here.
    pub(super) fn box_at(&self, center: DVec2) -> Aabb {
        Shape::whole(self.subject()).at(center)
    }

    /// The share of the frame gone.
    pub(super) fn time(&self) -> f64 {
        self.steps.last().map_or(1.0, |step| step.time)
    }

    pub(super) fn platforms(&self) -> Platforms<'_> {
        Platforms::new(self.world, self.frame)
    }

    /// Where a platform is at this very moment.
    pub(super) fn platform_now(&self, index: u32) -> Aabb {
        self.platforms().bounds(index, self.time())
    }

    /// At the end of `frame`.
    pub(super) fn bounds_of(&self, item: Item, frame: u32) -> Aabb {
        match item {
            Item::Platform(index) => Platforms::new(self.world, frame).bounds(index as u32, 1.0),
            Item::Sprite(index) => {
                Shape::whole(&self.world.scene().sprites[index]).at(self.run.state(frame, index).body.center)
            }
        }
    }

    /// Fills what the shown sprite, with its centre here, shares with something: in a mask lane, cell by cell.
    pub(super) fn fill_overlap(&self, canvas: &mut Canvas<'_>, center: DVec2, other: Obstacle, paint: Paint) {
        const MOST_PARTS: usize = 500;
        let mask =
            |item| self.world.scene().mask(item).filter(|_| self.run.lane().method.shape() == TestedShape::Cells);
        let (own, theirs) = (
            Mask::parts(mask(Item::Sprite(self.sprite)), self.box_at(center)),
            Mask::parts(mask(other.item), other.bounds),
        );
        for part in own.filter(|part| part.overlaps(&other.bounds)).take(MOST_PARTS) {
            theirs
                .clone()
                .filter(|their| their.overlaps(&part))
                .for_each(|their| canvas.fill(part.intersection(&their), paint));
        }
    }

    /// The probe that belongs beside this frame, from where the sprite was when it was made.
    pub(super) fn draw_frames_probe(&self, canvas: &mut Canvas<'_>, sprite: usize) {
        let probe = Probe::of_frame(self.run, self.frame, sprite);
        let bounds = self.bounds_of(Item::Sprite(sprite), probe.frame);
        if probe.is_for_jump {
            canvas.outline(bounds, Ink::Muted.pen(1.5).dashed());
        }
        self.draw_probe(canvas, bounds, probe.found, if probe.is_for_jump { " at the press" } else { "" });
    }

    /// `when` ends the label.
    pub(super) fn draw_probe(&self, canvas: &mut Canvas<'_>, bounds: Aabb, found: bool, when: &str) {
        let down = DVec2::Y * self.world.scene().settings.ground_probe;
        let ink = if found { Ink::Good } else { Ink::Bad };
        let probe = if self.run.lane().method.shape() == TestedShape::Center {
            let line = Aabb::spanning(bounds.center(), dvec2(bounds.center().x, bounds.max.y) + down);
            canvas.line(line.min, line.max, ink.pen(2.5));
            line
        } else {
            let shifted = Aabb { min: bounds.min + down, max: bounds.max + down };
            canvas.fill(shifted, ink.at(0.22));
            canvas.outline(shifted, ink.pen(2.0).dashed());
            shifted
        };
        canvas.keep_clear(probe, 1.0);
        let sides = &[Side::Below, Side::Right, Side::Left, Side::Above];
        canvas.label(
            probe,
            sides,
            Need::Essential,
            format!("is_on_platform = {}{when}", self.language.truth(found)),
            (Font::Code, ink),
        );
    }

    /// Says what the picture alone cannot: a key, a slow frame, or that the sprite is off stage.
    fn note_events(&self, canvas: &mut Canvas<'_>) {
        const AROUND: &[Side] = &[Side::Above, Side::Left, Side::Below, Side::Right];
        let (scene, center) = (self.world.scene(), self.body().center);
        let bounds = self.box_at(center);
        if !canvas.shows(bounds) {
            let words = format!("{} is out of view", one_line(&self.subject().name, 24));
            return canvas.point_towards(center, &words, Need::Essential, Ink::Muted);
        }
        if self.frame == 0 || !self.steps.is_empty() {
            return;
        }
        for (index, sprite) in scene.sprites.iter().enumerate().filter(|(_, sprite)| sprite.player).take(MOST_NAMED) {
            let body = self.run.state(self.frame, index).body;
            let text = match body.jump.outcome {
                JumpOutcome::NotPressed => continue,
                JumpOutcome::Jumped(JumpKind::Plain) => "jump pressed",
                JumpOutcome::Jumped(JumpKind::Coyote) => "jump pressed late, but in coyote time",
                JumpOutcome::Jumped(JumpKind::Buffered) => "the kept press jumps now",
                JumpOutcome::Jumped(JumpKind::Air) => "jump pressed: it uses an air jump",
                JumpOutcome::Kept => "jump pressed in mid-air, and kept",
                JumpOutcome::Refused => "jump ignored: it was in mid-air",
            };
            let bounds = Shape::whole(sprite).at(body.center);
            canvas.label(bounds, AROUND, Need::Essential, text.to_owned(), (Font::Note, Ink::Text));
        }
        if scene.dt_at(self.frame) != scene.settings.dt {
            let text = format!("slow frame: dt = {}", number(scene.dt_at(self.frame)));
            canvas.label(bounds, AROUND, Need::Essential, text, (Font::Note, Ink::Warning));
        }
    }
}
