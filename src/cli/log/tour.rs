//! `tauceti tour`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{Args, Entry, confirm, print, print_list};
use crate::app::write_whole;
use crate::cli::charted::Charted;
use crate::cli::output::{self, Format, NAME_WIDTH, printable};
use crate::cli::quantities::{seconds, whole};
use crate::cli::view_args::ViewArgs;
use crate::cli::{map, report};
use crate::galaxy::Galaxy;
use crate::logbook::{
    Edit, Overlays, Stop, TOUR_EXTENSION, Tour, TourEdit, checked_name, find_named,
};
use crate::state::{format, tour};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Append a view to a tour, which is started if it is new
    Add {
        tour: String,
        #[command(flatten)]
        stop: Box<StopArgs>,
    },
    /// List your tours
    List,
    /// List one's stops
    Show(Chosen),
    /// Play one in the window
    Play(Chosen),
    /// Move a stop to another place in its tour
    Move {
        tour: String,
        /// Stops are numbered from 1
        #[arg(value_parser = whole::<usize>)]
        from: usize,
        #[arg(value_parser = whole::<usize>)]
        to: usize,
    },
    /// Remove a tour, or one of its stops
    Remove {
        #[arg(value_name = "TOUR", required = true)]
        tour: Vec<String>,
        /// Only this stop, counted from 1
        #[arg(long, value_name = "N", value_parser = whole::<usize>)]
        stop: Option<usize>,
    },
    /// Print a link that plays one, or write it to a file
    Share {
        #[command(flatten)]
        tour: Chosen,
        #[arg(short, long, value_name = "FILE.tour")]
        output: Option<PathBuf>,
    },
    /// Keep one from a file or a link
    Import(Chosen),
}

#[derive(clap::Args)]
pub struct Chosen {
    /// Its name, a .tour file or a link. "Grand tour" and "Sights" are built in
    #[arg(value_name = "TOUR", required = true)]
    tour: Vec<String>,
}

#[derive(clap::Args)]
pub struct StopArgs {
    /// Shown while the camera is there
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    caption: String,
    /// Over the caption
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    title: String,
    /// How long the camera stays
    #[arg(long, value_name = "S", default_value_t = Stop::USUAL_SECONDS, value_parser = seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// How long it takes to come from the stop before; 0 is a cut [default: as suits the way]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    flight: Option<f64>,
    /// With no labels, orbit lines or compass
    #[arg(long)]
    plain: bool,
    /// With no grid, stalks or rings
    #[arg(long)]
    no_grid: bool,
    /// With the constellations' lines
    #[arg(long)]
    constellations: bool,
    #[command(flatten)]
    view: ViewArgs,
}

pub fn run(args: Args<Command>) -> Result<()> {
    let (format, open) =
        (args.format, |chosen: &Chosen| args.galaxy.charted_tour(&chosen.tour.join(" ")));
    match &args.command {
        Command::Add { tour, stop } => add(&args, &checked_name(tour)?, stop),
        Command::List => {
            let charted = args.open()?;
            let entries = charted.log.tours.iter().map(|tour| entry(charted.galaxy(), tour));
            let if_none = "No tours yet: `tauceti tour add NAME --at PLACE` starts one.";
            print_list(&charted, format, entries, (|log| !log.tours.is_empty(), if_none))
        }
        Command::Show(chosen) => {
            open(chosen).and_then(|(charted, tour)| show(&charted, &seen(&charted, &tour)?, format))
        }
        Command::Play(chosen) => map::play(&args.galaxy, &chosen.tour.join(" ")),
        Command::Move { tour, from, to } => {
            let mut charted = args.open()?;
            let tour = own(&charted, tour)?;
            let ids = [id_of(&tour, *from)?, id_of(&tour, *to)?];
            charted.edit(Edit::Tour(tour.name.clone(), TourEdit::Move(ids)))?;
            show(&charted, &own(&charted, &tour.name)?, format)
        }
        Command::Remove { tour, stop } => {
            let mut charted = args.open()?;
            let tour = own(&charted, &tour.join(" "))?;
            let id = stop.map(|number| id_of(&tour, number)).transpose()?;
            charted.edit(Edit::Tour(
                tour.name.clone(),
                id.map_or(TourEdit::Remove, TourEdit::RemoveStop),
            ))?;
            let part = stop.map(|number| format!("stop {number} of ")).unwrap_or_default();
            confirm(format, format_args!("Removed {part}the tour {}", tour.name))
        }
        Command::Share { tour, output } => {
            open(tour).and_then(|(charted, tour)| share(charted, &tour, output.as_deref(), format))
        }
        Command::Import(chosen) => {
            let (mut charted, tour) = open(chosen)?;
            let name = charted.whole_log.name_for(&tour);
            charted.edit(Edit::KeepTour(tour.clone()))?;
            print(format, [entry(charted.galaxy(), &Tour { name, ..seen(&charted, &tour)? })], "")
        }
    }
}

