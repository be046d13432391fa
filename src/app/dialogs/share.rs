//! Copying a link to this moment. Only the desktop shows the dialog, to be told the site's address.

use egui::{Context, Key, TextEdit, Ui};

use crate::app::host::Clipping;
use crate::app::shared::Shared;
use crate::app::theme::TextSize;
use crate::app::widgets::fields::style_text_selection;
use crate::app::widgets::{dialog_width, modal, text};
use crate::text::one_line;

#[derive(Default)]
pub struct ShareDialog {
    /// The link from its `#` on, while the dialog is open.
    fragment: Option<String>,
}

impl ShareDialog {
    pub fn open(&mut self, fragment: String) {
        self.fragment = Some(fragment);
    }

    pub fn is_open(&self) -> bool {
        self.fragment.is_some()
    }

    pub fn show(&mut self, shared: &mut Shared<'_>, ctx: &Context, site: &mut String) {
        let Some(fragment) = &self.fragment else {
            return;
        };
        let dialog = modal(ctx, "share", |ui| form(shared, ui, fragment, site));
        if dialog.inner || dialog.should_close() {
            self.fragment = None;
        }
    }
}

/// Returns whether the user has finished.
fn form(shared: &mut Shared<'_>, ui: &mut Ui, fragment: &str, site: &mut String) -> bool {
    ui.set_width(dialog_width(ui.ctx(), 560.0));
    ui.spacing_mut().item_spacing.y = 10.0;
    style_text_selection(ui);
    ui.heading("A link to this moment");
    let link = Clipping::link(full_link(site, fragment));
    ui.label(text(one_line(&link.text, 180), TextSize::Label.mono(), shared.palette.text));
    if !link.remark.is_empty() {
        ui.label(format!("⚠ {}", link.remark));
    }
    ui.label("The address of the site where your class opens Framestep:");
    let field = TextEdit::singleline(site).hint_text("https://example.org/framestep/");
    ui.add(field.desired_width(f32::INFINITY)).accessible_name("Site address");
    if site.trim().is_empty() {
        ui.weak("With no address, the link opens only when it is pasted into Framestep.");
    }
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
    let buttons = ui.horizontal(|ui| [ui.button("Copy the link").clicked(), ui.button("Close").clicked()]);
    let [copies, closes] = buttons.inner;
    if copies || (is_entered && !closes) {
        shared.copy(Clipping::link(full_link(site, fragment)));
    }
    copies || closes || is_entered
}

/// `site` is as the user typed it, so it may lack `https://` or be a whole link itself.
pub fn full_link(site: &str, fragment: &str) -> String {
    let site = site.split('#').next().unwrap_or_default().trim();
    let scheme = if site.is_empty() || site.contains("://") { "" } else { "https://" };
    format!("{scheme}{site}{fragment}")
}
