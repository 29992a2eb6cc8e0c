//! A tour as the draw lists of a film. Each waits for all its stars and ground, so none depends on the machine's speed.

use anyhow::{Context, Result};

use super::panels::{PanelSet, tour_caption};
use super::screen::Screen;
use crate::logbook::Tour;
use crate::render::{Adaptation, DrawList, Typesetter, UiMeshes};
use crate::state::{Film, State, tour};
use crate::universe::Tick;

pub struct Reel {
    screen: Screen,
    film: Film,
    frames: u64,
    /// How many have been asked for.
    done: u64,
    /// How much longer the picture may change, though the camera rests.
    unsettled_s: f64,
}

impl Reel {
    /// It leaves out the stops that are secret, unless the state shows secrets.
    pub fn new(mut state: State, tour: &Tour, film: Film) -> Result<Self> {
        let tour = state.author.log.tour_seen_in(&state.world.galaxy, tour);
        let tour = tour.context("every stop of this tour is secret")?;
        let frames =
            ((tour::length_s(&state.world.galaxy, &tour) * film.fps).round() as u64).max(1);
        state.set_picture_size(film.size_px);
        state.start_tour(&tour);
        Ok(Self {
            screen: Screen::new(state, PanelSet::None),
            film,
            frames,
            done: 0,
            unsettled_s: 0.0,
        })
    }

    pub fn film(&self) -> Film {
        self.film
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    pub fn typesetter(&mut self) -> &mut Typesetter {
        &mut self.screen.typesetter
    }

    /// None if it is the same as the last.
    pub async fn next_frame(&mut self) -> Option<DrawList> {
        let (step_s, is_first) = (self.film.fps.recip(), self.done == 0);
        let stop_before = self.screen.state.tour().map(|playing| playing.index);
        self.done += 1;
        if !is_first {
            let mut tick = Tick::new(step_s);
            self.screen.state.advance(&mut tick);
            self.unsettled_s = if tick.is_animating() {
                Adaptation::SETTLES_S.into()
            } else {
                self.unsettled_s - step_s
            };
            if self.unsettled_s <= 0.0 {
                return None;
            }
        }
        let mut list = self.captioned_list(step_s).await;
        let tour = self.screen.state.tour();
        let is_cut = tour.is_some_and(|it| it.is_after_cut() && Some(it.index) != stop_before);
        list.adaptation =
            Some(if is_first || is_cut { 1.0 } else { Adaptation::share(step_s as f32) });
        list.is_draft = self.film.is_draft;
        Some(list)
    }

    async fn captioned_list(&mut self, step_s: f64) -> DrawList {
        let (screen, Film { size_px, px_per_point, .. }) = (&mut self.screen, self.film);
        let mut covered = Vec::new();
        let output =
            screen.context().run_ui(screen.idle_input(size_px, px_per_point, step_s), |ui| {
                covered = Vec::from_iter(
                    screen.state.tour().and_then(|it| tour_caption::show(ui.ctx(), it, 0.0)),
                );
            });
        let mut list = screen.whole_list(size_px, px_per_point, &covered, step_s).await;
        let primitives = screen.context().tessellate(output.shapes, px_per_point);
        list.ui = UiMeshes { primitives, textures: output.textures_delta };
        list
    }
}
