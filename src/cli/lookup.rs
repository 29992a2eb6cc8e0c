//! Stars from arguments and from stdin, for the commands that take many.

use std::io::{self, BufRead, BufReader};

use anyhow::{Context, Result, anyhow};
use encoding_rs_io::DecodeReaderBytes;

use super::charted::Charted;
use super::{AlreadyReported, report};
use crate::galaxy::{Star, fold_typed};
use crate::view::format;

/// In any star's name.
const MOST_WORDS: usize = 5;

pub trait Printer {
    fn print(&mut self, star: &Star) -> io::Result<()>;
    fn flush(&mut self) -> io::Result<()>;
}

/// Goes on past a name that it does not know, so that one slip does not cost a long list.
pub fn print_each(
    charted: &Charted,
    arguments: &[String],
    printer: &mut impl Printer,
) -> Result<()> {
    let mut lookup = Lookup { charted, printer, has_failed: false };
    let mut rest = arguments;
    while !rest.is_empty() {
        let words;
        (words, rest) = rest.split_at(words_of_first_name(charted, rest));
        match words.join(" ").as_str() {
            "-" => lookup.read_stdin()?,
            text => lookup.print(text)?,
        }
    }
    lookup.printer.flush()?;
    if lookup.has_failed { Err(AlreadyReported.into()) } else { Ok(()) }
}

/// The places that some arguments name, each as a star.
pub fn stops(charted: &Charted, mut arguments: &[String]) -> Result<Vec<Star>> {
    let mut stars = Vec::new();
    while !arguments.is_empty() {
        let (words, rest) = arguments.split_at(words_of_first_name(charted, arguments));
        let is_place = |text: &String| matches!(charted.galaxy().exact_place(text), Ok(Some(_)));
        // Two sectors' names are no mistyped star.
        let are_places = !charted.log.is_a_star(charted.galaxy(), &words.join(" "))
            && words.iter().all(is_place);
        for name in words.chunks(if are_places { 1 } else { words.len() }) {
            stars.push(charted.stop(&name.join(" "))?);
        }
        arguments = rest;
    }
    Ok(stars)
}

pub fn two_stops(charted: &Charted, arguments: &[String]) -> Result<[Star; 2]> {
    let stars = match arguments {
        [_, _] if charted.log.is_a_star(charted.galaxy(), &arguments.join(" ")) => {
            stops(charted, arguments)?
        }
        [from, to] => vec![charted.stop(from)?, charted.stop(to)?],
        _ => stops(charted, arguments)?,
    };
    let wrong_count = |stars: Vec<Star>| {
        anyhow!(
            "that names {}, not two: put each name in quotes, and any waypoint after --via",
            format::stars(stars.len() as u64)
        )
    };
    stars.try_into().map_err(wrong_count)
}

/// A name typed without quotes arrives as several arguments. Two that are each a star stay two.
pub fn words_of_first_name(charted: &Charted, arguments: &[String]) -> usize {
    let is_star = |words: &[String]| charted.log.is_a_star(charted.galaxy(), &words.join(" "));
    let is_part = |word: &&String| !word.contains([' ', ',']) && *word != "-";
    let parts = arguments.iter().take(MOST_WORDS).take_while(is_part).count();
    if parts < 2 || (is_star(&arguments[..1]) && is_star(&arguments[1..2])) {
        return 1;
    }
    let is_word = |text: &String| fold_typed(text).chars().all(char::is_alphabetic);
    // Two unknown words, or a word and a number, are more likely one mistyped name than two.
    let unknown =
        if arguments[..2].iter().any(is_word) && !is_star(&arguments[1..2]) { 2 } else { 1 };
    (1..=parts).rev().find(|&words| is_star(&arguments[..words])).unwrap_or(unknown)
}

struct Lookup<'a, P> {
    charted: &'a Charted,
    printer: &'a mut P,
    has_failed: bool,
}

impl<P: Printer> Lookup<'_, P> {
    fn print(&mut self, text: &str) -> io::Result<()> {
        match self.charted.star(text) {
            Ok(star) => self.printer.print(&star)?,
            Err(error) => {
                self.printer.flush()?;
                report(error);
                self.has_failed = true;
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
                self.printer.flush()?;
            }
        }
        Ok(())
    }
}
