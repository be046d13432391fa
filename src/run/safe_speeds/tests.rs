use super::*;
use crate::base::text::Named;
use crate::physics::World;
use crate::run::History;
use crate::run::referee::Verdict;
use crate::scene::{Lane, Method, Mistake, Setting, presets};

fn trial(size: f64, speed: f64, wall: f64) -> Trial {
    Trial { size, speed, wall, max_step: 8.0, dt: 1.0 }
}

fn missed(trial: Trial, lane: Lane, starts: u32) -> u32 {
    PreparedTrial::new(&trial, 0.0).misses(lane, trial.even_gaps(starts))
}

fn setup(chart: Chart, dt: f64) -> SurveySetup {
    SurveySetup { chart, trial: Trial { dt, ..trial(6.0, 100.0, 4.0) }, mistakes: Lane::new(Method::Discrete) }
}

fn cells() -> impl Iterator<Item = Cell> {
    (0..SurveySetup::ROWS).flat_map(|row| (0..SurveySetup::COLUMNS).map(move |column| Cell { column, row }))
}

#[test]
fn the_classic_bullet_misses_from_41_of_50_starts() {
    assert_eq!(Method::MAIN.map(|method| missed(trial(6.0, 50.0, 4.0), Lane::new(method), 50)), [41, 0, 0, 0]);
}

#[test]
fn every_cell_is_within_one_start_of_the_closed_form() {
    for dt in [1.0, 0.5] {
        let mut survey = Survey::new(setup(Chart::Walls, dt));
        survey.refine(u64::MAX);
        for cell in cells() {
            let (trial, _) = survey.setup().at(cell);
            let share = f64::max(0.0, 1.0 - (6.0 + trial.wall) / (trial.speed * dt));
            let [discrete, _, segment, swept] = survey.shares(cell);
            assert!((f64::from(discrete) - share).abs() <= 0.010_001 && segment + swept == 0.0, "{trial:?}");
        }
    }
}

#[test]
fn sub_stepping_misses_as_discrete_does_at_the_length_of_its_steps() {
    let substep = Lane::new(Method::Substep);
    // Four steps of 8 px against 2 + 2: half of the starts, and the four that are flush.
    assert_eq!(missed(trial(2.0, 32.0, 2.0), substep, 32), 20);
    assert_eq!(missed(trial(6.0, 15.0, 4.0), substep, 15), 0);
    assert_eq!(missed(trial(6.0, 15.0, 4.0), substep.with([Mistake::StepsRoundedDown]), 15), 6);
    assert_eq!(missed(trial(6.0, 0.5, 4.0), substep.with([Mistake::IntRectTruncate]), 4), 0);
}

#[test]
fn a_survey_is_coarse_at_once_and_the_same_however_it_is_paced() {
    let [mut slow, mut quick] = [(); 2].map(|()| Survey::new(setup(Chart::Starts, 1.0)));
    slow.refine(400_000);
    assert!(!slow.is_complete() && cells().filter(|cell| slow.shares(*cell)[0] > 0.0).count() > 1000);
    while !slow.is_complete() {
        slow.refine(100_000);
    }
    quick.refine(u64::MAX);
    assert!(cells().all(|cell| slow.shares(cell) == quick.shares(cell)));
}

#[test]
fn a_cells_example_tunnels_for_the_referee_exactly_when_the_cell_has_misses() {
    for chart in [Chart::Walls, Chart::Starts] {
        let setup =
            SurveySetup { mistakes: Lane::new(Method::Swept).with([Mistake::IntRectRound]), ..setup(chart, 0.5) };
        for cell in cells().step_by(37) {
            for (lane, missed) in setup.lanes().into_iter().zip(setup.measure(cell).0) {
                let (scene, frame) = setup.example(cell, lane);
                let world = World::new(scene);
                let mut run = History::new(&world, lane);
                run.extend(&world, u64::MAX);
                assert_eq!(run.state(frame, 0).ruling.verdict == Verdict::Tunnelled, missed > 0, "{cell:?} {lane}");
            }
        }
    }
}

#[test]
fn sub_stepping_climbs_with_speed_and_only_the_grid_keeps_a_big_level_cheap() {
    let costs = Costs::measure(&setup(Chart::Cost, 1.0));
    let ends = |curves: &[Curve; 4]| curves.each_ref().map(|curve| [curve[0][1], curve[curve.len() - 1][1]]);
    assert_eq!(ends(&costs.by_speed), [[2.0, 2.0], [2.0, 26.0], [1.0, 1.0], [1.0, 1.0]]);
    assert_eq!(ends(&costs.without_grid), [[100.0, 2000.0], [700.0, 14_000.0], [50.0, 1000.0], [50.0, 1000.0]]);
    assert!(ends(&costs.with_grid).iter().all(|[few, many]| few == many && *many < 60.0));
}

#[test]
fn the_advised_method_never_misses_on_the_map_and_discrete_does_wherever_it_is_not_advised() {
    let mut advised = Vec::new();
    for (size, wall, dt) in [(6.0, 4.0, 1.0), (0.5, 1.0, 1.0), (20.0, 2.5, 2.0), (2.0, 1.0, 0.5)] {
        for speed in (1..60).chain([90, 91, 200, 1000]).map(f64::from) {
            let trial = Trial { dt, ..trial(size, speed, wall) };
            let Advice { method, max_step, .. } =
                advise(&World::new(trial.scene(3.0)), Lane::new(Method::Discrete), 0, 0);
            let as_advised = Trial { max_step: max_step.unwrap_or(8.0), ..trial };
            assert_eq!(missed(as_advised, Lane::new(method), 200), 0, "{trial:?}");
            assert_eq!(missed(trial, Lane::new(Method::Discrete), 200) == 0, method == Method::Discrete, "{trial:?}");
            advised.push(method);
        }
    }
    assert!(Method::MAIN.iter().all(|method| advised.contains(method)));
}

