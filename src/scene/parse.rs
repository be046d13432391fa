//! Builds a validated [`Scene`] from the text of a scene file.

use std::collections::BTreeSet;

use super::error::Fault;
use super::limits::{self, Range};
pub(super) use super::settings::TOP_LEVEL;
use super::table::Table;
use super::{KeyPress, Lag, Mask, Place, Platform, Problem, Response, Scene, SceneError, Setting, Sprite, parse_view};
use crate::geometry::{Axis, DVec2, dvec2};
use crate::text::{Named, one_line};

/// The newest version of the file format that this build reads.
const FORMAT: f64 = 1.0;

const TABLES: &[&str] = &["sprite", "platform", "key", "lag", "view", "lane"];
pub(super) const PLACE: &[&str] = &["left", "top", "center_x", "center_y", "width", "height"];
const BODY: &[&str] = &["name", "change_x", "change_y", "mask"];
const SPRITE: &[&str] = &["on_hit", "falls", "player", "group", "hits"];
const PLATFORM: &[&str] = &["reverse_every", "one_way"];

impl Scene {
    /// `origin` is how errors name the text: its file or preset.
    pub fn parse(text: &str, origin: &str) -> Result<Scene, SceneError> {
        refuse_oversized(text).map_err(|fault| fault.locate(origin, text))?;
        Table::read_file(text, origin, "the scene", read_scene)
    }
}

/// Counts headings, which is far quicker than parsing a file only to refuse it.
fn refuse_oversized(text: &str) -> Result<(), Fault> {
    for (table, most) in [("sprite", limits::SPRITES), ("platform", limits::PLATFORMS)] {
        if let Some((offset, _)) = text.match_indices(&format!("[[{table}]]")).nth(most) {
            limits::check_count(table, most + 1, most).map_err(|problem| problem.at(offset))?;
        }
    }
    Ok(())
}

pub fn read_scene(root: &Table<'_>) -> Result<Scene, Fault> {
    root.refuse_newer(FORMAT)?;
    root.only(&[TOP_LEVEL, TABLES].concat(), &[])?;
    let mut scene = Scene {
        title: root.text("title")?.unwrap_or_default().to_owned(),
        about: root.text("about")?.unwrap_or_default().to_owned(),
        game_frame: root.number("game_frame", Range::FRAME)?.unwrap_or(0.0) as u32,
        ..Scene::default()
    };
    for &setting in Setting::ALL {
        if let Some(value) = root.number(setting.name(), setting.range())? {
            setting.store(&mut scene.settings, value);
        }
    }
    scene.sprites = read_sprites(root)?;
    limits::check_run_size(scene.settings.frames, scene.sprites.len())
        .map_err(|problem| root.blame("frames", problem))?;
    scene.platforms = read_platforms(root)?;
    scene.keys = root.tables("key", "[[key]]")?.iter().map(read_key).collect::<Result<_, _>>()?;
    scene.lags = read_lags(root)?;
    scene.view = parse_view::read_view(root, &scene)?;
    Ok(scene)
}

fn read_sprites(root: &Table<'_>) -> Result<Vec<Sprite>, Fault> {
    let tables = root.tables("sprite", "[[sprite]]")?;
    if tables.is_empty() {
        let remedy = "Add a [[sprite]] heading with left, top, width and height under it.";
        return Err(root.blame("sprite", Problem::new("the scene has no `sprite`", remedy)));
    }
    limits::check_count("sprite", tables.len(), limits::SPRITES).map_err(|problem| root.blame("sprite", problem))?;
    let known = [PLACE, BODY, SPRITE].concat();
    let (mut sprites, mut names) = (Vec::new(), BTreeSet::new());
    for (index, table) in tables.iter().enumerate() {
        table.only(&known, TOP_LEVEL)?;
        let name = read_name(table, "sprite", index)?;
        if !names.insert(name.clone()) {
            let what = format!("two sprites have the `name` \"{}\"", one_line(&name, 60));
            let remedy = "Give each sprite a name of its own. One with none is called sprite1, sprite2 and so on.";
            return Err(table.blame("name", Problem::new(what, remedy)));
        }
        sprites.push(Sprite {
            name,
            place: read_place(table)?,
            change: read_change(table)?,
            on_hit: table.choice("on_hit")?.unwrap_or(Response::Slide),
            falls: table.switch("falls")?.unwrap_or(true),
            player: table.switch("player")?.unwrap_or(false),
            group: table.text("group")?.map(str::to_owned),
            hits: table.texts("hits")?.into_iter().map(str::to_owned).collect(),
            mask: read_mask(table)?,
        });
    }
    Ok(sprites)
}

