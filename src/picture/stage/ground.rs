//! The green edge of whatever can be stood on. It lies inside the platform's box.

use crate::base::geometry::{Aabb, TOLERANCE, dvec2};
use crate::physics::PlatformBox;
use crate::picture::Ink;
use crate::picture::canvas::Canvas;
use crate::scene::Scene;

/// The deepest edge, and the narrowest platform that has one, in screen points.
const DEEPEST_EDGE: f64 = 6.0;
const NARROWEST_GROUND: f64 = 4.0;

/// A stretch of x, from left to right.
type Stretch = [f64; 2];

/// Draws the edges of the `shown` platforms. Without gravity nothing is ground.
pub fn draw_edges(canvas: &mut Canvas<'_>, scene: &Scene, shown: &[PlatformBox]) {
    if scene.settings.gravity <= 0.0 {
        return;
    }
    let scale = canvas.viewport.scale;
    let sprite_width = scene.sprites[scene.main_sprite()].place.size.x;
    let boxes: Vec<Aabb> = shown
        .iter()
        .filter(|near| scene.platforms[near.index as usize].mask.is_none())
        .map(|near| near.bounds)
        .collect();
    let is_ground = |bounds: &Aabb| {
        let size = bounds.size();
        let is_thin_wall = size.x < sprite_width && size.y > size.x * 2.0;
        !is_thin_wall && size.x * scale >= NARROWEST_GROUND
    };
    for part in exposed_parts(&boxes, is_ground) {
        let depth = (DEEPEST_EDGE / scale).min(part.size().y * 0.35);
        canvas.fill(Aabb { max: part.max.with_y(part.min.y + depth), ..part }, Ink::Grass.at(1.0));
    }
}

/// The upright slices of the ground boxes that have no box directly on top. Each box is looked at once, not each pair.
fn exposed_parts(boxes: &[Aabb], is_ground: impl Fn(&Aabb) -> bool) -> Vec<Aabb> {
    let mut ground: Vec<Aabb> = boxes.iter().copied().filter(is_ground).collect();
    ground.sort_by(|a, b| a.min.y.total_cmp(&b.min.y));
    let rows: Vec<&[Aabb]> = ground.chunk_by(|a, b| a.min.y == b.min.y).collect();
    let mut covers: Vec<Vec<Stretch>> = vec![Vec::new(); rows.len()];
    for bounds in boxes {
        let [first, end] =
            [bounds.min.y, bounds.max.y].map(|y| rows.partition_point(|row| row[0].min.y <= y + TOLERANCE));
        covers[first..end].iter_mut().for_each(|row| row.push([bounds.min.x, bounds.max.x]));
    }
    let mut parts = Vec::new();
    for (row, covers) in rows.into_iter().zip(covers) {
        let covers = merged(covers);
        for bounds in row {
            let first = covers.partition_point(|[_, right]| *right <= bounds.min.x);
            let over = covers[first..].iter().copied().take_while(|[left, _]| *left < bounds.max.x);
            let mut open_from = bounds.min.x;
            for [left, right] in over.chain([[bounds.max.x; 2]]) {
                if left > open_from + TOLERANCE {
                    parts.push(Aabb { min: dvec2(open_from, bounds.min.y), max: dvec2(left, bounds.max.y) });
                }
                open_from = right;
            }
        }
    }
    parts
}

/// The stretches in order, with those that touch joined.
fn merged(mut stretches: Vec<Stretch>) -> Vec<Stretch> {
    stretches.sort_by(|a, b| a[0].total_cmp(&b[0]));
    stretches.dedup_by(|next, kept| {
        let touches = next[0] <= kept[1];
        if touches {
            kept[1] = kept[1].max(next[1]);
        }
        touches
    });
    stretches
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tops(boxes: &[[f64; 4]]) -> Vec<[f64; 3]> {
        let boxes: Vec<Aabb> =
            boxes.iter().map(|&[x, y, width, height]| Aabb::from_corner(dvec2(x, y), dvec2(width, height))).collect();
        exposed_parts(&boxes, |_| true).iter().map(|part| [part.min.x, part.max.x, part.min.y]).collect()
    }

    #[test]
    fn only_the_top_of_a_stack_of_tiles_is_exposed() {
        let tiles = [[0.0, 0.0, 8.0, 8.0], [0.0, 8.0, 8.0, 8.0], [8.0, 8.0, 8.0, 8.0]];
        assert_eq!(tops(&tiles), [[0.0, 8.0, 0.0], [8.0, 16.0, 8.0]]);
    }

    #[test]
    fn a_wall_sunk_into_a_floor_parts_its_edge() {
        let floor_and_wall = [[0.0, 50.0, 100.0, 10.0], [40.0, 0.0, 10.0, 55.0]];
        assert_eq!(tops(&floor_and_wall), [[40.0, 50.0, 0.0], [0.0, 40.0, 50.0], [50.0, 100.0, 50.0]]);
    }
}
