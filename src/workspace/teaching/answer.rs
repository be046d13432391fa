//! What a learner has made of one question.

use crate::quiz::Guess;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// The latest, which need not be the one that was scored.
    pub guess: Option<Guess>,
    /// Where a challenge's sliders were left. Empty if they are as the step sets them.
    pub sliders: Vec<f64>,
    pub score: Score,
}

/// It is settled once, by the first reveal or by meeting a challenge unaided.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Score {
    #[default]
    Unsettled,
    Right,
    /// The answer was shown after a wrong guess, or none.
    Missed,
}
