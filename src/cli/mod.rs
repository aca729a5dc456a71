//! The command line. It maps flags and files onto the same requests as the server takes.

mod allocator;
mod analyze;
mod destination;
mod evolve;
mod flags;
mod log;
mod patterns;
mod progress;
mod serve;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};

use crate::{
    http,
    life::{Code, Result},
};

/// Conway's Game of Life as a service. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the HTTP API
    Serve(serve::Args),
    /// Evolve a seed, and write what /v1/evolve would answer
    Evolve(evolve::Args),
    /// Say what a seed becomes, as /v1/analyze would
    Analyze(flags::RequestArgs),
    /// List the catalog of named patterns
    Patterns(patterns::Args),
    /// Print the OpenAPI document
    Openapi,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse_from(flags::with_switch_values_joined(std::env::args_os()));
    match run(cli.command.unwrap_or(Command::Serve(cli.serve))) {
        Ok(()) => ExitCode::SUCCESS,
        // An interrupt, or a pipe that was closed on purpose, needs no words.
        Err(error) if error.code() == Code::Cancelled => ExitCode::FAILURE,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Serve(args) => serve::run(args),
        Command::Evolve(args) => evolve::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Patterns(args) => patterns::run(args),
        Command::Openapi => Ok(io::stdout().write_all(http::openapi_document().as_bytes())?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lifecast", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

/// Half the memory of the machine, or of the container if that has less.
fn half_the_memory() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let bytes = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
    usize::try_from(bytes / 2).ok().filter(|&half| half > 0).unwrap_or(1 << 30)
}

fn mebibytes(count: u32) -> usize {
    (count as usize).saturating_mul(crate::life::MIB)
}
