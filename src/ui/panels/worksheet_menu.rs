//! The Menu's items for worksheets. The version is chosen, so that a sheet and its key can be made one after the other.

use egui::{Id, Ui};

use crate::picture::export::Handout;
use crate::picture::worksheet::Edition;
use crate::scene::limits::Range;
use crate::ui::files::FileRequest;
use crate::ui::shared::Shared;
use crate::ui::widgets::number_field::NumberField;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui) {
    let id = Id::unique("worksheet version");
    let mut seed: Option<u64> = ui.data(|data| data.get_temp(id)).flatten();
    for (label, omits_key) in [("Worksheet…", false), ("Worksheet without the key…", true)] {
        if ui.button(label).clicked() {
            let edition = Edition { seed, omits_key };
            shared.request_file(FileRequest::ExportHandout { kind: Handout::Worksheet, edition });
            ui.close();
        }
    }
    ui.horizontal(|ui| {
        ui.add_space(ui.spacing().button_padding.x);
        let mut is_varied = seed.is_some();
        if ui.checkbox(&mut is_varied, "with new numbers").changed() {
            seed = is_varied.then_some(1);
        }
        if let Some(version) = &mut seed {
            ui.label("version");
            let check = |typed| Range::RUN_LENGTH.check("version", typed).map(drop);
            if let Some(typed) = NumberField::new("version", *version as f64, 40.0).show(ui, check) {
                *version = typed as u64;
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(id, seed));
}
