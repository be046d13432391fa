//! The Safe speeds screen's numbers, and what has been measured for them.

use std::rc::Rc;

use super::View;
use crate::base::text::{Named, parse_number, plain_number};
use crate::picture::round_step;
use crate::run::safe_speeds::{Advice, Cell, Chart, Costs, Survey, SurveySetup, Trial, advise};
use crate::scene::{Lane, Method, Scene, Setting};
use crate::workspace::link::Moment;
use crate::workspace::memo::Memo;
use crate::workspace::open::Opened;
use crate::workspace::{Command, Document};

/// Box tests per screen frame: some 8 ms.
const WORK_AT_A_TIME: u64 = 1_200_000;

#[derive(Default)]
pub(super) struct SafeSpeedsState {
    /// `None` follows the open scene.
    chosen: Option<SurveySetup>,
    /// By the document's revision, the lane, the sprite and the lane's last frame.
    advice: Memo<(u64, Lane, usize, u32), Advice>,
    survey: Memo<SurveySetup, Survey>,
    costs: Memo<SurveySetup, Costs>,
}

impl SafeSpeedsState {
    pub fn choose(&mut self, setup: Option<SurveySetup>) {
        self.chosen = setup.map(SafeSpeeds::nearest_allowed);
    }
}

pub struct SafeSpeeds {
    pub survey: Rc<Survey>,
    /// While that chart is shown.
    pub costs: Option<Rc<Costs>>,
    pub advice: Rc<Advice>,
}

impl SafeSpeeds {
    /// The nearest setup that the map can draw, so that a box can refuse a number rather than have it changed.
    pub fn nearest_allowed(setup: SurveySetup) -> SurveySetup {
        SurveySetup { trial: within_limits(setup.trial), ..setup }
    }

    pub fn is_complete(&self) -> bool {
        self.costs.is_some() || self.survey.is_complete()
    }
}

impl Command {
    /// Opens one of a cell's starts in Compare. The map is as it was on return.
    pub fn open_cell(setup: &SurveySetup, cell: Cell, lane: usize) -> Command {
        let (scene, frame) = setup.example(cell, setup.lanes()[lane]);
        let fields = [("map", write_setup(setup)), ("focus", (lane + 1).to_string()), ("frame", frame.to_string())];
        let fields = fields.map(|(key, value)| (key.to_owned(), value)).into();
        Command::Open(Ok(Box::new(Opened { moment: Moment { fields, ..Moment::default() }, ..scene.into() })))
    }
}

impl View {
    /// Until numbers are chosen, the map has the mistakes of this lane.
    pub(in crate::workspace) fn map(&self, document: &Document, lane: Lane, last_frame: u32) -> SafeSpeeds {
        let SafeSpeedsState { chosen, advice, survey, costs } = &self.map;
        let advice = advice.get((document.revisions().any, lane, self.sprite, last_frame), || {
            advise(document.world(), lane, self.sprite, last_frame)
        });
        let setup = chosen.unwrap_or_else(|| setup_for(document.scene(), self.sprite, lane, &advice));
        SafeSpeeds {
            survey: survey.get(setup, || Survey::new(setup)),
            costs: (setup.chart == Chart::Cost).then(|| costs.get(setup, || Costs::measure(&setup))),
            advice,
        }
    }

    /// Measures more of the map that was last read, for about one screen frame.
    pub(in crate::workspace) fn refine_survey(&mut self) {
        if let Some(survey) = self.map.survey.latest_mut() {
            survey.refine(WORK_AT_A_TIME);
        }
    }

    pub(in crate::workspace) fn chosen_map(&self) -> Option<&SurveySetup> {
        self.map.chosen.as_ref()
    }
}

/// The scene's own sprite and thinnest hazard, on a scale with room for its speed.
fn setup_for(scene: &Scene, sprite: usize, lane: Lane, advice: &Advice) -> SurveySetup {
    let [dt, max_step] = [Setting::Dt, Setting::MaxStep]
        .map(|setting| lane.own_setting(setting).unwrap_or(setting.read(&scene.settings)));
    let usual = (scene.sprites[sprite].place.size.x, 4.0, 0.0);
    let (size, wall, stride) = advice.hazard.map_or(usual, |hazard| (hazard.own, hazard.thickness, hazard.stride));
    let speed = round_step((stride.max(size) * 1.2 / dt).max(100.0));
    SurveySetup {
        chart: Chart::Walls,
        trial: within_limits(Trial { size, speed, wall, max_step, dt }),
        mistakes: Lane::new(Method::Discrete).with(lane.switched_on()),
    }
}

/// The values that the map's numbers may take, which keep each of its cells quick to measure.
fn within_limits(trial: Trial) -> Trial {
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

/// `walls,6,100,4,8,1,discrete+steps-rounded-down`, as a link holds it.
pub fn write_setup(setup: &SurveySetup) -> String {
    let Trial { size, speed, wall, max_step, dt } = setup.trial;
    let numbers = [size, speed, wall, max_step, dt].map(|value| plain_number(value, 6));
    format!("{},{},{}", setup.chart.name(), numbers.join(","), setup.mistakes.key())
}

pub fn read_setup(text: &str) -> Option<SurveySetup> {
    let [chart, size, speed, wall, max_step, dt, mistakes] = text.split(',').collect::<Vec<_>>().try_into().ok()?;
    let [size, speed, wall, max_step, dt] = [size, speed, wall, max_step, dt].map(parse_number);
    let trial = within_limits(Trial { size: size?, speed: speed?, wall: wall?, max_step: max_step?, dt: dt? });
    Some(SurveySetup { chart: Chart::from_name(chart)?, trial, mistakes: Lane::from_key(mistakes).ok()? })
}
