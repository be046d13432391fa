//! What a learner has made of one question.

use crate::lesson::quiz::Guess;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// The latest, which need not be the one that was scored.
    pub guess: Option<Guess>,
    /// Where a challenge's sliders were left. Empty if they are as the step sets them.
    pub sliders: Vec<f64>,
    pub score: Score,
    /// The answer that was scored, in words, so that it outlasts a change to the lesson. It is empty if none was
    /// given, and `None` until the score is settled, or in a record from before first answers were kept.
    pub first: Option<String>,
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
