//! Work is counted, not timed, so a run that is too big ends on the same frame on every machine.

use std::cell::Cell;

/// The work that a run may still do. One unit is about the time of one box test.
#[derive(Debug)]
pub struct Budget {
    left: Cell<u64>,
}

/// The budget has run out, so the question that was being asked has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfWork;

/// The result of anything that spends from a budget.
pub type Budgeted<T> = Result<T, OutOfWork>;

impl Budget {
    pub fn new(work: u64) -> Budget {
        Budget { left: Cell::new(work) }
    }

    pub fn left(&self) -> u64 {
        self.left.get()
    }

    #[inline]
    pub fn spend(&self, work: usize) -> Budgeted<()> {
        let left = self.left().saturating_sub(work as u64);
        self.left.set(left);
        if left == 0 { Err(OutOfWork) } else { Ok(()) }
    }
}
