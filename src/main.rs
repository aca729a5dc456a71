//! The `lifecast` program.

fn main() -> std::process::ExitCode {
    lifecast::run_command_line()
}
