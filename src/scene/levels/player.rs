//! Makes a level playable: a player that suits its tiles, standing on free ground.

use std::collections::BTreeSet;

use super::layout::Layout;
use crate::base::Problem;
use crate::base::geometry::{Aabb, DVec2, dvec2, tidy};
use crate::scene::{Place, Platform, Scene, SceneView, Screen, Settings, Sprite, limits};

const GRAVITY: f64 = 0.6;
/// The tile size in pixels that the default speeds suit, where a jump climbs three tiles.
pub const USUAL_TILE: f64 = 50.0;
/// The player's size in tiles: small enough for a gap of one.
const BODY: DVec2 = dvec2(0.6, 0.8);
/// Tiles of free space to stand in, the most wanted first.
const ROOMS: [DVec2; 2] = [dvec2(3.0, 2.0), dvec2(1.0, 2.0)];
/// The tiles that a 16:9 game shows at once.
const WINDOW: DVec2 = dvec2(20.0, 11.25);

pub fn scene_among(platforms: Vec<Platform>, layout: &Layout) -> Result<Scene, Problem> {
    let solids: Vec<Aabb> = platforms.iter().map(|platform| platform.place.bounds()).collect();
    let extent = Aabb::enclosing(solids.iter().copied());
    let feet = match extent {
        Some(extent) => footing(&solids, extent, layout, layout.body.unwrap_or(BODY * layout.tile.min_element())),
        None => layout.start.unwrap_or(layout.tile),
    };
    let place = standing_at(feet, layout.body.unwrap_or(suited_size(layout.tile)))?;
    let area = Some(window(feet, extent, layout.tile.max_element()));
    Ok(Scene {
        settings: suited_settings(layout.tile),
        sprites: vec![Sprite { player: true, ..Sprite::new("player".to_owned(), place) }],
        platforms,
        view: SceneView { screen: Screen::Step, code: false, tests: false, area, ..SceneView::default() },
        ..Scene::default()
    })
}

pub fn suited_size(tile: DVec2) -> DVec2 {
    let unit = tile.min_element();
    // Whole pixels are easier to follow by hand, where the tiles leave room to round.
    if unit >= 5.0 { (BODY * unit).round() } else { (BODY * unit).map(tidy) }
}

pub fn suited_settings(tile: DVec2) -> Settings {
    let (usual, unit) = (Settings::default(), tile.min_element());
    // A jump's height and length grow with the square of the speeds.
    let suited = |speed: f64, tile: f64| (speed * (tile / USUAL_TILE).sqrt() * 10.0).round() / 10.0;
    Settings {
        gravity: GRAVITY,
        jump_speed: suited(usual.jump_speed, tile.y),
        move_speed: suited(usual.move_speed, tile.x),
        ground_probe: usual.ground_probe.min(unit / 4.0),
        max_step: usual.max_step.min(unit / 2.0).max(limits::SMALLEST),
        tile: tidy(tile.y).clamp(limits::SMALLEST, limits::COORDINATE),
        ..usual
    }
}

/// The middle of a box's lower edge.
pub fn feet(place: &Place) -> DVec2 {
    place.center().with_y(place.bounds().max.y)
}

pub fn standing_at(feet: DVec2, size: DVec2) -> Result<Place, Problem> {
    let place = Place::from_corner(feet - size * dvec2(0.5, 1.0), size.max(DVec2::splat(limits::SMALLEST)));
    limits::check_place(&place)
        .map_err(|problem| Problem::new(format!("`player`: {}", problem.what), problem.remedy))?;
    Ok(place)
}

/// Moves the player to the nearest free ground, if a correction has walled it in or taken its ground away.
pub fn keep_standing(scene: &mut Scene, before: &Scene) -> Result<(), Problem> {
    let index = scene.main_sprite();
    let overlaps = |scene: &Scene, counts: &dyn Fn(&Platform) -> bool, down: f64| {
        let body = scene.sprites[index].place.bounds().moved(DVec2::Y * down);
        scene.platforms.iter().any(|platform| counts(platform) && platform.place.bounds().overlaps(&body))
    };
    let is_walled_in = |scene: &Scene| overlaps(scene, &|platform| !platform.one_way, 0.0);
    let has_ground = |scene: &Scene| overlaps(scene, &|_| true, limits::SMALLEST);
    let needs_ground = (has_ground(before) || before.platforms.is_empty()) && !has_ground(scene);
    let must_move = needs_ground || (is_walled_in(scene) && !is_walled_in(before));
    let Some(legend) = scene.legend.as_ref().filter(|_| must_move) else {
        return Ok(());
    };
    let solids: Vec<Aabb> = scene.platforms.iter().map(|platform| platform.place.bounds()).collect();
    let Some(extent) = Aabb::enclosing(solids.iter().copied()) else {
        return Ok(());
    };
    let place = &mut scene.sprites[index].place;
    let top = legend.pieces().iter().fold(0.0, |top, piece| piece.bounds.min.y.min(top));
    let layout = Layout { tile: legend.tile(), top, start: Some(feet(place)), ..Layout::default() };
    let spot = footing(&solids, extent, &layout, place.size);
    *place = standing_at(spot, place.size)?;
    if scene.view.area.is_some_and(|area| !area.contains(spot)) {
        scene.view.area = Some(window(spot, Some(extent), layout.tile.max_element()));
    }
    Ok(())
}

/// Where the middle of the player's feet goes: by the file's own mark, or else near the bottom left.
fn footing(solids: &[Aabb], extent: Aabb, layout: &Layout, body: DVec2) -> DVec2 {
    let unit = layout.tile.min_element();
    let wanted = layout.start.unwrap_or(dvec2(extent.min.x, extent.max.y));
    // Ground above a mark is not where a player dropped there would land.
    let distance = |spot: &DVec2| {
        let is_above_mark = layout.start.is_some() && spot.y < wanted.y;
        (*spot - wanted).abs().dot(dvec2(1.0, if is_above_mark { 4.0 } else { 1.0 }))
    };
    let mut spots = uncovered_spots(solids, wanted.x, unit);
    spots.sort_by(|a, b| distance(a).total_cmp(&distance(b)));

    let rooms = ROOMS.iter().filter(|_| layout.start.is_none()).map(|room| *room * unit);
    let tries = limits::WORK as usize / 10 / solids.len();
    let with_room = |size: DVec2| {
        let space = |spot: &DVec2| Aabb::from_corner(*spot - size * dvec2(0.5, 1.0), size);
        // The roof of a walled level is free ground too, but outside the game.
        let indoors = spots.iter().filter(|spot| spot.y - body.y >= layout.top);
        indoors.take(tries).find(|spot| !solids.iter().any(|solid| solid.overlaps(&space(spot)))).copied()
    };
    rooms.chain([body]).find_map(with_room).unwrap_or_else(|| {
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

/// The area to frame: around the player, but like a game's camera not far past the level's left edge or bottom.
fn window(feet: DVec2, extent: Option<Aabb>, tile: f64) -> Aabb {
    let size = WINDOW * tile;
    let mut corner = feet - size * dvec2(0.5, 0.65);
    if let Some(extent) = extent {
        corner = dvec2(corner.x.max(extent.min.x - tile), corner.y.min(extent.max.y + tile - size.y));
    }
    let farthest = DVec2::splat(limits::COORDINATE);
    Aabb::from_corner(corner.round().clamp(-farthest, farthest - size), size)
}
