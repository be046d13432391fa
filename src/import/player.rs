//! Makes a level playable: a player that suits its tiles, standing on free ground.

use std::collections::BTreeSet;

use super::layout::{Layout, place};
use crate::geometry::{Aabb, DVec2, dvec2, tidy};
use crate::scene::{Platform, Problem, Scene, SceneView, Screen, Settings, Sprite, limits};

const GRAVITY: f64 = 0.6;
/// Pixels: the tile that the default speeds suit, where a jump climbs three tiles.
pub const USUAL_TILE: f64 = 50.0;
/// Tiles: small enough for a gap of one.
const BODY: DVec2 = dvec2(0.6, 0.8);
/// Tiles of free space to stand in, the most wanted first.
const ROOMS: [DVec2; 3] = [dvec2(3.0, 2.0), dvec2(1.0, 2.0), BODY];
/// Tiles: what a 16:9 game shows at once.
const WINDOW: DVec2 = dvec2(20.0, 11.25);

pub fn scene_among(platforms: Vec<Platform>, layout: &Layout) -> Result<Scene, Problem> {
    let solids: Vec<Aabb> = platforms.iter().map(|platform| platform.place.bounds()).collect();
    let unit = layout.tile.min_element();
    // Whole pixels are easier to follow by hand, where the tiles leave room to round.
    let size = if unit >= 5.0 { (BODY * unit).round() } else { BODY * unit };
    let extent = solids.iter().copied().reduce(|all, solid| all.union(&solid));
    let feet = match extent {
        Some(extent) => footing(&solids, extent, layout),
        None => layout.start.unwrap_or(layout.tile),
    };
    let place = place("player", feet - size * dvec2(0.5, 1.0), size)?;
    let player = Sprite { player: true, ..Sprite::new("player".to_owned(), place) };
    let usual = Settings::default();
    // A jump's height and length grow with the square of the speeds.
    let suited = |speed: f64, tile: f64| (speed * (tile / USUAL_TILE).sqrt() * 10.0).round() / 10.0;
    let area = Some(window(feet, extent, layout.tile.max_element()));
    Ok(Scene {
        settings: Settings {
            gravity: GRAVITY,
            jump_speed: suited(usual.jump_speed, layout.tile.y),
            move_speed: suited(usual.move_speed, layout.tile.x),
            ground_probe: usual.ground_probe.min(unit / 4.0),
            max_step: usual.max_step.min(unit / 2.0),
            tile: tidy(layout.tile.y).clamp(limits::SMALLEST, limits::COORDINATE),
            ..usual
        },
        sprites: vec![player],
        platforms,
        view: SceneView { screen: Screen::Step, code: false, tests: false, area, ..SceneView::default() },
        ..Scene::default()
    })
}

/// Where the middle of the player's feet goes: by the file's own mark, or else near the bottom left.
fn footing(solids: &[Aabb], extent: Aabb, layout: &Layout) -> DVec2 {
    let unit = layout.tile.min_element();
    let wanted = layout.start.unwrap_or(dvec2(extent.min.x, extent.max.y));
    // Ground above a mark is not where a player dropped there would land.
    let distance = |spot: &DVec2| {
        let is_above_mark = layout.start.is_some() && spot.y < wanted.y;
        (*spot - wanted).abs().dot(dvec2(1.0, if is_above_mark { 4.0 } else { 1.0 }))
    };
    let mut spots = uncovered_spots(solids, wanted.x, unit);
    spots.sort_by(|a, b| distance(a).total_cmp(&distance(b)));

    let rooms = if layout.start.is_some() { &ROOMS[2..] } else { &ROOMS[..] };
    let tries = limits::WORK as usize / 10 / solids.len();
    let with_room = |room: &DVec2| {
        let size = *room * unit;
        let space = |spot: &DVec2| Aabb::from_corner(*spot - size * dvec2(0.5, 1.0), size);
        // The roof of a walled level is free ground too, but outside the game.
        let indoors = spots.iter().filter(|spot| spot.y - BODY.y * unit >= layout.top);
        indoors.take(tries).find(|spot| !solids.iter().any(|solid| solid.overlaps(&space(spot)))).copied()
    };
    rooms.iter().find_map(with_room).unwrap_or_else(|| {
        let highest = solids.iter().find(|solid| solid.min.y == extent.min.y).unwrap_or(&extent);
        dvec2(highest.center().x, highest.min.y)
    })
}

/// Points on top of the solids, leaving out those with another stacked squarely on them.
fn uncovered_spots(solids: &[Aabb], wanted_x: f64, unit: f64) -> Vec<DVec2> {
    let edge = |solid: &Aabb, y: f64| [solid.min.x, solid.max.x, y].map(f64::to_bits);
    let undersides: BTreeSet<_> = solids.iter().map(|solid| edge(solid, solid.max.y)).collect();
    let mut spots = Vec::new();
    for solid in solids.iter().filter(|solid| !undersides.contains(&edge(solid, solid.min.y))) {
        spots.push(dvec2(solid.center().x, solid.min.y));
        if solid.size().x >= 2.0 * unit {
            // A long floor may have a wall on its end, so a few places along it are tried.
            let along = [0.0, 2.5, -2.5, 5.0].map(|tiles| wanted_x + tiles * unit);
            let inside = along.map(|x| x.max(solid.min.x + unit / 2.0).min(solid.max.x - unit / 2.0));
            spots.extend(inside.map(|x| dvec2(x, solid.min.y)));
        }
    }
    spots
}

/// Around the player, but like a game's camera not far past the level's left edge or bottom.
fn window(feet: DVec2, extent: Option<Aabb>, tile: f64) -> Aabb {
    let size = WINDOW * tile;
    let mut corner = feet - size * dvec2(0.5, 0.65);
    if let Some(extent) = extent {
        corner = dvec2(corner.x.max(extent.min.x - tile), corner.y.min(extent.max.y + tile - size.y));
    }
    let farthest = DVec2::splat(limits::COORDINATE);
    Aabb::from_corner(corner.round().clamp(-farthest, farthest - size), size)
}
