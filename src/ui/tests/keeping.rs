//! Whatever was made on the desktop, in the window or in a text editor, can be got back.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::base::geometry::{Aabb, dvec2};
use crate::scene::levels::{self, LevelOptions};
use crate::scene::{Edit, Item, Param, Scene, Setting};
use crate::ui::files::{self, FileRequest, PendingSave, UnsavedAnswer};
use crate::ui::shared::Shared;
use crate::workspace::{Command, Notice};
use crate::workspace::{SceneCommand, open};

/// The app with nothing drawn, which is far quicker.
struct Undrawn {
    ctx: egui::Context,
    app: App,
}

impl Undrawn {
    /// A file with a mistake in it leaves the opening preset.
    fn open(path: &Path) -> Undrawn {
        let (ctx, store) = (egui::Context::default(), Store::in_folder(path.with_file_name("store")));
        let app = App::new(&ctx, open::open(path, &LevelOptions::default()), Host::new(store));
        let mut window = Undrawn { ctx, app };
        window.request(FileRequest::Answer(UnsavedAnswer::Cancel));
        window
    }

    fn screen_frame(&mut self) {
        let mut shared = Shared::new(&self.ctx, &self.app.workspace);
        files::pass_on(&mut shared, self.app.host.take_events(&self.ctx), &mut levels::Companions::default());
        for request in shared.into_requests(&self.ctx) {
            self.app.carry_out(&self.ctx, request);
        }
        self.app.files(&self.ctx).protect_unsaved_work();
    }

    fn apply(&mut self, command: Command) {
        self.app.apply(&self.ctx, command);
        self.screen_frame();
    }

    fn request(&mut self, request: FileRequest) {
        self.app.files(&self.ctx).carry_out(request);
        self.screen_frame();
    }

    fn build(&mut self, name: &str) {
        let place = self.app.workspace.scene().platforms.len();
        self.apply(Command::Scene(SceneCommand::Edit(Edit::AddPlatform(Aabb::from_corner(
            dvec2(900.0, 0.0),
            dvec2(5.0, 5.0),
        )))));
        self.apply(Command::Scene(SceneCommand::Edit(Edit::Rename(Item::Platform(place), name.to_owned()))));
    }

    /// As if this were the answer to the file dialog.
    fn save_as(&mut self, path: &Path) {
        self.app.pending_save = Some(PendingSave::Scene);
        self.request(FileRequest::SaveTo(path.to_owned()));
    }

    fn notice(&self) -> String {
        format!("{:?}", self.app.workspace.notice())
    }
}

#[test]
fn a_sketch_is_saved_in_a_folder_of_its_name_unless_processing_would_refuse_that() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Undrawn::open(&scene_file(folder.path(), &Scene::starter().to_toml()));
    let mut save_as = |name| {
        window.app.pending_save = Some(PendingSave::Sketch("void setup() {}\n".to_owned()));
        window.request(FileRequest::SaveTo(folder.path().join(name)));
        window.notice()
    };
    assert!(save_as("my jump.pde").contains("Try MyJump.pde"));
    assert!(save_as("Jump.pde").contains("Saved"));
    let saved = fs::read_to_string(folder.path().join("Jump/Jump.pde")).unwrap();
    assert_eq!(saved, "void setup() {}\n");
}

fn scene_file(folder: &Path, text: &str) -> PathBuf {
    let path = folder.join("mine.toml");
    fs::write(&path, text).unwrap();
    path
}

fn append(path: &Path, text: &str) {
    fs::write(path, fs::read_to_string(path).unwrap() + text).unwrap();
}

fn touch(path: &Path) {
    let later = path.metadata().unwrap().modified().unwrap() + std::time::Duration::from_secs(1);
    fs::File::options().write(true).open(path).unwrap().set_modified(later).unwrap();
}

fn all_text_in(folder: &Path) -> String {
    let text = |path: PathBuf| if path.is_dir() { all_text_in(&path) } else { fs::read_to_string(path).unwrap() };
    fs::read_dir(folder).unwrap().map(|entry| text(entry.unwrap().path())).collect()
}

#[test]
fn a_touched_or_changed_file_never_costs_the_edits_in_the_window() {
    let folder = tempfile::tempdir().unwrap();
    let path = scene_file(folder.path(), &Scene::starter().to_toml());
    let mut window = Undrawn::open(&path);
    window.build("my_ledge");
    touch(&path);
    window.screen_frame();
    assert!(window.app.workspace.notice().is_none() && window.app.workspace.document().has_unsaved_work());

    fs::write(&path, Scene::starter().to_toml().replace("0.6", "0.75")).unwrap();
    window.screen_frame();
    assert!(
        window.notice().contains("Save keeps both") && all_text_in(&path.with_file_name("store")).contains("my_ledge")
    );
    window.request(FileRequest::Save);
    assert!(fs::read_to_string(&path).unwrap().contains("my_ledge"));
    assert!(fs::read_to_string(path.with_added_extension("bak")).unwrap().contains("0.75"));
}

#[test]
fn saving_keeps_comments_and_typos_aside_and_reports_no_change_of_its_own() {
    for typed in ["# my notes\n", "gravty = \n"] {
        let folder = tempfile::tempdir().unwrap();
        let path = scene_file(folder.path(), &Scene::starter().to_toml());
        let mut window = Undrawn::open(&path);
        append(&path, typed);
        window.screen_frame();
        window.request(FileRequest::Save);
        assert!(window.notice().contains("mine.toml.bak"), "{}", window.notice());
        assert!(fs::read_to_string(path.with_added_extension("bak")).unwrap().ends_with(typed));

        window.build("my_ledge");
        window.request(FileRequest::Save);
        touch(&path);
        window.screen_frame();
        let saved = Notice::Done(format!("Saved {}.", path.display()));
        assert_eq!((window.app.workspace.notice(), path.with_added_extension("bak2").exists()), (Some(&saved), false));
    }
}

#[test]
fn whatever_was_made_is_on_disk_through_any_edits_saves_crashes_and_windows() {
    for seed in 0..12 {
        let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        let folder = tempfile::tempdir().unwrap();
        let path = scene_file(folder.path(), &Scene::starter().to_toml());
        let mut windows = vec![Undrawn::open(&path), Undrawn::open(&path)];
        let (mut made, mut done) = (Vec::new(), Vec::new());
        for step in 0..40 {
            let (name, which, choice) =
                (format!("made_{step}_"), random.random_range(0..2), random.random_range(0..11));
            let window = &mut windows[which];
            done.push((which, choice));
            match choice {
                0..=2 => window.build(&name),
                3 => append(&path, &format!("# {name}\n")),
                4 => {
                    append(&path, &format!("[[platform]]\nname = '{name}'\nleft = 0\ntop = 0\nwidth = 1\nheight = 1\n"))
                }
                5 => append(&path, &format!("{name} typo\n")),
                6 if window.app.workspace.document().path().is_some() => window.request(FileRequest::Save),
                6 | 7 => window.save_as(&path),
                8 => {
                    window.apply(Command::Set(Param::Setting(Setting::Gravity), f64::from(step)));
                    window.apply(Command::Reset);
                }
                9 => touch(&path),
                _ => {
                    drop(windows.remove(which));
                    windows.insert(which, Undrawn::open(&path));
                }
            }
            if choice <= 5 {
                made.push(name);
            }
            for window in &mut windows {
                window.screen_frame();
            }
            let kept = all_text_in(folder.path());
            let lost: Vec<&String> = made.iter().filter(|name| !kept.contains(*name)).collect();
            assert!(lost.is_empty(), "seed {seed} lost {lost:?} after {done:?}");
        }
    }
}
