//! How high and how far a jump goes, which numbers give a wanted jump, and where one jump or
//! a chain of them can get to. All of it is found by running the real stepper.

mod airtime;
mod answer;
mod feet_grid;
mod flight;
mod gap;
mod ground;
mod ledge;
mod measure;
mod miss;
mod player;
mod reach;
mod routes;
mod search;
mod solve;
mod targets;
mod words;

pub use airtime::{RunJump, first_airtime};
pub use answer::{Landing, ReachAnswer};
pub use gap::Gap;
pub use measure::{JumpArc, NoArc, measure};
pub use reach::{Reach, reachable_platforms};
pub use routes::Routes;
pub use solve::{NoSolution, Solution, Wish, solve};
pub use words::{FRAMES_PER_SECOND, order_needed, pixels, seconds, sign_hint, tiles};

#[cfg(test)]
mod tests;
