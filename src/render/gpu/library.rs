//! The modules of `shaders/lib`, which any shader may import.

macro_rules! library {
    ($($name:literal,)+) => {
        [$(($name, include_str!(concat!("../../../shaders/lib/", $name, ".wesl")))),+]
    };
}

pub const LIBRARY: &[(&str, &str)] = &library![
    "atmosphere",
    "cascades",
    "clouds",
    "colour",
    "coverage",
    "dark_clouds",
    "depth",
    "dust_cloud",
    "emission_nebula",
    "far_galaxy",
    "frame",
    "galaxy",
    "glow",
    "impostor",
    "material",
    "near",
    "nebula",
    "pcg",
    "planet",
    "plasma",
    "plating",
    "post",
    "reflectance",
    "run",
    "schwarzschild",
    "shadows",
    "shells",
    "sky",
    "sky_view",
    "splat",
    "star",
    "waves",
    "weather",
];
