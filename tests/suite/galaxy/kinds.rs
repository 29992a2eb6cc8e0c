use tauceti::galaxy::{Ball, Kind, Star, TIERS, milky_way, share_before_tier};

use crate::support::{MILKY_WAY, assert_within, random_stars};

fn letter(star: &Star) -> char {
    star.physique().class.to_string().chars().next().unwrap()
}

/// Every star of the brightest tiers in the galaxy, where the rare kinds are.
fn luminaries(tiers: usize) -> Vec<Star> {
    MILKY_WAY
        .stars_in(Ball { centre_ly: milky_way::SOL_LY, radius_ly: 1e6 }, 0..tiers)
        .filter(|star| !star.is_real())
        .collect()
}

#[test]
fn main_sequence_classes_have_their_true_shares() {
    let stars = random_stars(&MILKY_WAY, 400_000, 8);
    let dwarfs: Vec<char> =
        stars.iter().filter(|star| star.kind == Kind::MainSequence).map(letter).collect();
    let share = |class| {
        dwarfs.iter().filter(|&&letter| letter == class).count() as f64 / dwarfs.len() as f64
    };
    assert!((0.73..0.76).contains(&share('M')) && (0.12..0.15).contains(&share('K')));
    for (class, expected, within) in
        [('G', 0.075, 0.03), ('F', 0.03, 0.05), ('A', 0.006, 0.1), ('B', 0.001, 0.2)]
    {
        assert_within(share(class), expected, within);
    }
    for kind in [Kind::Giant, Kind::WhiteDwarf, Kind::NeutronStar, Kind::BlackHole] {
        let share =
            stars.iter().filter(|star| star.kind == kind).count() as f64 / stars.len() as f64;
        assert!((1e-4..0.08).contains(&share), "{kind}: {share}");
    }
}

#[test]
fn rounding_does_not_lose_the_o_stars() {
    let tiers = (0..TIERS).find(|&tier| share_before_tier(tier) > 3e-6).unwrap();
    let is_o = |star: &&Star| star.kind == Kind::MainSequence && letter(star) == 'O';
    assert_within(luminaries(tiers).iter().filter(is_o).count() as f64, 3e-7 * 0.96e11, 0.1);
}

/// From Planck's law at 550 nm, which is within a few tenths of a magnitude for all but the coolest.
fn black_body_magnitude(radius_suns: f64, temperature_k: f64) -> f64 {
    const SUN_MAGNITUDE: f64 = 4.83;
    let radiance = |kelvin: f64| 1.0 / (26_160.0 / kelvin).exp_m1();
    SUN_MAGNITUDE - 2.5 * (radius_suns.powi(2) * radiance(temperature_k) / radiance(5772.0)).log10()
}

#[test]
fn size_temperature_and_brightness_agree() {
    for star in random_stars(&MILKY_WAY, 20_000, 9).into_iter().chain(luminaries(5)) {
        let physique = star.physique();
        let Some(magnitude) = star.abs_mag() else {
            assert_eq!((star.kind, physique.luminosity_suns()), (Kind::BlackHole, 0.0));
            continue;
        };
        let excess = f64::from(magnitude)
            - black_body_magnitude(physique.radius_suns, physique.temperature_k);
        // Molecules in a cool star's air take much of its visible light.
        let most = if physique.temperature_k < 4200.0 { 3.2 } else { 0.6 };
        assert!((-0.6..most).contains(&excess), "{star:?} {physique:?}: {excess}");
        if star.kind == Kind::MainSequence && (0.5..15.0).contains(&physique.mass_suns) {
            let by_mass = physique.mass_suns.powf(4.0);
            assert!((0.3..2.0).contains(&(physique.luminosity_suns() / by_mass)), "{physique:?}");
        }
    }
}

#[test]
fn a_class_has_the_temperature_that_textbooks_give_it() {
    let bounds_k = [
        ('O', 3e4, 5e4),
        ('B', 9.7e3, 31.5e3),
        ('A', 7.2e3, 1e4),
        ('F', 5.9e3, 7.5e3),
        ('G', 5.2e3, 6e3),
        ('K', 3.7e3, 5.3e3),
        ('M', 2.3e3, 3.9e3),
    ];
    let stars = random_stars(&MILKY_WAY, 20_000, 10).into_iter().chain(luminaries(6));
    for star in stars.filter(|star| star.kind == Kind::MainSequence) {
        let (_, least, most) = bounds_k.into_iter().find(|bound| bound.0 == letter(&star)).unwrap();
        assert!((least..=most).contains(&star.physique().temperature_k), "{:?}", star.physique());
    }
}
