//! The platforms and sprites themselves, as they are at the shown moment.

use super::{face, ground};
use crate::base::geometry::{Aabb, Axis, DVec2, dvec2};
use crate::base::text::one_line;
use crate::physics::{Body, Event, PlatformBox, Platforms, Shape, Status, SteppedSprite};
use crate::picture::figure::canvas::{Canvas, Need, Side};
use crate::picture::figure::{Font, Ink, Layer, Paint, Stage, arrow_tail};
use crate::scene::{Item, Mask, TestedShape};

/// Beyond this many on stage, names and probes would only be clutter.
pub const MOST_NAMED: usize = 12;
/// Screen points.
const ONE_WAY_TOP: f64 = 4.0;
const SMALLEST_CELL: f64 = 6.0;

pub fn draw_platforms(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let visible = canvas.viewport.visible();
    let platforms = stage.platforms();
    let shown: Vec<_> = platforms.near(&visible, stage.time()).filter(|near| near.bounds.touches(&visible)).collect();
    // The names of a recording's solids are made up, and would only be clutter.
    let few = shown.len() <= MOST_NAMED && stage.first_number.is_none();
    for &PlatformBox { index, bounds } in &shown {
        let platform = &stage.world.scene().platforms[index as usize];
        if platform.moves() {
            draw_motion(stage, canvas, &platforms, index);
        }
        draw_shape(
            stage,
            canvas,
            bounds,
            platform.mask.as_deref(),
            Ink::Platform.at(if platform.one_way { 0.3 } else { 1.0 }),
        );
        if platform.one_way && platform.mask.is_none() {
            let top = bounds.max.with_y(bounds.max.y.min(bounds.min.y + ONE_WAY_TOP / canvas.viewport.scale));
            canvas.fill(Aabb { max: top, ..bounds }, Ink::Platform.at(1.0));
        }
        if few {
            // A label may lie on a thick platform, but must not hide a thin one.
            let is_thin = (bounds.size() * canvas.viewport.scale).cmplt(dvec2(90.0, 36.0)).any();
            canvas.keep_clear(bounds, if is_thin { 0.5 } else { 0.03 });
            let name = one_line(&platform.name, 24);
            if platform.one_way {
                let sides = &[Side::Right, Side::Left, Side::Below];
                canvas.label(bounds, sides, Need::IfRoom, format!("{name} (one-way)"), (Font::Small, Ink::Muted));
            } else if platform.mask.is_none() {
                canvas.label(bounds, &[Side::Inside], Need::IfRoom, name, (Font::Small, Ink::Paper));
            }
        } else if bounds.size().min_element() * canvas.viewport.scale > 8.0 {
            // Shows the seams between tiles.
            canvas.outline(bounds, Ink::Paper.at(0.25).pen(1.0));
        }
    }
    ground::draw_edges(canvas, stage.world.scene(), &shown);
}

/// Where a moving platform was a frame ago, its next move, and while it is edited, where it turns round.
fn draw_motion(stage: &Stage<'_>, canvas: &mut Canvas<'_>, platforms: &Platforms<'_>, index: u32) {
    let (scene, bounds) = (stage.world.scene(), platforms.bounds(index, stage.time()));
    if stage.layers.has(Layer::Ghosts) && stage.frame > 0 {
        canvas.fill(platforms.bounds(index, 0.0), Ink::Platform.at(0.2));
    }
    let item = Item::Platform(index as usize);
    if let Some(frames) = scene.platforms[index as usize].reverse_every.filter(|_| stage.selection == Some(item)) {
        canvas.outline(stage.bounds_of(item, frames), Ink::Platform.pen(1.25).dashed());
    }
    if stage.layers.has(Layer::Arrows) && stage.steps.is_empty() {
        let change = scene.platforms[index as usize].change * scene.platforms[index as usize].way_on(stage.frame + 1);
        let tail = arrow_tail(item, bounds);
        // An arrow that starts into the platform would be hidden by it.
        let tail = if change.y < 0.0 {
            bounds.max.with_y(bounds.min.y) - DVec2::X * 8.0 / canvas.viewport.scale
        } else {
            tail + DVec2::Y * 6.0 / canvas.viewport.scale
        };
        canvas.arrow(tail, tail + change * stage.layers.arrow_length(scene.settings.dt), Ink::Platform.pen(2.5));
    }
}

