//! What each action does.

use egui::{Context, Theme};

use crate::base::geometry::dvec2;
use crate::code::Language;
use crate::scene::{Edit, Scene, Screen};
use crate::ui::actions::Action;
use crate::ui::dialogs::share;
use crate::ui::files::FileRequest;
use crate::ui::host::Clipping;
use crate::ui::panels::gallery::Section;
use crate::ui::panels::inspector;
use crate::ui::{App, theme};
use crate::workspace::{Command, LessonCommand, Playback, SceneCommand, Unit, Workspace};

const ZOOM_STEP: f64 = 1.5;
/// How far a key pans, as a share of the view.
const PAN_STEP: f64 = 1.0 / 8.0;

impl App {
    pub(super) fn perform(&mut self, ctx: &Context, action: Action) {
        let workspace = &self.workspace;
        if workspace.viewer().view().screen() == Screen::SafeSpeeds
            && action.needs_the_stage(workspace.activity().lesson().is_some())
        {
            return;
        }
        let is_presenting = workspace.viewer().view().is_presenting();
        let speed = workspace.viewer().timeline().playback().frames_per_second();
        let pan = |x, y| Command::Pan(dvec2(x, y) * workspace.viewer().view().camera().area().size() * PAN_STEP);
        let command = match action {
            Action::NextFrame => Command::Next(Unit::Frame),
            Action::BackFrame => Command::Back(Unit::Frame),
            Action::NextLine => Command::Next(Unit::Line),
            Action::BackLine => Command::Back(Unit::Line),
            Action::Forward if workspace.activity().lesson().is_some() => Command::Lesson(LessonCommand::Onward),
            Action::Forward => Command::Next(workspace.viewer().timeline().unit()),
            Action::Back if workspace.activity().lesson().is_some() => Command::Lesson(LessonCommand::Backward),
            Action::Back => Command::Back(workspace.viewer().timeline().unit()),
            Action::SkipLoop => Command::SkipLoop,
            Action::Play => Command::TogglePlay,
            Action::Steer => Command::Scene(SceneCommand::ToggleSteering),
            Action::Restart => Command::GoToStart,
            Action::End => Command::GoToEnd,
            Action::Slower => {
                Command::SetSpeed(Playback::SPEEDS.into_iter().rfind(|other| *other < speed).unwrap_or(speed))
            }
            Action::Faster => {
                Command::SetSpeed(Playback::SPEEDS.into_iter().find(|other| *other > speed).unwrap_or(speed))
            }

            Action::LeaveLesson => Command::LeaveLesson,
            Action::Present => Command::Present(!is_presenting),
            Action::Hide => Command::ToggleHiding,
            Action::Blank => return self.blank_the_screen(),

            Action::SwitchScreen if workspace.viewer().view().screen() == Screen::Step => {
                Command::Show(Screen::Compare)
            }
            Action::SwitchScreen => Command::Show(Screen::Step),
            Action::Jump if workspace.viewer().view().screen() == Screen::Jump => Command::Show(Screen::Step),
            Action::Jump => Command::Show(Screen::Jump),
            Action::SafeSpeeds if workspace.viewer().safe_speeds().is_some() => Command::Show(Screen::Compare),
            Action::SafeSpeeds => Command::Show(Screen::SafeSpeeds),
            Action::NextMethod => next_method(workspace),
            Action::NextSprite if workspace.viewer().view().is_editing() => Command::Scene(SceneCommand::Select(
                workspace.viewer().view().after_the_selection(workspace.viewer().scene()),
            )),
            Action::NextSprite if workspace.viewer().view().screen() == Screen::Jump => Command::AimAtNext,
            Action::NextSprite => Command::SelectSprite(
                (workspace.viewer().view().sprite() + 1) % workspace.viewer().scene().sprites.len(),
            ),

            Action::PanLeft => pan(-1.0, 0.0),
            Action::PanRight => pan(1.0, 0.0),
            Action::PanUp => pan(0.0, -1.0),
            Action::PanDown => pan(0.0, 1.0),
            Action::ZoomIn => Command::Zoom { factor: ZOOM_STEP, about: None },
            Action::ZoomOut => Command::Zoom { factor: 1.0 / ZOOM_STEP, about: None },
            Action::Fit => Command::Fit,
            Action::Follow => Command::ToggleFollow,

            Action::Reset => Command::Reset,
            Action::Undo => Command::Undo,
            Action::Redo => Command::Redo,
            Action::Edit => Command::Scene(SceneCommand::ToggleEditing),
            Action::Delete => match workspace.viewer().view().selection() {
                Some(item) => Command::Scene(SceneCommand::Edit(Edit::Delete(item))),
                None => return,
            },
            Action::Duplicate => match workspace.viewer().view().selection() {
                Some(item) => Command::Scene(SceneCommand::Edit(Edit::Duplicate(
                    item,
                    dvec2(1.0, -1.0) * inspector::handy_length(workspace.viewer()),
                ))),
                None => return,
            },

            Action::New => Command::open(Scene::starter()),
            Action::Open => return self.files(ctx).carry_out(FileRequest::PickSceneOrLevel),
            Action::Save => return self.files(ctx).carry_out(FileRequest::Save),
            Action::SaveAs => return self.files(ctx).carry_out(FileRequest::SaveAs),
            Action::ExportProcessing => {
                return self.files(ctx).carry_out(FileRequest::ExportProgram(Language::Processing));
            }
            Action::ExportPython => return self.files(ctx).carry_out(FileRequest::ExportProgram(Language::Python)),
            Action::ExportJava => return self.files(ctx).carry_out(FileRequest::ExportProgram(Language::Java)),

            Action::Gallery if self.panels.gallery.is_open() => return self.panels.gallery.close(),
            Action::Gallery => return self.open_gallery(None),
            Action::Lessons => return self.open_gallery(Some(Section::Lessons)),
            Action::OpenLink => return self.dialogs.open_link.open(),
            Action::HandIn => return self.dialogs.hand_in.open(),
            Action::Share => return self.share(ctx),
            Action::Help => return self.dialogs.help.toggle(),
            Action::MyGame => {
                self.dialogs.my_game.open();
                Command::Pause
            }

            Action::Theme => return self.switch_theme(ctx),
            Action::LargerText => return self.change_preferences(|stored| stored.change_text_size(1, is_presenting)),
            Action::SmallerText => return self.change_preferences(|stored| stored.change_text_size(-1, is_presenting)),
        };
        self.apply(ctx, command);
    }

