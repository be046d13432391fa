//! What is open. Each kind owns its state and its commands.

use std::rc::Rc;

use crate::base::Problem;
use crate::base::text::one_line;
use crate::my_game::printout::PrintedGame;
use crate::picture::{Board, Layer};
use crate::scene::{Screen, presets};
use crate::script::ScriptError;
use crate::workspace::link::{self, Moment};
use crate::workspace::viewer::Rules;
use crate::workspace::viewer::fields::{self, Field};
use crate::workspace::{Document, OpenGame, OpenLab, OpenLesson, OpenScene, Viewer};

pub enum Activity {
    Scene(Box<OpenScene>),
    Lesson(Box<OpenLesson>),
    Game(Box<OpenGame>),
}

impl Activity {
    pub fn lesson(&self) -> Option<&OpenLesson> {
        match self {
            Activity::Lesson(open) => Some(open),
            Activity::Scene(_) | Activity::Game(_) => None,
        }
    }

    pub fn lab(&self) -> Option<&OpenLab> {
        self.lesson()?.lab()
    }

    pub(super) fn lab_mut(&mut self) -> Option<&mut OpenLab> {
        match self {
            Activity::Lesson(open) => open.lab.as_mut(),
            Activity::Scene(_) | Activity::Game(_) => None,
        }
    }

    pub fn game(&self) -> Option<&OpenGame> {
        match self {
            Activity::Game(open) => Some(open),
            Activity::Scene(_) | Activity::Lesson(_) => None,
        }
    }

    pub fn title(&self, viewer: &Viewer) -> String {
        one_line(self.lesson().map_or(&viewer.scene().title, |open| &open.lesson().title), 80)
    }

    /// The lanes as they are on screen.
    pub fn board<'a>(&self, viewer: &'a Viewer) -> Board<'a> {
        let board = viewer.board();
        match self {
            Activity::Scene(open) => Board {
                measures_jumps: viewer.view.screen() == Screen::Step,
                diagnosis: open.diagnosis(viewer),
                ..board
            },
            Activity::Lesson(open) => {
                let guess = open.guess_mark(viewer.frame(), viewer.body().center);
                let check = open.lab().map(|lab| lab.marks(viewer)).unwrap_or_default();
                // A sprite that is only asked about a move has no path, and that move has an arrow of its own.
                let layers = match check.travel {
                    Some(_) => board.layers.without(Layer::Arrows).without(Layer::Ghosts),
                    None => board.layers,
                };
                Board { is_lesson: true, names_methods: open.step().names_methods, guess, check, layers, ..board }
            }
            Activity::Game(_) => board,
        }
    }

    /// What is wrong with the typed code.
    pub fn code_error(&self, viewer: &Viewer) -> Option<ScriptError> {
        self.lab().and_then(OpenLab::problem).cloned().or_else(|| viewer.code_error())
    }

    /// Of the printout that a scene is held against.
    pub fn diagnosis(&self, viewer: &Viewer) -> Option<Rc<PrintedGame>> {
        match self {
            Activity::Scene(open) => open.diagnosis(viewer),
            Activity::Lesson(_) | Activity::Game(_) => None,
        }
    }

    /// What was found in a student's printout or recording, or how its replay went.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn report(&self, viewer: &Viewer) -> Option<super::GameReport> {
        match self {
            Activity::Scene(open) => open.diagnosis(viewer).map(|diagnosis| super::GameReport::of_printout(&diagnosis)),
            Activity::Lesson(_) => None,
            Activity::Game(open) => Some(open.replay_report(viewer).unwrap_or_else(|| open.report())),
        }
    }

    pub(super) fn has_unsaved_work(&self, document: &Document) -> bool {
        match self {
            Activity::Scene(_) => document.has_unsaved_work(),
            // A lesson keeps its answers in its own way, and only edited code is the learner's own.
            Activity::Lesson(_) => document.has_edited_code(),
            // A replay's lane is chosen by its cure, and is no work of the user's.
            Activity::Game(_) => document.has_unsaved_work() && document.is_edited(),
        }
    }

    pub(super) fn rules(&self, screen: Screen) -> Rules {
        match self {
            Activity::Scene(open) => open.rules(),
            Activity::Lesson(open) => open.rules(),
            Activity::Game(open) => open.rules(screen),
        }
    }

    pub(super) fn undo_or_redo(&self, step: fn(&mut Document), viewer: &mut Viewer) {
        viewer.undo_or_redo(step);
        if let Activity::Game(open) = self {
            open.keep_to_the_shown_frames(viewer);
        }
    }

    /// The fragment of a link to this very moment.
    pub fn link(&self, viewer: &Viewer) -> Result<String, Problem> {
        let fields = self.fields(viewer);
        match self {
            Activity::Scene(_) => {
                let preset = presets::all().find(|preset| preset.scene() == *viewer.document.original());
                let scene = (preset.is_none() || viewer.document.is_edited())
                    .then(|| viewer.scene().with_only_code_of(viewer.document.lanes()));
                link::write(preset.map(|preset| preset.name), scene.as_deref(), &fields)
            }
            Activity::Lesson(open) => link::write_lesson(open.lesson(), &fields),
            Activity::Game(open) => link::write_recording(open.as_opened(), &fields),
        }
    }

    pub(super) fn fields(&self, viewer: &Viewer) -> Vec<(String, String)> {
        match self {
            Activity::Scene(_) => fields::write(viewer, OpenScene::fields(viewer)),
            Activity::Lesson(open) => open.fields(viewer),
            Activity::Game(open) => fields::write(viewer, open.fields(viewer)),
        }
    }

    /// For the user's own return to this moment, after Back or a reload. A link leaves the layout out.
    pub(super) fn own_fields(&self, viewer: &Viewer) -> Vec<(String, String)> {
        [self.fields(viewer), fields::layout(viewer)].concat()
    }

    /// A field that cannot be used is named in a notice, and the rest still are.
    pub(super) fn go_to_moment(&mut self, Moment { changed, mut fields }: Moment, viewer: &mut Viewer) {
        /// These decide what the other fields mean, and so are applied before them, even in a link that was typed.
        const FIRST_FIELDS: [&str; 9] =
            ["finding", "box", "step", "sums", "reveal", "summary", "screen", "lanes", "lane"];
        /// Other fields move the cursor, so these are applied after them.
        const LAST_FIELDS: [&str; 2] = ["frame", "line"];

        if let Some(scene) = changed {
            let lanes = scene.view.lanes.clone();
            viewer.document.start_from(*scene);
            viewer.document.open_with_lanes(lanes);
            viewer.view.follow_sprite(viewer.scene().main_sprite());
            viewer.follow_document();
        }
        fields.sort_by_key(|(key, _)| {
            let place_in = |keys: &[&str]| keys.iter().position(|listed| listed == key);
            (place_in(&LAST_FIELDS), place_in(&FIRST_FIELDS).unwrap_or(usize::MAX))
        });
        let mut unused = Vec::new();
        for (key, value) in &fields {
            let field = Field { key, value };
            let applied = match self {
                Activity::Scene(_) => OpenScene::apply_field(field, viewer),
                Activity::Lesson(open) => open.apply_field(field, viewer),
                Activity::Game(open) => open.apply_field(field, viewer),
            };
            if applied.is_none() {
                unused.push(format!("{key}={}", one_line(value, 30)));
            }
            viewer.follow_document();
        }
        if !unused.is_empty() {
            let unused = one_line(&unused.join(", "), 160);
            viewer.fail(format!("Part of the link was not understood: {unused}. It may have been cut off."));
        }
    }
}
