//! Recording a game: from this window where the host can run one, and otherwise with a file that the student saves.

use std::path::{Path, PathBuf};

use egui::{Button, TextEdit, Ui, vec2};

use super::{copyable, has_extension, small_print};
use crate::base::text::one_line;
use crate::base::{Problem, SceneError};
use crate::my_game::recording;
use crate::scene::levels::LevelOptions;
use crate::ui::files::{FileRequest, GameRequest, RecorderFile};
use crate::ui::host::Host;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::fields::{focus_unless_busy, style_text_selection};
use crate::ui::widgets::{error_label, main_button, numbered_step, tab, text, tighten_tabs};
use crate::workspace::Command;
use crate::workspace::open::{self, Opened};

#[derive(Clone, Copy, PartialEq)]
enum RecordingRoute {
    /// This window runs the game.
    Run,
    /// The student runs the recorder, as they would their game.
    Editor,
    Processing,
}

/// pygame's is first, and Processing's last.
const ROUTES: &[(RecordingRoute, &str)] = if Host::RUNS_GAMES {
    &[
        (RecordingRoute::Run, "pygame"),
        (RecordingRoute::Editor, "IDLE or Thonny"),
        (RecordingRoute::Processing, "Processing"),
    ]
} else {
    &[(RecordingRoute::Editor, "pygame"), (RecordingRoute::Processing, "Processing")]
};

#[derive(Default)]
pub struct RecordPage {
    /// An index into [`ROUTES`].
    route: usize,
    /// The main file of the game that was last chosen.
    game: Option<PathBuf>,
    /// The path that the user has typed. It is asked for once a recording has failed.
    python: Option<String>,
    is_running: bool,
    error: Option<String>,
}

impl RecordPage {
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn start(&mut self, game: PathBuf) {
        *self = RecordPage { game: Some(game), python: self.python.take(), is_running: true, ..RecordPage::default() };
    }

    /// Returns whether the recording opens.
    pub fn finish(&mut self, shared: &mut Shared<'_>, outcome: Result<Box<Opened>, SceneError>) -> bool {
        self.is_running = false;
        if outcome.is_err() {
            self.python.get_or_insert_default();
        }
        self.open(shared, outcome)
    }

    /// A dropped game is only chosen, since no file runs without a click. Returns whether a recording opens.
    pub fn take_file(&mut self, shared: &mut Shared<'_>, path: &Path, contents: Result<String, Problem>) -> bool {
        if is_a_game(path) && !self.is_running {
            self.error = None;
            if has_extension(path, &["pde"]) {
                self.route = ROUTES.len() - 1;
            } else {
                (self.route, self.game) = (0, Some(path.to_owned()));
            }
            return false;
        }
        let opened = match contents {
            Ok(text) if recording::is_recording(&text) => open::read(path, text, &LevelOptions::default()),
            Ok(_) => {
                let remedy = "Follow the steps here, and then open the file that ends in .framestep.";
                Err(Problem::new("this is not a recording", remedy).within(&file_name(path)))
            }
            Err(problem) => Err(problem.within(&file_name(path))),
        };
        self.open(shared, opened.map(Box::new))
    }

    fn open(&mut self, shared: &mut Shared<'_>, outcome: Result<Box<Opened>, SceneError>) -> bool {
        self.error = outcome.as_ref().err().map(|error| error.to_string().replace('`', ""));
        shared.send_all(outcome.ok().map(|opened| Command::Open(Ok(opened))));
        self.error.is_none()
    }

    pub fn show(&mut self, shared: &mut Shared<'_>, ui: &mut Ui) {
        if let Some(game) = self.game.as_ref().filter(|_| self.is_running) {
            return running(shared, ui, game);
        }
        ui.horizontal_wrapped(|ui| {
            tighten_tabs(ui);
            for (index, (_, title)) in ROUTES.iter().enumerate() {
                if ui.add(tab(ui, title, TextSize::Body, index == self.route)).clicked() {
                    self.route = index;
                    self.error = None;
                }
            }
        });
        if let Some(error) = &self.error {
            error_label(ui, error);
        }
        match ROUTES[self.route].0 {
            RecordingRoute::Run => run_from_here(shared, ui, self.game.as_deref(), self.python.as_mut()),
            RecordingRoute::Editor => run_from_an_editor(shared, ui),
            RecordingRoute::Processing => add_to_a_sketch(shared, ui),
        }
    }
}

pub fn is_a_game(path: &Path) -> bool {
    has_extension(path, &["py", "pyw", "pde"])
}

