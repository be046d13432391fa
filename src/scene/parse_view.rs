//! Reads the `[view]` and `[[lane]]` tables.

use super::parse::{PLACE, read_place, read_size};
use super::settings::TOP_LEVEL;
use super::table::Table;
use super::{Lane, Param, Scene, SceneView, edited_code};
use crate::base::geometry::{Aabb, DVec2};
use crate::base::{Fault, Problem};

pub(super) fn read_view(root: &Table<'_>, scene: &Scene) -> Result<SceneView, Fault> {
    let mut view = SceneView::default();
    let lanes = root.tables("lane", "[[lane]]")?;
    if !lanes.is_empty() {
        if !(Lane::FEWEST..=Lane::MOST).contains(&lanes.len()) {
            let what = format!("the number of `lane` tables is {}", lanes.len());
            return Err(root.blame("lane", Problem::new(what, "Give two to four, or none for all four methods.")));
        }
        view.lanes = lanes.iter().map(|lane| read_lane(lane, scene)).collect::<Result<_, _>>()?;
    }
    let Some(table) = root.table("view", "[view]")? else {
        return Ok(view);
    };
    table.only(
        &["screen", "controls", "plot", "area", "magnify", "window", "goal", "code", "long_arrows", "tests", "probe"],
        TOP_LEVEL,
    )?;
    view.screen = table.choice("screen")?.unwrap_or(view.screen);
    view.plot = table.choice("plot")?;
    view.area = read_area(&table, "area", "[view.area]")?;
    view.magnify = read_area(&table, "magnify", "[view.magnify]")?;
    view.window = read_window(&table)?;
    view.goal = read_area(&table, "goal", "[view.goal]")?;
    view.code = table.switch("code")?.unwrap_or(view.code);
    view.long_arrows = table.switch("long_arrows")?.unwrap_or(view.long_arrows);
    view.tests = table.switch("tests")?.unwrap_or(view.tests);
    view.probe = table.switch("probe")?.unwrap_or(view.probe);
    view.controls = read_controls(&table, scene)?;
    Ok(view)
}

fn read_lane(table: &Table<'_>, scene: &Scene) -> Result<Lane, Fault> {
    table.only(&["method", "pitfalls", "set", "code"], TOP_LEVEL)?;
    let method = table.choice("method")?.ok_or_else(|| table.missing("method", "\"swept\""))?;
    let mistakes: Result<Vec<_>, _> =
        table.texts("pitfalls")?.into_iter().map(|name| Problem::choose("pitfall", name)).collect();
    let lane = Lane::new(method).with(mistakes.map_err(|problem| table.blame("pitfalls", problem))?);
    let lane = lane.with_code(edited_code::read_index(table, scene)?);
    table.texts("set")?.into_iter().try_fold(lane, Lane::assigned).map_err(|problem| table.blame("set", problem))
}

pub fn read_area(view: &Table<'_>, key: &str, heading: &'static str) -> Result<Option<Aabb>, Fault> {
    let Some(table) = view.table(key, heading)? else {
        return Ok(None);
    };
    table.only(PLACE, &[])?;
    Ok(Some(read_place(&table)?.bounds()))
}

fn read_window(view: &Table<'_>) -> Result<Option<DVec2>, Fault> {
    let Some(table) = view.table("window", "[view.window]")? else {
        return Ok(None);
    };
    table.only(&["width", "height"], &[])?;
    read_size(&table).map(Some)
}

fn read_controls(view: &Table<'_>, scene: &Scene) -> Result<Vec<Param>, Fault> {
    const MOST: usize = 12;
    let keys = view.texts("controls")?;
    if keys.len() > MOST {
        let problem = Problem::new(format!("`controls` lists {} sliders", keys.len()), format!("List at most {MOST}."));
        return Err(view.blame("controls", problem));
    }
    let controls: Result<_, _> = keys.iter().map(|key| Param::from_key(key, scene)).collect();
    controls.map_err(|problem| view.blame("controls", problem))
}
