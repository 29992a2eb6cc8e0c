//! What the head-up display draws on the view: names, the target, the way the ship is going, and its path.

use std::f32::consts::TAU;

use glam::{DQuat, DVec3, Vec2};

use super::Canvas;
use crate::flight::{Ending, Flight, Forecast, Pose, Status};
use crate::render::{Colour, DrawList, Label, Line, Typesetter};
use crate::state::{Names, Reading, State, format};
use crate::system::{Body, BodyKind, Nature};
use crate::universe::{Subject, View, VisibleStar, is_behind, models, palette};

const HUD: Colour = Colour::rgb(120, 245, 165);
const PATH: Colour = Colour([255, 190, 100, 150]);
const PATH_END: Colour = Colour([255, 190, 100, 240]);
const NAME: Colour = Colour([222, 230, 240, 190]);
const CASING: Colour = Colour([0, 0, 0, 90]);
/// Below this speed there is no direction worth marking.
const SLOWEST_KM_S: f64 = 0.0005;
/// How far from the middle, as a share of the view, the arrow to an unseen target stands.
const ARROW_REACH: f32 = 0.24;

/// Where the camera is, for one frame. Its vectors are along the system's axes.
pub struct Eye {
    pub view: View,
    pub pose: Pose,
    /// From the ship's middle.
    pub offset_km: DVec3,
    pub to_galaxy: DQuat,
}

impl Eye {
    /// From the eye to a place that is given from the body that attracts the ship, along the galaxy's axes.
    fn to(&self, place_km: DVec3) -> DVec3 {
        self.to_galaxy * (place_km - self.pose.state.position_km - self.offset_km)
    }
}

struct Display<'a> {
    names: Names<'a>,
    flight: &'a Flight,
    eye: &'a Eye,
    is_outside: bool,
    narrowing: f32,
    typesetter: &'a mut Typesetter,
    list: &'a mut DrawList,
    taken: Vec<egui::Rect>,
}

/// Returns where each body that it names appears.
pub fn draw(
    state: &State,
    flight: &Flight,
    eye: &Eye,
    stars: &[VisibleStar],
    canvas: &mut Canvas<'_>,
    list: &mut DrawList,
) -> Vec<(usize, Vec2)> {
    let mut display = Display {
        names: state.names(),
        flight,
        eye,
        is_outside: state.cockpit.is_outside,
        narrowing: state.cockpit.optics.narrowing() as f32,
        typesetter: canvas.typesetter,
        list,
        taken: canvas.covered.to_vec(),
    };
    let named = display.bodies();
    if flight.status() == Status::Flying {
        display.motion();
    }
    let is_coasting = flight.hover(&eye.pose).is_none() && flight.ship().autopilot.is_none();
    state
        .cockpit
        .forecast
        .iter()
        .filter(|_| is_coasting)
        .for_each(|forecast| display.path(forecast));
    if state.map.options.shows_constellations {
        display.stars(stars);
    }
    Line::put_casings_under(&mut list.markers, 1.5, CASING);
    named
}

