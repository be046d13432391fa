//! The whole window with no display, for measuring what a screen frame costs.

use std::path::Path;

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};

use super::Host;
use crate::scene::{Scene, presets};
use crate::ui::App;
use crate::workspace::Command;

pub struct Headless {
    ctx: Context,
    app: App,
}

impl Headless {
    pub(crate) fn new(scene: Scene) -> Headless {
        let ctx = Context::default();
        let middle = scene.settings.frames / 2;
        let mut window = Headless { app: App::new(&ctx, Ok(scene.into()), Host::default()), ctx };
        window.app.workspace.apply(Command::GoTo(middle));
        for _ in 0..10 {
            window.frame();
        }
        window
    }

    /// As the program starts.
    pub fn start() -> Headless {
        Headless::new(presets::all().next().expect("there are presets").scene())
    }

    /// The screen frame on which a file or a folder is dropped.
    pub fn drop_file(&mut self, path: &Path) {
        self.app.host.read_files(vec![path.to_owned()]);
        self.frame();
    }

    /// The screen frame on which the key of this name is pressed.
    pub fn press(&mut self, name: &str) {
        let key = Key::from_name(name).expect("a key");
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        self.frame_with(vec![event(true), event(false)]);
    }

    pub fn is_busy(&self) -> bool {
        self.app.workspace.is_busy()
    }

    /// Lays out and tessellates one screen frame at 1280×720. Returns the number of meshes.
    pub fn frame(&mut self) -> usize {
        self.frame_with(Vec::new())
    }

    /// One screen frame of a drag along the first slider, which is gravity's. Returns the gravity.
    pub fn drag_gravity(&mut self, share: f32) -> f64 {
        let pos = pos2(1000.0 + 120.0 * share, 121.0);
        let press =
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers: Modifiers::NONE };
        let is_down = self.ctx.input(|input| input.pointer.any_down());
        let mut events = vec![Event::PointerMoved(pos)];
        if !is_down {
            events.push(press);
        }
        self.frame_with(events);
        assert!(!self.app.workspace.viewer().is_busy(), "the run must be redone within the frame");
        self.app.workspace.viewer().scene().settings.gravity
    }

    fn frame_with(&mut self, events: Vec<Event>) -> usize {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0))),
            events,
            ..RawInput::default()
        };
        let mut output = self.ctx.run_ui(input, |ui| self.app.show(ui));
        output.textures_delta.clear();
        self.ctx.tessellate(output.shapes, output.pixels_per_point).len()
    }
}
