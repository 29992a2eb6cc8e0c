//! The known planets of nearby stars. Figures from the NASA Exoplanet Archive; most masses are minimum
//! masses.

/// A planet that has been found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KnownPlanet {
    /// Its letter.
    pub letter: char,
    /// Its year, in days.
    pub period_days: f64,
    /// Its semi-major axis, in astronomical units.
    pub axis_au: f64,
    /// Its mass, in Earths.
    pub mass_earths: f64,
}

const fn planet(letter: char, period_days: f64, axis_au: f64, mass_earths: f64) -> KnownPlanet {
    KnownPlanet { letter, period_days, axis_au, mass_earths }
}

/// A host's number in Hipparcos, or else its name, and its planets from the inside out.
#[rustfmt::skip]
pub(super) const HOSTS: &[(&str, &[KnownPlanet])] = &[
    // 51 Pegasi
    ("113357", &[
        planet('b', 4.2308, 0.0527, 146.2),
    ]),
    // Barnard's Star
    ("87937", &[
        planet('d', 2.3402, 0.0188, 0.263), planet('b', 3.1542, 0.0229, 0.299),
        planet('c', 4.1244, 0.0274, 0.335), planet('e', 6.7392, 0.0381, 0.193),
    ]),
    ("GJ 1061", &[
        planet('b', 3.2073, 0.021, 1.11), planet('c', 6.6821, 0.0342, 1.81),
        planet('d', 13.066, 0.054, 1.67),
    ]),
    // Groombridge 34
    ("1475", &[
        planet('b', 11.441, 0.072, 3.03), planet('c', 7600.0, 5.4, 36.0),
    ]),
    // Luyten's Star
    ("36208", &[
        planet('c', 4.7234, 0.036467, 1.18), planet('b', 18.65, 0.091101, 2.89),
    ]),
    // Lalande 21185
    ("54035", &[
        planet('b', 12.939, 0.07879, 2.69), planet('c', 2946.0, 2.94, 13.6),
    ]),
    // GJ 674
    ("85523", &[
        planet('b', 4.6938, 0.039, 11.09),
    ]),
    // GJ 687
    ("86162", &[
        planet('b', 38.142, 0.163, 17.2), planet('c', 727.56, 1.165, 16.0),
    ]),
    // GJ 876
    ("113020", &[
        planet('d', 1.9378, 0.020807, 6.83), planet('c', 30.088, 0.12959, 226.98),
        planet('b', 61.117, 0.20832, 723.22), planet('e', 124.26, 0.3343, 14.6),
    ]),
    // Lacaille 9352
    ("114046", &[
        planet('e', 4.4249, 0.0417, 1.46), planet('b', 9.2619, 0.0683, 3.9),
        planet('c', 21.784, 0.121, 6.5), planet('d', 50.77, 0.212, 6.1),
    ]),
    // Struve 2398
    ("91768", &[
        planet('b', 11.22, 0.068, 2.78),
    ]),
    // Kapteyn's Star
    ("24186", &[
        planet('c', 121.54, 0.311, 7.0),
    ]),
    // Proxima Centauri
    ("70890", &[
        planet('d', 5.1234, 0.02881, 0.26), planet('b', 11.185, 0.04848, 1.055),
    ]),
    // Ross 128
    ("57548", &[
        planet('b', 9.8658, 0.0496, 1.4),
    ]),
    ("TRAPPIST-1", &[
        planet('b', 1.5108, 0.01154, 1.374), planet('c', 2.4219, 0.0158, 1.308),
        planet('d', 4.0492, 0.02227, 0.388), planet('e', 6.101, 0.02925, 0.692),
        planet('f', 9.2075, 0.03849, 1.039), planet('g', 12.352, 0.04683, 1.321),
        planet('h', 18.773, 0.06189, 0.326),
    ]),
    ("Teegarden's Star", &[
        planet('b', 4.9063, 0.0259, 1.16), planet('c', 11.416, 0.0455, 1.05),
        planet('d', 26.13, 0.0791, 0.82),
    ]),
    // Wolf 1061
    ("80824", &[
        planet('b', 4.8869, 0.0375, 1.91), planet('c', 17.872, 0.089, 3.41),
        planet('d', 217.21, 0.47, 7.7),
    ]),
    // YZ Ceti
    ("5643", &[
        planet('b', 2.0209, 0.01634, 0.7), planet('c', 3.0599, 0.02156, 1.14),
        planet('d', 4.6563, 0.02851, 1.09),
    ]),
    // Ran
    ("16537", &[
        planet('b', 2671.0, 3.53, 209.77),
    ]),
    // Epsilon Indi
    ("108870", &[
        planet('b', 39400.0, 20.9, 2425.0),
    ]),
    // Tau Ceti
    ("8102", &[
        planet('g', 20.0, 0.133, 1.75), planet('h', 49.41, 0.243, 1.83),
        planet('f', 636.13, 1.334, 3.93),
    ]),
];
