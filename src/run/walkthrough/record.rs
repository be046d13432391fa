//! One sprite's frame as steps: the traced statements that are on the listing's stops, grouped by row.

use std::collections::BTreeMap;
use std::ops::Range;

use super::facts::Facts;
use super::sums::{Sums, plain_name};
use super::{ClipPhase, Step, Subject};
use crate::base::geometry::DVec2;
use crate::code::{Block, Listing, Row};
use crate::physics::{Body, Status, World};
use crate::run::History;
use crate::run::scripted::{StatementRun, item_of, trace_frame};
use crate::script::{Role, StatementKind};

/// The most steps that are kept from the start of a frame, and then from its end.
const MOST_STEPS: usize = 20_000;
const LAST_STEPS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub steps: Vec<Step>,
}

impl Record {
    /// Interprets a frame of `whole`, and stops at those rows of `shown` that are stops. Frame 0 has no steps.
    pub fn new(world: &World, run: &History, frame: u32, sprite: usize, whole: &Listing, shown: &Listing) -> Record {
        if frame == 0 || !run.is_simulated() {
            return Record::default();
        }
        let [start, end] = [frame - 1, frame].map(|frame| run.state(frame, sprite).body);
        if start.status != Status::Moving && end.status == start.status {
            let fate = if start.status == Status::Removed { "been removed" } else { "stopped for good" };
            let sentence = format!("The sprite has {fate}, so its code no longer runs.");
            let idle = Step::still(whole.main.rows[0].number, start, 0.0, Subject::Nothing, sentence);
            return Record { steps: vec![Step { after: end, ..idle }] };
        }
        // The other rows of these blocks tell such things as which platform is being tested.
        let stopping = whole.blocks().filter(|block| block.rows.iter().any(|row| row.is_stop));
        let traced: Vec<Range<usize>> = stopping.map(span_of).collect();
        let trace = trace_frame(world, run, frame, sprite, whole, &traced);

        let (source, stops) = (whole.text(), shown.stops());
        let name_of = |tag| world.scene().name(item_of(tag)).to_owned();
        let sums = Sums { source: &source, language: whole.language, name_of: &name_of, stand_ins: &[] };
        let rows: Vec<(&Block, &Row)> =
            whole.blocks().flat_map(|block| block.rows.iter().map(move |row| (block, row))).collect();
        let place_of = |byte: u32| rows.partition_point(|(_, row)| row.span.start <= byte as usize).max(1) - 1;
        let row_of = |statement: &StatementRun| rows[place_of(statement.span.start)].1;
        let is_stop = |statement: &StatementRun| stops.iter().any(|stop| stop.contains(&statement.span.range().start));

        let all = &trace.statements[..];
        let mut groups = group(all, is_stop, row_of);
        if groups.len() > MOST_STEPS + LAST_STEPS {
            groups.drain(MOST_STEPS..groups.len() - LAST_STEPS);
        }
        let mut steps: Vec<Step> = Vec::new();
        let (mut known, mut loops, mut read) = (BTreeMap::new(), Loops::default(), 0);
        for group in groups {
            let (first, index) = (group[0], group[group.len() - 1]);
            for statement in &all[read..=index] {
                let below = rows[place_of(statement.span.start)..].iter().map(|(_, row)| *row);
                loops.follow(statement, is_stop(statement), below);
                for note in &statement.notes {
                    match note.role {
                        Role::Operand => known.extend([(plain_name(sums.text(note.span)), &note.value)]),
                        Role::Result => known.extend(sums.assigned(statement.span, note)),
                        Role::OldValue => {}
                    }
                }
            }
            read = index + 1;
            let (last, place) = (&all[index], place_of(all[index].span.start));
            let ((block, row), before) = (rows[place], steps.last().map_or(start, |step| step.after));
            let facts = Facts {
                world,
                lane: run.lane(),
                sprite,
                frame,
                sums,
                function: block.name(),
                code: &source[row_of(&all[first]).span.start..row.span.end],
                below: &source[row.span.end..],
                statements: group.iter().map(|at| &all[*at]).collect(),
                around: all.split_at(index),
                known: &known,
                earlier: &steps,
                before,
                after: without_noise(&sums, last.body, before, end),
                pass: loops.0.last().map_or(0, |open| open.passes),
            };
            let (after, (subject, sentence, sums)) = (facts.after, facts.tell());
            let is_hit = matches!(subject, Subject::Snap { .. } | Subject::PushedOut);
            let (first_row, time, loops) = (row_of(&all[first]).number, last.time, loops.0.len());
            let step = Step { first_row, row: row.number, sums, sentence, before, after, time, subject, loops };
            let remark = is_hit.then(|| remark(&step, rows[place + 1..].iter().map(|(_, row)| *row), &facts)).flatten();
            steps.push(step);
            steps.extend(remark);
        }

        if let Some(error) = &trace.error {
            let row = rows[place_of(error.span.map_or(0, |span| span.start))].1;
            let (body, time) = steps.last().map_or((start, 0.0), |step| (step.after, step.time));
            steps.push(Step::still(row.number, body, time, Subject::Error, error.message()));
        } else if let Some(last) = steps.last_mut() {
            last.after = end;
        }
        Record { steps }
    }

