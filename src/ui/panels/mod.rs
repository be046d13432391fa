//! The parts that screens are made of. A panel with state is a type with a `show` method, and
//! one without is a module with a `show` function.

pub mod banners;
pub mod code;
mod file_menu;
pub mod gallery;
pub mod inspector;
mod lane_settings;
pub mod lanes;
mod level_legend;
mod menu;
pub mod mistakes;
pub mod plot;
pub mod sliders;
pub mod stage;
pub mod stage_editor;
pub mod table;
mod tile_menu;
pub mod top_bar;
pub mod trace;
pub mod values;
mod worksheet_menu;

use crate::ui::safe_speeds::heat_maps::HeatMaps;
use code::CodePanel;
use gallery::Gallery;
use stage_editor::StageEditor;
use table::TablePanel;

/// The panels that have state. Screens share them, so that a panel is as it was left on any screen.
#[derive(Default)]
pub struct PanelStates {
    pub code: CodePanel,
    pub gallery: Gallery,
    pub heat_maps: HeatMaps,
    pub stage_editor: StageEditor,
    pub table: TablePanel,
}
