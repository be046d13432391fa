//! What opens over the screen. Each dialog keeps its own state, including whether it is open.

mod collision_log;
mod hand_in;
mod help;
mod open_link;
mod recover;
pub mod share;
mod unsaved;

use egui::Context;

use crate::ui::files::UnsavedWork;
use crate::ui::my_game::dialog::MyGameDialog;
use crate::ui::shared::Shared;
use hand_in::HandInDialog;
use help::HelpDialog;
use open_link::OpenLinkDialog;
use recover::RecoverDialog;
use share::ShareDialog;

#[derive(Default)]
pub struct Dialogs {
    pub hand_in: HandInDialog,
    pub help: HelpDialog,
    pub my_game: MyGameDialog,
    pub share: ShareDialog,
    pub open_link: OpenLinkDialog,
    recover: RecoverDialog,
}

impl Dialogs {
    pub fn show(&mut self, shared: &mut Shared<'_>, ctx: &Context, site: &str, work: &UnsavedWork) {
        collision_log::show(shared, ctx);
        self.hand_in.show(shared, ctx);
        self.help.show(shared, ctx);
        self.my_game.show(shared, ctx);
        self.share.show(shared, ctx, site);
        self.open_link.show(shared, ctx);
        if let Some(kept) = work.listed() {
            self.recover.show(shared, ctx, kept);
        }
        if work.is_asking() {
            unsaved::show(shared, ctx);
        }
    }

    /// Whether shortcuts are off. They stay on under Help, so that its keys can be tried.
    pub fn has_the_keys(&self) -> bool {
        self.my_game.is_open() || self.share.is_open() || self.open_link.is_open() || self.hand_in.is_open()
    }
}
