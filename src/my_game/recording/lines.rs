//! Which of a frame's steps bear on one box.

use super::{Recording, SiteKind, Step};

impl Recording {
    /// The indices of the steps that read, changed or tested a box, and of those that are about no box, such as a
    /// key's test. What ran inside another box's line is left out, and so is a loop that never comes to this box.
    pub fn lines_of(&self, index: usize, frame: u32) -> Vec<u32> {
        let (steps, group) = (self.steps_on(frame), self.boxes[index].group);
        let is_own = |step: &Step| {
            let tests_its_group =
                step.test.as_ref().zip(group).is_some_and(|(test, group)| test.groups.contains(&group));
            step.about.binary_search(&index).is_ok() || tests_its_group
        };
        let mut kept: Vec<u32> = Vec::new();
        // The steps from this one on ran inside another box's line.
        let mut start_of_other = usize::MAX;
        for (at, step) in steps.iter().enumerate().rev() {
            let is_kept = if is_own(step) {
                true
            } else if self.site_of(step).kind == SiteKind::For && step.pass.is_some() {
                kept.last() == Some(&(at as u32 + 1))
            } else if self.site_of(step).kind == SiteKind::For {
                kept.iter().any(|later| steps[*later as usize].site == step.site)
            } else if step.about.is_empty() {
                at < start_of_other
            } else {
                start_of_other = start_of_other.min(at.saturating_sub(step.inner as usize));
                false
            };
            kept.extend(is_kept.then_some(at as u32));
        }
        kept.reverse();
        kept
    }
}
