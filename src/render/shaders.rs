//! Every shader's source. WGSL has no includes, so shared files and Rust's constants are put in
//! front here.

use wgpu::Backend;

use super::SpriteShape;
use super::globes::{AIR_TOP, CORONA_EDGE, GlobeKind};
use super::glow::{SHARP_ABOVE, TOP};
use super::monitor::CORNER_STEPS;
use super::scene::{NEAR_KM, PATCH_TEXELS, SKY_COLUMNS, SKY_ROWS};
use super::starlight::{FULL_LIGHT, STEPS_PER_LIGHT, WORKGROUP_STARS};

#[derive(Clone, Copy, Debug)]
pub(super) enum Shader {
    Backdrop,
    Bands,
    Globe(GlobeKind),
    GlowVolume,
    GlowSharp,
    GlowSmooth,
    Lines,
    MonitorFace,
    MonitorSides,
    Overlay,
    Patch,
    Sky,
    Solid,
    Sprites,
    SpritesSingly,
    StarlightResolve,
    StarlightSplat,
    Textured,
}

macro_rules! wgsl {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../../shaders/", $name, ".wgsl"))),+).to_owned()
    };
}

impl Shader {
    pub fn source(self, backend: Backend) -> String {
        let deep = |source: &str| {
            lit(source)
                + &if backend == Backend::Gl {
                    wgsl!("depth_written")
                } else {
                    wgsl!("depth_plain")
                }
        };
        match self {
            Self::Backdrop => wgsl!("frame", "backdrop"),
            Self::Bands => wgsl!("frame", "bands"),
            Self::Globe(kind) => {
                let (has_rings, is_star) = (kind == GlobeKind::Ringed, kind == GlobeKind::Star);
                lit(&wgsl!("globe", "globe_air", "globe_rings"))
                    + &format!(
                        "const AIR_TOP = {AIR_TOP:?};\nconst CORONA_EDGE = {CORONA_EDGE:?};\n\
                         const HAS_RINGS = {has_rings};\nconst IS_STAR = {is_star};\n"
                    )
            }
            Self::GlowVolume => {
                wgsl!("frame", "srgb", "glow", "glow_volume") + &format!("const TOP = {TOP:?};\n")
            }
            Self::GlowSharp => {
                wgsl!("frame", "srgb", "glow", "glow_resolve", "glow_sharp")
                    + &format!("const SHARP_ABOVE = {SHARP_ABOVE:?};\n")
            }
            Self::GlowSmooth => wgsl!("frame", "srgb", "glow", "glow_resolve", "glow_smooth"),
            Self::Lines => wgsl!("frame", "lines"),
            Self::MonitorFace => wgsl!("frame", "monitor", "monitor_face"),
            Self::MonitorSides => {
                wgsl!("frame", "monitor", "monitor_sides")
                    + &format!("const CORNER_STEPS = {CORNER_STEPS}u;\n")
            }
            Self::Overlay => wgsl!("frame", "overlay"),
            Self::Patch => {
                deep(&wgsl!("world", "patch"))
                    + &format!("const PATCH_TEXELS = {PATCH_TEXELS}.0;\n")
            }
            Self::Sky => {
                deep(&wgsl!("world", "sky"))
                    + &format!(
                        "const SKY_COLUMNS = {SKY_COLUMNS}u;\nconst SKY_ROWS = {SKY_ROWS}u;\n"
                    )
            }
            Self::Solid => deep(&wgsl!("solid")),
            Self::Sprites => wgsl!("frame", "sprites", "sprites_bundled") + &shape_constants(),
            Self::SpritesSingly => wgsl!("frame", "sprites", "sprites_single") + &shape_constants(),
            Self::StarlightResolve => {
                wgsl!("starlight", "starlight_resolve") + &starlight_constants()
            }
            Self::StarlightSplat => wgsl!("starlight", "starlight_splat") + &starlight_constants(),
            Self::Textured => wgsl!("textured"),
        }
    }
}

fn lit(source: &str) -> String {
    wgsl!("frame", "srgb", "light") + source + &format!("const NEAR_KM = {NEAR_KM:?};\n")
}

fn starlight_constants() -> String {
    format!(
        "const WORKGROUP_STARS = {WORKGROUP_STARS};\nconst FULL_LIGHT = {FULL_LIGHT:?};\n\
         const STEPS_PER_LIGHT = {STEPS_PER_LIGHT:?};\n"
    )
}

fn shape_constants() -> String {
    [SpriteShape::Star, SpriteShape::Dot, SpriteShape::Ring, SpriteShape::Glare]
        .map(|shape| {
            format!("const SHAPE_{} = {}u;\n", format!("{shape:?}").to_uppercase(), shape as u32)
        })
        .concat()
}

#[cfg(test)]
mod tests {
    use wgpu::naga::{front, valid};

    use super::*;

    const ALL: [Shader; 18] = [
        Shader::Overlay,
        Shader::StarlightResolve,
        Shader::StarlightSplat,
        Shader::Textured,
        Shader::Patch,
        Shader::Sky,
        Shader::Solid,
        Shader::Bands,
        Shader::Globe(GlobeKind::Ringed),
        Shader::Backdrop,
        Shader::GlowVolume,
        Shader::GlowSharp,
        Shader::GlowSmooth,
        Shader::Lines,
        Shader::MonitorFace,
        Shader::MonitorSides,
        Shader::Sprites,
        Shader::SpritesSingly,
    ];

    fn sources() -> impl Iterator<Item = String> {
        ALL.into_iter()
            .flat_map(|shader| [Backend::Vulkan, Backend::Gl].map(|backend| shader.source(backend)))
    }

    #[test]
    fn every_shader_is_valid_with_no_optional_capability() {
        for source in sources() {
            let module = front::wgsl::parse_str(&source)
                .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
            valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty())
                .validate(&module)
                .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        }
    }

    #[test]
    fn every_shader_file_is_part_of_a_validated_shader() {
        for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders")).unwrap() {
            let path = entry.unwrap().path();
            let text = std::fs::read_to_string(&path).unwrap();
            assert!(sources().any(|source| source.contains(&text)), "{path:?}");
        }
    }
}
