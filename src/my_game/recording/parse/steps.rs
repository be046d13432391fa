//! Reads a recording's sites, steps and totals.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value as Json;

use super::boxes::bounds;
use super::{Checked, Reader, damage, look_up, name, ordinal};
use crate::base::geometry::DVec2;
use crate::base::text::one_line;
use crate::my_game::recording::format::{self, Id};
use crate::my_game::recording::{
    BoxMove, BoxTest, ConditionTotal, FrameSteps, Nearest, Outcomes, Part, Recording, Site, Step, StepAt, Totals,
    Value, limits,
};

impl Reader {
    pub(super) fn site(&mut self, site: format::Site) -> Checked<()> {
        self.count_entries(site.parts.len())?;
        let mut parts = Vec::new();
        for part in site.parts {
            let is_whole = part.operands.len() == part.operators.len() + 1
                && part.operands.iter().all(|operand| *operand < site.names.len());
            let (operators, operands) =
                if is_whole { (self.names(&part.operators)?, part.operands) } else { (Vec::new(), Vec::new()) };
            let line = self.source_line(site.source, part.line.unwrap_or(site.line))?;
            parts.push(Part { text: name(&part.text), line, operators, operands });
        }
        let read = Site {
            line: self.source_line(site.source, site.line)?,
            kind: site.kind,
            text: one_line(&site.text, limits::SENTENCE),
            names: self.names(&site.names)?,
            sets: self.names(&site.sets)?,
            parts,
            function: site.function,
            locals: self.names(&site.locals)?,
        };
        self.sites.insert(site.site, self.recording.sites.len());
        self.recording.sites.push(read);
        Ok(())
    }

    pub(super) fn steps(&mut self, line: format::Steps) -> Checked<()> {
        let frame = self.frame.ok_or("steps come before the first frame")?;
        let mut items = Vec::new();
        for item in line.steps {
            items.push(match item {
                Json::Null => None,
                Json::Number(index) => {
                    let copied = index.as_u64().and_then(|index| self.items.get(usize::try_from(index).ok()?));
                    copied.ok_or_else(|| format!("the frame before has no step {index} to copy"))?.clone()
                }
                step => Some(self.step(format::Step::deserialize(step).map_err(damage)?)?),
            });
            let others = |test: &BoxTest| test.groups.len() + test.hits.len();
            let mentions = |step: &Step| step.about.len() + step.test.as_ref().map_or(0, others);
            self.count_values(1 + items.last().and_then(Option::as_deref).map_or(0, mentions))?;
        }
        let dropped = line.dropped.iter().filter_map(|id| self.sites.get(id).copied()).collect();
        let partial = self.box_indices(&line.partial)?;
        self.recording.steps.insert(frame, FrameSteps { steps: without_gaps(&items), dropped, partial });
        self.items = items;
        Ok(())
    }

    pub(super) fn step(&mut self, step: format::Step) -> Checked<Arc<Step>> {
        self.count_entries(1 + step.hit.len())?;
        self.count_values(step.parts.len())?;
        let site = *look_up(&self.sites, step.at, "site")?;
        let of = step.of.map(|id| self.box_index(id)).transpose()?;
        let with = step.with.map(|id| self.box_index(id)).transpose()?;
        let hits = self.box_indices(&step.hit)?;
        let mut about = self.box_indices(&step.about)?;
        about.extend(of.iter().chain(&with).chain(&hits));
        about.sort_unstable();
        about.dedup();

        let asked = step.by.and_then(|by| <[f64; 2]>::try_from(by).ok()).map(DVec2::from);
        let asked = asked.filter(|by| by.abs().max_element() <= limits::COORDINATE);
        let to = step.r#box.as_deref().map(bounds).transpose()?;
        let groups = step.groups.iter().filter_map(|id| self.recording.file.groups.get(id).copied()).collect();
        let count = step.tested.map(|count| count.try_into().unwrap_or(u32::MAX));
        Ok(Arc::new(Step {
            site,
            values: self.values(&step.values)?,
            stored: self.values(&step.stored)?,
            parts: step.parts,
            outcome: step.is,
            about,
            inner: step.inner,
            passes: step.passes,
            pass: step.pass,
            moved: of.zip(to).map(|(of, to)| BoxMove { of, to, asked }),
            test: of.zip(count).map(|(of, count)| BoxTest { of, count, hits, with, groups, how: step.how }),
        }))
    }

