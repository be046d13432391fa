//! Saving pictures and worksheets from the window.

use egui::{Context, Ui};

use super::Panels;
use crate::text::Named;
use crate::workspace::{Command, Handout, Notice, Product};

impl Panels<'_> {
    pub(super) fn handout_buttons(&mut self, ui: &mut Ui) {
        for (label, kind, is_varied) in [
            ("Picture (PNG)…", Handout::Png, false),
            ("Picture (SVG)…", Handout::Svg, false),
            ("Looping GIF of the run…", Handout::Gif, false),
            ("Worksheet…", Handout::Worksheet, false),
            ("Worksheet with new numbers…", Handout::Worksheet, true),
        ] {
            // The map has no stage to picture.
            let is_possible = kind == Handout::Worksheet || self.workspace.map().is_none();
            if ui.add_enabled(is_possible, egui::Button::new(label)).clicked() {
                // Any seed will do, since it is printed on the sheet.
                let seed = is_varied.then(|| 1 + (ui.input(|input| input.time) * 1000.0) as u64 % 999);
                self.save_handout(ui.ctx(), kind, seed);
            }
        }
    }

    fn save_handout(&mut self, ctx: &Context, kind: Handout, seed: Option<u64>) {
        let product = match self.workspace.handout(kind, self.palette.scheme, seed) {
            Ok(product) => product,
            Err(problem) => return self.fail(problem),
        };
        let Some(path) = self.ask_where_to_save(&self.file_name(kind.name())) else {
            return;
        };
        match product {
            Product::Text(text) => _ = self.write(&path, text.as_bytes()),
            Product::Film(film) => {
                self.send(Command::Notify(Notice::Done(format!("Drawing {}…", path.display()))));
                self.host.develop(ctx, film, path);
            }
        }
    }
}
