//! Routes that keep to the atlas's lanes, or stay clear of a faction's stars.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Route, RouteError};
use crate::galaxy::atlas::{Roster, is_same_name, unaccented};
use crate::galaxy::{Error, Galaxy, Star, StarId, echo};

const MOST_SUGGESTIONS: usize = 8;

/// What a route must keep to.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct RouteRules {
    /// The longest jump. Along lanes there need be no limit.
    pub jump_ly: Option<f64>,
    /// The kinds of lane to keep to. With an empty list, any kind will do.
    pub lanes: Option<Vec<String>>,
    /// The factions at whose stars it may not call, unless those are its stops.
    pub avoid: Vec<String>,
}

impl RouteRules {
    /// With no rule but the range.
    pub fn within(jump_ly: f64) -> Self {
        Self { jump_ly: Some(jump_ly), ..Self::default() }
    }
}

#[doc(hidden)]
impl Galaxy {
    /// As [`Galaxy::route_with_progress`]. Along lanes it has the fewest jumps, and of those the least length.
    pub fn route_by(
        &self,
        stops: &[Star],
        rules: &RouteRules,
        progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Route, RouteError> {
        let avoiding = (!rules.avoid.is_empty()).then(|| self.avoiding(&rules.avoid, stops));
        let avoiding = avoiding.transpose()?;
        let galaxy = avoiding.as_ref().unwrap_or(self);
        let Some(kinds) = &rules.lanes else {
            return galaxy.route_with_progress(stops, rules.jump_ly.unwrap_or(0.0), progress);
        };
        let jump_ly = rules.jump_ly.map(|ly| Error::check_range("jump range in ly", ly, 1e-3, 1e7));
        let network = Network::new(galaxy, kinds, jump_ly.transpose()?.unwrap_or(f64::INFINITY))?;
        let mut stars: Vec<Star> = stops.iter().copied().take(1).collect();
        for [from, to] in stops.array_windows() {
            let unjoined =
                || RouteError::NoLanes { from: self.usual_name(from), to: self.usual_name(to) };
            stars.extend(network.path(from, to).ok_or_else(unjoined)?);
        }
        Ok(Route { stars, is_fewest: true })
    }

    pub fn faction_named(&self, text: &str) -> Result<&Roster, Error> {
        let named = |is_it: &dyn Fn(&str) -> bool| {
            self.factions().iter().find(|it| is_it(&it.faction.name))
        };
        let found = named(&|name| is_same_name(name, text));
        found.or_else(|| named(&|name| unaccented(name) == unaccented(text))).ok_or_else(|| {
            let names = self.factions().iter().map(|roster| roster.faction.name.clone());
            Error::UnknownFaction {
                text: echo(text),
                suggestions: names.take(MOST_SUGGESTIONS).collect(),
            }
        })
    }

    /// The lanes that are drawn: those whose ends are both on the map.
    pub fn lanes(&self) -> impl Iterator<Item = (&crate::galaxy::atlas::Lane, [Star; 2])> {
        let end = |id| self.star(id).ok().filter(|star| !self.is_hidden(star));
        self.atlas()
            .lanes
            .values()
            .filter_map(move |lane| Some((&**lane, [end(lane.from)?, end(lane.to)?])))
    }

    fn avoiding(&self, factions: &[String], stops: &[Star]) -> Result<Self, Error> {
        let mut atlas = self.atlas().clone();
        for name in factions {
            let members = self.faction_named(name)?.members.iter();
            for id in members.filter(|id| stops.iter().all(|stop| !stop.id.is_same_star(**id))) {
                atlas.stars.entry(id.key()).and_modify(|entry| Arc::make_mut(entry).hidden = true);
            }
        }
        Ok(self.with_atlas(atlas))
    }
}

/// Each star's neighbours by lane.
struct Network(HashMap<StarId, Vec<Star>>);

impl Network {
    fn new(galaxy: &Galaxy, kinds: &[String], jump_ly: f64) -> Result<Self, Error> {
        let known: BTreeSet<&String> =
            galaxy.atlas().lanes.values().map(|lane| &lane.kind).collect();
        if let Some(kind) = kinds.iter().find(|kind| !known.iter().any(|it| is_same_name(it, kind)))
        {
            let suggestions = known.into_iter().filter(|it| !it.is_empty()).take(MOST_SUGGESTIONS);
            return Err(Error::UnknownLaneKind {
                text: echo(kind),
                suggestions: suggestions.cloned().collect(),
            });
        }
        let mut neighbours = HashMap::<_, Vec<_>>::new();
        for (lane, [from, to]) in galaxy.lanes() {
            let is_wanted =
                kinds.is_empty() || kinds.iter().any(|kind| is_same_name(kind, &lane.kind));
            if is_wanted && from.distance_ly(&to) <= jump_ly {
                neighbours.entry(from.id).or_default().push(to);
                neighbours.entry(to.id).or_default().push(from);
            }
        }
        Ok(Self(neighbours))
    }

    /// By Dijkstra's algorithm, from the far end so that the stars come in order. `from` is left out.
    fn path(&self, from: &Star, to: &Star) -> Option<Vec<Star>> {
        // Each star, with its cost and the next star on the way. A non-negative float's bits sort as it does.
        let mut best = HashMap::from([(to.id, (*to, (0, 0), None))]);
        let mut open = BinaryHeap::from([Reverse(((0_u32, 0_u64), to.id))]);
        while let Some(Reverse((cost @ (jumps, length), id))) = open.pop() {
            let (star, least, _) = best[&id];
            if id == from.id {
                let onward = std::iter::successors(best[&id].2, |id| best[id].2);
                return Some(onward.map(|id| best[&id].0).collect());
            }
            for next in self.0.get(&id).into_iter().flatten().filter(|_| cost == least) {
                let cost = (jumps + 1, (f64::from_bits(length) + star.distance_ly(next)).to_bits());
                if best.get(&next.id).is_none_or(|known| cost < known.1) {
                    best.insert(next.id, (*next, cost, Some(id)));
                    open.push(Reverse((cost, next.id)));
                }
            }
        }
        None
    }
}
