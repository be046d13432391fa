fn main() -> std::process::ExitCode {
    framestep::program()
}
