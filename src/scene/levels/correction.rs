//! Changes what is solid in a level, or its sizes, and keeps all that the user has made of it.

use std::collections::{BTreeMap, VecDeque};

use super::level::{check_platform_count, only_sums_up, summary};
use super::{player, size};
use crate::base::Problem;
use crate::base::geometry::{Aabb, DVec2, tidy};
use crate::scene::limits::{self, Range};
use crate::scene::{Legend, Param, Place, Platform, Scene, Setting, Solidity};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Correction {
    /// A new kind for the legend's entry at this index.
    Kind(usize, Solidity),
    /// A new tile width in pixels, to which the whole level is scaled.
    TileWidth(f64),
    PlayerSize(DVec2),
}

impl Correction {
    /// The corrected scene, which keeps its keys, moved sliders and whatever was built. One with no legend is
    /// unchanged.
    pub fn applied_to(self, before: &Scene) -> Result<Scene, Problem> {
        let mut scene = before.clone();
        let Some(legend) = &before.legend else {
            return Ok(scene);
        };
        match self {
            Correction::Kind(entry, kind) => set_kind(&mut scene, legend, entry, kind)?,
            Correction::TileWidth(width) => set_tile_width(&mut scene, legend, width)?,
            Correction::PlayerSize(size) => {
                let size = DVec2::new(Range::SIZE.check("width", size.x)?, Range::SIZE.check("height", size.y)?);
                let index = scene.main_sprite();
                let player = &mut scene.sprites[index];
                player.place = player::standing_at(player::feet(&player.place), size)?;
            }
        }
        player::keep_standing(&mut scene, before)?;
        Ok(scene)
    }
}

fn set_kind(scene: &mut Scene, before: &Legend, entry: usize, kind: Solidity) -> Result<(), Problem> {
    let was = before
        .entries()
        .get(entry)
        .ok_or_else(|| Problem::new("the legend has no such entry", "Pick one it lists."))?;
    if was.kind == kind {
        return Ok(());
    }
    let mut legend = before.clone();
    legend.set_kind(entry, kind);
    check_platform_count(&legend)?;

    let origins = origins(&scene.platforms, before);
    let is_of_entry = |origin: &usize| before.pieces()[*origin].entry == entry;
    let is_new = |origin: &usize| !was.kind.makes_platforms() && is_of_entry(origin);
    let mut new = (0..before.pieces().len()).filter(is_new).peekable();
    // New tiles go among the others in file order, and before whatever was built since.
    let built_from = origins.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let mut platforms = Vec::new();
    for (index, (mut platform, origin)) in std::mem::take(&mut scene.platforms).into_iter().zip(origins).enumerate() {
        while let Some(piece) = new.next_if(|piece| index >= built_from || Some(*piece) < origin) {
            platforms.push(legend.platform(&legend.pieces()[piece])?);
        }
        if origin.as_ref().is_some_and(is_of_entry) {
            if !kind.makes_platforms() {
                continue;
            }
            platform.one_way = kind == Solidity::OneWay;
        }
        platforms.push(platform);
    }
    for piece in new {
        platforms.push(legend.platform(&legend.pieces()[piece])?);
    }
    limits::check_count("platform", platforms.len(), limits::PLATFORMS)?;
    scene.platforms = platforms;
    // These name platforms by their place in the list.
    scene.view.controls.retain(|param| !matches!(param, Param::Platform(..)));
    if only_sums_up(&scene.about, before) {
        scene.about = summary(&legend, false);
    }
    scene.legend = Some(legend);
    Ok(())
}

/// For each platform, the piece that it was made from. One that was built, moved or renamed has none.
fn origins(platforms: &[Platform], legend: &Legend) -> Vec<Option<usize>> {
    // Objects may share a name, and two layers may have a tile in the same cell.
    let identity = |name: String, bounds: Aabb| {
        ([bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y].map(|edge| (edge * 1024.0).round() as i64), name)
    };
    let mut unclaimed: BTreeMap<_, VecDeque<usize>> = BTreeMap::new();
    for (index, piece) in
        legend.pieces().iter().enumerate().filter(|(_, piece)| legend.kind_of(piece).makes_platforms())
    {
        unclaimed.entry(identity(piece.name(), piece.bounds)).or_default().push_back(index);
    }
    let claim =
        |platform: &Platform| unclaimed.get_mut(&identity(platform.name.clone(), platform.place.bounds()))?.pop_front();
    platforms.iter().map(claim).collect()
}

fn set_tile_width(scene: &mut Scene, before: &Legend, width: f64) -> Result<(), Problem> {
    size::check_tile("tile size", width)?;
    let scaled = |length: DVec2| (length * width / before.tile().x).map(tidy);
    let legend = before.scaled(scaled);
    for platform in &mut scene.platforms {
        let Place { position, centered, size } = platform.place;
        platform.place =
            Place { position: scaled(position), centered, size: scaled(size).max(DVec2::splat(limits::SMALLEST)) };
        limits::check_place(&platform.place)?;
    }
    for sprite in &mut scene.sprites {
        let is_a_guess = sprite.player && sprite.place.size == player::suited_size(before.tile());
        let size = if is_a_guess { player::suited_size(legend.tile()) } else { sprite.place.size };
        sprite.place = player::standing_at(scaled(player::feet(&sprite.place)), size)?;
    }
    for area in [&mut scene.view.area, &mut scene.view.magnify, &mut scene.view.goal].into_iter().flatten() {
        let place = Place::from_corner(scaled(area.min), scaled(area.size()).max(DVec2::splat(limits::SMALLEST)));
        limits::check_place(&place)?;
        *area = place.bounds();
    }
    let (was, suited) = (player::suited_settings(before.tile()), player::suited_settings(legend.tile()));
    for setting in [Setting::JumpSpeed, Setting::MoveSpeed, Setting::GroundProbe, Setting::MaxStep, Setting::Tile] {
        if setting.read(&scene.settings) == setting.read(&was) {
            scene.set(Param::Setting(setting), setting.read(&suited))?;
        }
    }
    scene.legend = Some(legend);
    Ok(())
}
