//! The stages of a frame.

/// In the order that they run. Within a phase, primitives draw in the order of the [`DrawList`]'s
/// fields.
///
/// [`DrawList`]: super::DrawList
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Compute and offscreen passes, whose results a later phase reads.
    Prepass,
    /// What is far: blended from back to front, with no depth buffer.
    Far,
    /// Meshes, terrain and sky, in kilometres and with a depth buffer.
    Near,
    /// Markers and labels, over all that they refer to.
    Annotations,
    /// The monitor and the panels.
    Foreground,
}

impl Phase {
    /// Those that draw to the target.
    pub(super) const ON_TARGET: [Self; 4] =
        [Self::Far, Self::Near, Self::Annotations, Self::Foreground];
    pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

    pub fn name(self) -> &'static str {
        match self {
            Self::Prepass => "prepass",
            Self::Far => "far",
            Self::Near => "near",
            Self::Annotations => "annotations",
            Self::Foreground => "foreground",
        }
    }

    pub(super) fn has_depth(self) -> bool {
        self == Self::Near
    }

    /// Whether it lies behind the monitor, and so can be kept in the backdrop.
    pub(super) fn is_scenery(self) -> bool {
        self < Self::Foreground
    }
}
