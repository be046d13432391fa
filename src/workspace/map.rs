//! The Map screen's settings, and what has been measured for them.

use super::{Command, Workspace};
use crate::figure::round_step;
use crate::import::Opened;
use crate::link::Moment;
use crate::map::{Advice, Cell, Chart, Costs, MapSetup, Survey, Trial, advise};
use crate::scene::{Lane, Method, Screen};
use crate::text::{Named, parse_number, plain_number};

/// Box tests per screen frame: some 8 ms.
const WORK_AT_A_TIME: u64 = 1_200_000;

#[derive(Default)]
pub(super) struct MapState {
    /// `None` follows the open scene.
    pub chosen: Option<MapSetup>,
    map: Option<Map>,
}

pub struct Map {
    pub survey: Survey,
    /// While that chart is shown.
    pub costs: Option<Costs>,
    pub advice: Advice,
    /// The revision and sprite that the advice is for.
    advised: (u64, usize),
}

/// The values that the map's numbers may take, which keep each of its cells quick to measure.
pub fn within_limits(trial: Trial) -> Trial {
    let fit = |value: f64, least: f64, most: f64| if value.is_nan() { least } else { value.clamp(least, most) };
    let speed = fit(trial.speed, 10.0, 5000.0);
    Trial {
        speed,
        size: fit(trial.size, 0.1, speed * 5.0),
        wall: fit(trial.wall, 0.1, speed * 5.0),
        max_step: fit(trial.max_step, speed / 200.0, 5000.0),
        dt: fit(trial.dt, 0.5, 4.0),
    }
}

impl Workspace {
    pub(super) fn refresh_map(&mut self) {
        if self.screen != Screen::Map {
            return self.map.map = None;
        }
        let (advised, old) = ((self.revision, self.sprite), self.map.map.take());
        let kept = old.as_ref().filter(|old| old.advised == advised).map(|old| old.advice.clone());
        let advice = kept.unwrap_or_else(|| advise(&self.world, self.sprite));
        let setup = self.map.chosen.unwrap_or_else(|| self.setup_for(&advice));
        let (survey, costs) = match old.filter(|old| *old.survey.setup() == setup) {
            Some(old) => (old.survey, old.costs),
            None => (Survey::new(setup), (setup.chart == Chart::Cost).then(|| Costs::measure(&setup))),
        };
        self.map.map = Some(Map { survey, costs, advice, advised });
    }

    /// The scene's own sprite and thinnest hazard, on a scale with room for its speed.
    fn setup_for(&self, advice: &Advice) -> MapSetup {
        let scene = self.scene();
        let usual = (scene.sprites[self.sprite].place.size.x, 4.0, 0.0);
        let (size, wall, stride) = advice.hazard.map_or(usual, |hazard| (hazard.own, hazard.thickness, hazard.stride));
        let speed = round_step((stride.max(size) * 1.2 / scene.settings.dt).max(100.0));
        MapSetup {
            chart: Chart::Walls,
            trial: within_limits(Trial { size, speed, wall, max_step: scene.settings.max_step, dt: scene.settings.dt }),
            pitfalls: self.focused().lane().using(Method::Discrete),
        }
    }

    pub(super) fn refine_map(&mut self) {
        if let Some(map) = self.map.map.as_mut().filter(|map| map.costs.is_none()) {
            map.survey.refine(WORK_AT_A_TIME);
        }
    }

    /// `None` off the Map screen.
    pub fn map(&self) -> Option<&Map> {
        self.map.map.as_ref()
    }

    /// Whether [`Command::Compute`] has anything left to do.
    pub fn is_busy(&self) -> bool {
        self.is_computing() || self.map().is_some_and(|map| map.costs.is_none() && !map.survey.is_complete())
    }

    /// Opens one of a cell's starts in Compare. The map is as it was on return.
    pub fn open_cell(&self, setup: &MapSetup, cell: Cell, lane: usize) -> Command {
        let (scene, frame) = setup.example(cell, setup.lanes()[lane]);
        let fields = [("map", write_setup(setup)), ("focus", (lane + 1).to_string()), ("frame", frame.to_string())];
        let fields = fields.map(|(key, value)| (key.to_owned(), value)).into();
        Command::Open(Ok(Box::new(Opened { moment: Moment { fields, ..Moment::default() }, ..scene.into() })))
    }
}

/// `walls,6,100,4,8,1,discrete+steps-rounded-down`, as a link holds it.
pub(super) fn write_setup(setup: &MapSetup) -> String {
    let Trial { size, speed, wall, max_step, dt } = setup.trial;
    let numbers = [size, speed, wall, max_step, dt].map(|value| plain_number(value, 6));
    format!("{},{},{}", setup.chart.name(), numbers.join(","), setup.pitfalls.key())
}

pub(super) fn read_setup(text: &str) -> Option<MapSetup> {
    let [chart, size, speed, wall, max_step, dt, pitfalls] = text.split(',').collect::<Vec<_>>().try_into().ok()?;
    let [size, speed, wall, max_step, dt] = [size, speed, wall, max_step, dt].map(parse_number);
    let trial = within_limits(Trial { size: size?, speed: speed?, wall: wall?, max_step: max_step?, dt: dt? });
    Some(MapSetup { chart: Chart::from_name(chart)?, trial, pitfalls: Lane::from_key(pitfalls).ok()? })
}
