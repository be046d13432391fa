//! The platforms and sprites themselves, as they are at the shown moment.

use super::{face, ground, probe};
use crate::base::geometry::{Aabb, Axis, DVec2, dvec2};
use crate::base::text::{number, one_line};
use crate::physics::{Body, JumpKind, JumpOutcome, PlatformBox, Shape, Status, SteppedSprite};
use crate::picture::canvas::Side::*;
use crate::picture::canvas::{Canvas, Need, Side};
use crate::picture::{Font, Ink, Layer, Paint, Stage, arrow_tail};
use crate::run::walkthrough::Subject;
use crate::scene::{Item, Mask, Platform, Sprite, TestedShape};

/// The most sprites or platforms that get names and probes. More would only be clutter.
pub const MOST_NAMED: usize = 12;
/// A one-way platform's solid top, and the smallest mask cell that is outlined, in screen points.
const ONE_WAY_TOP: f64 = 4.0;
const SMALLEST_CELL: f64 = 6.0;
/// Screen points.
const ROOM_FOR_A_NAME: DVec2 = dvec2(56.0, 16.0);

pub fn draw_platforms(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let visible = canvas.viewport.visible();
    let platforms = stage.platforms();
    let shown: Vec<_> = platforms.near(&visible, stage.time()).filter(|near| near.bounds.touches(&visible)).collect();
    // The names of a recording's solids are made up, and would only be clutter.
    let few = shown.len() <= MOST_NAMED && stage.board.first_number.is_none();
    for &PlatformBox { index, bounds } in &shown {
        let platform = &stage.scene().platforms[index as usize];
        if platform.moves() {
            draw_motion(stage, canvas, index);
        }
        fill_platform(canvas, platform, bounds);
        if let Some(mask) = &platform.mask {
            draw_mask(stage, canvas, bounds, mask, Ink::Platform);
        } else if platform.one_way {
            let top = bounds.max.with_y(bounds.max.y.min(bounds.min.y + ONE_WAY_TOP / canvas.viewport.scale));
            canvas.fill(Aabb { max: top, ..bounds }, Ink::Platform.at(1.0));
        }
        if few {
            // A label may lie on a thick platform, but must not hide a thin one.
            let is_thin = (bounds.size() * canvas.viewport.scale).cmplt(dvec2(90.0, 36.0)).any();
            canvas.keep_clear(bounds, if is_thin { 0.5 } else { 0.03 });
            let name = one_line(&platform.name, 24);
            if platform.one_way {
                let sides = &[Right, Left, Below];
                canvas.tag(bounds, sides, format!("{name} (one-way)"), Ink::Muted);
            } else if platform.mask.is_none() {
                let middle = bounds.intersection(&visible).center();
                canvas.keep_clear(Aabb::from_center(middle, ROOM_FOR_A_NAME / 2.0 / canvas.viewport.scale), 0.5);
                canvas.tag(bounds, &[Inside], name, Ink::Paper);
            }
        } else if bounds.size().min_element() * canvas.viewport.scale > 8.0 {
            // Shows the seams between tiles.
            canvas.outline(bounds, Ink::Paper.at(0.25).pen(1.0));
        }
    }
    if few {
        keep_gaps_clear(canvas, &shown);
    }
    ground::draw_edges(canvas, stage.scene(), &shown);
}

/// A label over the gap between two level tops would make them look like one floor.
fn keep_gaps_clear(canvas: &mut Canvas<'_>, shown: &[PlatformBox]) {
    for left in shown.iter().map(|platform| platform.bounds) {
        let level = shown.iter().map(|platform| platform.bounds).filter(|right| right.min.y == left.min.y);
        let next = level.map(|right| right.min.x).filter(|&x| x >= left.max.x).min_by(f64::total_cmp);
        if let Some(x) = next.filter(|&x| x > left.max.x) {
            canvas.keep_clear(Aabb::spanning(dvec2(left.max.x, left.min.y), dvec2(x, left.max.y)), 0.5);
        }
    }
}

/// Where a moving platform was a frame ago, its next move, and while it is edited, where it turns round.
fn draw_motion(stage: &Stage<'_>, canvas: &mut Canvas<'_>, index: u32) {
    let (platform, bounds) = (&stage.scene().platforms[index as usize], stage.platform_now(index));
    if stage.layers.has(Layer::Ghosts) && stage.frame > 0 {
        canvas.fill(stage.platforms().bounds(index, 0.0), Ink::Platform.at(0.2));
    }
    let item = Item::Platform(index as usize);
    if let Some(frames) = platform.reverse_every.filter(|_| stage.board.selection == Some(item)) {
        canvas.outline(stage.bounds_of(item, frames), Ink::Platform.pen(1.25).dashed());
    }
    if stage.layers.has(Layer::Arrows) && stage.steps.is_empty() {
        let change = platform.change * platform.way_on(stage.frame + 1);
        let tail = arrow_tail(item, bounds);
        // An arrow that starts into the platform would be hidden by it.
        let tail = if change.y < 0.0 {
            bounds.max.with_y(bounds.min.y) - DVec2::X * 8.0 / canvas.viewport.scale
        } else {
            tail + DVec2::Y * 6.0 / canvas.viewport.scale
        };
        canvas.arrow(tail, tail + change * stage.arrow_length(), Ink::Platform.pen(2.5));
    }
}

