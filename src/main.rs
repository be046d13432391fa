// On Windows, a double click must open no console.
#![cfg_attr(all(windows, feature = "gui"), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    // The commands print to the console that they were typed in. After a double click there is none.
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    framestep::program()
}
