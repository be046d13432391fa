//! One lane at one frame, put together from its layers.

use super::canvas::Canvas;
use super::labels::{Need, Side};
use super::{Figure, Font, Ink, Measure, arrows, cost, evidence, ghosts, handles, moment, overlay, rulers};
use crate::analysis::Diagnosis;
use crate::geometry::{Aabb, DVec2, dvec2};
use crate::physics::{Body, Search, Shape, Status, World};
use crate::run::{History, SpriteState, Step};
use crate::scene::{Item, Method, Pitfall, Sprite, View, limits};
use crate::text::{named_enum, number, one_line};

/// Beyond this many on stage, names and probes would only be clutter.
const MOST_NAMED: usize = 12;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers([bool; 6]);

impl Layers {
    pub fn new(view: &View) -> Layers {
        Layers([true, view.long_arrows, true, view.tests, view.probe, false])
    }

    pub fn has(self, layer: Layer) -> bool {
        self.0[layer as usize]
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
    pub steps: &'a [Step],
    pub diagnosis: Option<&'a Diagnosis>,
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
}

impl Stage<'_> {
    /// `size` is in screen points, and the figure's origin is its top-left corner.
    pub fn draw(&self, size: DVec2, measure: Measure<'_>) -> Figure {
        let mut canvas = Canvas::new(rulers::lens_with_gutters(self.area, size, measure), measure);
        canvas.numbers_only = self.is_magnifier;
        rulers::draw(&mut canvas);
        if self.layers.has(Layer::Ghosts) {
            ghosts::draw(self, &mut canvas);
        }
        let step = self.steps.last();
        let evidence = (self.layers.has(Layer::Tests) && step.is_none()).then(|| evidence::Evidence::new(self));
        if let Some(evidence) = &evidence {
            evidence.draw_behind(&mut canvas);
        }
        self.draw_platforms(&mut canvas);
        if self.layers.has(Layer::Cost) {
            cost::draw(self, &mut canvas);
        }
        self.draw_sprites(&mut canvas);
        if let Some(evidence) = &evidence {
            evidence.draw_in_front(&mut canvas);
        }
        if let Some(step) = step {
            moment::draw(self, &mut canvas, step);
        }
        if let Some(diagnosis) = self.diagnosis {
            overlay::draw(self, &mut canvas, diagnosis);
        }
        if self.layers.has(Layer::Arrows)
            && !self.is_magnifier
            && step.is_none_or(|step| moment::is_about_velocity(&step.event))
        {
            let is_busy = self.shows_probe() || evidence.as_ref().is_some_and(evidence::Evidence::has_news);
            arrows::draw(self, &mut canvas, is_busy);
        }
        if let Some(item) = self.selection {
            handles::draw(self, &mut canvas, item);
        }
        if self.is_magnifier {
            let visible = canvas.lens.visible();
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

    pub(super) fn subject(&self) -> &Sprite {
        &self.world.scene().sprites[self.sprite]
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

    fn shows_probe(&self) -> bool {
        self.layers.has(Layer::Probe) && self.steps.is_empty()
    }

    /// The shown sprite's box with its centre here.
    pub(super) fn box_at(&self, center: DVec2) -> Aabb {
        Shape::whole(self.subject()).at(center)
    }

    pub(super) fn search(&self) -> Search<'_> {
        Search::new(self.world, limits::WORK)
    }

    fn draw_platforms(&self, canvas: &mut Canvas<'_>) {
        let visible = canvas.lens.visible();
        let shown: Vec<_> = self.search().near(&visible).filter(|(_, bounds)| bounds.touches(&visible)).collect();
        let few = shown.len() <= MOST_NAMED;
        for (index, bounds) in shown {
            canvas.fill(bounds, Ink::Platform.at(1.0));
            if few {
                // A label may lie on a thick platform, but must not hide a thin one.
                let is_thin = (bounds.size() * canvas.lens.scale).cmplt(dvec2(90.0, 36.0)).any();
                canvas.keep_clear(bounds, if is_thin { 0.5 } else { 0.03 });
                let name = one_line(&self.world.scene().platforms[index as usize].name, 24);
                canvas.label(bounds, &[Side::Inside], Need::IfRoom, name, (Font::Small, Ink::Paper));
            } else if bounds.size().min_element() * canvas.lens.scale > 8.0 {
                // Shows the seams between tiles.
                canvas.outline(bounds, Ink::Paper.at(0.25).pen(1.0));
            }
        }
    }

    fn draw_sprites(&self, canvas: &mut Canvas<'_>) {
        let sprites = &self.world.scene().sprites;
        let few = sprites.len() <= MOST_NAMED;
        for (index, sprite) in sprites.iter().enumerate() {
            // Sprites take their turns in file order.
            let state = self.run.state(if index < self.sprite { self.frame } else { self.frames_done() }, index);
            let body = if index == self.sprite { self.body() } else { state.body };
            let bounds = Shape::whole(sprite).at(body.center);
            let in_focus = few || index == self.sprite;
            if body.status != Status::Removed {
                // Under `segment` the box sinks into platforms, which must show through it.
                let opacity = if self.run.lane().method == Method::Segment { 0.8 } else { 1.0 };
                canvas.fill(bounds, Ink::Sprite.at(opacity));
                canvas.outline(bounds, Ink::Text.pen(1.25));
            } else {
                canvas.outline(bounds, Ink::Muted.pen(1.5).dashed());
                canvas.line(bounds.min, bounds.max, Ink::Muted.pen(1.5));
                canvas.line(dvec2(bounds.min.x, bounds.max.y), dvec2(bounds.max.x, bounds.min.y), Ink::Muted.pen(1.5));
            }
            if !in_focus {
                continue;
            }
            canvas.keep_clear(bounds, 1.0);
            if sprite.place.size.max_element() * canvas.lens.scale < 8.0 {
                canvas.dot(body.center, 8.0, Ink::Sprite.at(0.35));
            }
            if sprites.len() > 1 {
                let sides = &[Side::Left, Side::Above, Side::Right, Side::Below];
                canvas.label(bounds, sides, Need::Helpful, one_line(&sprite.name, 24), (Font::Note, Ink::Text));
            }
            if self.shows_probe() && state.alive() {
                self.draw_probe(canvas, bounds, state.on_platform);
            }
        }
    }

    pub(super) fn draw_probe(&self, canvas: &mut Canvas<'_>, bounds: Aabb, found: bool) {
        let down = DVec2::Y * self.world.scene().ground_probe;
        let ink = if found { Ink::Good } else { Ink::Bad };
        let probe = if self.run.lane().method == Method::Segment {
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
        canvas.label(probe, sides, Need::Essential, format!("is_on_platform = {found}"), (Font::Code, ink));
    }

    /// Says what the picture alone cannot: a key, a slow frame, or that the sprite is off stage.
    fn note_events(&self, canvas: &mut Canvas<'_>) {
        const AROUND: &[Side] = &[Side::Above, Side::Left, Side::Below, Side::Right];
        let (scene, center) = (self.world.scene(), self.body().center);
        let bounds = self.box_at(center);
        if !canvas.shows(bounds) {
            let visible = canvas.lens.visible();
            let edge = center.clamp(visible.min, visible.max);
            let off = center - edge;
            let pointer = match (off.x.abs() > off.y.abs(), off.x > 0.0, off.y > 0.0) {
                (true, true, _) => "→",
                (true, false, _) => "←",
                (false, _, true) => "↓",
                (false, _, false) => "↑",
            };
            let text = format!("{} is out of view {pointer}", one_line(&self.subject().name, 24));
            return canvas.label(Aabb::spanning(edge, edge), AROUND, Need::Essential, text, (Font::Note, Ink::Muted));
        }
        if self.frame == 0 || !self.steps.is_empty() {
            return;
        }
        let jump_pressed = self.world.tape().at(self.frame).jump_pressed;
        for (index, sprite) in scene.sprites.iter().enumerate().filter(|(_, sprite)| sprite.player).take(MOST_NAMED) {
            let before = self.run.state(self.frame - 1, index);
            if jump_pressed && before.body.status == Status::Moving {
                let text = if before.on_platform || self.run.lane().has(Pitfall::JumpAnywhere) {
                    "jump pressed"
                } else {
                    "jump ignored: it was in mid-air"
                };
                let bounds = Shape::whole(sprite).at(self.run.state(self.frame, index).body.center);
                canvas.label(bounds, AROUND, Need::Essential, text.to_owned(), (Font::Note, Ink::Text));
            }
        }
        if scene.dt_at(self.frame) != scene.dt {
            let text = format!("slow frame: dt = {}", number(scene.dt_at(self.frame)));
            canvas.label(bounds, AROUND, Need::Essential, text, (Font::Note, Ink::Warning));
        }
    }
}
