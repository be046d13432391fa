//! The commands and flags, with their help.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::mark::MarkArgs;
use super::record::{RecordArgs, RecorderArgs};
use crate::base::text::{Named, one_line, parse_number};
use crate::base::{Problem, SceneError};
use crate::my_game::recording::RecordedGame;
use crate::scene::levels::LevelOptions;
use crate::scene::{Lane, Method, Mistake, Scene};
use crate::workspace::open::{self, Opened};

const EXAMPLES: &str = "Examples:
  framestep                        open the window on the bullet and the thin wall
  framestep classroom-jump         open a preset
  framestep run thin-wall          print every frame under all four methods
  framestep run my.toml --method swept --set gravity=4 --format csv
  framestep level1.csv --tile 40   open a level from your own game
  framestep export classroom-jump --to game.py
  framestep export classroom-jump --to Jump.pde
  framestep missed-bullet          open a lesson
  framestep export three-lines --to sheet.html --seed 2
  framestep jump classroom-jump --height 150 --airtime 30
  framestep map --size 6 --speed 5..50 --wall 4
  framestep record game.py         play your own game, then see where it went wrong
  framestep diagnose my.toml printed.txt
  framestep mark lab-platforms class.zip --format csv";

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Cli {
    /// A scene file, a level, a lesson, a recording, a preset's name or a link, to open in the window
    pub scene: Option<PathBuf>,
    #[command(flatten)]
    pub level: LevelArgs,
    #[command(subcommand)]
    pub command: Option<CliCommand>,
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// List the built-in scenes
    Presets {
        #[arg(long, value_enum, ignore_case = true, default_value_t)]
        format: Report,
    },
    /// Print every frame of a scene
    Run(RunArgs),
    /// Check a scene and summarise it
    Check {
        /// A scene file, a level, a recording, a preset's name or a link
        scene: PathBuf,
        #[command(flatten)]
        level: LevelArgs,
        #[arg(long, value_enum, ignore_case = true, default_value_t)]
        format: Report,
    },
    /// Write a playable program, a scene file, a picture, a GIF or a worksheet
    Export(ExportArgs),
    /// Measure the player's jump and what it reaches, or find the numbers for a wanted jump
    Jump(JumpArgs),
    /// Count the starts from which a sprite tunnels, by speed and wall width
    Map(MapArgs),
    /// Run your own pygame game, and open a recording of it when it ends
    Record(RecordArgs),
    /// Write the recorder as a file, for IDLE or Thonny, or as a tab for a Processing sketch
    Recorder(RecorderArgs),
    /// Find what went wrong in a recording, or in the numbers that your own game printed
    Diagnose(DiagnoseArgs),
    /// Mark a class's hand-ins and code for a lab or a lesson
    Mark(MarkArgs),
}

#[derive(Args)]
pub struct SceneArgs {
    /// A scene file, a level, a recording, a preset's name or a link
    #[arg(value_name = "SCENE")]
    pub name: PathBuf,
    /// Change a value, such as gravity=4 or bullet.change_x=80; repeat for several
    #[arg(long = "set", value_name = "KEY=VALUE")]
    assignments: Vec<String>,
    #[command(flatten)]
    level: LevelArgs,
}

impl SceneArgs {
    pub fn open(&self) -> Result<Opened, SceneError> {
        let mut opened = open::open(&self.name, &self.level.options())?;
        let scene = opened.moment.changed.as_deref_mut().unwrap_or(&mut opened.scene);
        for assignment in &self.assignments {
            let assigned = match opened.lesson {
                Some(_) => {
                    Err(Problem::new("a lesson's steps set their own numbers", "Change them in the lesson's file."))
                }
                None => scene.assign(assignment),
            };
            assigned.map_err(|problem| problem.within(&format!("--set {assignment}")))?;
        }
        Ok(opened)
    }

    /// The names that `--set` gives values to.
    pub fn assigned_keys(&self) -> impl Iterator<Item = &str> {
        self.assignments.iter().filter_map(|assignment| Some(assignment.split_once('=')?.0.trim()))
    }

    /// The scene to run, and the recorded game that it replays, if there is one.
    pub fn open_scene(&self) -> Result<(Option<Arc<RecordedGame>>, Scene), SceneError> {
        self.open().map(|opened| (opened.game.clone(), opened.into_scene()))
    }
}

#[derive(Args)]
pub struct LevelArgs {
    /// The width of a level's tiles in pixels [default: 50 for a grid, a Tiled map's own]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    tile: Option<f64>,
    /// The solid codes of a grid, in a CSV, text or source file [default: a guess]
    #[arg(long, value_name = "CODE,CODE", value_delimiter = ',', allow_negative_numbers = true)]
    solid: Option<Vec<String>>,
    /// A solid layer of a Tiled map; repeat for several [default: a guess]
    #[arg(long = "layer", value_name = "NAME")]
    layers: Option<Vec<String>>,
    /// The codes or layers of a level that are solid only from above
    #[arg(long, value_name = "CODE,CODE", value_delimiter = ',', allow_negative_numbers = true)]
    one_way: Vec<String>,
    /// Which grid of a source file, by its variable's name [default: the likeliest]
    #[arg(long, value_name = "NAME")]
    grid: Option<String>,
    /// A recording's player, by its variable or class [default: the recorder's guess]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// A recording's solids, by their list or group; repeat for several [default: the recorder's guess]
    #[arg(long, value_name = "NAME")]
    solids: Vec<String>,
}

impl LevelArgs {
    pub fn options(&self) -> LevelOptions {
        LevelOptions {
            tile: self.tile,
            solid: self.solid.clone(),
            layers: self.layers.clone(),
            one_way: self.one_way.clone(),
            grid: self.grid.clone(),
            player: self.player.clone(),
            solids: self.solids.clone(),
            ..LevelOptions::default()
        }
    }
}

