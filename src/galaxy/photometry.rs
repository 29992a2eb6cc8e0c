//! How bright a star looks from a distance: the distance modulus, plus extinction by dust.

/// Just fainter than apparent magnitude 6.5, down to which the catalogue has every star.
pub(super) const FAINTEST_REAL_SKY: f64 = 6.52;
const LY_PER_MAGNITUDE_OF_DUST: f64 = 3000.0;
const TEN_PARSECS_LY: f64 = 32.615_637_77;

/// Apparent magnitude less absolute magnitude, at a distance and through the dust on the way.
pub fn dimming(distance_ly: f64) -> f64 {
    5.0 * libm::log10(distance_ly / TEN_PARSECS_LY) + distance_ly / LY_PER_MAGNITUDE_OF_DUST
}

/// The distance at which a star would be dimmed this much with no dust. With dust it is less.
pub fn clear_reach_ly(dimming: f64) -> f64 {
    TEN_PARSECS_LY * libm::exp10(dimming / 5.0)
}

/// How far away a star of this absolute magnitude would still be part of the sky from Sol.
pub(super) fn sky_reach_ly(magnitude: f64) -> f64 {
    let (mut near, mut far) = (0.0_f64, 1e5);
    for _ in 0..20 {
        let middle = near.midpoint(far);
        *(if magnitude + dimming(middle) < FAINTEST_REAL_SKY { &mut near } else { &mut far }) =
            middle;
    }
    far
}