fn add(args: &Args<Command>, name: &str, given: &StopArgs) -> Result<()> {
    let (mut charted, start) = given.view.open(&args.galaxy)?;
    charted.keep()?;
    let (book, state) = (charted.open.book.clone(), given.view.state(charted, start)?);
    let constellations = given.constellations || state.map.options.shows_constellations;
    let overlays = Overlays { grid: !given.no_grid, labels: !given.plain, constellations };
    let stop = Stop {
        title: given.title.clone(),
        caption: given.caption.clone(),
        seconds: given.seconds,
        flight_seconds: given.flight,
        ..Stop::new(state.viewpoint(), overlays)
    };
    let galaxy = &state.world.galaxy;
    let log = book.edit(galaxy, Edit::Tour(name.to_owned(), TourEdit::Append(stop.into())))?;
    let tour = find_named(&log.tours, name, |tour| &tour.name)
        .and_then(|tour| log.tour_seen_in(galaxy, tour));
    print(args.format, tour.map(|tour| entry(galaxy, &tour)), "")
}

fn show(charted: &Charted, tour: &Tour, format: Format) -> Result<()> {
    let link = charted.linker();
    let entries = (1..).zip(&tour.stops).map(|(number, stop)| {
        let Stop { title, caption, seconds, flight_seconds, .. } = stop;
        let (place, shown) = (link(&stop.view).to_string(), stop.view.title(charted.galaxy()));
        let text = printable(&format!("{title}  {caption}"));
        Entry {
            fields: json!({ "stop": number, "title": title, "caption": caption, "seconds": seconds, "flight_seconds": flight_seconds, "place": place }),
            changed: false,
            columns: format!("{number:>3}  {:<NAME_WIDTH$} {seconds:>5} s  {text}", printable(&shown)),
        }
    });
    print(format, entries, "")
}

fn share(mut charted: Charted, given: &Tour, path: Option<&Path>, format: Format) -> Result<()> {
    path.iter().try_for_each(|path| output::check_extension(path, TOUR_EXTENSION))?;
    if charted.open.is_kept() && charted.keep().is_ok() {
        charted.open.book.pin_painting();
    }
    let tour = seen(&charted, given)?;
    let is_own = charted.log.tours.contains(given);
    let whole = charted.whole_log.tours.iter().find(|whole| is_own && whole.name == tour.name);
    if let secret @ 1.. = whole.unwrap_or(given).stops.len().saturating_sub(tour.stops.len()) {
        report(format_args!(
            "left out {} at secret places; --secrets includes them",
            format::stops(secret)
        ));
    }
    let link = charted.linker()(&tour.stops[0].view).with_tour(tour);
    let Some(path) = path else {
        let place = link.to_string();
        return print(
            format,
            [Entry { fields: json!({ "place": place }), changed: false, columns: place }],
            "",
        );
    };
    write_whole(path, |file| Ok(file.write_all(link.tour_text().unwrap_or_default().as_bytes())?))?;
    confirm(
        format,
        format_args!(
            "Others can play {} with `tauceti tour play`, or drop it on the map",
            path.display()
        ),
    )
}

/// A file or a link may have been made with `--secrets`.
fn seen(charted: &Charted, tour: &Tour) -> Result<Tour> {
    let tour = charted.whole_log.tour_seen_in(charted.galaxy(), tour);
    tour.context("every stop of this tour is secret; --secrets includes them")
}

fn own(charted: &Charted, name: &str) -> Result<Tour> {
    let tour = find_named(&charted.log.tours, &checked_name(name)?, |tour| &tour.name).cloned();
    tour.with_context(|| format!("you have no tour {name:?}; `tauceti tour list` names them"))
}

fn id_of(tour: &Tour, number: usize) -> Result<u32> {
    let stop = number.checked_sub(1).and_then(|place| tour.stops.get(place));
    let lack = || {
        format!("there is no stop {number}: {} has {}", tour.name, format::stops(tour.stops.len()))
    };
    stop.map(|stop| stop.id).with_context(lack)
}

fn entry(galaxy: &Galaxy, tour: &Tour) -> Entry<Value> {
    let (stops, seconds) =
        (tour.stops.len(), (100.0 * tour::length_s(galaxy, tour)).round() / 100.0);
    Entry {
        fields: json!({ "name": tour.name, "stops": stops, "seconds": seconds }),
        changed: false,
        columns: format!(
            "{:<NAME_WIDTH$} {}, {}",
            tour.name,
            format::stops(stops),
            format::minutes_and_seconds(seconds)
        ),
    }
}
