//! The list of primitives. One line here gives a primitive its field of the [`DrawList`] and its slot
//! in the renderer.

use super::primitive::{AnySlot, DrawData, Primitive, Slot};
use super::primitives::*;
use super::{Phase, Projection};

macro_rules! draw_list {
    ($($(#[$doc:meta])* $field:ident: $primitive:ty => $phase:ident,)+) => {
        /// Everything that one frame shows, as plain data. Positions are relative to the camera.
        pub struct DrawList {
            pub projection: Projection,
            /// The glow is then ink on white. Every other colour is as it is given.
            pub is_on_paper: bool,
            $($(#[$doc])* pub $field: <$primitive as Primitive>::Data,)+
        }

        impl DrawList {
            /// With nothing in it.
            pub fn new(projection: Projection) -> Self {
                Self { projection, is_on_paper: false, $($field: Default::default(),)+ }
            }

            /// A copy with no foreground.
            pub(super) fn scenery(&self) -> Self {
                let mut copy = Self { is_on_paper: self.is_on_paper, ..Self::new(self.projection) };
                $(if Phase::$phase.is_scenery() {
                    copy.$field.clone_from(&self.$field);
                })+
                copy
            }

            pub(super) fn has_same_scenery(&self, earlier: &Self) -> bool {
                (self.projection, self.is_on_paper) == (earlier.projection, earlier.is_on_paper)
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
    glow: glow::GlowPrimitive => Far,
    starlight: starlight::StarlightPrimitive => Far,
    bands: bands::BandPrimitive => Far,
    lines: lines::LinePrimitive => Far,
    sprites: sprites::SpritePrimitive => Far,
    /// The farthest first.
    globes: globes::GlobePrimitive => Far,
    scene: scene::ScenePrimitive => Near,
    /// Lines that lie over the scene.
    markers: lines::LinePrimitive => Annotations,
    labels: labels::LabelPrimitive => Annotations,
    monitor: monitor::MonitorPrimitive => Foreground,
    ui: ui::UiPrimitive => Foreground,
}
