//! The centre line against platforms. Platforms that share an edge are one solid, so wherever
//! the line meets an edge or corner, what lies around that point decides.

use super::{Path, Search, Shape};
use crate::geometry::{Aabb, Axis, Contact, DVec2, TOLERANCE, clip, dvec2};

/// The platform, widened by a hair if the line runs along its edge, which may be a seam.
pub(super) fn target(center: DVec2, travel: DVec2, platform: &Aabb) -> Aabb {
    edge_followed(center, travel, platform).map_or(*platform, |across| platform.grown(across.vector(3.0 * TOLERANCE)))
}

/// `travel` is the path's move relative to the platform.
pub(super) fn contact(search: &Search<'_>, path: &Path, travel: DVec2, platform: &Aabb) -> Option<Contact> {
    let center = path.from;
    let contact = clip(center, travel, &target(center, travel, platform)).contact()?;
    let (point, then) = (center + path.travel() * contact.time, search.time() + path.share * contact.time);
    let is_solid = |towards| search.at_time(then, || is_solid(search, point, towards, travel.y > TOLERANCE));
    if let Some(across) = edge_followed(center, travel, platform) {
        // Along an edge, only a seam blocks: solid on both sides of the line.
        let ahead = across.other().vector(travel[across.other()].signum());
        let solid = |side| is_solid(ahead + across.vector(side));
        return (solid(-1.0) && solid(1.0)).then_some(contact);
    }
    if !contact.corner {
        return Some(contact);
    }
    // A neighbour that carries a face on past this corner makes the corner part of that face.
    let ahead = travel.signum();
    let face = |axis| Some(Contact { axis, corner: false, ..contact });
    if is_solid(dvec2(-ahead.x, ahead.y)) {
        face(Axis::Y)
    } else if is_solid(dvec2(ahead.x, -ahead.y)) {
        face(Axis::X)
    } else {
        Some(contact)
    }
}

/// Whether the line starts in, or runs into, anything solid.
pub(super) fn meets_solid(search: &Search<'_>, center: DVec2, travel: DVec2) -> bool {
    let mut near = search.near(&Shape::Center.reach(center, center + travel));
    near.any(|platform| Shape::Center.contact(search, &Path::instant(center, travel), platform).is_some())
        || is_buried(search, center)
}

/// Whether there is solid all around the point.
pub(super) fn is_buried(search: &Search<'_>, point: DVec2) -> bool {
    let corners = [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(-1.0, 1.0), dvec2(1.0, 1.0)];
    corners.into_iter().all(|towards| is_solid(search, point, towards, false))
}

/// Whether a platform lies right beside `point` in the diagonal direction `towards`. A one-way
/// platform does only for a point that is landing on its top.
fn is_solid(search: &Search<'_>, point: DVec2, towards: DVec2, is_falling: bool) -> bool {
    let beside = point + towards * TOLERANCE;
    search.near(&Shape::Center.at(beside)).any(|(index, platform)| {
        platform.contains(beside)
            && (!search.is_one_way(index) || (is_falling && point.y <= platform.min.y + TOLERANCE))
    })
}

/// The axis across the line, if the line runs along one of the platform's edges.
pub(super) fn edge_followed(center: DVec2, travel: DVec2, platform: &Aabb) -> Option<Axis> {
    Axis::BOTH.into_iter().find(|&across| {
        let on = |edge: f64| (center[across] - edge).abs() <= TOLERANCE;
        let runs_along = travel[across].abs() <= TOLERANCE && travel[across.other()].abs() > TOLERANCE;
        runs_along && (on(platform.min[across]) || on(platform.max[across]))
    })
}
