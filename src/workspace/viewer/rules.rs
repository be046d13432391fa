//! What an activity asks of the viewer. Each activity works these out from its own state.

use std::sync::Arc;

use crate::my_game::recording::RecordedGame;
use crate::physics::World;
use crate::picture::Hidden;
use crate::run::History;

#[derive(Clone, Default)]
pub struct Rules {
    pub freedom: Freedom,
    /// The frame that time may not pass, while a question waits for its prediction.
    pub held_at: Option<u32>,
    /// A question or a challenge is open, so the code must stay as the lesson has it.
    pub is_asking: bool,
    pub hidden: Hidden,
    /// Whether runs may go past the scene's last frame while they have something to show.
    pub runs_on: bool,
    /// Whether even a quantity that never changes is listed and plotted.
    pub shows_every_value: bool,
    /// Recorded frames to show as a lane. The document's scene is their replay.
    pub recorded: Option<Arc<RecordedLane>>,
    /// The recorded frame that the camera is fitted to, in place of the current one.
    pub close_on: Option<u32>,
}

/// How much of the scene the user may change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Freedom {
    #[default]
    Whole,
    /// Only what a lesson's step has sliders for.
    Sliders,
    /// A replay's settings. It keeps the recorded keys and solids, except on Jump.
    Replay,
}

/// Recorded frames with the world that they were in, which no slider reaches.
#[derive(Debug)]
pub struct RecordedLane {
    pub game: Arc<RecordedGame>,
    pub world: World,
    pub history: History,
}

impl RecordedLane {
    pub fn new(game: Arc<RecordedGame>) -> Arc<RecordedLane> {
        let world = World::new(game.scene.clone());
        Arc::new(RecordedLane { history: History::of_game(&world, &game), world, game })
    }
}
