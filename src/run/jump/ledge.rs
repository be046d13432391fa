//! The top that a platform belongs to: its own, and those of its level neighbours.

use std::collections::BTreeSet;

use crate::base::geometry::{Aabb, TOLERANCE};
use crate::physics::{Budgeted, PlatformBox, Query};

pub(super) struct Ledge {
    pub platforms: BTreeSet<u32>,
    /// The ledge's uncovered top, which has no height.
    pub top: Aabb,
}

impl Ledge {
    /// No more tiles than this are followed upwards, or joined.
    const MOST_TILES: usize = 2000;

    /// For a tile with others on top of it, this is the ledge at the top of the stack.
    pub fn of(query: Query<'_>, index: u32) -> Budgeted<Ledge> {
        let mut platform = query.platform(index);
        let mut top = top_of(platform);
        for _ in 0..Ledge::MOST_TILES {
            match uncovered_top(query, platform)? {
                Ok(uncovered) => {
                    top = uncovered;
                    break;
                }
                Err(cover) => (platform, top) = (cover, top_of(cover)),
            }
        }
        let mut ledge = Ledge { platforms: BTreeSet::from([platform.index]), top };
        let mut waiting = vec![top];
        let moves = |index: u32| query.scene().platforms[index as usize].moves();
        while let Some(top) = waiting.pop_if(|_| ledge.platforms.len() < Ledge::MOST_TILES && !moves(platform.index)) {
            for other in query.near(&top)? {
                if top_of(other).touches(&top)
                    && !moves(other.index)
                    && !ledge.platforms.contains(&other.index)
                    && let Ok(other_top) = uncovered_top(query, other)?
                    && other_top.touches(&top)
                {
                    ledge.platforms.insert(other.index);
                    ledge.top = ledge.top.union(&other_top);
                    waiting.insert(0, other_top);
                }
            }
        }
        Ok(ledge)
    }
}

fn top_of(platform: PlatformBox) -> Aabb {
    Aabb { max: platform.bounds.max.with_y(platform.bounds.min.y), ..platform.bounds }
}

/// The top from its first uncovered point to its last, or else one of the platforms that cover it.
pub(super) fn uncovered_top(query: Query<'_>, platform: PlatformBox) -> Budgeted<Result<Aabb, PlatformBox>> {
    let mut top = top_of(platform);
    let is_cover = |other: &PlatformBox| {
        let kind = &query.scene().platforms[other.index as usize];
        let is_solid = !kind.one_way && !kind.moves() && kind.mask.is_none();
        is_solid && other.bounds.min.y < top.min.y - TOLERANCE && other.bounds.touches(&top)
    };
    let mut covers: Vec<PlatformBox> = query.near(&top)?.filter(is_cover).collect();
    covers.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
    for cover in &covers {
        if cover.bounds.min.x <= top.min.x + TOLERANCE {
            top.min.x = top.min.x.max(cover.bounds.max.x);
        }
        if top.size().x <= TOLERANCE {
            return Ok(Err(*cover));
        }
    }
    covers.sort_by(|a, b| b.bounds.max.x.total_cmp(&a.bounds.max.x));
    for cover in &covers {
        if cover.bounds.max.x >= top.max.x - TOLERANCE {
            top.max.x = top.max.x.min(cover.bounds.min.x);
        }
    }
    Ok(Ok(top))
}