    fn open_gallery(&mut self, section: Option<Section>) {
        self.panels.gallery.open(section);
        self.workspace.apply(Command::Pause);
    }

    fn blank_the_screen(&mut self) {
        self.is_blank = true;
        self.workspace.apply(Command::Pause);
    }

    fn switch_theme(&mut self, ctx: &Context) {
        let dark = ctx.theme() != Theme::Dark;
        self.change_preferences(|stored| stored.dark = Some(dark));
        theme::set_dark(ctx, dark);
    }

    /// Copies a link to this moment. The dialog opens to ask for the site's address, or to offer a file.
    /// A recording holds the student's source, so the dialog says that before anything is copied.
    fn share(&mut self, ctx: &Context) {
        let offer = share::Offer { fragment: self.workspace.link().ok(), site: self.host.site() };
        let site = offer.site.as_ref().unwrap_or(&self.preferences.site);
        let link = offer.fragment.as_ref().map(|fragment| share::full_link(site, fragment));
        match link.filter(|link| link.len() <= share::LONGEST_HANDY_LINK && self.workspace.activity().game().is_none())
        {
            Some(link) if offer.site.is_some() => return self.host.copy(ctx, Clipping::link(link)),
            Some(link) => ctx.copy_text(link),
            None => {}
        }
        self.workspace.apply(Command::Pause);
        self.dialogs.share.open(offer);
    }
}

/// Step and Jump change their one lane's method. The other screens move on to the next lane.
fn next_method(workspace: &Workspace) -> Command {
    if !workspace.viewer().view().screen().has_one_lane() {
        return Command::Focus((workspace.viewer().lanes().focus() + 1) % workspace.viewer().lanes().shown().len());
    }
    let lane = workspace.viewer().lanes().focused().lane();
    let methods = workspace.viewer().document().world().methods();
    Command::ChooseMethod(methods[(lane.method as usize + 1) % methods.len()])
}
