//! The list of primitives. One line here gives a primitive its field of the [`DrawList`] and its slot
//! in the renderer.

use super::primitive::{AnySlot, DrawData, Primitive, Slot};
use super::primitives::*;
use super::{Exposure, Phase, Projection, Sky};

macro_rules! draw_list {
    ($($(#[$doc:meta])* $field:ident: $primitive:ty => $phase:ident,)+) => {
        /// Everything that one frame shows, as plain data. Positions are relative to the camera.
        pub struct DrawList {
            pub projection: Projection,
            /// The sky is then ink on white. Every other colour is as it is given.
            pub is_on_paper: bool,
            pub exposure: Exposure,
            /// Or above it. A GPU then has bloom and antialiasing always, and not only once the picture rests.
            pub is_at_usual_detail: bool,
            /// Since the last frame, for the eye to adapt in.
            pub step_s: f32,
            /// Whether nothing will move until the user acts.
            pub is_resting: bool,
            /// The share of the way from the meter's last reading to this picture's. With none, a window
            /// adapts over `step_s`, and a capture at once.
            pub adaptation: Option<f32>,
            /// A capture of it then has only the detail of a window's moving frame.
            pub is_draft: bool,
            /// For a part of a panorama, whose edges a wide halo would show.
            pub has_narrow_bloom: bool,
            pub sky: Option<Sky>,
            $($(#[$doc])* pub $field: <$primitive as Primitive>::Data,)+
        }

        impl DrawList {
            /// With nothing in it.
            pub fn new(projection: Projection) -> Self {
                Self {
                    projection,
                    is_on_paper: false,
                    exposure: Exposure::default(),
                    is_at_usual_detail: false,
                    step_s: f32::INFINITY,
                    is_resting: true,
                    adaptation: None,
                    is_draft: false,
                    has_narrow_bloom: false,
                    sky: None,
                    $($field: Default::default(),)+
                }
            }

            /// A copy with only these phases.
            pub(super) fn only(&self, keeps: fn(Phase) -> bool) -> Self {
                let Self { projection, is_on_paper, exposure, .. } = *self;
                let sky = self.sky.clone();
                let mut copy = Self { is_on_paper, exposure, sky, ..Self::new(projection) };
                $(if keeps(Phase::$phase) {
                    copy.$field.clone_from(&self.$field);
                })+
                copy
            }

            pub(super) fn has_same_scenery(&self, earlier: &Self) -> bool {
                (self.projection, self.is_on_paper, self.exposure, &self.sky)
                    == (earlier.projection, earlier.is_on_paper, earlier.exposure, &earlier.sky)
                    $(&& (!Phase::$phase.is_scenery() || self.$field.looks_like(&earlier.$field)))+
            }
        }

        pub(super) fn slots() -> Vec<Box<dyn AnySlot>> {
            vec![$(Slot::<$primitive>::boxed(Phase::$phase, |list| &list.$field),)+]
        }
    };
}

// In the order that they are drawn.
draw_list! {
    point_lights: point_lights::PointLightPrimitive => Far,
    /// It draws the sky layer itself, bent. The point lights are already where it puts them.
    black_hole: black_hole::BlackHolePrimitive => Far,
    gaussians: gaussians::GaussianPrimitive => Far,
    /// The farthest first.
    suns: suns::SunPrimitive => Far,
    /// The farthest first.
    globes: globes::GlobePrimitive => Far,
    glares: glares::GlarePrimitive => Far,
    scene: scene::ScenePrimitive => Near,
    fills: fills::FillPrimitive => Guides,
    bands: bands::BandPrimitive => Guides,
    lines: lines::LinePrimitive => Guides,
    sprites: sprites::SpritePrimitive => Guides,
    /// Lines that lie over the scene.
    markers: lines::LinePrimitive => Annotations,
    labels: labels::LabelPrimitive => Annotations,
    monitor: monitor::MonitorPrimitive => Foreground,
    ui: ui::UiPrimitive => Foreground,
}

impl DrawList {
    /// Its light alone, at no more than a pixel a point, from which a poster takes its exposure and bloom.
    pub fn preview(&self) -> Self {
        const MOST_SIDE_PX: f32 = 1024.0;
        const MOST_STARS: u64 = 12_000_000;
        let (mut preview, size_pt) = (self.only(Phase::is_light), self.projection.size_pt());
        let px_per_point =
            (MOST_SIDE_PX / size_pt.max_element()).min(self.projection.px_per_point).min(1.0);
        let size_px = (size_pt * px_per_point).round().as_uvec2().max(glam::UVec2::ONE);
        (preview.adaptation, preview.is_draft) = (self.adaptation, self.is_draft);
        preview.has_narrow_bloom = self.has_narrow_bloom;
        preview.projection = Projection { size_px, px_per_point, ..self.projection };
        // Any budget gives the same light, and the picture's may be every star there is.
        for detail in preview.sky.iter_mut().flat_map(|sky| &mut sky.details) {
            detail.budget.most_stars = detail.budget.most_stars.min(MOST_STARS);
        }
        preview
    }
}
