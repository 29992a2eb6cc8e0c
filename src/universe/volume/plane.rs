//! A small picture in floats, for the smooth fields that the volume is made from.

use glam::{IVec2, UVec2, Vec2, Vec4};

#[derive(Clone)]
pub struct Plane {
    pub size: UVec2,
    pub texels: Vec<Vec4>,
}

impl Plane {
    pub fn from_fn(size: UVec2, texel: impl Fn(UVec2) -> Vec4) -> Self {
        let cells = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
        Self { size, texels: cells.map(texel).collect() }
    }

    /// Each texel is the mean of those of a larger picture that it covers.
    pub fn shrunk(from: UVec2, size: UVec2, texel: impl Fn(UVec2) -> Vec4) -> Self {
        Self::from_fn(size, |cell| mean_under(cell, [size, from], &texel))
    }

    /// None once it is one texel.
    pub fn halved(&self) -> Option<Self> {
        let size = (self.size / 2).max(UVec2::ONE);
        (size != self.size).then(|| Self::shrunk(self.size, size, |cell| self.at(cell)))
    }

    #[inline]
    pub fn at(&self, cell: UVec2) -> Vec4 {
        self.texels[(cell.y * self.size.x + cell.x) as usize]
    }

    #[inline]
    fn clamped(&self, cell: IVec2) -> Vec4 {
        self.at(cell.max(IVec2::ZERO).as_uvec2().min(self.size - 1))
    }

    pub fn cells(&self) -> impl Iterator<Item = UVec2> {
        (0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| UVec2::new(x, y)))
    }

    pub fn uv_of(&self, cell: UVec2) -> Vec2 {
        (cell.as_vec2() + 0.5) / self.size.as_vec2()
    }

    #[inline]
    pub fn bilinear(&self, uv: Vec2) -> Vec4 {
        // Truncation is quicker than `floor`, and the same above zero.
        let place = (uv * self.size.as_vec2() - 0.5).max(Vec2::ZERO);
        let (cell, within) = (place.as_ivec2(), place - place.as_ivec2().as_vec2());
        let row = |y| {
            self.clamped(cell + IVec2::new(0, y))
                .lerp(self.clamped(cell + IVec2::new(1, y)), within.x)
        };
        row(0).lerp(row(1), within.y)
    }

    /// By a Gaussian of this deviation, in texels.
    pub fn blurred(&self, deviation: f32) -> Self {
        let reach = (3.0 * deviation) as i32;
        let weight = |step: i32| (step, (-0.5 * (step as f32 / deviation).powi(2)).exp());
        let taps: Vec<_> = (-reach..=reach).map(weight).collect();
        let total: f32 = taps.iter().map(|(_, weight)| weight).sum();
        let along = |plane: &Self, axis: IVec2| {
            Self::from_fn(self.size, |cell| {
                let tap = |&(step, weight): &(i32, f32)| {
                    plane.clamped(cell.as_ivec2() + axis * step) * weight
                };
                taps.iter().map(tap).sum::<Vec4>() / total
            })
        };
        along(&along(self, IVec2::X), IVec2::Y)
    }
}

/// The mean of the texels of a larger picture that one cell covers, given the sizes of the two.
#[inline]
pub fn mean_under(cell: UVec2, [size, from]: [UVec2; 2], texel: impl Fn(UVec2) -> Vec4) -> Vec4 {
    let (first, end) = (cell * from / size, (cell + 1) * from / size);
    let row = |y| (first.x..end.x).map(|x| texel(UVec2::new(x, y))).sum::<Vec4>();
    (first.y..end.y).map(row).sum::<Vec4>() / (end - first).element_product() as f32
}
