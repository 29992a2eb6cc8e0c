//! Routes, searches and tables of stars, each sent to a helper of its own. Cancelling one ends its helper.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, Result, anyhow};
use futures_channel::oneshot;
use tauceti::app::common::StarExport;
use tauceti::galaxy::atlas::Atlas;
use tauceti::galaxy::{Ball, Galaxy, Route, RouteRules, Star, StarId};
use tauceti::logbook::{PlaceLink, Viewpoint};
use tauceti::state::{Finds, NoRoute, PlannedRoute, State, Worker};
use tauceti::system::Search;
use tauceti::tasks::{Priority, Progress, Task, Tasks};
use tauceti::universe::World;
use wasm_bindgen::prelude::*;

use crate::helper::{Answer, Asked, Question, ids};
use crate::{page, storage};

thread_local! {
    static OPEN: RefCell<HashMap<u32, (Progress, oneshot::Sender<Answer>)>> = RefCell::default();
}

pub struct Helpers(pub Tasks);

impl Worker for Helpers {
    fn plan(
        &self,
        world: &World,
        stops: Vec<Star>,
        rules: RouteRules,
    ) -> Task<Result<PlannedRoute, NoRoute>> {
        ask(
            &self.0,
            world,
            (
                Question::Plan { stops: ids(&stops), rules: rules.clone() },
                world.galaxy.atlas().clone(),
            ),
            move |galaxy, answer| {
                let stars = stars_of(galaxy, &answer.stars);
                match answer.failure {
                    Some(reason) => Err(NoRoute { reason, gap: stars.try_into().ok() }),
                    None => Ok(PlannedRoute::by(
                        stops,
                        &rules,
                        Route { stars, is_fewest: answer.is_fewest },
                    )),
                }
            },
        )
    }

    fn find(&self, world: &World, search: Search, is_only_real: bool) -> Task<Result<Finds>> {
        ask(
            &self.0,
            world,
            (Question::Find { search, is_only_real }, world.galaxy.atlas().clone()),
            move |galaxy, answer| {
                let found = || Ok((search, stars_of(galaxy, &answer.stars).into()));
                answer.failure.clone().map_or_else(found, |failure| Err(anyhow!(failure)))
            },
        )
    }

    fn wonders(&self, world: &World, ball: Ball, count: usize) -> Task<Vec<Star>> {
        let question = (Question::Wonders { ball, count }, world.galaxy.atlas().clone());
        ask(&self.0, world, question, |galaxy, answer| stars_of(galaxy, &answer.stars))
    }
}

pub fn export(export: StarExport, state: &State) -> Task<Result<String>> {
    ask(&state.host.tasks, &state.world, Question::export(export), |_, answer| {
        answer.news.context(answer.failure.unwrap_or_default())
    })
}

#[wasm_bindgen(js_name = takeProgress)]
pub fn take_progress(id: u32, share_done: f64) {
    OPEN.with_borrow(|open| open.get(&id).map(|(progress, _)| progress.report(share_done)));
}

#[wasm_bindgen(js_name = takeAnswer)]
pub fn take_answer(id: u32, answer: &str) -> Result<(), JsError> {
    let answer = serde_json::from_str(answer)?;
    if let Some((_, sender)) = OPEN.with_borrow_mut(|open| open.remove(&id)) {
        _ = sender.send(answer);
    }
    Ok(())
}

/// Called after each frame, which is where a question is cancelled.
pub fn withdraw_cancelled() {
    OPEN.with_borrow_mut(|open| {
        let cancelled = open.extract_if(|_, (progress, _)| progress.is_cancelled());
        cancelled.for_each(|(id, _)| page::withdraw_question(id));
    });
}

fn ask<T: Send + 'static>(
    tasks: &Tasks,
    world: &World,
    (question, atlas): (Question, Atlas),
    read: impl FnOnce(&Galaxy, Answer) -> T + Send + 'static,
) -> Task<T> {
    static NEXT_ID: AtomicU32 = AtomicU32::new(0);
    let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
    let view = Viewpoint { distance_ly: 1.0, ..Viewpoint::default() };
    let link = PlaceLink {
        source: world.source.clone(),
        fingerprint: world.fingerprint,
        view,
        tour: None,
    };
    let files =
        if link.source.picture.is_some() { storage::galaxies() } else { js_sys::Map::new() };
    let asked = Asked { galaxy: link.to_string(), atlas, question };
    page::ask(id, &serde_json::to_string(&asked).expect("its keys are text"), files);

    let ((sender, answer), galaxy) = (oneshot::channel(), Arc::clone(&world.galaxy));
    tasks.spawn_with_progress(Priority::High, |progress| {
        OPEN.with_borrow_mut(|open| open.insert(id, (progress, sender)));
        async move { read(&galaxy, answer.await.unwrap_or_default()) }
    })
}

fn stars_of(galaxy: &Galaxy, ids: &[StarId]) -> Vec<Star> {
    ids.iter().map(|&id| galaxy.star(id).expect("the helper has the same galaxy")).collect()
}