#[test]
fn no_lane_of_any_preset_tunnels_under_its_advice_whatever_its_mistake() {
    for scene in presets::all().map(presets::Preset::scene) {
        let world = World::new(scene);
        let with_each_mistake = Mistake::ALL.iter().map(|mistake| Lane::new(Method::Discrete).with([*mistake]));
        for lane in with_each_mistake.chain(world.scene().view.lanes.clone()) {
            let advice = advise(&world, lane, 0, 0);
            let cured = advice.to_cure.iter().fold(lane, |lane, mistake| lane.toggled(*mistake));
            let advised = cured.using(advice.method).with_setting(Setting::MaxStep, advice.max_step);
            let world = world.for_lane(advised);
            let mut run = History::new(&world, advised);
            run.extend(&world, u64::MAX);
            let tunnels = run.track(0).any(|state| state.ruling.verdict == Verdict::Tunnelled);
            assert!(!tunnels, "{} under {lane}", world.scene().title);
        }
    }
}

#[test]
fn the_advice_is_of_the_lane_with_its_own_settings_and_mistakes() {
    let by_lane = |name| {
        let world = World::new(presets::find(name).unwrap().scene());
        [0, 1]
            .map(|lane| advise(&world, world.scene().view.lanes[lane], 0, 0))
            .map(|advice| (advice.to_cure, advice.method))
    };
    assert_eq!(by_lane("top-speed"), [(vec![], Method::Discrete), (vec![], Method::Substep)]);
    assert_eq!(by_lane("keep-change-y"), [(vec![Mistake::KeepChangeY], Method::Discrete), (vec![], Method::Discrete)]);
}

#[test]
fn the_advice_covers_the_frames_that_a_run_goes_on_for() {
    let mut scene = presets::find("thin-floor").unwrap().scene();
    scene.settings.frames = 1;
    let world = World::new(scene);
    let methods = [0, 6].map(|last_frame| advise(&world, Lane::new(Method::Discrete), 0, last_frame).method);
    assert_eq!(methods, [Method::Discrete, Method::Substep]);
}

#[test]
fn the_advice_gives_its_numbers_and_the_pygame_call() {
    let advice = |name, changes: &[&str]| {
        let mut scene = presets::find(name).unwrap().scene();
        changes.iter().for_each(|change| scene.assign(change).unwrap());
        advise(&World::new(scene), Lane::new(Method::Discrete), 0, 0)
    };
    let bullet = advice("thin-wall", &[]);
    assert_eq!(
        bullet.reasons,
        [
            "It can move 50 px in x in one frame. Skipping the wall takes 6 + 4 = 10 px.",
            "So Discrete can miss, but 6 steps of at most 9 px cannot."
        ]
    );
    assert!(bullet.in_pygame.starts_with("spritecollideany"));
    assert!(advice("landing", &[]).in_pygame.starts_with("spritecollide,"));
    assert!(advice("enemies", &[]).in_pygame.starts_with("groupcollide"));
    assert_eq!(advice("laser", &[]).method, Method::Segment);
    assert_eq!(advice("thin-wall", &["bullet.on_hit=bounce"]).method, Method::Swept);
    assert!(advice("mask", &["gravity=0.01"]).in_pygame.ends_with("collide_mask."));
    assert!(advice("mask", &["gravity=9"]).reasons.last().unwrap().starts_with("Masks are for slow shapes"));
}

#[test]
fn every_cells_caption_gives_the_count_that_is_measured() {
    for dt in [1.0, 0.5, 2.0] {
        let setup = setup(Chart::Walls, dt);
        for cell in cells().filter(|cell| cell.row % 4 == 3) {
            let [first, second] = setup.caption(cell);
            let ending = match setup.measure(cell).0[0] {
                0 => "too short to get past from any start.".to_owned(),
                1 if first.contains("is exactly") => "flush against the wall: 1 of the 100 tried.".to_owned(),
                missed => {
                    format!("is {} of the 100 starts, and the one flush against the wall makes {missed}.", missed - 1)
                }
            };
            assert!(second.ends_with(&ending), "{first} {second}");
            assert_eq!(first.contains("× dt"), dt != 1.0, "{first}");
        }
    }
    let slow = setup(Chart::Walls, 2.0);
    assert_eq!(
        slow.caption(slow.nearest(50.0, 4.0))[0],
        "Speed 50 × dt 2 = 100 px a frame, wall 4: Discrete should miss 1 − (6 + 4) ÷ 100 = 90%."
    );
}

#[test]
fn the_advice_shows_the_slow_frame_in_its_move() {
    let advice = advise(&World::new(presets::find("slow-frame").unwrap().scene()), Lane::new(Method::Discrete), 0, 0);
    assert!(advice.reasons[0].starts_with("It can move 14 × dt 6 = 84 px in y"), "{}", advice.reasons[0]);
}

#[test]
fn a_survey_knows_which_mistakes_change_it() {
    let mistakes = Lane::new(Method::Discrete).with([Mistake::StickyWall, Mistake::StepsRoundedDown]);
    let mut survey = Survey::new(SurveySetup { mistakes, ..setup(Chart::Starts, 1.0) });
    survey.refine(u64::MAX);
    assert!(survey.is_changed_by(Mistake::StepsRoundedDown) && !survey.is_changed_by(Mistake::StickyWall));
}
