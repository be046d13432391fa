//! What every panel and dialog is given: the workspace to read, and somewhere to put requests.

use egui::{Button, Context, Response, Ui};

use crate::picture::{Board, Ink};
use crate::ui::actions::Action;
use crate::ui::files::FileRequest;
use crate::ui::host::Clipping;
use crate::ui::panels::gallery::Section;
use crate::ui::teaching::progress::Forget;
use crate::ui::theme::Palette;
use crate::workspace::{Activity, Command, EntryId, OpenLesson, ViewChange, Viewer, Workspace};

/// Something for the app to do once the screen frame has been drawn.
pub enum AppRequest {
    Apply(Box<Command>),
    Perform(Action),
    /// Perform it in the next screen frame.
    Defer(Action),
    /// Open the gallery at this section.
    Browse(Section),
    File(FileRequest),
    /// Save the open lesson's answers and code under this student's name.
    HandIn(String),
    Copy(Clipping),
    Forget(Forget),
    /// The address that links lead to, as the user has typed it.
    KeepSite(String),
}

impl AppRequest {
    /// Whether its outcome shows on the scene's screen, which the gallery must then uncover.
    pub fn concerns_the_scene(&self) -> bool {
        use Action::{Gallery, Help, LargerText, Lessons, SmallerText, Theme};
        match self {
            AppRequest::Apply(command) => {
                !matches!(**command, Command::View(ViewChange::Highlight(_)) | Command::EndGesture)
            }
            AppRequest::Perform(action) => {
                !matches!(action, Gallery | Lessons | Help | Theme | LargerText | SmallerText)
            }
            _ => !matches!(self, AppRequest::Defer(_) | AppRequest::Forget(_)),
        }
    }
}

pub struct Shared<'a> {
    pub viewer: &'a Viewer,
    /// For the few panels that differ by activity. An activity's own panels are handed its state.
    pub activity: &'a Activity,
    workspace: &'a Workspace,
    pub palette: Palette,
    /// A text box had the keys when this screen frame began.
    pub is_typing: bool,
    requests: Vec<AppRequest>,
    /// The colour of the quantity that the pointer is over.
    highlight: Option<Ink>,
}

impl<'a> Shared<'a> {
    pub fn new(ctx: &Context, workspace: &'a Workspace) -> Shared<'a> {
        Shared {
            viewer: workspace.viewer(),
            activity: workspace.activity(),
            workspace,
            palette: Palette::of(ctx),
            is_typing: ctx.text_edit_focused(),
            requests: Vec::new(),
            highlight: None,
        }
    }

    pub fn title(&self) -> String {
        self.workspace.title()
    }

    pub fn board(&self) -> Board<'a> {
        self.activity.board(self.viewer)
    }

    pub fn way_back(&self) -> Option<(EntryId, &'a str)> {
        self.workspace.way_back()
    }

    pub fn has_entry(&self, id: EntryId) -> bool {
        self.workspace.has_entry(id)
    }

    pub fn can_undo(&self) -> bool {
        self.workspace.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.workspace.can_redo()
    }

    pub fn send(&mut self, command: impl Into<Command>) {
        self.requests.push(AppRequest::Apply(Box::new(command.into())));
    }

    pub fn send_all(&mut self, commands: impl IntoIterator<Item = Command>) {
        self.requests.extend(commands.into_iter().map(Box::new).map(AppRequest::Apply));
    }

    /// A text box gives up its value only when it is left, so an action leaves it first and then waits.
    pub fn request_action(&mut self, ctx: &Context, action: Action) {
        if self.is_typing {
            ctx.memory_mut(egui::Memory::stop_text_input);
            self.requests.push(AppRequest::Defer(action));
        } else {
            self.request_action_now(action);
        }
    }

    pub fn request_action_now(&mut self, action: Action) {
        self.requests.push(AppRequest::Perform(action));
    }

    pub fn request_file(&mut self, request: FileRequest) {
        self.requests.push(AppRequest::File(request));
    }

    pub fn request_gallery(&mut self, section: Section) {
        self.requests.push(AppRequest::Browse(section));
    }

    pub fn copy(&mut self, clipping: Clipping) {
        self.requests.push(AppRequest::Copy(clipping));
    }

    pub fn hand_in(&mut self, name: String) {
        self.requests.push(AppRequest::HandIn(name));
    }

    pub fn keep_site(&mut self, site: String) {
        self.requests.push(AppRequest::KeepSite(site));
    }

    pub fn request_forgetting(&mut self, what: Forget) {
        self.requests.push(AppRequest::Forget(what));
    }

    /// Adds a button that does `action`, with its help and keys as the tooltip.
    pub fn action_button(&mut self, ui: &mut Ui, action: Action, button: Button<'_>) -> Response {
        let response = ui.add(button).on_hover_text(format!("{}   {}", action.help(), action.keys_text()));
        let goes_onward = action == Action::Forward && self.activity.lesson().is_some();
        // A walk takes clicks as fast as they come, but they are timed too, since its last one opens the next step.
        let is_stray = goes_onward
            && is_second_click(ui.ctx(), &response)
            && !self.activity.lesson().is_some_and(OpenLesson::is_walk);
        if response.clicked() && !is_stray {
            self.request_action(ui.ctx(), action);
        }
        response
    }

    /// Lights up the quantity of this colour everywhere, for this screen frame.
    pub fn highlight(&mut self, ink: Ink) {
        self.highlight = Some(ink);
    }

    /// A lesson or presenter mode has the screen, and the lanes cannot be changed.
    pub fn is_teaching(&self) -> bool {
        self.activity.lesson().is_some() || self.viewer.view().is_presenting()
    }

    /// The requests in the order made, then those that follow from where the pointer now is.
    pub fn into_requests(mut self, ctx: &Context) -> Vec<AppRequest> {
        if self.highlight != self.viewer.view().highlight() {
            self.send(Command::View(ViewChange::Highlight(self.highlight)));
        }
        if self.viewer.document().in_gesture() && !ctx.input(|input| input.pointer.any_down()) {
            self.send(Command::EndGesture);
        }
        self.requests
    }
}

/// Whether the button was clicked hard upon the click before. On Reveal that would skip the explanation, and on Next
/// it would give away the next answer.
fn is_second_click(ctx: &Context, button: &Response) -> bool {
    /// Seconds, as most systems have it. egui's own is shorter.
    const DOUBLE_CLICK: f64 = 0.5;
    if !button.clicked_by(egui::PointerButton::Primary) {
        return false;
    }
    let id = egui::Id::unique("last click forward");
    let now = ctx.input(|input| input.time);
    let before = ctx.data(|data| data.get_temp::<f64>(id));
    ctx.data_mut(|data| data.insert_temp(id, now));
    before.is_some_and(|then| now - then < DOUBLE_CLICK)
}
