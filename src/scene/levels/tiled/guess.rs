//! Guesses which layers of a map are solid.

use super::layers::MapLayer;
use crate::scene::levels::layout::{Layout, SolidChoice};
use crate::scene::levels::meaning::Meaning;

pub fn solid_layers(layout: &Layout, layers: &[MapLayer]) -> SolidChoice {
    let counts = layout.counts();
    let all = |test: &dyn Fn(&MapLayer) -> bool, reason| {
        SolidChoice::guess(layers.iter().zip(&counts).map(|(layer, count)| *count > 0 && test(layer)), reason)
    };
    let fullest = || {
        let promise = |entry: &usize| {
            let layer = &layers[*entry];
            (!layer.meaning.is_passable(), !layer.fills_map, !layer.hidden, counts[*entry])
        };
        let best = (0..layers.len()).filter(|entry| counts[*entry] > 0).max_by_key(promise);
        let solid = (0..layers.len()).map(|entry| Some(entry) == best).collect();
        let reason = if best.is_some() { "the fullest likely layer, as no name settles it" } else { "no box was read" };
        SolidChoice { solid, reason: Some(reason) }
    };
    let any = |test: &dyn Fn(&MapLayer) -> bool| all(test, "").is_some();
    // Beside visible layers of solid tiles, a hidden one is a draft.
    let has_visible_marks = any(&|layer| is_marked_terrain(layer) && !layer.hidden);
    let is_marked = |layer: &MapLayer| is_marked_terrain(layer) && !(layer.hidden && has_visible_marks);
    let likeliest = if any(&is_for_collisions) {
        // A collision layer is usually hidden, and stands in for the tiles that are drawn.
        all(&|layer| is_for_collisions(layer) || is_marked(layer), "named or marked as for collisions")
    } else if any(&is_marked) {
        let test = |layer: &MapLayer| is_marked(layer) || (is_named_terrain(layer) && !layer.has_only_unmarked_tiles);
        all(&test, "going by properties and names")
    } else {
        all(&is_named_terrain, "going by names")
    };
    likeliest
        .or_else(|| all(&|layer| layer.is_marked && !layer.fills_map, "going by properties"))
        .or_else(|| all(&is_shaped_terrain, "going by collision shapes"))
        .unwrap_or_else(fullest)
}

fn is_for_collisions(layer: &MapLayer) -> bool {
    layer.meaning == Meaning::Collision && !layer.fills_map
}

/// Games reuse their solid tiles in the background, and there do not collide with them.
fn is_marked_terrain(layer: &MapLayer) -> bool {
    layer.is_marked && !layer.meaning.is_passable() && !layer.fills_map
}

fn is_named_terrain(layer: &MapLayer) -> bool {
    layer.meaning == Meaning::Terrain && !layer.fills_map && !layer.hidden
}

fn is_shaped_terrain(layer: &MapLayer) -> bool {
    layer.has_shapes && !layer.meaning.is_passable() && !layer.fills_map && !layer.hidden
}
