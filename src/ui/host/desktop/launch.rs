//! Opens the desktop window.

use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};

use rfd::{MessageDialog, MessageLevel};

use super::{Host, Store};
use crate::ui::App;
use crate::workspace::open::Opened;

/// Returns when the window is closed. The error says, in plain words, why it could not open.
pub fn open_window(opened: Opened) -> Result<(), String> {
    if !has_display() {
        return Err("there is no display to open a window on.".to_owned());
    }
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("framestep")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([360.0, 360.0]);
    let options = eframe::NativeOptions { viewport, event_loop_builder: without_quit_menu(), ..Default::default() };
    let store = dirs::data_local_dir().map(|folder| Store::in_folder(folder.join("framestep"))).unwrap_or_default();
    // This closes the console that a double click opens. One that the command was typed in stays.
    #[cfg(windows)]
    let _ = winsafe::FreeConsole();
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        Ok(Box::new(App::new(&creation.egui_ctx, Ok(opened), Host::new(store).in_window(creation))))
    });
    // The window's libraries panic over some missing drivers and system libraries.
    let closed = panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native("Framestep", options, create)));
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    let reason = match closed {
        Ok(Ok(())) => return Ok(()),
        // The window library's own text names its source files, which helps nobody.
        Ok(Err(eframe::Error::WinitEventLoop(_))) => {
            return Err("the display cannot be reached, so no window can open.".to_owned());
        }
        Ok(Err(error)) => format!(
            "the window cannot open on this display, which must offer OpenGL 2. \
             Update the graphics driver, or use Framestep in a browser. ({error})"
        ),
        Err(panic) => {
            let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            format!("the window has failed: {}", words.unwrap_or("no reason was given"))
        }
    };
    // After a double click there is no terminal to read the error in.
    if !io::stderr().is_terminal() {
        let dialog = MessageDialog::new().set_level(MessageLevel::Error).set_title("Framestep");
        dialog.set_description(format!("Sorry, {reason}")).show();
    }
    Err(reason)
}

/// The default menu's Cmd Q ends the program at once. Without it egui takes the keys, and asks the window to close.
#[cfg(target_os = "macos")]
fn without_quit_menu() -> Option<eframe::EventLoopBuilderHook> {
    use winit::platform::macos::EventLoopBuilderExtMacOS;
    Some(Box::new(|builder| {
        builder.with_default_menu(false);
    }))
}

#[cfg(not(target_os = "macos"))]
fn without_quit_menu() -> Option<eframe::EventLoopBuilderHook> {
    None
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}
