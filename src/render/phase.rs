//! The stages of a frame.

/// In the order that they run. Within a phase, primitives draw in the order of the [`DrawList`]'s
/// fields.
///
/// [`DrawList`]: super::DrawList
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// The sky layer's march through the galaxy's light and dust.
    Glow,
    /// The sky layer's far stars.
    Stars,
    /// Primitives' own compute and offscreen passes, whose results a later phase reads.
    Prepass,
    /// Light from afar: blended over the sky from back to front, with no depth buffer.
    Far,
    /// Meshes, terrain and air, in kilometres and with a depth buffer.
    Near,
    /// Metering, bloom and the tone map. Before it all is linear light, and after it all is sRGB.
    Post,
    /// The map's lines and symbols, which bodies hide.
    Guides,
    /// Markers and labels, over all that they refer to.
    Annotations,
    /// The monitor and the panels.
    Foreground,
}

impl Phase {
    /// Premultiplied linear radiance, with the bodies' coverage in alpha.
    pub(super) const LIGHT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
    pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
    /// A cascade's depth is linear, and a step of this is far less than one of its texels.
    pub(super) const SHADOW_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;

    pub fn name(self) -> &'static str {
        match self {
            Self::Glow => "glow",
            Self::Stars => "stars",
            Self::Prepass => "prepass",
            Self::Far => "far",
            Self::Near => "near",
            Self::Post => "post",
            Self::Guides => "guides",
            Self::Annotations => "annotations",
            Self::Foreground => "foreground",
        }
    }

    pub(super) fn has_depth(self) -> bool {
        self == Self::Near
    }

    pub(super) fn is_light(self) -> bool {
        self < Self::Post
    }

    /// Whether it lies behind the monitor, and so can be kept in the backdrop.
    pub(super) fn is_scenery(self) -> bool {
        self < Self::Foreground
    }
}
