//! The command line. It maps flags and files onto the same requests as the server takes.

mod analyze;
mod cgroup;
mod destination;
mod evolve;
mod flags;
#[cfg(feature = "server")]
mod log;
mod memory;
mod patterns;
mod progress;
mod replacement;
mod rules;
#[cfg(feature = "server")]
mod serve;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{Code, Error, Limit, Result};

/// Conway's Game of Life as a service. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[cfg_attr(not(feature = "server"), command(subcommand_required = true, about = "Conway's Game of Life"))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "server")]
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the HTTP API
    #[cfg(feature = "server")]
    Serve(serve::Args),
    /// Evolve a seed, and write what /v1/evolve would answer
    Evolve(evolve::Args),
    /// Say what a seed becomes, as /v1/analyze would
    Analyze(flags::RequestArgs),
    /// List the catalog of named patterns
    Patterns(patterns::Args),
    /// List the rules that are known by name
    Rules(rules::Args),
    /// Print the OpenAPI document
    #[cfg(feature = "server")]
    Openapi,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse_from(flags::with_switch_values_joined(std::env::args_os()));
    #[cfg(feature = "server")]
    let command = cli.command.unwrap_or(Command::Serve(cli.serve));
    #[cfg(not(feature = "server"))]
    let command = cli.command.expect("without a server, a command is required");
    match run(command) {
        Ok(()) => ExitCode::SUCCESS,
        // A pipe that was closed on purpose needs no words.
        Err(error) if error.code() == Code::Cancelled => ExitCode::FAILURE,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {}", worded(error));
            ExitCode::FAILURE
        }
    }
}

/// Adds the names of the flags and commands that help.
fn worded(error: Error) -> String {
    match error.code() {
        Code::UnknownName => format!("{error} `lifecast patterns` lists all names"),
        _ if error.to_string().ends_with("`rule_file`") => format!("{error}, or its folder as --rules-dir"),
        _ => error.naming_limit(|limit| (limit == Limit::Memory).then_some("--max-memory-mib")).to_string(),
    }
}

fn run(command: Command) -> Result<()> {
    match command {
        #[cfg(feature = "server")]
        Command::Serve(args) => serve::run(args),
        Command::Evolve(args) => evolve::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Patterns(args) => patterns::run(args),
        Command::Rules(args) => rules::run(args),
        #[cfg(feature = "server")]
        Command::Openapi => Ok(io::stdout().write_all(crate::http::openapi_document().as_bytes())?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lifecast", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}
