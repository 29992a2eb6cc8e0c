//! How much detail to draw.

/// In doublings of detail from the default, which suits a software driver at 1280 x 720.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Quality(pub f32);

impl Quality {
    pub const MOST_FAR_STARS: usize = 10_000_000;
    const FAR_STARS: f32 = Self::MOST_FAR_STARS as f32 / 32.0;
    pub const LEAST: Self = Self(-3.0);
    pub const MOST: Self = Self(5.0);

    /// None at the least, where even their pass is too dear.
    pub fn far_stars(self) -> usize {
        if self == Self::LEAST { 0 } else { (Self::FAR_STARS * self.0.exp2()) as usize }
    }

    /// Multiplies the resolution of what is smooth or can be made finer: the glow, and the ground.
    pub fn fineness(self) -> f32 {
        (self.0 / 4.0).exp2().min(2.0)
    }

    /// How many times the faintest stars are halved in number.
    pub fn thinning(self) -> f32 {
        (-self.0 / 2.0).max(0.0)
    }
}
