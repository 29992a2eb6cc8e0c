//! What `render` can lay over the map.

use std::sync::Arc;

use anyhow::Result;

use crate::cli::charted::Charted;
use crate::cli::choices::ColouringArg;
use crate::cli::disclosure::DisclosureArgs;
use crate::cli::find::Terms;
use crate::cli::quantities::light_years;
use crate::cli::repeated::{Definition, Repeated};
use crate::cli::{lookup, route, routes};
use crate::galaxy::{RouteRules, Star};
use crate::logbook::Disclosure;
use crate::state::{MapAction, NavigatorAction, PlannedRoute, State};
use crate::universe::{StarFilter, Subject};

#[derive(clap::Args)]
#[command(next_help_heading = "On the map")]
pub struct ChartArgs {
    #[command(flatten)]
    routes: Repeated<RouteOption>,
    /// The longest jump of that route, in light years
    #[arg(long, value_name = "LY", requires = "route", value_parser = light_years, allow_negative_numbers = true)]
    jump: Option<f64>,
    /// Draw the distance between two stars
    #[arg(long, value_names = ["FROM", "TO"], num_args = 2.., action = clap::ArgAction::Set)]
    measure: Vec<String>,
    /// What the stars' colours mean
    #[arg(long, alias = "color-by", value_enum, default_value_t = ColouringArg::Class)]
    colour_by: ColouringArg,
    #[command(flatten)]
    disclosure: DisclosureArgs,
    #[command(flatten)]
    terms: Terms,
}

struct RouteOption;

impl Definition for RouteOption {
    const NAME: &str = "route";

    fn describe(option: clap::Arg) -> clap::Arg {
        option.value_name("NAME|STAR").help(
            "A saved route's name, once for each; or, with --jump, the stars to plan one through",
        )
    }
}

pub struct Overlays {
    planned: Vec<Arc<PlannedRoute>>,
    measured: Option<[Star; 2]>,
    filter: StarFilter,
    disclosure: Disclosure,
}

impl ChartArgs {
    pub fn work_out(&self, charted: &Charted) -> Result<Overlays> {
        let filter = StarFilter {
            terms: self.terms.filter(charted.galaxy())?,
            colouring: self.colour_by.into(),
            is_only_real: self.terms.real.is_given(charted.galaxy())?,
        };
        let measured = (!self.measure.is_empty())
            .then(|| lookup::two_stops(charted, &self.measure))
            .transpose()?;
        let given = &self.routes.occurrences;
        let saved = |name: &Vec<String>| {
            let (saved, route) = routes::saved(charted, &name.join(" "))?;
            let stops = saved.stops.iter().filter_map(|&id| charted.galaxy().star(id).ok());
            Ok(Arc::new(PlannedRoute::new(stops.collect(), saved.jump_ly, route)))
        };
        let planned = match self.jump {
            Some(jump_ly) => {
                let stops = lookup::stops(charted, given)?;
                let route = route::plan(charted, &stops, &RouteRules::within(jump_ly))?;
                vec![Arc::new(PlannedRoute::new(stops, jump_ly, route))]
            }
            None => given.iter().map(saved).collect::<Result<_>>()?,
        };
        let disclosure = Disclosure {
            secrets: charted.disclosure.secrets,
            ..self.disclosure.or(Disclosure::PUBLIC)
        };
        Ok(Overlays { planned, measured, filter, disclosure })
    }
}

impl Overlays {
    /// With `frames`, the camera goes to where the route or the measure is in view.
    pub fn lay_over(self, state: &mut State, frames: bool) {
        state.navigator.apply(NavigatorAction::Filter(self.filter));
        let mut planned = self.planned.into_iter();
        state.navigator.apply(NavigatorAction::Route(planned.next()));
        state.navigator.apply(NavigatorAction::OtherRoutes(planned.collect()));
        if let Some([from, to]) = self.measured {
            state.navigator.apply(NavigatorAction::MeasureFrom(Some(from)));
            state.apply(MapAction::Select(Some(Subject::Star(to.id))));
        }
        if frames {
            state.apply(MapAction::ShowRoute);
        }
        state.disclose(self.disclosure);
    }
}
