//! The command line: one file a subcommand.

mod arcade;
mod bench;
mod charted;
mod choices;
mod completions;
mod disclosure;
mod distance;
mod eclipses;
mod examples;
mod export;
mod find;
mod fly;
mod frame_args;
mod framing;
mod galaxy_args;
mod ground;
mod handouts;
mod info;
mod log;
mod logbook;
mod lookup;
mod map;
mod near;
mod nebulae;
mod output;
mod progress;
mod quantities;
mod real;
mod rejoin;
mod render;
mod repeated;
mod route;
mod sector;
mod sights;
mod sky;
mod star;
mod system;
mod view_args;

use std::io::{self, Write};
use std::process::ExitCode;

pub use bench::{BASELINE_SHADERS, StoredStars};
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use log::routes;

/// A galaxy map: 100 billion named stars from one picture.
#[derive(Parser)]
#[command(name = "tauceti", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    galaxy: galaxy_args::GalaxyArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Open the map in a window (the default)
    Map(map::Args),
    /// Describe the galaxy
    Info(info::Args),
    /// List a sector's stars, brightest first
    Sector(sector::Args),
    /// Look stars up by name or id
    Star(star::Args),
    /// List the stars around a star, nearest first
    Near(near::Args),
    /// List a star's planets, moons and companions
    System(system::Args),
    /// Say where things are in the sky, from any world
    Sky(sky::Args),
    /// List the Earth's eclipses of the Sun and the Moon
    Eclipses(eclipses::Args),
    /// Plan jumps from one star to another
    Route(route::Args),
    /// List the nearest stars of a class or a brightness, or with certain worlds
    Find(find::Args),
    /// List the nearest nebulae, star clusters and galaxies
    Nebulae(nebulae::Args),
    /// List places worth seeing
    Sights(sights::Args),
    /// Make, play and share tours
    Tour(log::Args<log::tour::Command>),
    /// List what you have flown to, orbited and landed on
    Discoveries(log::discoveries::Args),
    /// Measure between two stars
    Distance(distance::Args),
    /// Keep stars, with notes
    Bookmark(log::Args<log::bookmark::Command>),
    /// Give stars names of your own
    Name(log::Args<log::name::Command>),
    /// Import, export and share your own stars, worlds, factions and lanes
    Atlas(log::Args<log::atlas::Command>),
    /// Draw a flat map to print, with every star named
    Chart(handouts::ChartArgs),
    /// Write a book of the systems, with pictures
    Gazetteer(handouts::Args),
    /// Keep and share views
    View(log::Args<log::view::Command>),
    /// List the routes that you saved
    Routes(log::Args<routes::Command>),
    /// List the galaxies that you have opened
    Galaxy(log::Args<log::galaxy::Command>),
    /// Carry your logbook to another machine, or to and from a browser
    #[command(subcommand)]
    Logbook(logbook::Command),
    /// Write stars as CSV, TSV, JSON Lines or a Celestia catalogue
    Export(export::Args),
    /// Draw a picture, the whole sky or a film, without a window
    Render(Box<render::Args>),
    /// Open the window in the cockpit, or let the autopilot fly a trip without one
    Fly(fly::Args),
    /// Play at the ship's terminal, or run a program or a cart on it without a window
    Arcade(arcade::Args),
    /// Measure speed on this machine, as ratios to baselines
    Bench(bench::Args),
    /// Print a script that lets your shell complete these commands
    Completions(completions::Args),
}

/// Exits with 0, with 1 and a one-line cause, or with 2 for wrong usage.
pub fn main() -> ExitCode {
    let cli = match parse() {
        Ok(cli) => cli,
        Err(error) if error.kind() == ErrorKind::ValueValidation => {
            let message = error.render().to_string();
            report(message.lines().next().unwrap_or_default().trim_start_matches("error: "));
            return ExitCode::from(2);
        }
        Err(error) => error.exit(),
    };
    crate::app::gpu::use_system_fonts();
    let result = match cli
        .command
        .unwrap_or(Command::Map(map::Args { place: Vec::new(), galaxy: cli.galaxy }))
    {
        Command::Map(args) => map::run(args),
        Command::Info(args) => info::run(args),
        Command::Sector(args) => sector::run(args),
        Command::Star(args) => star::run(args),
        Command::Near(args) => near::run(args),
        Command::System(args) => system::run(args),
        Command::Sky(args) => sky::run(args),
        Command::Eclipses(args) => eclipses::run(&args),
        Command::Route(args) => route::run(args),
        Command::Find(args) => find::run(args),
        Command::Nebulae(args) => nebulae::run(args),
        Command::Sights(args) => sights::run(&args),
        Command::Tour(args) => log::tour::run(args),
        Command::Discoveries(args) => log::discoveries::run(&args),
        Command::Distance(args) => distance::run(args),
        Command::Bookmark(args) => log::bookmark::run(args),
        Command::Name(args) => log::name::run(args),
        Command::Atlas(args) => log::atlas::run(args),
        Command::Chart(args) => handouts::chart(args),
        Command::Gazetteer(args) => handouts::gazetteer(&args),
        Command::View(args) => log::view::run(args),
        Command::Routes(args) => routes::run(args),
        Command::Galaxy(args) => log::galaxy::run(args),
        Command::Logbook(command) => logbook::run(&command),
        Command::Export(args) => export::run(args),
        Command::Render(args) => render::run(*args),
        Command::Fly(args) => fly::run(args),
        Command::Arcade(args) => arcade::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Completions(args) => completions::run(&args),
    };
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) if error.is::<AlreadyReported>() => ExitCode::FAILURE,
        Err(error) => {
            report(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn parse() -> Result<Cli, clap::Error> {
    let arguments = rejoin::rejoined(std::env::args_os());
    // Those that read no atlas take it too, so that a script can pass it to every command.
    let secrets = clap::Arg::new("secrets")
        .long("secrets")
        .action(clap::ArgAction::SetTrue)
        .global(true)
        .hide(true);
    let program = examples::add_to(Cli::command()).mut_subcommands(|command| {
        let has_it = command.get_arguments().any(|argument| argument.get_id() == "secrets");
        if has_it { command } else { command.arg(&secrets) }
    });
    Cli::from_arg_matches(&program.try_get_matches_from(arguments)?)
}

/// A failure whose causes were each reported as they came.
#[derive(Debug, thiserror::Error)]
#[error("see above")]
struct AlreadyReported;

/// One line on stderr, even if a file's name holds a line break or an escape code.
fn report(message: impl std::fmt::Display) {
    let line = message.to_string().replace(char::is_control, "\u{fffd}");
    // With stderr closed there is nobody to tell.
    _ = writeln!(io::stderr(), "tauceti: {line}");
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_command_has_clashing_options() {
        <super::Cli as clap::CommandFactory>::command().debug_assert();
    }
}
