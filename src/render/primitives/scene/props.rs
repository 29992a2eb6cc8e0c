//! The boulders and plants on a near world's ground. Only a fine picture has them.

use std::sync::Arc;

use bytemuck::NoUninit;
use glam::Vec3;

use super::world::{Layouts, NearWorld};
use crate::render::gpu::{Pass, Pipeline, Setup, Slice, instances};
use crate::render::primitive::Frame;
use crate::render::primitives::cascades::CascadesUniform;
use crate::render::primitives::planet::planet_shader;
use crate::render::{Phase, Shader};

pub(super) const SHADER: Shader = planet_shader!("props");

/// In its own heights, a prop is gone this near the eye, and whole at twice that. So none hides the sky.
const EYES_CLEARING: f32 = 3.0;
/// And this near the ship's middle, besides.
const SHIPS_CLEARING_KM: f32 = 0.009;

#[derive(Clone, Copy, NoUninit, PartialEq, Eq)]
#[repr(u16)]
pub enum PropKind {
    Boulder,
    Conifer,
    Broadleaf,
    Palm,
    /// With flat tiers of leaves.
    Parasol,
    /// One tuft. It casts no shadow.
    Grass,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct Prop {
    /// From its scatter's origin.
    pub foot: Vec3,
    pub height: f32,
    /// sRGB albedo. The last is unused.
    pub colour: [u8; 4],
    pub kind: PropKind,
    pub seed: u16,
}

/// The props of one patch of ground.
#[derive(Clone)]
pub struct Scatter {
    pub props: Arc<Vec<Prop>>,
    pub origin: Vec3,
    /// They shrink to nothing by this distance from the eye.
    pub reach: f32,
}

pub(super) struct PropBatch {
    /// To the picture, and to the shadow map.
    pipelines: [wgpu::RenderPipeline; 2],
    in_view: Slice,
    in_cascades: Vec<Slice>,
}

impl PropBatch {
    pub fn new(
        world: &NearWorld,
        cascades: &[CascadesUniform],
        layouts: Layouts<'_>,
        frame: &mut Frame<'_>,
    ) -> Option<Self> {
        let scatter = world.scatter.iter().filter(|_| frame.is_fine);
        let props: Vec<Prop> = scatter.flat_map(|scatter| placed(scatter, world.ship)).collect();
        props.first()?;
        let projection = frame.projection;
        let forward = world.planet.orientation.inverse() * projection.forward;
        let cos_field = (1.0 + projection.half_extent.length_squared()).sqrt().recip();
        let is_in_view = |prop: &Prop| {
            let distance = prop.foot.length();
            prop.foot.dot(forward) + 2.0 * prop.height > cos_field * distance
                && prop.height > 0.5 * projection.pixel_angle() * distance
        };
        let in_view = frame.stream.collect(props.iter().copied().filter(is_in_view));
        let caught = |cascade: &CascadesUniform| {
            let casts =
                |it: &Prop| it.kind != PropKind::Grass && cascade.catches(it.foot, it.height);
            frame.stream.collect(props.iter().copied().filter(casts))
        };
        let in_cascades = cascades.iter().map(caught).collect();
        Some(Self {
            pipelines: pipelines(layouts, &frame.setup(Phase::Near)),
            in_view,
            in_cascades,
        })
    }

    /// For both this and `draw`, the world's uniform and groups must be set.
    pub fn cast_shadows(&self, cascade: usize, pass: &mut Pass<'_>) {
        draw(&self.pipelines[1], &self.in_cascades[cascade], pass);
    }

    pub fn draw(&self, pass: &mut Pass<'_>) {
        draw(&self.pipelines[0], &self.in_view, pass);
    }
}

pub(super) fn pipelines(layouts: Layouts<'_>, setup: &Setup<'_>) -> [wgpu::RenderPipeline; 2] {
    let prop = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Unorm8x4, 3 => Uint16x2];
    let buffers = &[instances::<Prop>(&prop)];
    let quads = Pipeline { groups: &layouts, buffers, blend: None, ..Default::default() };
    [
        setup.render_pipeline(&SHADER, quads),
        setup.shadow_pipeline(&SHADER, quads, Some("shadow_depth")),
    ]
}

/// From the eye, at the sizes that they have from there.
fn placed(scatter: &Scatter, ship: Option<Vec3>) -> impl Iterator<Item = Prop> {
    scatter.props.iter().filter_map(move |prop| {
        let foot = scatter.origin + prop.foot;
        let distance = foot.length();
        let from_ship = ship.map_or(f32::MAX, |ship| ship.distance(foot) - SHIPS_CLEARING_KM);
        let cleared =
            distance.min(from_ship + 2.0 * prop.height) / (EYES_CLEARING * prop.height) - 1.0;
        let share = cleared.min(3.0 - 3.0 * distance / scatter.reach).min(1.0);
        (share > 0.0).then_some(Prop { foot, height: share * prop.height, ..*prop })
    })
}

fn draw(pipeline: &wgpu::RenderPipeline, props: &Slice, pass: &mut Pass<'_>) {
    if props.count > 0 {
        pass.set_pipeline(pipeline);
        pass.set_vertices(0, props);
        pass.draw(0..4, 0..props.count);
    }
}
