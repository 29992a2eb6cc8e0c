//! How many stars a sector holds: a Poisson spread about its mean.

use rand_pcg::Pcg32;

use super::random::unit;

/// From here up a bell curve is as good as Poisson's, and takes constant time.
const BELL_CURVE_FROM: f64 = 32.0;

/// No count exceeds this, which lets a scan pass over a sector without drawing its count.
#[inline]
pub(super) fn upper_bound(mean: f64) -> f64 {
    2.0 * mean + 24.0
}

/// With the generator fixed, the count rises with the mean.
pub(super) fn draw(mean: f64, generator: &mut Pcg32) -> u32 {
    if mean >= BELL_CURVE_FROM {
        // Three uniform numbers sum to a bell with a standard deviation of a half.
        let deviations = 2.0 * (unit(generator) + unit(generator) + unit(generator)) - 3.0;
        return (mean + deviations * mean.sqrt() + 0.5) as u32;
    }
    let mut remaining = unit(generator);
    let mut chance = libm::exp(-mean);
    let mut count = 0;
    while remaining >= chance && count < upper_bound(mean) as u32 {
        remaining -= chance;
        count += 1;
        chance *= mean / f64::from(count);
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_have_poissons_mean_and_variance() {
        const DRAWS: u32 = 200_000;
        let mut generator = Pcg32::new(1, 1);
        for mean in [0.05, 1.0, 31.9, 32.0, 13_000.0] {
            let counts: Vec<f64> = (0..DRAWS).map(|_| draw(mean, &mut generator).into()).collect();
            let average = counts.iter().sum::<f64>() / f64::from(DRAWS);
            let variance = counts.iter().map(|count| (count - mean) * (count - mean)).sum::<f64>()
                / f64::from(DRAWS);
            assert!((average - mean).abs() < 4.0 * (mean / f64::from(DRAWS)).sqrt(), "{mean}");
            assert!((variance / mean - 1.0).abs() < 0.04, "{mean}: {variance}");
            assert!(counts.iter().all(|&count| count <= upper_bound(mean)));
        }
    }
}
