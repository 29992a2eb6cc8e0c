//! A helper's side of a question: it makes the same galaxy, and answers with ids.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tauceti::app::common::StarExport;
use tauceti::galaxy::atlas::Atlas;
use tauceti::galaxy::{Ball, Galaxy, RouteRules, SectorId, Star, StarId};
use tauceti::logbook::PlaceLink;
use tauceti::logbook::export::{FileFormat, Selection};
use tauceti::state::{NoRoute, format};
use tauceti::system::{Search, Wonder};
use wasm_bindgen::prelude::*;

use crate::{page, storage};

/// The file is made in memory, of which wasm has 4 GB, and a growing buffer takes three times its size.
const MOST_EXPORT_BYTES: u64 = 600_000_000;

#[derive(Serialize, Deserialize)]
pub struct Asked {
    /// A copied place in it.
    pub galaxy: String,
    /// As much as may be seen.
    pub atlas: Atlas,
    pub question: Question,
}

#[derive(Serialize, Deserialize)]
pub enum Question {
    Plan {
        stops: Vec<StarId>,
        rules: RouteRules,
    },
    Find {
        search: Search,
        is_only_real: bool,
    },
    Wonders {
        ball: Ball,
        count: usize,
    },
    Export {
        stars: Stars,
        format: FileFormat,
        lists_bodies: bool,
        is_only_real: bool,
        origin: SectorId,
    },
}

/// A [`Selection`], by ids.
#[derive(Serialize, Deserialize)]
pub enum Stars {
    Sectors([SectorId; 2]),
    Ball(Ball),
    Listed(Vec<StarId>),
    Bookmarks(Vec<StarId>, Vec<StarId>),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Answer {
    pub failure: Option<String>,
    /// Those found, those of the route, or the two sides of its gap.
    pub stars: Vec<StarId>,
    pub is_fewest: bool,
    pub news: Option<String>,
}

impl Question {
    pub fn export(export: StarExport) -> (Self, Atlas) {
        let StarExport { selection, format, atlas, lists_bodies, is_only_real, origin } = export;
        let stars = match selection {
            Selection::Sectors(corners) => Stars::Sectors(corners),
            Selection::Ball(ball) => Stars::Ball(ball),
            Selection::Stars(stars) => Stars::Listed(ids(&stars)),
            Selection::Bookmarks { stars, missing } => Stars::Bookmarks(ids(&stars), missing),
        };
        (Self::Export { stars, format, lists_bodies, is_only_real, origin }, atlas)
    }

    fn answer(self, galaxy: &Galaxy) -> Result<Answer> {
        let stars_of = |ids: Vec<StarId>| {
            ids.into_iter().map(|id| galaxy.star(id)).collect::<Result<Vec<_>, _>>()
        };
        let progress = |share_done| {
            page::report_progress(share_done);
            ControlFlow::Continue(())
        };
        let blank = Answer::default();
        Ok(match self {
            Self::Plan { stops, rules } => {
                match galaxy.route_by(&stars_of(stops)?, &rules, progress).map_err(NoRoute::from) {
                    Ok(route) => {
                        Answer { stars: ids(&route.stars), is_fewest: route.is_fewest, ..blank }
                    }
                    Err(NoRoute { reason, gap }) => Answer {
                        failure: Some(reason),
                        stars: ids(gap.as_slice().as_flattened()),
                        ..blank
                    },
                }
            }
            Self::Find { search, is_only_real } => {
                let galaxy = if is_only_real { &galaxy.only_real() } else { galaxy };
                Answer { stars: ids(&search.run_with_progress(galaxy, progress)?), ..blank }
            }
            Self::Wonders { ball, count } => {
                Answer { stars: ids(&Wonder::survey(galaxy, ball, count, progress)), ..blank }
            }
            Self::Export { stars, format, lists_bodies, is_only_real, origin } => {
                let selection = match stars {
                    Stars::Sectors(corners) => Selection::Sectors(corners),
                    Stars::Ball(ball) => Selection::Ball(ball),
                    Stars::Listed(ids) => Selection::Stars(stars_of(ids)?),
                    Stars::Bookmarks(ids, missing) => {
                        Selection::Bookmarks { stars: stars_of(ids)?, missing }
                    }
                };
                let counted = if is_only_real { &galaxy.only_real() } else { galaxy };
                ensure!(
                    selection.count(counted) * format.bytes_per_star(lists_bodies)
                        <= MOST_EXPORT_BYTES,
                    "a browser can export at most {}: choose fewer stars, or use the desktop's program",
                    format::bytes(MOST_EXPORT_BYTES)
                );
                let atlas = galaxy.atlas().clone();
                let export =
                    StarExport { selection, format, atlas, lists_bodies, is_only_real, origin };
                let news = export.save(galaxy, &storage::logbook(), progress)?;
                storage::take_changes();
                Answer { news: Some(news), ..blank }
            }
        })
    }
}

#[wasm_bindgen]
pub fn answer(asked: &str) -> Result<String, JsError> {
    let Asked { galaxy, atlas, question } = serde_json::from_str(asked)?;
    let answer = || {
        question.answer(
            &galaxy.parse::<PlaceLink>()?.open(&storage::logbook())?.galaxy.with_atlas(atlas),
        )
    };
    let failed = |error| Answer { failure: Some(format!("{error:#}")), ..Answer::default() };
    Ok(serde_json::to_string(&answer().unwrap_or_else(failed))?)
}

pub fn ids(stars: &[Star]) -> Vec<StarId> {
    stars.iter().map(|star| star.id).collect()
}
