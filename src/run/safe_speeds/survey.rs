//! The heat maps: a grid of trials, measured coarsely first and then ever finer.

use super::{PreparedTrial, Trial};
use crate::base::geometry::tidy;
use crate::base::text::{named_enum, number};
use crate::scene::{Lane, Method, Mistake, Scene};

named_enum! {
    pub enum Chart {
        Walls = "walls",
        Starts = "starts",
        Cost = "cost",
    }
}

/// Counted from the slowest speed, and from the thinnest wall or the nearest start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub column: usize,
    pub row: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurveySetup {
    pub chart: Chart,
    /// The trial's speed is the top of the map's scale, and its wall is the one that the starts are tried on.
    pub trial: Trial,
    /// Only the switches count, since every method has a map.
    pub mistakes: Lane,
}

impl SurveySetup {
    pub const COLUMNS: usize = 50;
    pub const ROWS: usize = 40;

    pub fn lanes(&self) -> [Lane; 4] {
        Method::MAIN.map(|method| self.mistakes.using(method))
    }

    /// Pixels per frame from one column to the next.
    pub fn speed_step(&self) -> f64 {
        self.trial.speed / SurveySetup::COLUMNS as f64
    }

    /// Pixels from one row to the next.
    pub fn row_step(&self) -> f64 {
        if self.chart == Chart::Starts { self.speed_step() } else { self.speed_step() / 2.0 }
    }

    /// A cell's trial, and the gaps that it is started from.
    pub fn at(&self, cell: Cell) -> (Trial, Vec<f64>) {
        const ALL_STARTS: u32 = 100;
        const STARTS_IN_A_ROW: u32 = 10;
        let (speed, step) = (tidy((cell.column + 1) as f64 * self.speed_step()), self.row_step());
        if self.chart == Chart::Starts {
            let gap = |start| tidy((cell.row as f64 + f64::from(start) / f64::from(STARTS_IN_A_ROW)) * step);
            return (Trial { speed, ..self.trial }, (0..STARTS_IN_A_ROW).map(gap).collect());
        }
        let trial = Trial { speed, wall: tidy((cell.row + 1) as f64 * step), ..self.trial };
        (trial, trial.even_gaps(ALL_STARTS).collect())
    }

    pub fn nearest(&self, speed: f64, height: f64) -> Cell {
        let row = if self.chart == Chart::Starts {
            (height / self.row_step()).floor()
        } else {
            (height / self.row_step()).round() - 1.0
        };
        let column = (speed / self.speed_step()).round() - 1.0;
        Cell { column: (column as usize).min(SurveySetup::COLUMNS - 1), row: (row as usize).min(SurveySetup::ROWS - 1) }
    }

    /// How many of a cell's starts each method misses, and the work that took.
    pub fn measure(&self, cell: Cell) -> ([u32; 4], u64) {
        let (trial, gaps) = self.at(cell);
        let mut course = PreparedTrial::new(&trial, gaps[gaps.len() - 1]);
        (self.lanes().map(|lane| course.misses(lane, gaps.iter().copied())), course.work)
    }

    /// A start that this lane misses, or else one that it catches, with the frame worth looking at.
    pub fn example(&self, cell: Cell, lane: Lane) -> (Scene, u32) {
        let (trial, gaps) = self.at(cell);
        let mut course = PreparedTrial::new(&trial, gaps[gaps.len() - 1]);
        let missed: Vec<(f64, u32)> = gaps.iter().filter_map(|gap| Some((*gap, course.miss(lane, *gap)?))).collect();
        let middle = gaps[gaps.len() / 2];
        let (gap, frame) =
            missed.get(missed.len() / 2).copied().unwrap_or((middle, (middle / trial.stride()) as u32 + 1));
        let mut scene = trial.scene(gap);
        scene.title = format!("{} at a {} px wall", trial.describe_speed(), number(trial.wall));
        scene.about = format!(
            "{} misses {} of the {} starts that were tried here. This scene began as one of those starts.",
            lane.method.title(),
            missed.len(),
            gaps.len(),
        );
        scene.view.lanes = self.lanes().to_vec();
        (scene, frame)
    }
}

pub struct Survey {
    setup: SurveySetup,
    /// Row after row: by method, the share of starts missed. A cell not yet measured has a neighbour's.
    shares: Vec<[f32; 4]>,
    /// Cells still to measure, the next one last, each with the side of the block that it stands for.
    waiting: Vec<(Cell, usize)>,
    /// The mistakes without which some cell measured so far would be different.
    acting: Vec<Mistake>,
}

impl Survey {
    /// The side of the first blocks, in cells. They are measured at once, so that the map follows a drag.
    const COARSEST: usize = 8;

    pub fn new(setup: SurveySetup) -> Survey {
        let cells =
            (0..SurveySetup::ROWS).flat_map(|row| (0..SurveySetup::COLUMNS).map(move |column| Cell { column, row }));
        let block = |cell: Cell| (cell, 1 << (cell.column | cell.row | Survey::COARSEST).trailing_zeros());
        let mut waiting: Vec<(Cell, usize)> = cells.rev().map(block).collect();
        waiting.sort_by_key(|(_, side)| *side);
        Survey { setup, shares: vec![[0.0; 4]; waiting.len()], waiting, acting: Vec::new() }
    }

    /// Measures until about `work` box tests have been made.
    pub fn refine(&mut self, mut work: u64) {
        while let Some((cell, side)) = self.waiting.pop_if(|_| work > 0) {
            let (missed, cost) = self.setup.measure(cell);
            let starts = self.setup.at(cell).1.len() as f32;
            for row in cell.row..(cell.row + side).min(SurveySetup::ROWS) {
                let columns = cell.column..(cell.column + side).min(SurveySetup::COLUMNS);
                self.shares[row * SurveySetup::COLUMNS..][columns].fill(missed.map(|missed| missed as f32 / starts));
            }
            work = work.saturating_sub(cost + self.try_without_each_mistake(cell, missed));
        }
    }

    /// Notes which mistakes change this cell, and returns the work that took.
    fn try_without_each_mistake(&mut self, cell: Cell, missed: [u32; 4]) -> u64 {
        let mut work = 0;
        for mistake in self.setup.mistakes.switched_on() {
            if self.acting.contains(&mistake) {
                continue;
            }
            let without = SurveySetup { mistakes: self.setup.mistakes.toggled(mistake), ..self.setup };
            let (missed_without, cost) = without.measure(cell);
            if missed_without != missed {
                self.acting.push(mistake);
            }
            work += cost;
        }
        work
    }

    /// Whether any cell measured so far would be different without this mistake.
    pub fn is_changed_by(&self, mistake: Mistake) -> bool {
        self.acting.contains(&mistake)
    }

    pub fn setup(&self) -> &SurveySetup {
        &self.setup
    }

    /// `lane` is a place in [`SurveySetup::lanes`].
    pub fn never_misses(&self, lane: usize) -> bool {
        let row = |row| (0..SurveySetup::COLUMNS).map(move |column| Cell { column, row });
        (0..SurveySetup::ROWS).flat_map(row).all(|cell| self.shares(cell)[lane] == 0.0)
    }

    pub fn is_complete(&self) -> bool {
        self.waiting.is_empty()
    }

    /// In the order of [`Method::MAIN`].
    pub fn shares(&self, cell: Cell) -> [f32; 4] {
        self.shares[cell.row * SurveySetup::COLUMNS + cell.column]
    }
}
