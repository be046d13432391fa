//! Seeded mashing of keys and pointer, on scenes at the edges of what is allowed.

use egui::pos2;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::scene::levels::LevelOptions;
use crate::workspace::Command;
use crate::workspace::open;

const SCENES: [&str; 7] = [
    "frames=0\nsprite=[{left=0,top=0,width=1,height=1}]",
    "gravity=9e6\nsprite=[{left=0,top=0,width=0.0001,height=4000,change_x=1e-9,player=true}]",
    "frames=9\nsprite=[{left=19999990,top=-2e7,width=1,height=1,change_x=-2e7}]\nplatform=[{left=-2e7,top=-2e7,width=3e7,height=4e7}]",
    "frames=9\nsprite=[{left=0,top=0,width=5,height=5,change_x=900,on_hit='bounce'}]\nplatform=[{left=5,top=0,width=9,height=9},{left=-9,top=0,width=9,height=9}]",
    "dt=0.0001\ngravity=-3\nground_probe=0\nsprite=[{left=0,top=0,width=9,height=9,on_hit='remove',player=true},{left=0,top=0,width=9,height=9,falls=false}]\nplatform=[{left=0,top=-4,width=9,height=9}]\nkey=[{press='jump',frame=1,hold=1e9}]",
    "title=''\nframes=3\nmax_step=0.0001\nsprite=[{left=0,top=0,width=9,height=9,change_y=50}]\n[view]\narea={left=1e7,top=0,width=0.0001,height=1e7}",
    include_str!("../../../tests/fixtures/format-1.toml"),
];

const KEYS: [Key; 24] = [
    Key::J,
    Key::R,
    Key::H,
    Key::P,
    Key::N,
    Key::X,
    Key::E,
    Key::Delete,
    Key::ArrowRight,
    Key::ArrowLeft,
    Key::ArrowDown,
    Key::ArrowDown,
    Key::ArrowDown,
    Key::ArrowUp,
    Key::End,
    Key::C,
    Key::M,
    Key::Plus,
    Key::Minus,
    Key::F,
    Key::L,
    Key::O,
    Key::Space,
    Key::Enter,
];

#[test]
fn nothing_panics_and_the_frame_stays_within_the_run() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[5; 32]);
    let files = SCENES.into_iter().chain([crate::my_game::recording::tests::FIXTURE; 3]);
    for (text, size) in files.zip([vec2(1280.0, 720.0), vec2(800.0, 480.0)].into_iter().cycle()) {
        let mut window = window_of_size("velocity", size);
        let opened = open::read("edge.toml".as_ref(), text.to_owned(), &LevelOptions::default()).unwrap();
        window.state_mut().workspace.apply(Command::Open(Ok(Box::new(opened))));
        for _ in 0..120 {
            let workspace = &mut window.state_mut().workspace;
            match random.random_range(0..12) {
                0 => workspace.apply(Command::Zoom { factor: 1e4_f64.powi(random.random_range(-2..3)), about: None }),
                1 => {
                    let control = workspace.document().controls()
                        [random.random_range(0..workspace.document().controls().len())]
                    .clone();
                    workspace.apply(Command::Set(control.param, random.random_range(control.range).round()));
                }
                3 => workspace.apply(if random.random_bool(0.7) { Command::Undo } else { Command::Redo }),
                2 => {
                    // Below the top bar, whose Menu would open the system's dialogs.
                    let at = pos2(random.random_range(0.0..1200.0), random.random_range(60.0..700.0));
                    window.hover_at(at);
                    window.drag_at(at);
                    window.drop_at(at);
                }
                _ => window.key_press(KEYS[random.random_range(0..KEYS.len())]),
            }
            window.step();
            let workspace = &window.state().workspace;
            assert!(
                workspace.frame() <= workspace.last_frame() && workspace.view().camera().area().size().is_finite(),
                "{text}"
            );
        }
    }
}
