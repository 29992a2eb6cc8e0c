//! Each body as a globe, a sun or a black hole or, while it is too small for that, as a marker.

mod black_hole;
mod guides;
mod lens;
mod photosphere;
mod points;
mod ring_ice;
mod small;
mod station;
mod sun;
mod textures;

use glam::{DVec3, FloatExt, Vec3};
pub use lens::Lens;
pub use station::floodlight;
pub use textures::TextureCache;

use super::curves::smoothstep;
use super::marks::{Mark, Subject};
use super::orrery::Orrery;
use super::palette;
use super::planet::PlanetCache;
use super::quality::Quality;
use super::surface::Look;
use super::view::View;
use super::vision::Vision;
use crate::galaxy::Kind;
use crate::render::{BlackHole, DrawList, Globe, Sprite, SpriteShape};
use crate::system::units::LY_KM;
use crate::system::{Body, BodyKind, Nature, System};

/// A globe takes over from its marker between these radii on the screen.
const MARKER_RADIUS_PT: f32 = 2.4;
/// With the bright part of its glare.
const STAR_RADIUS_PT: f32 = 10.0;
const LEAST_GLOBE_RADIUS_PT: f32 = 0.8;
/// A globe's maps are sharp up to this radius at any detail, and beyond it by the size of the picture.
const SHARP_RADIUS_PX: f32 = 220.0;
/// A body shows once its orbit is this large on the screen, which sets it apart from its parent.
const ORBIT_SIZES_PT: [f32; 2] = [5.0, 16.0];
/// So that any body's label wins over any star's.
const LEAST_WEIGHT: f32 = 40.0;

/// A system, as a camera asks for it.
#[derive(Clone, Copy)]
pub struct SystemShot<'a> {
    pub orrery: &'a Orrery,
    /// The body that the camera is near. Other planets' markers give way as it grows.
    pub followed: usize,
    pub selected: Option<usize>,
    /// Orbit lines and the habitable zone.
    pub shows_guides: bool,
}

/// A body as one frame sees it.
struct Seen {
    from_eye_ly: DVec3,
    radius_pt: f32,
    /// From 0 while it is lost against its parent to 1.
    presence: f32,
    /// False for a small body that is too faint to see.
    is_shown: bool,
}

/// A system as one frame sees it.
pub struct SystemFrame<'a> {
    shot: SystemShot<'a>,
    orrery: &'a Orrery,
    system: &'a System,
    view: &'a View,
    vision: Vision,
    seen: Vec<Seen>,
    /// A body whose globe is giving way to its ground, and the opacity that is left to it.
    fading: Option<(usize, f32)>,
    lens: Option<&'a Lens>,
    /// Leaves out invented bodies, rings and belts, but for the body that the camera is near.
    is_only_real: bool,
    quality: Quality,
}

impl SystemShot<'_> {
    /// The lens that its black hole makes, if it has one and that can be seen.
    pub(super) fn lens(&self, view: &View) -> Option<Lens> {
        black_hole::in_sight(self.orrery, view).map(Lens::new)
    }
}

impl Seen {
    fn new(shot: &SystemShot<'_>, view: &View, index: usize) -> Self {
        let orrery = shot.orrery;
        let body = &orrery.system().bodies[index];
        let from_eye_ly = view.eye.to(orrery.position(index));
        let size_pt = |km: f64| view.size_pt(km / LY_KM, from_eye_ly.length());
        let orbit_ly =
            body.parent.map(|parent| orrery.offset_ly(index).distance(orrery.offset_ly(parent)));
        let presence = orbit_ly.map_or(1.0, |ly| {
            smoothstep(ORBIT_SIZES_PT[0], ORBIT_SIZES_PT[1], size_pt(ly * LY_KM))
        });
        let visibility = small::visibility(shot, view, index, from_eye_ly);
        Self {
            from_eye_ly,
            radius_pt: size_pt(body.equatorial_radius_km()),
            presence: presence * visibility,
            is_shown: visibility > 0.0,
        }
    }
}

