// On Windows this stays a console program, since PowerShell would not wait for any other kind.
fn main() -> std::process::ExitCode {
    framestep::program()
}