impl Display<'_> {
    /// Returns where each that is named appears.
    fn bodies(&mut self) -> Vec<(usize, Vec2)> {
        let (space, pose, target) = (self.flight.space(), self.eye.pose, self.flight.ship().target);
        let is_listed = |&body: &usize| {
            (body != pose.body || space.body(body).kind() == BodyKind::Star)
                && Some(body) != target
                && (matches!(space.body(body).kind(), BodyKind::Star | BodyKind::Planet)
                    || space.system.branch_of(body) == space.system.branch_of(pose.body))
        };
        let others = (0..space.system.major_bodies().len()).filter(is_listed).collect::<Vec<_>>();
        let mut named = Vec::new();
        for body in target.into_iter().chain(others) {
            let to_km = self.eye.to(space.state_of(body, pose.body, pose.time_s).position_km);
            let radius_km = clear_radius_km(space.body(body), to_km.length());
            let radius_pt = self.eye.view.size_pt(radius_km, to_km.length());
            let name = self.names.body(&space.system, body);
            let large_pt = 0.22 * self.list.projection.size_pt().min_element();
            match self.in_window(to_km) {
                Some(_) if radius_pt > large_pt => {}
                // One that only a narrow field makes large is still hard to find.
                None if radius_pt > large_pt * self.narrowing => {}
                Some(point) if Some(body) == target => {
                    let half = radius_pt + 9.0;
                    for corner in
                        [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)]
                    {
                        let arms = [corner.with_x(0.0), Vec2::ZERO, corner.with_y(0.0)];
                        self.stroke(
                            &arms.map(|arm| point + corner * half - arm * 6.0),
                            palette::SELECTION,
                        );
                    }
                    self.label(name, point + Vec2::X * (half + 5.0), palette::SELECTION);
                    named.push((body, point));
                }
                None if Some(body) == target => self.arrow(to_km, name),
                Some(point)
                    if (body == pose.body || !self.is_eclipsed(to_km))
                        && !self.is_behind_hills(to_km)
                        && self.label(name, point + Vec2::X * (radius_pt + 7.0), NAME) =>
                {
                    named.push((body, point));
                }
                _ => {}
            }
        }
        named
    }

    /// Names the brightest first.
    fn stars(&mut self, stars: &[VisibleStar]) {
        /// Beyond any body that could hide one.
        const FAR_KM: f64 = 1e12;
        let sun = self.flight.space().system.star;
        let mut named: Vec<_> =
            stars.iter().filter(|star| star.stands_out() && star.mapped.star != sun).collect();
        named.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        for star in named.into_iter().map(|star| star.mapped.star) {
            let to_km = self.eye.view.offset_ly(star.position_ly).normalize() * FAR_KM;
            if let Some(point) = self.in_window(to_km)
                && !self.is_eclipsed(to_km)
                && !self.is_behind_hills(to_km)
            {
                self.label(
                    &self.names.label(Subject::Star(star.id), false),
                    point + Vec2::X * 8.0,
                    NAME,
                );
            }
        }
    }

    /// The nose, and the ship's motion against what the instruments measure.
    fn motion(&mut self) {
        let pose = self.eye.pose;
        if let Some(point) =
            self.in_window(self.eye.to_galaxy * pose.nose()).filter(|_| !self.is_outside)
        {
            for side in [-1.0, 1.0] {
                self.stroke(
                    &[[16.0, 0.0], [7.0, 0.0], [4.0, 4.0]]
                        .map(|[x, y]| point + Vec2::new(side * x, y)),
                    HUD.faded(0.8),
                );
            }
        }
        let velocity = Reading::of(self.flight).velocity_km_s;
        for is_ahead in [true, false].into_iter().filter(|_| velocity.length() > SLOWEST_KM_S) {
            let Some(point) =
                self.in_window(self.eye.to_galaxy * if is_ahead { velocity } else { -velocity })
            else {
                continue;
            };
            let ring: [Vec2; 17] = std::array::from_fn(|step| {
                point + Vec2::from_angle(TAU * step as f32 / 16.0) * 7.0
            });
            self.stroke(&ring, HUD);
            let spokes: &[[Vec2; 2]] = if is_ahead {
                &[Vec2::X, Vec2::NEG_X, Vec2::NEG_Y].map(|way| [way * 7.0, way * 13.0])
            } else {
                &[Vec2::ONE, Vec2::new(1.0, -1.0)].map(|way| [way * 5.0, way * -5.0])
            };
            spokes.iter().for_each(|spoke| self.stroke(&spoke.map(|end| point + end), HUD));
        }
    }

    fn path(&mut self, forecast: &Forecast) {
        let seen = |display: &Self, place_km: DVec3| {
            let to_km = display.eye.to(place_km);
            display.in_window(to_km).filter(|_| !display.is_eclipsed(to_km))
        };
        let points: Vec<_> =
            forecast.points_km.iter().skip(1).map(|&point_km| seen(self, point_km)).collect();
        for pair in points.array_windows().step_by(2) {
            if let [Some(start), Some(end)] = *pair {
                self.stroke(&[start, end], PATH);
            }
        }
        let apsides = [("Closest", palette::CLOSEST), ("Farthest", palette::FARTHEST)]
            .into_iter()
            .zip(forecast.apsides_km)
            .zip(self.flight.apsis_heights_km(forecast));
        let apsides = apsides.filter_map(|(((name, colour), place_km), height_km)| {
            place_km
                .map(|place_km| (format!("{name} {}", format::height(height_km)), place_km, colour))
        });
        let end = forecast.ending.zip(forecast.points_km.last()).map(|((ending, _), &place_km)| {
            match ending {
                Ending::Impact(_) => ("Impact".to_owned(), place_km * 1.0005, PATH_END),
                Ending::Handover(body) => (
                    format!("On to {}", self.names.body(&self.flight.space().system, body)),
                    place_km,
                    PATH_END,
                ),
            }
        });
        for (text, place_km, colour) in apsides.chain(end) {
            if let Some(point) = seen(self, place_km) {
                self.stroke(
                    &[Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X]
                        .map(|way| point + way * 4.0),
                    colour,
                );
                self.label(&text, point + Vec2::X * 9.0, colour);
            }
        }
    }

    fn arrow(&mut self, to_km: DVec3, name: &str) {
        let (projection, to) = (self.list.projection, to_km.normalize().as_vec3());
        let way = Vec2::new(to.dot(projection.right), -to.dot(projection.up)).normalize_or(Vec2::X);
        let tip =
            projection.size_pt() / 2.0 + way * ARROW_REACH * projection.size_pt().min_element();
        self.stroke(
            &[tip - way * 9.0 + way.perp() * 8.0, tip, tip - way * 9.0 - way.perp() * 8.0],
            palette::SELECTION,
        );
        let width_pt = self.typesetter.measure(&name.into()).x;
        self.label(
            name,
            tip + Vec2::X * if way.x < 0.0 { -12.0 - width_pt } else { 12.0 },
            palette::SELECTION,
        );
    }

    /// Where a direction appears, unless that is off the screen or on the dashboard.
    fn in_window(&self, to_km: DVec3) -> Option<Vec2> {
        let own = (self.eye.to_galaxy * self.eye.pose.attitude).inverse() * to_km;
        let is_under_sill = !self.is_outside && models::is_under_sill(own);
        let point = self.list.projection.project(to_km.normalize().as_vec3())?;
        (!is_under_sill && point.min(self.list.projection.size_pt() - point).min_element() > 0.0)
            .then_some(point)
    }

    /// By the body that attracts the ship.
    fn is_eclipsed(&self, to_km: DVec3) -> bool {
        let centre_km = self.eye.to(DVec3::ZERO);
        let (body, away_km) = (self.flight.space().body(self.eye.pose.body), centre_km.length());
        is_behind(to_km, centre_km, clear_radius_km(body, away_km).min(away_km))
    }

    fn is_behind_hills(&self, to_km: DVec3) -> bool {
        let (space, pose) = (self.flight.space(), &self.eye.pose);
        let (well, eye_km) = (space.well(pose.body), pose.state.position_km + self.eye.offset_km);
        well.terrain.as_ref().filter(|_| eye_km.length() < well.top_km).is_some_and(|terrain| {
            let to_own = space.orientation(pose.body, pose.time_s).inverse();
            let towards = (self.eye.to_galaxy.inverse() * to_km).normalize();
            towards.dot(eye_km.normalize()) < terrain.skyline(to_own * eye_km, to_own * towards)
        })
    }

    fn stroke(&mut self, points: &[Vec2], colour: Colour) {
        let projection = self.list.projection;
        let line = |&[start, end]: &[Vec2; 2]| Line {
            start: projection.ray(start),
            end: projection.ray(end),
            taper: [0.0; 2],
            width_pt: 1.4,
            colour,
        };
        self.list.markers.extend(points.array_windows().map(line));
    }

    /// From the middle of its left edge. False if it would lie on another, or on a panel.
    fn label(&mut self, text: &str, at: Vec2, colour: Colour) -> bool {
        let text = text.into();
        let size = self.typesetter.measure(&text);
        let top_left_pt = at - Vec2::Y * size.y / 2.0;
        let rect = egui::Rect::from_min_size(top_left_pt.to_array().into(), size.to_array().into());
        let is_free = !self.taken.iter().any(|other| other.intersects(rect));
        if is_free {
            self.taken.push(rect);
            self.list.labels.push(Label { text, top_left_pt, colour });
        }
        is_free
    }
}

/// The radius that the display keeps clear of a body. A black hole's is twice its Einstein ring's.
fn clear_radius_km(body: &Body, away_km: f64) -> f64 {
    match body.nature {
        Nature::BlackHole => 2.0 * (2.0 * body.radius_km * away_km).sqrt(),
        _ => body.radius_km,
    }
}
