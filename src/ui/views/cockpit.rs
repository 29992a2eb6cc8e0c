//! The view from the ship: the universe from the cockpit's camera, with the head-up display.

use std::sync::Arc;

use glam::{DQuat, DVec3, Vec2};

use super::captions::Captions;
use super::features::FeatureNames;
use super::hud::Eye;
use super::{Canvas, globe, hud, screens, tunnel};
use crate::flight::Flight;
use crate::render::DrawList;
use crate::state::State;
use crate::system::Site;
use crate::universe::{Orrery, ShipShot, Shot, SystemShot, View, Vision, models};

#[derive(Default)]
pub struct CockpitView {
    /// Where each was in the last frame, which is what the user is pointing at.
    pub named_bodies: Vec<(usize, Vec2)>,
    last: Option<LastFrame>,
    features: FeatureNames,
}

struct LastFrame {
    view: View,
    orrery: Orrery,
    /// The body that attracts the ship.
    body: usize,
    /// The ship's, along the galaxy's axes.
    attitude: DQuat,
    is_outside: bool,
    screens_zoom: Option<f32>,
}

impl CockpitView {
    /// On the world below.
    pub fn site_at(&self, point_pt: Vec2) -> Option<(usize, Site)> {
        let LastFrame { view, orrery, body, attitude, is_outside, .. } = self.last.as_ref()?;
        let own = attitude.inverse() * view.projection.ray(point_pt).as_dvec3();
        let site = globe::site_at(orrery, *body, view, point_pt)?;
        (*is_outside || !models::is_under_sill(own)).then_some((*body, site))
    }

    pub fn place_screens(&self, primitives: &mut Vec<egui::ClippedPrimitive>) {
        if let Some(last) = &self.last {
            screens::place(
                primitives,
                last.screens_zoom,
                last.attitude.as_quat(),
                &last.view.projection,
            );
        }
    }

    /// Also returns how many stars were drawn.
    pub fn draw(
        &mut self,
        state: &State,
        flight: &Flight,
        shows_hud: bool,
        canvas: &mut Canvas<'_>,
    ) -> (DrawList, usize) {
        let (cockpit, pose) = (&state.cockpit, flight.pose());
        let own_orrery = Orrery::new(Arc::clone(flight.space()), flight.date());
        let orrery = &own_orrery;
        let (camera, offset_km) = cockpit.camera(flight, orrery);
        let view = canvas.view(state, camera.magnified(state.magnification()));
        let ship = ShipShot { flight, is_from_inside: !cockpit.is_outside, age_s: cockpit.age_s };
        let drawn = canvas.universe.draw(&Shot {
            view,
            quality: state.quality,
            star_budget: state.star_budget,
            exposure_stops: state.optics().exposure_stops() as f32,
            filter: state.chart().filter,
            shows_constellations: state.map.options.shows_constellations,
            pins: &[],
            systems: &[SystemShot {
                orrery,
                followed: pose.body,
                selected: None,
                shows_guides: false,
            }],
            ground_weight: 1.0,
            vision: Vision::default(),
            ship: Some(ship),
        });

        let (count, mut list) = (drawn.stars.len(), drawn.list);
        let to_galaxy = orrery.system().to_galaxy;
        let (attitude, is_outside) = (to_galaxy * pose.attitude, cockpit.is_outside);
        if cockpit.tunnel_progress().is_some_and(tunnel::hides_view) {
            list = DrawList::new(view.projection);
            ship.draw(orrery, &view, ship.lighting(orrery), &mut list.scene);
        } else if shows_hud {
            let eye = Eye { view, pose, offset_km, to_galaxy };
            self.named_bodies = hud::draw(state, flight, &eye, &drawn.stars, canvas, &mut list);
            cockpit
                .picked
                .into_iter()
                .for_each(|picked| globe::draw_picked(orrery, picked, &view, &mut list));
            let mut captions = Captions::new(canvas.typesetter, &view, canvas.covered);
            captions.keep_off(&list.labels);
            let is_in_window =
                |ray: DVec3| is_outside || !models::is_under_sill(attitude.inverse() * ray);
            if state.map.options.shows_guides {
                self.features.name(orrery, pose.body, &view, is_in_window, &mut captions);
            }
            captions.finish(&mut list);
        }
        if let Some(progress) = cockpit.tunnel_progress() {
            tunnel::draw(progress, attitude.as_quat(), &mut list);
        }
        let screens_zoom = screens::zoom(state, view.projection.size_pt());
        self.last = Some(LastFrame {
            view,
            orrery: own_orrery,
            body: pose.body,
            attitude,
            is_outside,
            screens_zoom,
        });
        (list, count)
    }
}
