//! Sharing this moment as a link, or as a file where a link would be too long.

use egui::{Context, Key, TextEdit, Ui};

use crate::base::text::{count, one_line, thousands};
use crate::my_game::recording::Recording;
use crate::ui::files::FileRequest;
use crate::ui::host::Clipping;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::fields::style_text_selection;
use crate::ui::widgets::{dialog_width, main_button, modal, text};

/// Characters. Google Classroom refuses a longer link, and chat programs cut one short.
pub const LONGEST_HANDY_LINK: usize = 2024;
/// Any more of a recording's source files are only counted.
const MOST_FILES_NAMED: usize = 6;

#[derive(Default)]
pub struct ShareDialog(Option<Offer>);

pub struct Offer {
    /// The link from its `#` on. `None` if no link can hold so much.
    pub fragment: Option<String>,
    /// The site's address, where the host knows it. Otherwise the user is asked.
    pub site: Option<String>,
}

impl ShareDialog {
    pub fn open(&mut self, offer: Offer) {
        self.0 = Some(offer);
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub fn show(&mut self, shared: &mut Shared<'_>, ctx: &Context, typed_site: &str) {
        let Some(offer) = &self.0 else {
            return;
        };
        let dialog = modal(ctx, "share", |ui| form(shared, ui, offer, typed_site));
        if dialog.inner || dialog.should_close() {
            self.0 = None;
        }
    }
}

/// Returns whether the user has finished.
fn form(shared: &mut Shared<'_>, ui: &mut Ui, offer: &Offer, typed_site: &str) -> bool {
    ui.set_width(dialog_width(ui.ctx(), 560.0));
    ui.spacing_mut().item_spacing.y = 10.0;
    style_text_selection(ui);
    ui.heading("Share this moment");
    if let Some(open) = shared.activity.game() {
        ui.label(text(contents(&open.game().recording), TextSize::Body.bold(), shared.palette.text));
    }
    let site = offer.site.as_deref().unwrap_or(typed_site);
    let link = offer.fragment.as_ref().map(|fragment| Clipping::link(full_link(site, fragment)));
    let is_handy = link.as_ref().is_some_and(|link| link.text.len() <= LONGEST_HANDY_LINK);
    match &link {
        Some(link) => describe(shared, ui, link),
        None => _ = ui.label("This is too large for a link. Send it as a file, which opens when dropped on Framestep."),
    }
    if link.is_some() && offer.site.is_none() {
        ask_for_site(shared, ui, typed_site.to_owned());
    }
    let buttons = ui.horizontal_wrapped(|ui| {
        let saves = !is_handy && ui.add(main_button(shared.palette, "Save a file to send…")).clicked();
        [saves, link.is_some() && ui.button("Copy the link").clicked(), ui.button("Close").clicked()]
    });
    let [saves, copies, closes] = buttons.inner;
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter)) && !(saves || copies || closes);
    if saves || (is_entered && link.is_none()) {
        shared.request_file(FileRequest::SaveToShare);
    } else if let Some(link) = link.filter(|_| copies || is_entered) {
        shared.copy(link);
    }
    saves || copies || closes || is_entered
}

fn describe(shared: &Shared<'_>, ui: &mut Ui, link: &Clipping) {
    ui.label(text(one_line(&link.text, 180), TextSize::Label.mono(), shared.palette.text));
    if !link.remark.is_empty() {
        ui.label(format!("⚠ {}", link.remark));
    }
    if link.text.len() > LONGEST_HANDY_LINK {
        let [length, most] = [link.text.len(), LONGEST_HANDY_LINK].map(|length| thousands(length as u64));
        ui.label(format!(
            "This link has {length} characters, and Google Classroom takes {most} at most. \
             Send a file instead, which opens when dropped on Framestep."
        ));
    }
}

fn ask_for_site(shared: &mut Shared<'_>, ui: &mut Ui, mut site: String) {
    ui.label("The address of the site where your class opens Framestep:");
    let field = TextEdit::singleline(&mut site).hint_text("https://example.org/framestep/");
    if ui.add(field.desired_width(f32::INFINITY)).accessible_name("Site address").changed() {
        shared.keep_site(site.clone());
    }
    if site.trim().is_empty() {
        ui.weak("With no address, the link opens only when it is pasted into Framestep.");
    }
}

/// `site` is as the user typed it, so it may lack `https://` or be a whole link itself.
pub fn full_link(site: &str, fragment: &str) -> String {
    let site = site.split('#').next().unwrap_or_default().trim();
    let scheme = if site.is_empty() || site.contains("://") { "" } else { "https://" };
    format!("{scheme}{site}{fragment}")
}

fn contents(recording: &Recording) -> String {
    if recording.sources.is_empty() {
        return "It holds your level and how you played, but none of your source code.".to_owned();
    }
    let named = recording.sources.iter().take(MOST_FILES_NAMED);
    let mut files = named.map(|source| one_line(&source.path, 40)).collect::<Vec<_>>().join(", ");
    if recording.sources.len() > MOST_FILES_NAMED {
        files += &format!(" and {}", count(recording.sources.len() - MOST_FILES_NAMED, "other file"));
    }
    format!(
        "It holds your game's source code: {files}. Anyone who gets it can read that code. Opening it never runs any."
    )
}
