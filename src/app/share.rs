//! Copying a link to this moment, and opening one.

use crate::import;
use egui::{Context, Event, Id, Key, Modal, TextEdit, Ui};

use super::widgets::{style_text_selection, text};
use super::{Panels, theme};
use crate::figure::Ink;
use crate::link;
use crate::text::{one_line, thousands};
use crate::workspace::{Command, Notice};

/// Characters. Chat programs cut a longer message short.
const HANDY_LENGTH: usize = 2000;

pub(super) enum LinkForm {
    /// On the desktop, which has to be told the site's address.
    Share {
        fragment: String,
    },
    Open {
        typed: String,
        error: Option<String>,
    },
}

impl Panels<'_> {
    pub(super) fn share(&mut self, ctx: &Context) {
        match (self.workspace.link(), self.host.site()) {
            (Err(problem), _) => self.fail(problem.within("Share")),
            (Ok(fragment), Some(site)) => self.copy_link(ctx, site + &fragment),
            (Ok(fragment), None) => {
                ctx.copy_text(self.with_site(&fragment));
                self.commands.extend(self.workspace.playback().is_playing().then_some(Command::TogglePlay));
                self.chrome.link_form = Some(LinkForm::Share { fragment });
            }
        }
    }

    fn with_site(&self, fragment: &str) -> String {
        let site = self.chrome.settings.site.split('#').next().unwrap_or_default().trim();
        let scheme = if site.is_empty() || site.contains("://") { "" } else { "https://" };
        format!("{scheme}{site}{fragment}")
    }

    fn copy_link(&mut self, ctx: &Context, link: String) {
        let warning = format!(" It has {} characters, which some chat programs cut off.", thousands(link.len() as u64));
        let words = format!("Copied {}{}", one_line(&link, 90), if link.len() > HANDY_LENGTH { &warning } else { "" });
        ctx.copy_text(link);
        self.send(Command::Notify(Notice::Done(words)));
    }

    pub(super) fn ask_for_link(&mut self) {
        self.chrome.link_form = Some(LinkForm::Open { typed: String::new(), error: None });
    }

    /// Pasting a link anywhere but in a text box opens it.
    pub(super) fn take_pasted_link(&mut self, ctx: &Context) {
        let pasted = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
        let address = ctx.input(|input| input.events.iter().filter_map(pasted).find(|text| link::is_link(text)));
        if let Some(address) = address.filter(|_| !ctx.text_edit_focused() && self.chrome.link_form.is_none()) {
            self.send(Command::Open(import::open_link(&address).map(Box::new)));
        }
    }

    pub(super) fn link_form(&mut self, ctx: &Context) {
        let Some(mut form) = self.chrome.link_form.take() else {
            return;
        };
        let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(20);
        let modal = Modal::new(Id::unique("link")).frame(frame).show(ctx, |ui| {
            ui.set_width(560.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            style_text_selection(ui);
            match &mut form {
                LinkForm::Share { fragment } => self.share_form(ui, fragment),
                LinkForm::Open { typed, error } => self.open_form(ui, typed, error),
            }
        });
        if !modal.inner && !modal.should_close() {
            self.chrome.link_form = Some(form);
        }
    }

    /// Returns whether it is finished with.
    fn share_form(&mut self, ui: &mut Ui, fragment: &str) -> bool {
        ui.heading("A link to this moment");
        ui.label(text(one_line(&self.with_site(fragment), 180), theme::mono(14.0), self.palette.text));
        ui.label("The address of the site where your class opens Framestep:");
        let site = TextEdit::singleline(&mut self.chrome.settings.site).hint_text("https://example.org/framestep/");
        ui.add(site.desired_width(f32::INFINITY)).accessible_name("Site address");
        if self.chrome.settings.site.trim().is_empty() {
            ui.weak("With no address, the link opens only when it is pasted into Framestep.");
        }
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        let buttons = ui.horizontal(|ui| [ui.button("Copy the link").clicked(), ui.button("Close").clicked()]);
        let [copies, closes] = buttons.inner;
        if copies || (is_entered && !closes) {
            self.copy_link(ui.ctx(), self.with_site(fragment));
        }
        copies || closes || is_entered
    }

    fn open_form(&mut self, ui: &mut Ui, typed: &mut String, error: &mut Option<String>) -> bool {
        ui.heading("Open a link");
        let field = TextEdit::singleline(typed).hint_text("Paste it here").desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Link");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down()) {
            field.request_focus();
        }
        if let Some(error) = error {
            ui.label(text(format!("✗ {}", error.replace('`', "")), theme::regular(14.0), self.palette.ink(Ink::Bad)));
        }
        let [opens, cancels] = ui.horizontal(|ui| [ui.button("Open").clicked(), ui.button("Cancel").clicked()]).inner;
        if opens || is_entered {
            match import::open_link(typed) {
                Ok(opened) => {
                    self.send(Command::Open(Ok(Box::new(opened))));
                    return true;
                }
                Err(refusal) => *error = Some(refusal.to_string()),
            }
        }
        cancels
    }
}