fn running(shared: &mut Shared<'_>, ui: &mut Ui, game: &Path) {
    ui.label(text(format!("Recording {}…", file_name(game)), TextSize::Title.bold(), shared.palette.accent));
    ui.label("Play until it goes wrong, then close the game's window. The recording will open here.");
    if ui.button("Stop the game").clicked() {
        shared.request_file(FileRequest::Game(GameRequest::Stop));
    }
}

fn run_from_here(shared: &mut Shared<'_>, ui: &mut Ui, game: Option<&Path>, python: Option<&mut String>) {
    let python = python.and_then(|typed| ask_for_python(ui, typed));
    let start =
        if game.is_some() { "Record runs your game." } else { "Choose the file that starts your game, and it runs." };
    ui.label(format!("{start} Play until it goes wrong, then close its window."));
    ui.horizontal_wrapped(|ui| {
        let label = game.map_or("Choose my game…".to_owned(), |game| format!("Record {}", file_name(game)));
        let start = ui.add(main_button(shared.palette, &label));
        focus_unless_busy(ui, &start);
        if start.clicked() {
            let request = game.map_or(GameRequest::Pick, |game| GameRequest::Record(game.to_owned(), python));
            shared.request_file(FileRequest::Game(request));
        }
        let another = Button::new("Another game…").min_size(vec2(0.0, start.rect.height()));
        if game.is_some() && ui.add(another).clicked() {
            shared.request_file(FileRequest::Game(GameRequest::Pick));
        }
    });
    ui.add_space(4.0);
    small_print(ui, "Or in a terminal, in the game's folder:");
    copyable(shared, ui, &command_for(game));
    small_print(ui, "Your code is not changed. The recording is saved beside it.");
}

fn ask_for_python(ui: &mut Ui, typed: &mut String) -> Option<PathBuf> {
    style_text_selection(ui);
    let hint = "Your Python: paste what your editor prints for  import sys; print(sys.executable)";
    ui.add(TextEdit::singleline(typed).hint_text(hint).desired_width(f32::INFINITY)).accessible_name("Python");
    // Windows puts quotes round a copied path.
    Some(typed.trim().trim_matches('"')).filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn run_from_an_editor(shared: &mut Shared<'_>, ui: &mut Ui) {
    numbered_step(ui, 1, |ui| {
        ui.label("Put the recorder in your game's folder.");
        save_button(shared, ui, RecorderFile::Pygame, "the recorder");
    });
    numbered_step(ui, 2, |ui| {
        let name = RecorderFile::Pygame.file_name();
        ui.label(format!("Open {name} in IDLE or Thonny, and run it. Play until it goes wrong, then quit."));
    });
    numbered_step(ui, 3, |ui| open_the_result(shared, ui));
}

fn add_to_a_sketch(shared: &mut Shared<'_>, ui: &mut Ui) {
    numbered_step(ui, 1, |ui| {
        ui.label("Put this tab in your sketch's folder, and open the sketch again.");
        save_button(shared, ui, RecorderFile::Processing, "the tab");
    });
    numbered_step(ui, 2, |ui| {
        ui.label("Add this at the end of draw(), with your own names. Play until it goes wrong, then quit.");
        copyable(shared, ui, recording::PROCESSING_CALL);
        small_print(ui, "walls is your list of walls. The tab's first lines show other ways to call it.");
    });
    numbered_step(ui, 3, |ui| open_the_result(shared, ui));
}

fn save_button(shared: &mut Shared<'_>, ui: &mut Ui, recorder: RecorderFile, noun: &str) {
    let label = if Host::RUNS_GAMES { format!("Save {noun}…") } else { format!("Download {noun}") };
    let save = ui.add(main_button(shared.palette, &label));
    focus_unless_busy(ui, &save);
    if save.clicked() {
        shared.request_file(FileRequest::Game(GameRequest::SaveRecorder(recorder)));
    }
}

fn open_the_result(shared: &mut Shared<'_>, ui: &mut Ui) {
    ui.label("A .framestep file appears in that folder. Drop it here.");
    if ui.button("Open the recording…").clicked() {
        shared.request_file(FileRequest::Game(GameRequest::PickRecording));
    }
}

fn command_for(game: Option<&Path>) -> String {
    let name = game.and_then(Path::file_name).map_or("game.py".into(), |name| name.to_string_lossy());
    if name.chars().all(|sign| sign.is_alphanumeric() || "._-".contains(sign)) {
        format!("framestep record {name}")
    } else {
        format!("framestep record \"{name}\"")
    }
}

fn file_name(path: &Path) -> String {
    one_line(&path.file_name().unwrap_or_default().to_string_lossy(), 30)
}
