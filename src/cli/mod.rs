//! The command line. It maps flags and files onto the same requests as the server takes.

mod analyze;
mod ask;
mod cgroup;
mod destination;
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
mod wording;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use strum::VariantArray;

use crate::{
    answer::Question,
    error::{Code, Result},
};
use wording::worded;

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
    Evolve(ask::Args),
    /// Say what a seed becomes, as /v1/analyze would
    Analyze(analyze::Args),
    /// Write a seed's numbers over time, as /v1/series would
    Series(ask::Args),
    /// Count what many random soups become, as /v1/census would
    Census(ask::Args),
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
    let matches = command().get_matches_from(flags::with_switch_values_joined(std::env::args_os()));
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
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

fn command() -> clap::Command {
    Question::VARIANTS.iter().fold(Cli::command(), |command, &question| {
        let narrow = |command| ask::with_formats(flags::with_unused_hidden(command, question), question);
        command.mut_subcommand(question.name(), narrow)
    })
}

fn run(command: Command) -> Result<()> {
    match command {
        #[cfg(feature = "server")]
        Command::Serve(args) => serve::run(args),
        Command::Evolve(args) => ask::run(Question::Evolve, args),
        Command::Series(args) => ask::run(Question::Series, args),
        Command::Census(args) => ask::run(Question::Census, args),
        Command::Analyze(args) => analyze::run(args),
        Command::Patterns(args) => patterns::run(args),
        Command::Rules(args) => rules::run(args),
        #[cfg(feature = "server")]
        Command::Openapi => Ok(io::stdout().write_all(crate::http::openapi_document().as_bytes())?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut self::command(), "lifecast", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}