fn read_platforms(root: &Table<'_>) -> Result<Vec<Platform>, Fault> {
    let tables = root.tables("platform", "[[platform]]")?;
    limits::check_count("platform", tables.len(), limits::PLATFORMS)
        .map_err(|problem| root.blame("platform", problem))?;
    let known = [PLACE, BODY, PLATFORM].concat();
    let read = |(index, table): (usize, &Table<'_>)| {
        table.only(&known, TOP_LEVEL)?;
        Ok(Platform {
            name: read_name(table, "platform", index)?,
            place: read_place(table)?,
            change: read_change(table)?,
            reverse_every: table.number("reverse_every", Range::COUNT)?.map(|frames| frames as u32),
            one_way: table.switch("one_way")?.unwrap_or(false),
            mask: read_mask(table)?,
        })
    };
    tables.iter().enumerate().map(read).collect()
}

fn read_mask(table: &Table<'_>) -> Result<Option<Box<Mask>>, Fault> {
    Mask::from_rows(&table.texts("mask")?).map_err(|problem| table.blame("mask", problem))
}

fn read_name(table: &Table<'_>, kind: &str, index: usize) -> Result<String, Fault> {
    Ok(match table.text("name")? {
        Some(name) if !name.trim().is_empty() => name.to_owned(),
        _ => format!("{kind}{}", index + 1),
    })
}

fn read_change(table: &Table<'_>) -> Result<DVec2, Fault> {
    let read = |key| Ok(table.number(key, Range::SIGNED)?.unwrap_or(0.0));
    Ok(dvec2(read("change_x")?, read("change_y")?))
}

pub(super) fn read_place(table: &Table<'_>) -> Result<Place, Fault> {
    let size = dvec2(table.required_number("width", Range::SIZE)?, table.required_number("height", Range::SIZE)?);
    let mut place = Place { position: DVec2::ZERO, centered: [false; 2], size };
    for (axis, edge, center) in [(Axis::X, "left", "center_x"), (Axis::Y, "top", "center_y")] {
        match (table.number(edge, Range::SIGNED)?, table.number(center, Range::SIGNED)?) {
            (Some(position), None) => place.put(axis, position, false),
            (None, Some(position)) => place.put(axis, position, true),
            (None, None) => return Err(table.missing(edge, &format!("0, or {center} = 0"))),
            (Some(_), Some(_)) => {
                let what = format!("both `{edge}` and `{center}` are given");
                return Err(table.blame(center, Problem::new(what, "Keep one of the two.")));
            }
        }
    }
    limits::check_place(&place).map_err(|problem| table.blame("width", problem))?;
    Ok(place)
}

fn read_key(table: &Table<'_>) -> Result<KeyPress, Fault> {
    table.only(&["press", "frame", "hold"], TOP_LEVEL)?;
    Ok(KeyPress {
        key: table.choice("press")?.ok_or_else(|| table.missing("press", "\"jump\""))?,
        frame: table.required_number("frame", Range::COUNT)? as u32,
        hold: table.number("hold", Range::COUNT)?.unwrap_or(1.0) as u32,
    })
}

fn read_lags(root: &Table<'_>) -> Result<Vec<Lag>, Fault> {
    let (mut lags, mut frames) = (Vec::new(), BTreeSet::new());
    for table in root.tables("lag", "[[lag]]")? {
        table.only(&["frame", "dt"], TOP_LEVEL)?;
        let frame = table.required_number("frame", Range::COUNT)? as u32;
        if !frames.insert(frame) {
            let what = format!("two [[lag]] tables have `frame` {frame}");
            return Err(table.blame("frame", Problem::new(what, "Keep one for each frame.")));
        }
        lags.push(Lag { frame, dt: table.required_number("dt", Range::DT)? });
    }
    lags.sort_by_key(|lag| lag.frame);
    Ok(lags)
}
