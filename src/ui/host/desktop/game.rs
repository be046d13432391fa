//! Runs a student's game under the recorder, while the window stays awake.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use egui::Context;

use crate::base::SceneError;
use crate::my_game::recording::Launch;
use crate::workspace::open::{self, Opened};

const POLL: Duration = Duration::from_millis(50);

/// Dropping it leaves the game running, and its recording is still written.
pub struct RunningGame {
    stop: Sender<()>,
    outcome: Receiver<Result<Opened, SceneError>>,
}

impl RunningGame {
    /// A thread looks for Python, waits for the game and reads its recording, since each may take seconds.
    pub fn start(ctx: &Context, launch: Launch) -> RunningGame {
        // On Windows, `open_window` has freed the console.
        let launch = Launch { has_no_console: cfg!(windows), ..launch };
        let (stop, asked_to_stop) = mpsc::channel();
        let (sender, outcome) = mpsc::channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            // The window may have closed.
            let _ = sender.send(record(&launch, &asked_to_stop));
            ctx.request_repaint();
        });
        RunningGame { stop, outcome }
    }

    pub fn stop(&self) {
        // The game may have ended already.
        let _ = self.stop.send(());
    }

    /// Given once, when the game has ended.
    pub fn outcome(&self) -> Option<Result<Opened, SceneError>> {
        self.outcome.try_recv().ok()
    }
}

fn record(launch: &Launch, asked_to_stop: &Receiver<()>) -> Result<Opened, SceneError> {
    let mut game = launch.start()?;
    while !game.has_ended() {
        if asked_to_stop.try_recv().is_ok() {
            game.stop();
        }
        std::thread::sleep(POLL);
    }
    open::open_recorded(&game.finish()?, launch.replay.as_deref())
}