impl<'a> SystemFrame<'a> {
    pub fn new(
        shot: &SystemShot<'a>,
        view: &'a View,
        vision: Vision,
        fading: Option<(usize, f32)>,
        lens: Option<&'a Lens>,
        is_only_real: bool,
        quality: Quality,
    ) -> Self {
        let (orrery, system) = (shot.orrery, shot.orrery.system());
        let seen = (0..system.bodies.len()).map(|index| Seen::new(shot, view, index)).collect();
        Self {
            shot: *shot,
            orrery,
            system,
            view,
            vision,
            seen,
            fading,
            lens,
            is_only_real,
            quality,
        }
    }

    fn shows(&self, index: usize) -> bool {
        !self.is_only_real || self.system.bodies[index].is_real || index == self.shot.followed
    }

    /// Only Sol's have been observed.
    fn shows_rubble(&self) -> bool {
        !self.is_only_real || self.system.star.is_sol()
    }

    /// Returns the bodies that may be labelled and pointed at.
    pub fn draw(
        &self,
        textures: &mut TextureCache,
        planets: &mut PlanetCache,
        list: &mut DrawList,
    ) -> Vec<Mark> {
        let Self { view, seen, .. } = self;
        // Near a body the lines and markers give way to it.
        let by_camera = 1.0 - self.vision.weight;
        let closeness = by_camera
            * smoothstep(
                0.04,
                0.2,
                seen[self.shot.followed].radius_pt / view.projection.size_pt().min_element(),
            );
        let undazzled = self.undazzled_share();
        list.sky.iter_mut().for_each(|sky| sky.transmittance *= undazzled);
        list.point_lights.iter_mut().for_each(|light| light.flux *= undazzled);
        if self.shows_rubble() {
            self.draw_belts(list);
        }
        if self.shot.shows_guides {
            self.draw_guides(1.0 - closeness, list);
        }

        let mut order: Vec<usize> =
            (0..seen.len()).filter(|&index| seen[index].is_shown && self.shows(index)).collect();
        order.sort_by(|&a, &b| {
            seen[b].from_eye_ly.length_squared().total_cmp(&seen[a].from_eye_ly.length_squared())
        });
        let mut marks = Vec::new();
        for index in order {
            let (body, reflection) = (&self.system.bodies[index], self.reflection(index));
            match (body.nature, body.abs_mag) {
                (_, Some(abs_mag)) => self.draw_sun(index, abs_mag, list),
                (Nature::BlackHole, _) => {}
                (Nature::Station, _) => list.scene.meshes.extend(self.station_meshes(index)),
                _ => {
                    let globe = self.globe(index, reflection.glare(self.vision), textures, planets);
                    let rings = globe.iter().filter_map(|globe| globe.planet.rings.as_ref());
                    list.scene.meshes.extend(rings.flat_map(|rings| self.ring_ice(index, rings)));
                    list.globes.extend(globe);
                }
            }
            let in_coma = self.draw_comet(index, seen[index].presence * undazzled.sqrt(), list);
            let position = seen[index].from_eye_ly.as_vec3();
            let Some(point_pt) = view.projection.project(position) else { continue };
            let Seen { radius_pt, presence, .. } = seen[index];
            let is_selected = self.shot.selected == Some(index);
            let is_near = self.planet_of(index) == self.planet_of(self.shot.followed);
            let presence = presence
                * if is_near || body.kind() == BodyKind::Star { 1.0 } else { 1.0 - closeness };

            if body.abs_mag.is_none() {
                list.sprites.push(marker(
                    body,
                    &seen[index],
                    presence * by_camera * (1.0 - in_coma),
                ));
                list.point_lights.extend(self.point_light(index, reflection, 1.0 - in_coma));
            }
            let is_seen = if body.abs_mag.is_some() { 1.0 } else { reflection.visibility() };
            let mark = Mark {
                subject: Subject::Body(index),
                point_pt,
                radius_pt: (radius_pt * reach(body)).max(if body.abs_mag.is_some() {
                    STAR_RADIUS_PT
                } else {
                    MARKER_RADIUS_PT
                }),
                halo_pt: reflection.halo_pt().max(self.corona_round_pt(index)),
                weight: LEAST_WEIGHT + body.radius_km.log2() as f32,
                opacity: if is_selected { 1.0 } else { presence * is_seen.lerp(1.0, by_camera) },
                is_selected,
            };
            if is_selected {
                // A pulsar's beams make it look several times its size.
                let is_pulsar = body.star_kind == Some(Kind::NeutronStar);
                let size_pt = radius_pt * if is_pulsar { 4.0 } else { 1.0 };
                let colour = palette::SELECTION.faded(smoothstep(40.0, 15.0, size_pt));
                list.sprites.push(Sprite {
                    position,
                    radius_pt: mark.ring_radius_pt().min(80.0),
                    colour,
                    shape: SpriteShape::Ring,
                });
            }
            marks.push(mark);
        }
        marks
    }

