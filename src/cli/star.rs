//! `tauceti star`

use std::io::{self, BufRead, BufReader, Write};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytes;

use super::galaxy_args::GalaxyArgs;
use super::output::{self, Format, StarLines, StarRecord};
use super::{AlreadyReported, report};
use crate::galaxy::{Galaxy, fold_typed};

#[derive(clap::Args)]
pub struct Args {
    /// Full names or ids X,Y,N; `-` reads one a line from stdin
    #[arg(value_name = "STAR", required = true)]
    names: Vec<String>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

pub fn run(args: Args) -> Result<()> {
    let galaxy = args.galaxy.open()?.galaxy;
    let mut lookup = Lookup {
        galaxy: &galaxy,
        lines: StarLines::new(output::stdout(), args.format),
        failed: false,
    };
    for text in rejoined(&args.names) {
        if text == "-" {
            lookup.read_stdin()?;
        } else {
            lookup.print(&text)?;
        }
    }
    lookup.lines.out.flush()?;
    if lookup.failed { Err(AlreadyReported.into()) } else { Ok(()) }
}

/// A name typed without quotes arrives as two arguments, and one word alone is never a star.
fn rejoined(arguments: &[String]) -> Vec<String> {
    let is_word =
        |text: &&String| !text.is_empty() && fold_typed(text).chars().all(char::is_alphabetic);
    let mut arguments = arguments.iter().peekable();
    std::iter::from_fn(|| {
        let first = arguments.next()?;
        Some(match arguments.next_if(|second| is_word(&first) && is_word(second)) {
            Some(second) => format!("{first} {second}"),
            None => first.clone(),
        })
    })
    .collect()
}

/// Goes on past a name that it does not know, so that one slip does not cost a long list.
struct Lookup<'a, W> {
    galaxy: &'a Galaxy,
    lines: StarLines<W>,
    failed: bool,
}

impl<W: Write> Lookup<'_, W> {
    fn print(&mut self, text: &str) -> io::Result<()> {
        match self.galaxy.find_star(text) {
            Ok(star) => self.lines.write(&StarRecord::new(self.galaxy, &star))?,
            Err(error) => {
                self.lines.out.flush()?;
                report(error);
                self.failed = true;
            }
        }
        Ok(())
    }

    fn read_stdin(&mut self) -> Result<()> {
        let mut input = BufReader::new(DecodeReaderBytes::new(io::stdin().lock()));
        let mut line = Vec::new();
        while input.read_until(b'\n', &mut line).context("cannot read stdin")? > 0 {
            // Some spreadsheets end lines with a carriage return alone.
            for text in
                String::from_utf8_lossy(&line).split('\r').filter(|text| !text.trim().is_empty())
            {
                self.print(text)?;
            }
            line.clear();
            // A program that asks one name at a time is waiting for its answer.
            if input.buffer().is_empty() {
                self.lines.out.flush()?;
            }
        }
        Ok(())
    }
}
