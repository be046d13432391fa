//! The parts that screens are made of. A panel with state is a type with a `show` method, and
//! one without is a module with a `show` function.

pub mod banners;
mod casting;
pub mod code;
pub mod cost_plots;
pub mod excerpts;
pub mod feel;
mod file_menu;
pub mod gallery;
pub mod habits;
pub mod heat_maps;
pub mod inspector;
pub mod jump;
mod lane_settings;
pub mod lanes;
mod lesson_menus;
mod level_legend;
pub mod map_controls;
mod menu;
mod mistakes;
pub mod plot;
pub mod question;
mod reach;
pub mod report;
pub mod sliders;
mod source;
mod stage;
pub mod stage_editor;
pub mod summary;
pub mod sums;
pub mod table;
mod tile_menu;
mod timeline;
mod timeline_findings;
mod timeline_marks;
mod timeline_presses;
pub mod top_bar;
pub mod trace;
pub mod transport;
pub mod values;
mod worksheet_menu;

use code::CodePanel;
use gallery::Gallery;
use heat_maps::HeatMaps;
use source::SourcePanel;
use stage_editor::StageEditor;
use table::TablePanel;

/// The panels that have state. Screens share them, so that a panel is as it was left on any screen.
#[derive(Default)]
pub struct PanelStates {
    pub code: CodePanel,
    pub gallery: Gallery,
    pub heat_maps: HeatMaps,
    pub source: SourcePanel,
    pub stage_editor: StageEditor,
    pub table: TablePanel,
}
