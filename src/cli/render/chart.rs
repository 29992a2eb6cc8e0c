//! What `render` can lay over the map.

use std::sync::Arc;

use anyhow::Result;

use crate::cli::charted::Charted;
use crate::cli::find::Terms;
use crate::cli::galaxy_args::light_years;
use crate::cli::{lookup, route, routes};
use crate::galaxy::Star;
use crate::view::navigator::{Colouring, NavigatorAction, Plot, Sift};
use crate::view::{Map, MapAction, Subject};

#[derive(clap::Args)]
#[command(next_help_heading = "On the map")]
pub struct ChartArgs {
    /// A saved route's name or, with --jump, the stars to plan one through
    #[arg(long, value_name = "NAME|STAR", num_args = 1..)]
    route: Vec<String>,
    /// The longest jump of that route, in light years
    #[arg(long, value_name = "LY", requires = "route", value_parser = light_years, allow_negative_numbers = true)]
    jump: Option<f64>,
    /// Draw the distance between two stars
    #[arg(long, value_names = ["FROM", "TO"], num_args = 2..)]
    measure: Vec<String>,
    /// What the stars' colours mean
    #[arg(long, alias = "color-by", value_enum, default_value_t = Colouring::Class)]
    colour_by: Colouring,
    /// Leave out your bookmarks and your own names
    #[arg(long)]
    no_notes: bool,
    #[command(flatten)]
    terms: Terms,
}

pub struct Overlays {
    plot: Option<Plot>,
    measured: Option<[Star; 2]>,
    sift: Sift,
    has_notes: bool,
}

impl ChartArgs {
    pub fn work_out(&self, charted: &Charted) -> Result<Overlays> {
        let sift = Sift { filter: self.terms.filter()?, colouring: self.colour_by };
        let measured = (!self.measure.is_empty())
            .then(|| lookup::two_stops(charted, &self.measure))
            .transpose()?;
        let plot = match self.jump {
            Some(jump_ly) => {
                let stops = lookup::stops(charted, &self.route)?;
                let route = route::plan(charted, &stops, jump_ly)?;
                Some(Plot::new(stops, jump_ly, route))
            }
            None if self.route.is_empty() => None,
            None => {
                let (saved, route) = routes::saved(charted, &self.route.join(" "))?;
                let stops = saved.stops.iter().filter_map(|&id| charted.galaxy().star(id).ok());
                Some(Plot::new(stops.collect(), saved.jump_ly, route))
            }
        };
        Ok(Overlays { plot, measured, sift, has_notes: !self.no_notes })
    }
}

impl Overlays {
    /// With `frames`, the camera goes to where the route or the measure is in view.
    pub fn lay_over(self, map: &mut Map, frames: bool) {
        map.navigate(NavigatorAction::Sift(self.sift));
        map.navigate(NavigatorAction::Plot(self.plot.map(Arc::new)));
        if let Some([from, to]) = self.measured {
            map.navigate(NavigatorAction::MeasureFrom(Some(from)));
            map.apply(MapAction::Select(Some(Subject::Star(to.id))));
        }
        if frames {
            map.apply(MapAction::ShowRoute);
        }
        if !self.has_notes {
            map.set_log(Default::default());
        }
    }
}
