//! The outline of some discs that melt into one another: metaballs, traced by marching squares.

use contour::ContourBuilder;
use glam::{UVec2, Vec2};

/// A disc's field ends at this many radii...
const SUPPORT: f32 = 1.7;
/// ...and is 1 at its radius.
const AT_RADIUS: f32 = (1.0 - 1.0 / (SUPPORT * SUPPORT)) * (1.0 - 1.0 / (SUPPORT * SUPPORT));

/// As a share of its outline's width.
const SMALLEST_HOLE: f32 = 0.4;

/// A closed outline, and then its holes.
pub type Outline = Vec<Vec<Vec2>>;

/// Samples over a rectangle.
#[derive(Clone)]
pub struct Field {
    origin: Vec2,
    step: f32,
    size: UVec2,
    pub values: Vec<f64>,
}

impl Field {
    /// It reaches a little beyond the corners, so that an outline that is cut off closes out of sight.
    pub fn new([low, high]: [Vec2; 2], step: f32) -> Self {
        let size = ((high - low) / step).ceil().as_uvec2() + 4;
        Self {
            origin: low - 2.0 * step,
            step,
            size,
            values: vec![0.0; size.element_product() as usize],
        }
    }

    /// The rectangle that some discs' fields reach.
    pub fn bounds(discs: &[(Vec2, f32)]) -> [Vec2; 2] {
        let grow = |[low, high]: [Vec2; 2], &(centre, radius): &(Vec2, f32)| {
            [low.min(centre - SUPPORT * radius), high.max(centre + SUPPORT * radius)]
        };
        discs.iter().fold([Vec2::MAX, Vec2::MIN], grow)
    }

    /// The field is the sum of fourth powers, so discs blend where they meet but a crowd of them hardly swells.
    pub fn add_disc(&mut self, centre: Vec2, radius: f32) {
        let (centre, reach) =
            ((centre - self.origin) / self.step - 0.5, SUPPORT * radius / self.step);
        let (first, end) =
            ((centre - reach).ceil().as_uvec2(), (centre + reach + 1.0).as_uvec2().min(self.size));
        for y in first.y..end.y {
            for x in first.x..end.x {
                let left = (1.0
                    - Vec2::new(x as f32, y as f32).distance_squared(centre) / (reach * reach))
                    .max(0.0);
                self.values[(y * self.size.x + x) as usize] +=
                    f64::from((left * left / AT_RADIUS).powi(4));
            }
        }
    }

    /// Makes it 0 at the discs' edge and positive within, and nearly linear there.
    pub fn level(&mut self) {
        self.values.iter_mut().for_each(|value| *value = value.sqrt().sqrt() - 1.0);
    }

    /// Round where it is positive. A small hole is filled, unless one of `enclaves` is in it.
    pub fn outlines(&self, enclaves: &[Vec2]) -> Vec<Outline> {
        let builder = ContourBuilder::new(self.size.x as usize, self.size.y as usize, true);
        let contours = builder.contours(&self.values, &[0.0]).unwrap_or_default();
        let polygons = contours.into_iter().flat_map(|contour| contour.into_inner().0);
        let outline = polygons.map(|polygon| {
            let (outer, holes) = polygon.into_inner();
            let place = |x: f64, y: f64| self.origin + Vec2::new(x as f32, y as f32) * self.step;
            let rings = [outer].into_iter().chain(holes);
            let mut rings: Outline =
                rings.map(|ring| ring.coords().map(|at| place(at.x, at.y)).collect()).collect();
            let [low, high] = corners(&rings[0]);
            let least = SMALLEST_HOLE * low.distance(high);
            rings.retain(|ring| {
                let [low, high] = corners(ring);
                low.distance(high) >= least || enclaves.iter().any(|&at| at.clamp(low, high) == at)
            });
            rings
        });
        outline.collect()
    }
}

fn corners(ring: &[Vec2]) -> [Vec2; 2] {
    ring.iter().fold([Vec2::MAX, Vec2::MIN], |[low, high], &at| [low.min(at), high.max(at)])
}
