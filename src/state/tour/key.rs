//! One moment of a tour's camera, and the interpolation between two.

use std::sync::Arc;

use glam::DVec3;

use crate::flight::Space;
use crate::galaxy::{Galaxy, Star};
use crate::logbook::Viewpoint;
use crate::state::date;
use crate::state::map::{Camera, Glide, Visit};
use crate::state::observer::Outlook;
use crate::system::units::{DAY_S, LY_KM};
use crate::system::{Date, System};
use crate::universe::Position;

/// For a view whose star is gone.
const SECTOR_VIEW_LY: f64 = 40.0;

/// A keyframe.
#[derive(Clone)]
pub struct Key {
    /// The map's, on the anchor's date.
    pub camera: Camera,
    pub fov_deg: Option<f64>,
    /// None on the map, where no date shows.
    pub anchor: Option<Anchor>,
    /// With how far the eye has come down to it, from 0 to 1.
    pub ground: Option<(Outlook, f64)>,
}

/// The body that a camera moves with.
#[derive(Clone)]
pub struct Anchor {
    pub space: Arc<Space>,
    pub body: usize,
    pub date: Date,
}

impl Anchor {
    pub fn system(&self) -> &System {
        &self.space.system
    }

    pub fn place(&self) -> (Star, usize) {
        (self.system().star, self.body)
    }

    pub fn seconds_to(&self, other: &Self) -> f64 {
        (other.date.days_since_j2000() - self.date.days_since_j2000()) * DAY_S
    }

    /// Of any body of its system, from the star.
    pub fn offset_ly(&self, body: usize, date: Date) -> DVec3 {
        self.system().to_galaxy * self.system().position_km(body, date) / LY_KM
    }

    pub fn position(&self, body: usize) -> Position {
        Position::new(self.system().star.position_ly).shifted(self.offset_ly(body, self.date))
    }
}

impl Key {
    /// `date` is for a view of a body that has none of its own.
    pub fn of(galaxy: &Galaxy, view: &Viewpoint, date: Date) -> Self {
        let star = view.star.and_then(|id| galaxy.star(id).ok());
        let camera = Camera::of(view, star.as_ref());
        let on_map = Self { camera, fov_deg: view.fov_deg, anchor: None, ground: None };
        let star = match (star, &view.body) {
            (_, None) => return on_map,
            (None, Some(_)) => {
                let sector = galaxy.sector(view.sector(galaxy));
                let focus_ly = sector.map(|sector| sector.centre_ly()).unwrap_or_default();
                return Self {
                    camera: Camera { focus_ly, distance_ly: SECTOR_VIEW_LY, ..camera },
                    ..on_map
                };
            }
            (Some(star), Some(_)) => star,
        };
        let date = view.day.map_or(date, date::of_day);
        let visit = Visit::new(galaxy, &star, date);
        let found = view.body_in(galaxy, visit.system());
        let mut camera =
            found.map_or_else(|| visit.opening(camera), |body| visit.looking_at(body, camera));
        found.inspect(|_| camera.shift(view.focus_ly.into()));
        let outlook =
            view.ground.zip(found).and_then(|(view, body)| Outlook::new(view, &visit.orrery, body));
        Self {
            camera: Camera { tilt: visit.tilt_at(camera.distance_ly), ..camera },
            anchor: Some(Anchor {
                space: Arc::clone(visit.orrery.space()),
                body: found.unwrap_or(0),
                date,
            }),
            ground: outlook.map(|outlook| (outlook, 1.0)),
            ..on_map
        }
    }

    /// The anchors of two keys, if they are in one system.
    pub fn in_one_system<'a>(&'a self, other: &'a Self) -> Option<[&'a Anchor; 2]> {
        let (own, others) = self.anchor.as_ref().zip(other.anchor.as_ref())?;
        (own.system().star == others.system().star).then_some([own, others])
    }

    /// The camera a share of the way to another key, with no ground, and whether it is then nearer to that.
    /// In one system the date runs, and each end moves with its body. Between two, each keeps its own date.
    pub fn towards(&self, to: &Self, share: f64) -> (Self, bool) {
        let date = self.in_one_system(to).map(|[from, to]| match share {
            1.0 => to.date,
            _ => from.date.plus_seconds(share * from.seconds_to(to)),
        });
        let ends = [self, to].map(|end| date.map_or_else(|| end.clone(), |date| end.on(date)));
        let (camera, has_crossed) = Glide::new(ends[0].camera, ends[1].camera).at(share);
        let [from, to] = ends;
        (Self { camera, ground: None, ..if has_crossed { to } else { from } }, has_crossed)
    }

    /// The views from the ground at both ends, and how far down the eye is a share of the way. None if it is
    /// off the ground throughout.
    pub fn descent_towards(&self, to: &Self, share: f64) -> Option<([Outlook; 2], f64)> {
        let (from, to) = self.ground.zip(to.ground).filter(|(from, to)| from.1 + to.1 > 0.0)?;
        Some(([from.0, to.0], from.1 + (to.1 - from.1) * share))
    }

    /// On another date, having moved with its body.
    pub fn on(&self, date: Date) -> Self {
        let mut key = self.clone();
        if let Some(anchor) = key.anchor.as_mut().filter(|anchor| anchor.date != date) {
            key.camera.shift(
                anchor.offset_ly(anchor.body, date) - anchor.offset_ly(anchor.body, anchor.date),
            );
            anchor.date = date;
        }
        key
    }
}
