//! Builds a validated [`Scene`] from the text of a scene file.

use std::collections::BTreeSet;

use super::limits::{self, Range};
use super::outline::Outline;
use super::settings::TOP_LEVEL;
use super::table::Table;
use super::{
    KeyPress, Lag, Mask, Place, Platform, Response, Scene, Setting, Sprite, edited_code, legend_text, parse_view,
    presets,
};
use crate::base::geometry::{Axis, DVec2, dvec2};
use crate::base::text::{Named, one_line, thousands};
use crate::base::{Fault, Problem};

/// The newest version of the file format that this build reads.
const FORMAT: f64 = 1.0;

const HEADING: &str = "the scene";
const TABLES: &[&str] = &["sprite", "platform", "key", "lag", "view", "lane", "legend", "code"];
pub(super) const PLACE: &[&str] = &["left", "top", "center_x", "center_y", "width", "height"];
const BODY: &[&str] = &["name", "change_x", "change_y", "mask"];
const SPRITE: &[&str] = &["on_hit", "falls", "player", "group", "hits"];
const PLATFORM: &[&str] = &["reverse_every", "one_way"];

pub(super) fn read_file(text: &str) -> Result<Scene, Fault> {
    let outline = Outline::in_batches(text)?;
    Table::read_toml(&outline.rest(), HEADING, |root| read_with_batches(root, outline.batches()))
}

/// Reads one of a lesson's own scenes.
pub fn read_scene(root: &Table<'_>) -> Result<Scene, Fault> {
    let scene = read_with_batches(root, std::iter::empty())?;
    check_small_enough_to_copy(&scene).map_err(|problem| root.blame("", problem))?;
    Ok(scene)
}

fn check_small_enough_to_copy(scene: &Scene) -> Result<(), Problem> {
    let hits = scene.sprites.iter().flat_map(|sprite| &sprite.hits);
    let entries = scene.keys.len() + scene.lags.len() + hits.clone().count();
    let tiles = scene.legend.as_ref().map_or(0, |legend| legend.pieces().len().max(legend.entries().len()));
    let words = hits
        .chain([&scene.title, &scene.about])
        .chain(scene.sprites.iter().flat_map(|sprite| sprite.group.iter().chain([&sprite.name])))
        .chain(scene.platforms.iter().map(|platform| &platform.name))
        .chain(scene.code.iter().flat_map(|code| code.draft.iter().chain([&code.text])));
    for (things, amount, most) in [
        ("key presses, slow frames and `hits`", entries, limits::LESSON_SCENE_ENTRIES),
        ("tiles in its legend", tiles, limits::LESSON_SCENE_ENTRIES),
        ("letters in its names and code", words.map(String::len).sum(), limits::LESSON_SCENE_TEXT),
    ] {
        if amount > most {
            let what = format!("a lesson's scene has more than {} {things}", thousands(most as u64));
            return Err(Problem::new(what, "Keep the part that the step is about."));
        }
    }
    Ok(())
}

/// `batches` hold the later tables of its lists, each with its offset in the file.
pub(super) fn read_with_batches<'a>(
    root: &Table<'_>,
    batches: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Scene, Fault> {
    root.refuse_newer(FORMAT)?;
    root.only(&[TOP_LEVEL, TABLES].concat(), &[])?;
    let mut scene = Scene {
        title: root.text("title")?.unwrap_or_default().to_owned(),
        about: root.text("about")?.unwrap_or_default().to_owned(),
        game_frame: root.number("game_frame", Range::FRAME)?.unwrap_or(0.0) as u32,
        ..Scene::default()
    };
    if let Some(name) = root.text("caption")?.filter(|_| !root.has("about")) {
        let unknown = || Problem::unknown("preset", name, presets::all().map(|preset| preset.name));
        presets::find(name).ok_or_else(|| root.blame("caption", unknown()))?.give_caption(&mut scene);
    }
    for &setting in Setting::ALL {
        if let Some(value) = root.setting(setting)? {
            setting.store(&mut scene.settings, value);
        }
    }
    let mut lists = ListReader { scene: &mut scene, sprite_names: BTreeSet::new(), slow_frames: BTreeSet::new() };
    lists.read(root)?;
    for (start, text) in batches {
        Table::read_toml(text, HEADING, |batch| batch.only(TABLES, &[]).and_then(|()| lists.read(batch)))
            .map_err(|fault| fault.shifted(start))?;
    }
    scene.lags.sort_by_key(|lag| lag.frame);
    limits::check_run_size(scene.settings.frames, scene.sprites.len())
        .map_err(|problem| root.blame("frames", problem))?;
    scene.legend = legend_text::read(root)?;
    for table in list(root, "code", "[[code]]", limits::EDITED_LISTINGS)? {
        scene.code.push(edited_code::read(&table, &scene)?);
    }
    scene.view = parse_view::read_view(root, &scene)?;
    Ok(scene)
}

