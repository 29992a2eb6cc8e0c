//! A film's frames, against the window's of the same flight.

use std::ops::ControlFlow;

use anyhow::{Context, Result};

use super::frames::Stage;
use super::{Row, Trial, Unit, seconds};
use crate::app::Projector;
use crate::logbook::{GalaxySource, Stop, Tour};
use crate::state::Film;
use crate::ui::Reel;

/// Against the window's picture once that has filled in, at a few moments of the grand tour.
pub fn finished(trial: &Trial) -> Result<Row> {
    measure(trial, 0.15, false)
}

/// Against the window's moving frames.
pub fn draft(trial: &Trial) -> Result<Row> {
    measure(trial, 4.0, true)
}

/// By the mean. The tour has no stays, in which a film would only repeat a frame.
fn measure(trial: &Trial, fps: f64, is_draft: bool) -> Result<Row> {
    let stage = || Stage::new(&GalaxySource::default(), trial);
    let mut window = stage()?;
    let tour =
        window.screen.state.built_in_tours().into_iter().next().context("there is no tour")?;
    let tour = Tour {
        stops: tour.stops.into_iter().map(|stop| Stop { seconds: 0.0, ..stop }).collect(),
        ..tour
    };
    let film = Film::new(trial.size_px.to_array().map(u64::from), fps, is_draft)?;
    let mut projector = Projector::new(Reel::new(stage()?.screen.state, &tour, film)?)?;
    window.screen.state.start_tour(&tour);

    let (frames, mut sums_s) = (projector.reel.frames(), [0.0; 2]);
    for _ in 0..frames {
        sums_s[0] +=
            seconds(&mut || projector.next_frame(|_| ControlFlow::Continue(())).map(drop))?;
        sums_s[1] += seconds(&mut || if is_draft { window.frame() } else { window.fill_in() })?;
        window.skip(fps.recip());
    }
    Ok(Row::new(Unit { per_second: 1e3 / frames as f64, ..Unit::MS }, sums_s[0], sums_s[1]))
}
