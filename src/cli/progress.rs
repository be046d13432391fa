//! A progress bar for work that may be slow.

use std::io::{self, IsTerminal};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work that is done within this many milliseconds shows no bar.
const PATIENCE: u128 = 500;

/// The bar is drawn only on a terminal, and cleared when it is dropped.
pub(super) struct DelayedBar(ProgressBar);

impl DelayedBar {
    pub fn new(total: u64) -> DelayedBar {
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left").expect("the template is fixed");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        DelayedBar(bar.with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn advance(&self, by: u64) {
        if self.is_hidden() && self.0.elapsed().as_millis() > PATIENCE && io::stderr().is_terminal() {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(by);
    }

    pub fn is_hidden(&self) -> bool {
        self.0.is_hidden()
    }

    /// Takes the bar off the screen while something is printed.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}