    /// As the bodies' offsets are given.
    fn eye_ly(&self) -> DVec3 {
        self.orrery.offset_ly(0) - self.seen[0].from_eye_ly
    }

    /// A planet's own index, or a moon's planet's.
    fn planet_of(&self, index: usize) -> usize {
        self.system.branch_of(index).unwrap_or(index)
    }

    /// `glare` multiplies the light on it.
    fn globe(
        &self,
        index: usize,
        glare: f32,
        textures: &mut TextureCache,
        planets: &mut PlanetCache,
    ) -> Option<Globe> {
        let (view, seen) = (self.view, &self.seen[index]);
        let body = &self.system.bodies[index];
        let radius_ly = body.equatorial_radius_km() / LY_KM;
        let centre = (seen.from_eye_ly / radius_ly).as_vec3();
        let shown = self.fading.filter(|&(body, _)| body == index).map_or(1.0, |(_, share)| share);
        if seen.radius_pt < LEAST_GLOBE_RADIUS_PT
            || shown == 0.0
            || centre.length() < 1.0
            || !view.may_show(centre, reach(body) * 1.1)
        {
            return None;
        }
        let mut planet = planets.planet(self.orrery, index, view, self.is_only_real);
        planet.sun.colour *= glare;
        planet.opacity =
            shown * smoothstep(LEAST_GLOBE_RADIUS_PT, MARKER_RADIUS_PT, seen.radius_pt);
        let radius_px = seen.radius_pt * view.projection.px_per_point;
        // Where the ground is taking over, the globe is only seen round its edge.
        let is_handed_over = self.fading.is_some_and(|(body, share)| body == index && share < 1.0);
        let share = if is_handed_over { 0.0 } else { self.quality.fineness().powi(2) };
        let most_px =
            (0.6 * share * view.projection.size_px.min_element() as f32).max(SHARP_RADIUS_PX);
        let (maps, coming_maps) = textures.maps(self.orrery.space(), index, radius_px.min(most_px));
        Some(Globe { centre, planet, maps, coming_maps, nearer_sun: self.nearer_sun(index) })
    }

    /// The largest in the sky of the stars that are nearer than a body: its centre, in its own radii.
    fn nearer_sun(&self, index: usize) -> Option<Vec3> {
        let away_ly = self.seen[index].from_eye_ly.length();
        let stars = (self.system.bodies.iter().zip(&self.seen))
            .filter(|(body, seen)| body.abs_mag.is_some() && seen.from_eye_ly.length() < away_ly);
        stars
            .map(|(star, seen)| (seen.from_eye_ly * LY_KM / star.radius_km).as_vec3())
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }
}

/// Of its rings, or of a black hole's shadow, in its radii.
fn reach(body: &Body) -> f32 {
    if body.nature == Nature::BlackHole {
        return BlackHole::SHADOW_RADIUS;
    }
    body.rings.as_ref().map_or(1.0, |rings| (rings.outer_km / body.radius_km) as f32)
}

/// For a body that does not shine, while it is too small to be seen.
fn marker(body: &Body, seen: &Seen, presence: f32) -> Sprite {
    let size = if matches!(body.kind(), BodyKind::Moon | BodyKind::Station) { 0.7 } else { 1.0 };
    // A black hole shows by its ring long before it does by its shadow.
    let (colour, radius_pt) = if body.nature == Nature::BlackHole {
        let distance = seen.from_eye_ly.length() * LY_KM / body.radius_km;
        (palette::BLACK_HOLE, seen.radius_pt * (0.2 * distance).sqrt().max(1.0) as f32)
    } else {
        (Look::of(body).marker(), seen.radius_pt)
    };
    let unresolved = smoothstep(2.0 * MARKER_RADIUS_PT, MARKER_RADIUS_PT, radius_pt);
    Sprite {
        position: seen.from_eye_ly.as_vec3(),
        radius_pt: MARKER_RADIUS_PT * size,
        colour: colour.faded(presence * unresolved),
        shape: SpriteShape::Dot,
    }
}