/// Adds sprites, platforms, keys and slow frames to a scene, from one part of its file after another.
struct ListReader<'a> {
    scene: &'a mut Scene,
    sprite_names: BTreeSet<String>,
    slow_frames: BTreeSet<u32>,
}

impl ListReader<'_> {
    fn read(&mut self, part: &Table<'_>) -> Result<(), Fault> {
        self.read_sprites(part)?;
        if self.scene.sprites.is_empty() {
            let remedy = "Add a [[sprite]] heading with left, top, width and height under it.";
            return Err(part.blame("sprite", Problem::new("the scene has no `sprite`", remedy)));
        }
        self.read_platforms(part)?;
        for table in list(part, "key", "[[key]]", limits::KEYS)? {
            self.scene.keys.push(read_key(&table)?);
        }
        self.read_lags(part)
    }

    fn read_sprites(&mut self, part: &Table<'_>) -> Result<(), Fault> {
        let known = [PLACE, BODY, SPRITE].concat();
        for table in &list(part, "sprite", "[[sprite]]", limits::SPRITES)? {
            table.only(&known, TOP_LEVEL)?;
            let name = read_name(table, "sprite", self.scene.sprites.len())?;
            if !self.sprite_names.insert(name.clone()) {
                let what = format!("two sprites have the `name` \"{}\"", one_line(&name, 60));
                let remedy = "Give each sprite a name of its own. One with none is called sprite1, sprite2 and so on.";
                return Err(table.blame("name", Problem::new(what, remedy)));
            }
            self.scene.sprites.push(Sprite {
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
        Ok(())
    }

    fn read_platforms(&mut self, part: &Table<'_>) -> Result<(), Fault> {
        let known = [PLACE, BODY, PLATFORM].concat();
        for table in &list(part, "platform", "[[platform]]", limits::PLATFORMS)? {
            table.only(&known, TOP_LEVEL)?;
            self.scene.platforms.push(Platform {
                name: read_name(table, "platform", self.scene.platforms.len())?,
                place: read_place(table)?,
                change: read_change(table)?,
                course: None,
                reverse_every: table.number("reverse_every", Range::COUNT)?.map(|frames| frames as u32),
                one_way: table.switch("one_way")?.unwrap_or(false),
                mask: read_mask(table)?,
            });
        }
        Ok(())
    }

    fn read_lags(&mut self, part: &Table<'_>) -> Result<(), Fault> {
        for table in list(part, "lag", "[[lag]]", limits::LAGS)? {
            table.only(&["frame", "dt"], TOP_LEVEL)?;
            let frame = table.required_number("frame", Range::COUNT)? as u32;
            if !self.slow_frames.insert(frame) {
                let what = format!("two [[lag]] tables have `frame` {frame}");
                return Err(table.blame("frame", Problem::new(what, "Keep one for each frame.")));
            }
            self.scene.lags.push(Lag { frame, dt: table.required_number("dt", Range::DT)? });
        }
        Ok(())
    }
}

/// The outline has counted headings, but a list may also be written inline.
fn list<'a>(part: &Table<'a>, key: &str, heading: &'static str, most: usize) -> Result<Vec<Table<'a>>, Fault> {
    let tables = part.tables(key, heading)?;
    limits::check_count(key, tables.len(), most).map_err(|problem| part.blame(key, problem))?;
    Ok(tables)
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

pub(super) fn read_size(table: &Table<'_>) -> Result<DVec2, Fault> {
    Ok(dvec2(table.required_number("width", Range::SIZE)?, table.required_number("height", Range::SIZE)?))
}

pub(super) fn read_place(table: &Table<'_>) -> Result<Place, Fault> {
    let size = read_size(table)?;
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
