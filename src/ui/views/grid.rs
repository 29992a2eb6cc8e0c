//! The green grid: several spacings at once, each fading in as the zoom makes room for it.

use glam::{DVec2, DVec3, FloatExt, Vec2, Vec3Swizzles};

use crate::galaxy::{Galaxy, SectorId};
use crate::render::{Colour, Line};
use crate::state::State;
use crate::universe::curves::log_smoothstep;
use crate::universe::{Lod, View, palette};

/// In sectors: 1, 10, 50, 250, 1,000, 5,000... light years. Each divides the next.
const SPACINGS: [f64; 9] = [0.02, 0.2, 1.0, 5.0, 20.0, 100.0, 500.0, 2000.0, 10_000.0];
/// The spacings, in camera distances, at which lines start to show, are plain, and are at their
/// brightest.
const APPEARS_AT: f64 = 0.025;
const PLAIN_AT: f64 = 0.06;
const BRIGHTEST_AT: f64 = 0.9;
/// The grid fades to nothing this many camera distances from the focus.
const RADIUS: f64 = 1.15;

pub struct Grid<'a> {
    galaxy: &'a Galaxy,
    centre_ly: DVec3,
    /// The camera's distance, or more if the focus is far off a classic grid.
    scale_ly: f64,
    pitch: f64,
}

impl<'a> Grid<'a> {
    pub fn new(state: &'a State) -> Self {
        let (camera, classic) = (state.map.camera(), state.map.options.classic_grid);
        let centre_ly = if classic { camera.focus_ly.with_y(0.0) } else { camera.focus_ly };
        Self {
            galaxy: &state.world.galaxy,
            centre_ly,
            pitch: camera.pitch,
            scale_ly: camera.distance_ly.hypot(camera.focus_ly.y - centre_ly.y),
        }
    }

    pub fn height_ly(&self) -> f64 {
        self.centre_ly.y
    }

    pub fn spacing_ly(&self) -> f64 {
        let too_fine =
            self.spacings_ly().partition_point(|&spacing| spacing < PLAIN_AT * self.scale_ly);
        self.spacings_ly()[too_fine.min(SPACINGS.len() - 1)]
    }

    /// Where the grid's plane is under a point of the screen, unless that is near the horizon.
    pub fn point_at(&self, view: &View, point_pt: Vec2) -> Option<DVec3> {
        let ray = view.projection.ray(point_pt).as_dvec3();
        let depth_ly = (self.centre_ly.y - view.eye.coarse_ly.y) / ray.y;
        (0.0..6.0 * self.scale_ly).contains(&depth_ly).then(|| view.eye.coarse_ly + ray * depth_ly)
    }

    pub fn draw(&self, view: &View, lod: &Lod, marked: Option<SectorId>, lines: &mut Vec<Line>) {
        // Seen from the side the lines crowd together, and from afar they would cage the spiral.
        let slant = (self.pitch.sin().abs() as f32 * 3.0).clamp(0.3, 1.0);
        let strength = slant * 1.0.lerp(0.12, lod.far_weight) * (1.0 - lod.sky_weight);
        if strength == 0.0 {
            return;
        }
        let spacings_ly = self.spacings_ly();
        let extent_ly = DVec2::from(self.galaxy.extent_ly());

        for (level, &spacing_ly) in spacings_ly.iter().enumerate() {
            let size = spacing_ly / self.scale_ly;
            if size <= APPEARS_AT {
                continue;
            }
            let boldness = log_smoothstep(PLAIN_AT, BRIGHTEST_AT, size);
            let opacity = 0.3 * log_smoothstep(APPEARS_AT, 2.0 * PLAIN_AT, size) + 0.55 * boldness;
            let stroke = (1.0.lerp(1.4, boldness), palette::GRID.faded(opacity * strength));
            let per_coarser_line =
                spacings_ly.get(level + 1).map(|next| (next / spacing_ly).round() as i64);

            for across in [DVec2::X, DVec2::Y] {
                let middle_ly = self.centre_ly.xz().dot(across);
                let first =
                    ((middle_ly - RADIUS * self.scale_ly).max(0.0) / spacing_ly).ceil() as i64;
                let last = ((middle_ly + RADIUS * self.scale_ly).min(extent_ly.dot(across))
                    / spacing_ly) as i64;
                let own = (first..=last)
                    .filter(|index| per_coarser_line.is_none_or(|per| index % per != 0));
                lines.extend(own.filter_map(|index| {
                    let start_ly = across * (index as f64 * spacing_ly);
                    self.line(view, start_ly, start_ly + (1.0 - across) * extent_ly, stroke)
                }));
            }
        }

        if let Some(id) = marked {
            let corner_ly = |x: u32, y: u32| {
                DVec2::new((id.x + x).into(), (id.y + y).into()) * self.galaxy.sector_ly()
            };
            let corners_ly = [
                corner_ly(0, 0),
                corner_ly(1, 0),
                corner_ly(1, 1),
                corner_ly(0, 1),
                corner_ly(0, 0),
            ];
            let side = |&[start, end]: &[DVec2; 2]| {
                self.line(
                    view,
                    start,
                    end,
                    (2.0, palette::MARKED_SECTOR.faded(1.0 - lod.sky_weight)),
                )
            };
            lines.extend(corners_ly.array_windows().filter_map(side));
        }
    }

    fn spacings_ly(&self) -> [f64; SPACINGS.len()] {
        SPACINGS.map(|sectors| sectors * self.galaxy.sector_ly())
    }

    /// The part of a segment that is within the grid's radius, fading as `(1 - r²)²`. Along a chord
    /// that is a constant times the renderer's taper.
    fn line(
        &self,
        view: &View,
        start_ly: DVec2,
        end_ly: DVec2,
        (width_pt, colour): (f32, Colour),
    ) -> Option<Line> {
        let radius_ly = RADIUS * self.scale_ly;
        let (along, length_ly) = (end_ly - start_ly).normalize_and_length();
        let to_centre_ly = self.centre_ly.xz() - start_ly;
        let inside = 1.0 - (to_centre_ly.perp_dot(along) / radius_ly).powi(2);
        if inside <= 0.0 {
            return None;
        }
        let (middle_ly, half_chord_ly) = (to_centre_ly.dot(along), radius_ly * inside.sqrt());
        let ends_ly =
            [(middle_ly - half_chord_ly).max(0.0), (middle_ly + half_chord_ly).min(length_ly)];
        let [start, end] = ends_ly.map(|ly| {
            let point_ly = start_ly + along * ly;
            view.relative(DVec3::new(point_ly.x, self.centre_ly.y, point_ly.y))
        });
        (ends_ly[0] < ends_ly[1]).then(|| Line {
            start,
            end,
            taper: ends_ly.map(|ly| ((ly - middle_ly) / half_chord_ly) as f32),
            width_pt,
            colour: colour.faded((inside * inside) as f32),
        })
    }
}
