//! What the page asks of the app.

use std::cell::{OnceCell, RefCell};
use std::hash::{DefaultHasher, Hasher};
use std::rc::Rc;

use eframe::web_sys::HtmlCanvasElement;
use eframe::{WebOptions, WebRunner};
use egui::Context;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::{Host, HostEvent, Page, Store};
use crate::base::Problem;
use crate::lesson::class::Pile;
use crate::run;
use crate::scene::{self, limits, presets};
use crate::ui::App;
use crate::workspace::open;
use crate::workspace::{Notice, Session, link};

/// A scene with more is not packed into the address bar after every change.
const MOST_PLATFORMS_IN_ADDRESS: usize = 2000;

/// What a tab keeps across a reload.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct TabSession {
    workspace: Option<Session>,
    /// The lines pasted into My game.
    printout: String,
}

#[wasm_bindgen]
pub struct Running {
    runner: WebRunner,
    ctx: Context,
    /// The files of one drop, while the page is passing them in.
    submitted: RefCell<Pile>,
}

/// Carries on from `session` and its `recording` if there is one, and otherwise opens the link in `fragment`, if any.
#[wasm_bindgen]
pub async fn start(
    canvas: HtmlCanvasElement,
    page: Page,
    fragment: String,
    session: Option<String>,
    recording: Option<String>,
) -> Result<Running, JsValue> {
    let runner = WebRunner::new();
    let shared = Rc::new(OnceCell::new());
    let context = Rc::clone(&shared);
    let create = move |creation: &eframe::CreationContext<'_>| {
        let ctx = context.get_or_init(|| creation.egui_ctx.clone());
        let unpack = |packed: String| link::unpack(&packed, 2 * limits::FILE_BYTES).ok();
        let session = session.and_then(unpack);
        let session: TabSession = session.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        let resumed = session.workspace.as_ref().and_then(|kept| kept.resume_with(recording.and_then(unpack)));
        let host = Host { store: Store(page), events: RefCell::default() };
        let mut app = match resumed {
            Some(workspace) => App::showing(ctx, workspace, host),
            None if fragment.len() > 1 => App::new(ctx, open::open_link(&fragment), host),
            None => App::new(ctx, Ok(presets::opening().scene().into()), host),
        };
        app.dialogs.my_game.paste.lines = session.printout;
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    runner.start(canvas, WebOptions { dithering: false, ..WebOptions::default() }, Box::new(create)).await?;
    Ok(Running { runner, ctx: shared.get().cloned().unwrap_or_default(), submitted: RefCell::default() })
}

#[wasm_bindgen]
impl Running {
    /// There are no `bytes` if the page could not read it.
    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(&self, name: &str, bytes: Option<Vec<u8>>) {
        let unread = || Problem::new("this is a folder, or cannot be read", "Open the level or scene inside it.");
        let text = bytes.ok_or_else(unread).and_then(|bytes| scene::read_all(bytes.as_slice()));
        self.hand_in(HostEvent::File { path: name.into(), text });
    }

    #[wasm_bindgen(js_name = addSubmitted)]
    pub fn add_submitted(&self, path: &str, bytes: &[u8]) {
        self.submitted.borrow_mut().add(path, bytes);
    }

    /// Offers all that has been added as a class.
    #[wasm_bindgen(js_name = offerSubmitted)]
    pub fn offer_submitted(&self, is_asked_for: bool) {
        self.hand_in(HostEvent::Class { pile: Box::new(self.submitted.take()), is_asked_for });
    }

    /// After Back, Forward or a new address. `entry` is what the page was showing there, if it was this very page.
    pub fn navigate(&self, entry: Option<u32>, address: String) {
        self.hand_in(HostEvent::Navigated { entry, address });
    }

    #[wasm_bindgen(js_name = reportDone)]
    pub fn report_done(&self, words: String) {
        self.hand_in(HostEvent::Notice(Notice::Done(words)));
    }

    #[wasm_bindgen(js_name = reportFailure)]
    pub fn report_failure(&self, words: String) {
        self.hand_in(HostEvent::Notice(Notice::Failure(words)));
    }

    #[wasm_bindgen(js_name = pictureProgress)]
    pub fn picture_progress(&self, name: &str, done: usize, of: usize) {
        self.hand_in(HostEvent::PictureProgress { path: name.into(), done, of });
    }

    #[wasm_bindgen(js_name = pictureSaved)]
    pub fn picture_saved(&self, name: &str, error: Option<String>) {
        self.hand_in(HostEvent::PictureSaved(name.into(), error.map_or(Ok(()), Err)));
    }

    /// For the address bar. Empty if the scene is too large, and for a recording, whose source only Share may give out.
    pub fn fragment(&self) -> String {
        let app = self
            .runner
            .app_mut::<App>()
            .filter(|app| app.workspace.activity().game().is_none())
            .filter(|app| app.workspace.viewer().scene().platforms.len() <= MOST_PLATFORMS_IN_ADDRESS);
        app.and_then(|app| app.workspace.link().ok()).unwrap_or_default()
    }

    pub fn session(&self) -> Option<String> {
        let app = self.runner.app_mut::<App>()?;
        let session = TabSession {
            workspace: Some(Session::of(&app.workspace)),
            printout: app.dialogs.my_game.paste.lines.clone(),
        };
        Some(link::pack(&serde_json::to_string(&session).ok()?))
    }

    /// The session's recording, packed. That is slow, so the page asks only when the hash has changed.
    pub fn recording(&self) -> Option<String> {
        Session::recording_of(&self.runner.app_mut::<App>()?.workspace).map(|text| link::pack(&text))
    }

    #[wasm_bindgen(js_name = recordingHash)]
    pub fn recording_hash(&self) -> Option<String> {
        let text = Session::recording_of(&self.runner.app_mut::<App>()?.workspace)?;
        let mut hasher = DefaultHasher::new();
        hasher.write(text.as_bytes());
        Some(hasher.finish().to_string())
    }

    /// Whether anything that was changed here is in no file.
    #[wasm_bindgen(js_name = hasUnsavedWork)]
    pub fn has_unsaved_work(&self) -> bool {
        self.runner.app_mut::<App>().is_some_and(|app| app.unsaved.keeper.has_copies())
    }

    /// For a page that may be about to close. Returns whether all of it was stored.
    #[wasm_bindgen(js_name = keepUnsavedWork)]
    pub fn keep_unsaved_work(&self) -> bool {
        self.runner.app_mut::<App>().is_some_and(|mut app| {
            app.files(&self.ctx).keep_work_now();
            app.unsaved.keeper.at_risk().next().is_none()
        })
    }

    fn hand_in(&self, event: HostEvent) {
        if let Some(app) = self.runner.app_mut::<App>() {
            app.host.events.borrow_mut().push(event);
        }
        self.ctx.request_repaint();
    }
}

/// The same as `trace_hash` in `framestep presets --format json`.
#[wasm_bindgen(js_name = traceHash)]
pub fn trace_hash(preset: &str) -> Option<String> {
    presets::find(preset).map(|preset| run::trace_hash(preset.scene()))
}