    fn box_indices(&mut self, ids: &[Id]) -> Checked<Vec<usize>> {
        self.count_values(ids.len())?;
        ids.iter().map(|id| self.box_index(*id)).collect()
    }

    fn values(&mut self, values: &[Json]) -> Checked<Vec<Value>> {
        self.count_values(values.len())?;
        values.iter().map(|value| self.value(value)).collect()
    }

    pub(super) fn value(&mut self, value: &Json) -> Checked<Value> {
        Ok(match value {
            Json::Bool(truth) => Value::Truth(*truth),
            Json::Number(number) => number.as_f64().map_or(Value::Unknown, Value::Number),
            Json::String(word) if word == "None" => Value::None,
            Json::String(word) => word.parse().map_or(Value::Unknown, Value::Number),
            Json::Array(items) => match (items.first().and_then(Json::as_u64), items.len()) {
                (Some(id), 1) => Value::Box(self.box_index(id)?),
                (_, 2) => Deserialize::deserialize(value).map_or(Value::Unknown, Value::Vector),
                _ => Deserialize::deserialize(value).map_or(Value::Unknown, Value::Rect),
            },
            Json::Null | Json::Object(_) => Value::Unknown,
        })
    }

    pub(super) fn totals(&mut self, line: format::Totals) -> Checked<()> {
        let mut totals = Totals { frame: ordinal(line.totals, "totals")?, ..Totals::default() };
        for (source, numbers) in line.never {
            for number in numbers {
                totals.never_ran.push(self.source_line(source, number)?);
            }
        }
        totals.never_ran.sort_unstable();
        totals.never_ran.dedup();
        for condition in &line.conditions {
            let site = *look_up(&self.sites, condition.at, "site")?;
            let parts =
                condition.parts.iter().map(|part| self.outcomes(part, condition.sampled)).collect::<Checked<_>>()?;
            totals.conditions.push(ConditionTotal { site, whole: self.outcomes(condition, false)?, parts });
        }
        self.recording.totals = totals;
        Ok(())
    }

    fn outcomes(&mut self, outcomes: &format::Outcomes, is_sampled: bool) -> Checked<Outcomes> {
        let nearest = outcomes.nearest.as_ref().map(|nearest| -> Checked<Nearest> {
            let is_sampled = is_sampled || outcomes.sampled || nearest.sampled;
            Ok(Nearest { frame: nearest.frame, values: self.values(&nearest.values)?, is_sampled })
        });
        Ok(Outcomes { times_true: outcomes.r#true, times_false: outcomes.r#false, nearest: nearest.transpose()? })
    }
}

/// Leaves out the lines of files that the recording does not hold, and counts each step's inner steps without them.
fn without_gaps(items: &[Option<Arc<Step>>]) -> Vec<Arc<Step>> {
    let (mut steps, mut kept_before) = (Vec::new(), Vec::new());
    for (index, item) in items.iter().enumerate() {
        kept_before.push(steps.len());
        let Some(mut step) = item.clone() else { continue };
        let inner = (steps.len() - kept_before[index.saturating_sub(step.inner as usize)]) as u32;
        if inner != step.inner {
            Arc::make_mut(&mut step).inner = inner;
        }
        steps.push(step);
    }
    steps
}

/// Gives each box its steps, and the groups that it was tested against.
pub(super) fn index(recording: &mut Recording) {
    let Recording { steps, boxes, groups, .. } = recording;
    for (frame, detail) in steps.iter() {
        for (index, step) in (0..).zip(&detail.steps) {
            for about in &step.about {
                boxes[*about].steps.push(StepAt { frame: *frame, index });
            }
            let Some(test) = &step.test else { continue };
            let own_group = boxes[test.of].group;
            for other in test.with.iter().chain(&test.hits) {
                let group = boxes[*other].group;
                boxes[test.of].tested_groups.extend(group);
                boxes[*other].tested_groups.extend(own_group);
            }
            for group in &test.groups {
                boxes[test.of].tested_groups.insert(*group);
                groups[*group].tested_by.extend(own_group);
            }
        }
    }
}