#[derive(Args)]
pub struct ExportArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// The file to write. Its extension says what: pde, py, java, toml, svg, png, gif or html
    #[arg(long, value_name = "FILE")]
    pub to: PathBuf,
    #[arg(long = "method", value_name = "METHOD", value_delimiter = ',', help = lanes_help())]
    pub methods: Vec<String>,
    #[command(flatten)]
    pub mistakes: MistakeArgs,
    /// Write only the physics, to paste into a program of your own
    #[arg(long)]
    pub physics_only: bool,
    /// The frame that a picture shows [default: 0]
    #[arg(long, value_name = "N")]
    pub frame: Option<u32>,
    /// Vary a worksheet's numbers; the same seed gives the same sheet
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Leave a worksheet's answer key out
    #[arg(long)]
    pub no_key: bool,
    /// Leave the future and the verdicts out of a picture
    #[arg(long)]
    pub hide: bool,
    /// Draw a picture in the dark theme
    #[arg(long)]
    pub dark: bool,
}

#[derive(Args)]
pub struct DiagnoseArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// The printed lines, as CSV or name=value; - reads standard input. A recording needs none
    pub trace: Option<PathBuf>,
    /// The scene's sprite that the lines are about [default: the player]
    #[arg(long, value_name = "NAME")]
    pub sprite: Option<String>,
    /// Take the starting position and velocity from the first line, not from the scene
    #[arg(long)]
    pub start_from_first_line: bool,
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub format: Report,
}

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    #[arg(long = "method", value_name = "METHOD", value_delimiter = ',', help = methods_help())]
    pub methods: Vec<String>,
    #[command(flatten)]
    pub mistakes: MistakeArgs,
    /// Move the first sprite with this .py, .java or .pde file, as `export --physics-only` wrote it, edited or not
    #[arg(long, value_name = "FILE")]
    pub code: Option<PathBuf>,
    /// Run this many frames instead of the scene's own number
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub frames: Option<String>,
    /// table, csv or json
    #[arg(long, default_value = "table")]
    pub format: String,
}

#[derive(Args)]
pub struct JumpArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// First solve for the gravity and jump_speed that rise this many pixels
    #[arg(long, value_name = "PX", requires = "airtime", allow_negative_numbers = true)]
    pub height: Option<String>,
    /// The frame on which that jump is to land
    #[arg(long, value_name = "FRAMES", requires = "height", allow_negative_numbers = true)]
    pub airtime: Option<String>,
    /// The method that your game uses [default: discrete]
    #[arg(long)]
    pub method: Option<String>,
    #[command(flatten)]
    pub mistakes: MistakeArgs,
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub format: Report,
}

#[derive(Args)]
pub struct MapArgs {
    /// The sprite's width and height in pixels
    #[arg(long, value_name = "W", allow_hyphen_values = true)]
    pub size: String,
    /// Pixels per frame: a whole number, or a range with both ends included
    #[arg(long, value_name = "A[..B]", allow_hyphen_values = true)]
    pub speed: String,
    /// The wall's width in pixels: a whole number or a range
    #[arg(long, value_name = "A[..B]", allow_hyphen_values = true)]
    pub wall: String,
    /// How many starting gaps to try, spread evenly over one frame's move
    #[arg(long, value_name = "N", default_value = "100", allow_negative_numbers = true)]
    pub starts: String,
    #[arg(long = "method", value_name = "METHOD", value_delimiter = ',', help = methods_help())]
    pub methods: Vec<String>,
    #[command(flatten)]
    pub mistakes: MistakeArgs,
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub format: Sheet,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Sheet {
    #[default]
    Table,
    Csv,
}

#[derive(Args)]
pub struct MistakeArgs {
    #[arg(long = "pitfall", value_name = "PITFALL", value_delimiter = ',', help = mistake_help())]
    pub names: Vec<String>,
}

impl MistakeArgs {
    /// A lane for each named method, or else for each usual one, with every mistake.
    pub fn lanes(&self, methods: &[String], usual: &[Method]) -> Result<Vec<Lane>, SceneError> {
        let methods = if methods.is_empty() { usual.to_vec() } else { choices("method", methods)? };
        let mistakes = choices("pitfall", &self.names)?;
        Ok(methods.into_iter().map(|method| Lane::new(method).with(mistakes.clone())).collect())
    }
}

/// The values given for a repeatable flag.
fn choices<T: Named>(flag: &str, names: &[String]) -> Result<Vec<T>, SceneError> {
    let choose = |name: &String| Problem::choose(flag, name).map_err(|problem| problem.within(&format!("--{flag}")));
    names.iter().map(choose).collect()
}

pub fn whole(text: &str, range: RangeInclusive<f64>) -> Option<u32> {
    parse_number(text).filter(|value| value.fract() == 0.0 && range.contains(value)).map(|value| value as u32)
}

pub fn unusable(flag: &str, given: &str, remedy: &str) -> SceneError {
    Problem::new(format!("`{}` cannot be used", one_line(given, 40)), remedy).within(flag)
}

fn lanes_help() -> String {
    format!("{}; repeat for several lanes [default: the scene's own]", one_of(Method::ALL))
}

fn methods_help() -> String {
    format!("{}; repeat for several [default: all four]", one_of(&Method::MAIN))
}

/// `discrete, substep or swept`.
fn one_of(methods: &[Method]) -> String {
    let mut names: Vec<&str> = methods.iter().map(|method| method.name()).collect();
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}", names.join(", "))
}

fn mistake_help() -> String {
    format!(
        "Switch on a classic mistake or difference; repeat for several: {}",
        Mistake::names().collect::<Vec<_>>().join(", ")
    )
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Report {
    #[default]
    Table,
    Json,
}
