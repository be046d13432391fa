//! The sprite is only its centre: clip the line from the old centre to the new one against each
//! platform, go to the first hit, respond, and go on with what is left of the move.
//!
//! The loop is in `swept.rs`, and [`contact`] is the test that it makes. Platforms that share an
//! edge are one solid, so wherever the line meets an edge or a corner, what lies around that point decides.

use crate::base::geometry::{Aabb, Axis, Contact, DVec2, TOLERANCE, clip, dvec2};
use crate::physics::{Budgeted, Displacement, Query, Shape, Sweep};

/// The centre's line against one platform. `travel` is the sweep's move, relative to that platform.
pub fn contact(sweep: &Sweep<'_>, travel: DVec2, platform: &Aabb) -> Budgeted<Option<Contact>> {
    let Sweep { query, from: center, by, .. } = *sweep;
    let Some(contact) = clip(center, travel, &target(center, travel, platform)).contact() else {
        return Ok(None);
    };
    let point = center + by.travel() * contact.time;
    let at_contact = query.at(query.time + by.share * contact.time);
    let is_solid = |towards| is_solid_beside(at_contact, point, towards, travel.y > TOLERANCE);

    if let Some(across) = edge_followed(center, travel, platform) {
        // Along an edge, only a seam blocks: solid on both sides of the line.
        let along = across.other();
        let ahead = along.vector(travel[along].signum());
        let is_seam = is_solid(ahead + across.vector(-1.0))? && is_solid(ahead + across.vector(1.0))?;
        return Ok(is_seam.then_some(contact));
    }
    if contact.corner {
        // A neighbour that carries a face on past this corner makes the corner part of that face.
        let ahead = travel.signum();
        if is_solid(dvec2(-ahead.x, ahead.y))? {
            return Ok(Some(Contact { axis: Axis::Y, corner: false, ..contact }));
        }
        if is_solid(dvec2(ahead.x, -ahead.y))? {
            return Ok(Some(Contact { axis: Axis::X, corner: false, ..contact }));
        }
    }
    Ok(Some(contact))
}

/// The platform, widened by a hair if the line runs along its edge, which may be a seam.
pub fn target(center: DVec2, travel: DVec2, platform: &Aabb) -> Aabb {
    match edge_followed(center, travel, platform) {
        Some(across) => platform.grown(across.vector(3.0 * TOLERANCE)),
        None => *platform,
    }
}

/// The axis across the line, if the line runs along one of the platform's edges.
pub fn edge_followed(center: DVec2, travel: DVec2, platform: &Aabb) -> Option<Axis> {
    Axis::BOTH.into_iter().find(|&across| {
        let is_on = |edge: f64| (center[across] - edge).abs() <= TOLERANCE;
        let runs_along = travel[across].abs() <= TOLERANCE && travel[across.other()].abs() > TOLERANCE;
        runs_along && (is_on(platform.min[across]) || is_on(platform.max[across]))
    })
}

/// Whether the line starts in, or runs into, anything solid.
pub fn meets_solid(query: Query<'_>, center: DVec2, travel: DVec2) -> Budgeted<bool> {
    let sweep = Sweep { query, shape: Shape::Center, from: center, by: Displacement::instant(travel) };
    for platform in query.near(&Shape::Center.reach(center, center + travel))? {
        if sweep.detect(platform)?.is_some() {
            return Ok(true);
        }
    }
    is_buried(query, center)
}

/// Whether there is solid all around the point.
pub fn is_buried(query: Query<'_>, point: DVec2) -> Budgeted<bool> {
    for towards in [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(-1.0, 1.0), dvec2(1.0, 1.0)] {
        if !is_solid_beside(query, point, towards, false)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether a platform lies right beside `point` in the diagonal direction `towards`. A one-way
/// platform does only for a point that is landing on its top.
fn is_solid_beside(query: Query<'_>, point: DVec2, towards: DVec2, is_falling: bool) -> Budgeted<bool> {
    let beside = point + towards * TOLERANCE;
    Ok(query.near(&Shape::Center.at(beside))?.any(|platform| {
        let is_landing = is_falling && point.y <= platform.bounds.min.y + TOLERANCE;
        platform.bounds.contains(beside) && (is_landing || !query.is_one_way(platform.index))
    }))
}