/// A sprite's box or cells, with its outline and any face. `gaze` is asked only of a sprite with a face.
pub fn draw_sprite(canvas: &mut Canvas<'_>, sprite: &Sprite, bounds: Aabb, paint: Paint, gaze: impl FnOnce() -> DVec2) {
    Mask::parts(sprite.mask.as_deref(), bounds).for_each(|part| canvas.fill(part, paint));
    if sprite.mask.is_none() {
        canvas.outline(bounds, Ink::Text.pen(1.25));
    }
    if face::has_face(sprite) {
        face::draw(canvas, bounds, gaze());
    }
}

/// A platform's box or cells. A one-way platform is pale.
pub fn fill_platform(canvas: &mut Canvas<'_>, platform: &Platform, bounds: Aabb) {
    let paint = Ink::Platform.at(if platform.one_way { 0.3 } else { 1.0 });
    Mask::parts(platform.mask.as_deref(), bounds).for_each(|part| canvas.fill(part, paint));
}

/// The lines between a mask's cells. A lane that ignores masks shows the whole box instead, faintly.
fn draw_mask(stage: &Stage<'_>, canvas: &mut Canvas<'_>, bounds: Aabb, mask: &Mask, ink: Ink) {
    if stage.run.lane().method.shape() != TestedShape::Cells {
        canvas.fill(bounds, ink.at(0.25));
        return canvas.outline(bounds, ink.pen(1.25));
    }
    let cell = bounds.size() / mask.cells();
    canvas.outline(bounds, Ink::Muted.at(0.5).pen(1.0));
    if cell.min_element() * canvas.viewport.scale < SMALLEST_CELL {
        return;
    }
    for axis in Axis::BOTH {
        for line in 1..mask.cells()[axis] as u32 {
            let from = bounds.min + axis.vector(cell[axis] * f64::from(line));
            canvas.line(from, from + axis.other().vector(bounds.size()[axis.other()]), Ink::Muted.at(0.35).pen(1.0));
        }
    }
}

pub fn draw_sprites(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    let sprites = &stage.scene().sprites;
    let few = sprites.len() <= MOST_NAMED;
    let island = match stage.steps {
        [] => Vec::new(),
        _ => stage.run.replay_island(stage.world, stage.frame, stage.sprite),
    };
    for (index, sprite) in sprites.iter().enumerate() {
        let body = body_now(stage, &island, index);
        let bounds = Shape::whole(sprite).at(body.center);
        if body.status != Status::Removed {
            // Under `segment` the box sinks into platforms, which must show through it.
            let opacity = if stage.run.lane().method.shape() == TestedShape::Center { 0.8 } else { 1.0 };
            // A question that hides the arrows may be about the way that the sprite will go.
            let is_secret = stage.board.hidden.future && !stage.layers.has(Layer::Arrows);
            let change = if is_secret { DVec2::ZERO } else { body.change };
            let gaze = || face::gaze(stage.run, index, stage.frames_done(), change);
            draw_sprite(canvas, sprite, bounds, stage.ink_of(index).at(opacity), gaze);
            if let Some(mask) = &sprite.mask {
                draw_mask(stage, canvas, bounds, mask, stage.ink_of(index));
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
            let sides = &[Left, Above, Right, Below];
            canvas.label(bounds, sides, Need::Helpful, one_line(&sprite.name, 24), (Font::Note, Ink::Text));
        }
        let state = stage.run.state(stage.frame, index);
        if stage.shows_probe() && state.alive() {
            probe::draw_for_frame(stage, canvas, index);
        }
    }
}

/// In the middle of a frame, linked sprites keep pace with the shown one. Others take their turns in file order.
fn body_now(stage: &Stage<'_>, island: &[SteppedSprite], sprite: usize) -> Body {
    if sprite == stage.sprite {
        return stage.body();
    }
    let linked = island.iter().find(|stepped| stepped.sprite == sprite);
    let has_moved = sprite < stage.sprite && linked.is_none();
    let body = stage.run.state(if has_moved { stage.frame } else { stage.frames_done() }, sprite).body;
    let Some(motion) = linked.map(|stepped| &stepped.motion) else {
        return body;
    };
    let Some(now) = motion.waypoint_at(stage.time()) else {
        return body;
    };
    // The sprite is not shown as hit before the line that hits it.
    let mut at_this_time = stage.steps.iter().rev().take_while(|step| step.time == stage.time());
    let is_met = at_this_time.any(|step| step.subject == Subject::Meeting);
    let before = motion.waypoints.iter().rfind(|waypoint| waypoint.time < stage.time()).unwrap_or(&motion.waypoints[0]);
    Body { center: now.center, status: if is_met { now.status } else { before.status }, ..body }
}

/// Says what the picture alone cannot: a key, a slow frame, or that the sprite is off stage.
pub fn note_events(stage: &Stage<'_>, canvas: &mut Canvas<'_>) {
    const AROUND: &[Side] = &[Above, Left, Below, Right];
    let (scene, center) = (stage.scene(), stage.body().center);
    let bounds = stage.box_at(center);
    if !canvas.shows(bounds) {
        let words = format!("{} is out of view", one_line(&stage.subject().name, 24));
        return canvas.point_towards(center, &words, Need::Essential, Ink::Muted);
    }
    if stage.frame == 0 || !stage.steps.is_empty() {
        return;
    }
    for (index, sprite) in scene.sprites.iter().enumerate().filter(|(_, sprite)| sprite.player).take(MOST_NAMED) {
        let body = stage.run.state(stage.frame, index).body;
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
        canvas.note(bounds, AROUND, text, Ink::Text);
    }
    if scene.dt_at(stage.frame) != scene.settings.dt {
        let text = format!("slow frame: dt = {}", number(scene.dt_at(stage.frame)));
        canvas.note(bounds, AROUND, text, Ink::Warning);
    }
}