/// A lane that ignores masks shows the whole box, faintly, round the cells.
fn draw_shape(stage: &Stage<'_>, canvas: &mut Canvas<'_>, bounds: Aabb, mask: Option<&Mask>, paint: Paint) {
    Mask::parts(mask, bounds).for_each(|part| canvas.fill(part, paint));
    let Some(mask) = mask else {
        return;
    };
    if stage.run.lane().method.shape() != TestedShape::Cells {
        canvas.fill(bounds, paint.ink.at(0.25));
        return canvas.outline(bounds, paint.ink.pen(1.25));
    }
    let cell = bounds.size() / mask.cells();
    canvas.outline(bounds, Ink::Muted.at(0.5).pen(1.0));
    for axis in Axis::BOTH
        .into_iter()
        .filter(|_| cell.min_element() * canvas.viewport.scale >= SMALLEST_CELL)
        .collect::<Vec<_>>()
    {
        for line in 1..mask.cells()[axis] as u32 {
            let from = bounds.min + axis.vector(cell[axis] * f64::from(line));
            canvas.line(from, from + axis.other().vector(bounds.size()[axis.other()]), Ink::Muted.at(0.35).pen(1.0));
        }
    }
}

pub fn draw_sprites(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let sprites = &stage.world.scene().sprites;
    let few = sprites.len() <= MOST_NAMED;
    let island = if stage.steps.is_empty() {
        Vec::new()
    } else {
        stage.run.replay_island(stage.world, stage.frame, stage.sprite)
    };
    for (index, sprite) in sprites.iter().enumerate() {
        let body = body_now(stage, &island, index);
        let bounds = Shape::whole(sprite).at(body.center);
        if body.status != Status::Removed {
            // Under `segment` the box sinks into platforms, which must show through it.
            let opacity = if stage.run.lane().method.shape() == TestedShape::Center { 0.8 } else { 1.0 };
            draw_shape(stage, canvas, bounds, sprite.mask.as_deref(), stage.ink_of(index).at(opacity));
            if sprite.mask.is_none() {
                canvas.outline(bounds, Ink::Text.pen(1.25));
            }
            if face::has_face(sprite) {
                // A question that hides the arrows may be about the way that it will go.
                let is_secret = stage.hides_future && !stage.layers.has(Layer::Arrows);
                let change = if is_secret { DVec2::ZERO } else { body.change };
                face::draw(canvas, bounds, face::gaze(stage.run, index, stage.frames_done(), change));
            }
        } else {
            canvas.outline(bounds, Ink::Muted.pen(1.5).dashed());
            canvas.line(bounds.min, bounds.max, Ink::Muted.pen(1.5));
            canvas.line(dvec2(bounds.min.x, bounds.max.y), dvec2(bounds.max.x, bounds.min.y), Ink::Muted.pen(1.5));
        }
        if !few && index != stage.sprite {
            continue;
        }
        canvas.keep_clear(bounds, 1.0);
        if sprite.place.size.max_element() * canvas.viewport.scale < 8.0 {
            canvas.dot(body.center, 8.0, stage.ink_of(index).at(0.35));
        }
        if sprites.len() > 1 {
            let sides = &[Side::Left, Side::Above, Side::Right, Side::Below];
            canvas.label(bounds, sides, Need::Helpful, one_line(&sprite.name, 24), (Font::Note, Ink::Text));
        }
        let state = stage.run.state(stage.frame, index);
        if stage.shows_probe() && state.alive() {
            stage.draw_frames_probe(canvas, index);
        }
    }
}

/// In the middle of a frame, linked sprites keep pace with the shown one. Others take their turns in file order.
fn body_now(stage: &Stage<'_>, island: &[SteppedSprite], sprite: usize) -> Body {
    if sprite == stage.sprite {
        return stage.body();
    }
    let linked = island.iter().find(|stepped| stepped.sprite == sprite);
    let body = stage
        .run
        .state(if sprite < stage.sprite && linked.is_none() { stage.frame } else { stage.frames_done() }, sprite)
        .body;
    let Some(motion) = linked.map(|stepped| &stepped.motion) else {
        return body;
    };
    let Some(now) = motion.waypoint_at(stage.time()) else {
        return body;
    };
    // It is not shown as hit before the line that hits it.
    let is_met = stage
        .steps
        .iter()
        .rev()
        .take_while(|step| step.time == stage.time())
        .any(|step| matches!(step.event, Event::Meet(_)));
    let before = motion.waypoints.iter().rfind(|waypoint| waypoint.time < stage.time()).unwrap_or(&motion.waypoints[0]);
    Body { center: now.center, status: if is_met { now.status } else { before.status }, ..body }
}
