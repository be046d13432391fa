//! The commands and flags, with their help.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::scene::Pitfall;
use crate::text::Named;

const EXAMPLES: &str = "Examples:
  framestep                        open the window on the bullet and the thin wall
  framestep classroom-jump         open a preset
  framestep run thin-wall          print every frame under all four methods
  framestep run my.toml --method swept --set gravity=4 --format csv";

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Cli {
    /// A scene file, or a preset's name, to open in the window
    pub scene: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the built-in scenes
    Presets {
        #[arg(long, value_enum, ignore_case = true, default_value_t)]
        format: Report,
    },
    /// Print every frame of a scene
    Run(RunArgs),
    /// Check a scene and summarise it
    Check {
        /// A scene file, or a preset's name
        scene: PathBuf,
        #[arg(long, value_enum, ignore_case = true, default_value_t)]
        format: Report,
    },
}

#[derive(Args)]
pub struct RunArgs {
    /// A scene file, or a preset's name
    pub scene: PathBuf,
    /// discrete, substep, segment or swept; repeat for several [default: all four]
    #[arg(long = "method", value_name = "METHOD", value_delimiter = ',')]
    pub methods: Vec<String>,
    #[command(flatten)]
    pub pitfalls: PitfallArgs,
    /// Run this many frames instead of the scene's own number
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub frames: Option<String>,
    /// Change a value, such as gravity=4 or bullet.change_x=80; repeat for several
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub assignments: Vec<String>,
    /// table, csv or json
    #[arg(long, default_value = "table")]
    pub format: String,
}

#[derive(Args)]
pub struct PitfallArgs {
    #[arg(long = "pitfall", value_name = "PITFALL", value_delimiter = ',', help = pitfall_help())]
    pub names: Vec<String>,
}

fn pitfall_help() -> String {
    format!("Switch on a classic mistake; repeat for several: {}", Pitfall::names().collect::<Vec<_>>().join(", "))
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Report {
    #[default]
    Table,
    Json,
}
