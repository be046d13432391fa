//! A small picture of a run, with no words or rulers.

use super::canvas::{Canvas, swept_area};
use super::stage::{bodies, face, ground, scenery};
use super::{Figure, Ink, Viewport};
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::physics::{Platforms, Shape, World};
use crate::run::History;
use crate::run::referee::Verdict;

/// The most ghosts. A longer path is drawn as dots.
const MOST_GHOSTS: usize = 8;
/// Distances and sizes on the card, in screen points.
const DOTS_APART: f64 = 8.0;
const MARGIN: f64 = 10.0;
const LARGEST_SPRITE: f64 = 34.0;
const SMALLEST_SPRITE: f64 = 14.0;
/// A sprite smaller than this gets a halo.
const SPECK: f64 = 6.0;

/// The run up to the frame on which it first tunnels, or else all of it. `size` is in screen points.
pub fn thumbnail(world: &World, run: &History, size: DVec2) -> Figure {
    let (scene, subject) = (world.scene(), world.scene().main_sprite());
    let box_on = |frame: u32| Shape::whole(&scene.sprites[subject]).at(run.state(frame, subject).body.center);
    let tunnelled =
        (1..=run.last_frame()).find(|frame| run.state(*frame, subject).ruling.verdict == Verdict::Tunnelled);
    let frame = tunnelled.unwrap_or(run.last_frame());
    let mut canvas = Canvas::new(viewport(world, run, frame, size), &|_, _| DVec2::ZERO);
    let visible = canvas.viewport.visible();
    canvas.fill(visible, Ink::Sky.at(1.0));
    if let Some(frame) = tunnelled {
        canvas.polygon(&swept_area(box_on(frame - 1), box_on(frame).min - box_on(frame - 1).min), Ink::Bad.at(0.22));
    }

    let platforms = Platforms::new(world, frame);
    let shown: Vec<_> = platforms.near(&visible, 1.0).filter(|near| near.bounds.touches(&visible)).collect();
    for near in &shown {
        bodies::fill_platform(&mut canvas, &scene.platforms[near.index as usize], near.bounds);
    }
    ground::draw_edges(&mut canvas, scene, &shown);
    if let Some(goal) = scene.view.goal {
        scenery::draw_flag(&mut canvas, goal, Ink::Flag);
    }

    for (index, sprite) in scene.sprites.iter().enumerate() {
        let ink = if index == subject { Ink::Sprite } else { Ink::OtherSprite };
        let path: Vec<DVec2> = run.track(index).take(frame as usize).map(|state| state.body.center).collect();
        draw_path(&mut canvas, path, sprite.place.size, ink);
        let body = run.state(frame, index).body;
        let bounds = Shape::whole(sprite).at(body.center);
        if bounds.size().max_element() * canvas.viewport.scale < SPECK {
            canvas.dot(body.center, SPECK as f32, ink.at(0.6));
        }
        bodies::draw_sprite(&mut canvas, sprite, bounds, ink.at(1.0), || face::gaze(run, index, frame, body.change));
    }
    canvas.finish()
}

/// Fits the paths up to `frame`, unless the sprite would then be a speck or fill the card.
fn viewport(world: &World, run: &History, frame: u32, size: DVec2) -> Viewport {
    let (scene, subject) = (world.scene(), world.scene().main_sprite());
    let card = Aabb::from_corner(DVec2::ZERO, size.max(DVec2::splat(MARGIN * 3.0)));
    let box_on = |frame: u32, index: usize| Shape::whole(&scene.sprites[index]).at(run.state(frame, index).body.center);
    let since = |first: u32| {
        let boxes = (first..=frame).flat_map(|frame| (0..scene.sprites.len()).map(move |index| box_on(frame, index)));
        boxes.fold(box_on(frame, subject), |area, bounds| area.union(&bounds))
    };
    let sprite = scene.sprites[subject].place.size.max_element();
    let mut paths = since(0);
    if paths == box_on(0, subject) {
        // Nothing moves until the player is steered, so the picture is of the level ahead.
        let half = card.size() / 2.0 * sprite / SMALLEST_SPRITE;
        return Viewport::fitting(Aabb::from_center(paths.center() + half * dvec2(0.8, -0.5), half), card);
    }
    let scale_for = |area: Aabb| ((card.size() - MARGIN * 2.0) / area.size()).min_element();
    if run.state(frame, subject).ruling.verdict == Verdict::Tunnelled && scale_for(paths) * sprite < SMALLEST_SPRITE {
        paths = since(frame - 1);
    }
    // What the sprite stands on, or hits, shows a little.
    let (platforms, surroundings) = (Platforms::new(world, frame), paths.grown(DVec2::splat(sprite * 2.0)));
    let beside = platforms.near(&surroundings, 1.0).filter(|near| near.bounds.overlaps(&surroundings));
    let area = beside.fold(paths, |area, near| {
        let nearest = paths.center().clamp(near.bounds.min, near.bounds.max).clamp(surroundings.min, surroundings.max);
        area.union(&Aabb::from_center(nearest, DVec2::splat(sprite * 0.5)))
    });
    let scale = scale_for(area).min(LARGEST_SPRITE / sprite);
    Viewport::fitting(Aabb::from_center(area.center(), card.size() / scale / 2.0), card)
}

/// Ghosts where they are few and apart, and otherwise dots.
fn draw_path(canvas: &mut Canvas<'_>, mut path: Vec<DVec2>, size: DVec2, ink: Ink) {
    let edge = if ink == Ink::Sprite { Ink::Ghost } else { ink };
    path.dedup();
    let are_apart = path.windows(2).all(|pair| (pair[1] - pair[0]).abs().cmpge(size * 0.7).any());
    if path.len() <= MOST_GHOSTS && are_apart {
        for bounds in path.into_iter().map(|center| Aabb::from_center(center, size / 2.0)) {
            canvas.fill(bounds, ink.at(0.35));
            canvas.outline(bounds, edge.at(0.7).pen(1.0));
        }
        return;
    }
    let scale = canvas.viewport.scale;
    path.dedup_by(|next, kept| next.distance(*kept) * scale < DOTS_APART);
    path.into_iter().for_each(|center| canvas.dot(center, 2.5, edge.at(1.0)));
}