    /// Where skipping the loop around step `from` leads: to the next pass in which something is
    /// hit, or else to the loop's end. `None` outside a loop.
    pub fn after_loop(&self, from: usize) -> Option<usize> {
        let (step, later) = (self.steps.get(from)?, self.steps.iter().enumerate().skip(from + 1));
        let is_found = |step: &Step| match &step.subject {
            Subject::Clip(clip) => clip.phase == ClipPhase::Used,
            subject => matches!(subject, Subject::Clear | Subject::Ground(_)),
        };
        if matches!(step.subject, Subject::Clip(_)) && !is_found(step) {
            return later.clone().find(|(_, step)| is_found(step)).map(|(index, _)| index);
        }
        let (mut next_pass, mut end) = (None, from);
        for (index, next) in later.filter(|_| step.loops > 0) {
            if next.loops < step.loops {
                end += usize::from(next.subject == Subject::LoopEnd);
                break;
            }
            match next.subject {
                Subject::Pass(_) if next.loops == step.loops => next_pass = Some(index),
                Subject::Snap { .. } | Subject::PushedOut | Subject::Response if next_pass.is_some() => {
                    return next_pass;
                }
                _ => {}
            }
            end = index;
        }
        (end > from).then_some(end)
    }
}

fn span_of(block: &Block) -> Range<usize> {
    block.rows[0].span.start..block.rows[block.rows.len() - 1].span.end
}

/// The places of each step's statements. They are those of one row, with its twin in y or its `else`.
fn group<'a>(
    all: &[StatementRun],
    is_stop: impl Fn(&StatementRun) -> bool,
    row_of: impl Fn(&StatementRun) -> &'a Row,
) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (index, statement) in all.iter().enumerate().filter(|(_, statement)| is_stop(statement)) {
        let takes_it = |group: &&mut Vec<usize>| {
            let (above, row) = (row_of(&all[group[group.len() - 1]]), row_of(statement));
            let is_twin = above.text.contains('x') && above.text.replace('x', "y") == row.text.replace('x', "y");
            let is_else = row.text.trim_start().starts_with("else ") && statement.kind == StatementKind::Plain;
            let goes_on = row.number == above.number || (row.number == above.number + 1 && (is_twin || is_else));
            goes_on && group.iter().all(|earlier| all[*earlier].span != statement.span)
        };
        match groups.last_mut().filter(takes_it) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    groups
}

/// A value that is all but what it was before, or what it is at the frame's end, is exactly that.
fn without_noise(sums: &Sums<'_>, body: Body, before: Body, end: Body) -> Body {
    let clean = |of: fn(Body) -> DVec2| {
        DVec2::from_array([0, 1].map(|axis| {
            let is_near = |other: &f64| (other - of(body)[axis]).abs() < sums.slack() / 2.0;
            [of(before)[axis], of(end)[axis]].into_iter().find(is_near).unwrap_or(sums.clean(of(body)[axis]))
        }))
    };
    Body { center: clean(|body| body.center), change: clean(|body| body.change), ..body }
}

/// A response that does nothing is a comment below the snap. It has no statement, yet is worth a step.
fn remark<'a>(snap: &Step, below: impl Iterator<Item = &'a Row>, facts: &Facts<'_>) -> Option<Step> {
    let is_other_case = |row: &&Row| row.text.trim_start().starts_with("else") || row.text.contains("platform");
    let row = below.take(3).find(|row| !is_other_case(row))?;
    let is_comment = row.text.trim_start().starts_with(['/', '#']);
    let sentence = facts.kept_velocity(&row.text).filter(|_| row.is_stop && is_comment)?;
    Some(Step { loops: snap.loops, ..Step::still(row.number, snap.after, snap.time, Subject::Response, sentence) })
}

/// The loops with stops that are under way, from the outermost.
#[derive(Default)]
struct Loops(Vec<OpenLoop>);

struct OpenLoop {
    /// The bytes of the header's row and the body.
    span: Range<usize>,
    depth: u32,
    passes: u32,
}

impl Loops {
    /// Takes in the next statement. `rows` begin with its own.
    fn follow<'a>(&mut self, statement: &StatementRun, is_stop: bool, mut rows: impl Iterator<Item = &'a Row>) {
        // A `break` or a `return` leaves a loop with no last test.
        let is_inside =
            |open: &OpenLoop| open.depth < statement.depth || open.span.contains(&statement.span.range().start);
        self.0.retain(is_inside);
        let (StatementKind::LoopTest(goes_on), true, Some(header)) = (statement.kind, is_stop, rows.next()) else {
            return;
        };
        let indent = |row: &Row| row.text.len() - row.text.trim_start().len();
        let last = rows.take_while(|row| row.text.trim().is_empty() || indent(row) > indent(header)).last();
        let span = header.span.start..last.unwrap_or(header).span.end;
        let passes = self.0.pop_if(|open| open.span == span).map_or(0, |open| open.passes) + 1;
        self.0.extend(goes_on.then_some(OpenLoop { span, depth: statement.depth, passes }));
    }
}
