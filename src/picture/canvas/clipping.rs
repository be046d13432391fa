//! Cuts shapes down to the stage. A zoomed-in laser is millions of points long, which a back
//! end can neither place exactly nor dash.

use crate::base::geometry::{Aabb, Axis, DVec2};

/// Each side of `frame` as a function giving a point's distance inside it.
fn sides(frame: Aabb) -> impl Iterator<Item = impl Fn(DVec2) -> f64> {
    let edges =
        Axis::BOTH.into_iter().flat_map(move |axis| [(axis, frame.min[axis], 1.0), (axis, frame.max[axis], -1.0)]);
    edges.map(|(axis, edge, inwards)| move |point: DVec2| (point[axis] - edge) * inwards)
}

fn crossing(a: DVec2, b: DVec2, depth: impl Fn(DVec2) -> f64) -> DVec2 {
    a.lerp(b, depth(a) / (depth(a) - depth(b)))
}

pub fn clip_line(ends: [DVec2; 2], frame: Aabb) -> Option<[DVec2; 2]> {
    sides(frame).try_fold(ends, |[a, b], depth| match (depth(a) >= 0.0, depth(b) >= 0.0) {
        (true, true) => Some([a, b]),
        (true, false) => Some([a, crossing(a, b, depth)]),
        (false, true) => Some([crossing(a, b, depth), b]),
        (false, false) => None,
    })
}

pub fn clip_polygon(points: Vec<DVec2>, frame: Aabb) -> Vec<DVec2> {
    sides(frame).fold(points, |points, depth| {
        let mut kept = Vec::new();
        for (&a, &b) in points.iter().zip(points.iter().cycle().skip(1)) {
            if depth(a) >= 0.0 {
                kept.push(a);
            }
            if (depth(a) >= 0.0) != (depth(b) >= 0.0) {
                kept.push(crossing(a, b, &depth));
            }
        }
        kept
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::dvec2;

    const FRAME: Aabb = Aabb { min: DVec2::ZERO, max: dvec2(8.0, 8.0) };

    #[test]
    fn a_line_keeps_only_its_part_in_the_frame() {
        assert_eq!(clip_line([dvec2(-8.0, 4.0), dvec2(24.0, 4.0)], FRAME), Some([dvec2(0.0, 4.0), dvec2(8.0, 4.0)]));
        assert_eq!(clip_line([dvec2(-8.0, 9.0), dvec2(24.0, 9.0)], FRAME), None);
    }

    #[test]
    fn a_polygon_keeps_only_its_part_in_the_frame() {
        let cut = clip_polygon(vec![dvec2(4.0, 0.0), dvec2(12.0, 4.0), dvec2(4.0, 8.0)], FRAME);
        assert_eq!(cut, [dvec2(4.0, 0.0), dvec2(8.0, 2.0), dvec2(8.0, 6.0), dvec2(4.0, 8.0)]);
    }
}
