//! The clouds near the eye. A compute shader marches them into two small textures, which the ground and
//! the sky's dome then read. A device with no compute shaders has none.

use glam::UVec2;
use wgpu::BindingResource::TextureView;

use super::world::NearWorld;
use crate::render::gpu::{Encoder, Setup, Uniform, storage_texture};
use crate::render::primitive::Frame;
use crate::render::primitives::planet::planet_shader;
use crate::render::{Phase, Shader};

const DRAFT_CELL_PT: f32 = 10.0;
const DRAFT_STEPS: u32 = 12;
const WORKGROUP_SIDE: u32 = 8;

pub(super) const SHADERS: [Shader; 2] = [
    planet_shader!("cloud_march", IS_FINE: Bool = false, WORKGROUP_SIDE: U32 = WORKGROUP_SIDE),
    planet_shader!("cloud_march", IS_FINE: Bool = true, WORKGROUP_SIDE: U32 = WORKGROUP_SIDE),
];

pub(super) struct CloudPipelines {
    targets_layout: wgpu::BindGroupLayout,
}

#[derive(Clone)]
struct CloudTargets {
    views: [wgpu::TextureView; 2],
    group: wgpu::BindGroup,
}

pub(super) struct CloudBatch {
    pub steps: u32,
    cells: UVec2,
    targets: CloudTargets,
    pipeline: wgpu::ComputePipeline,
}

impl CloudPipelines {
    pub fn new(setup: &Setup<'_>) -> Option<Self> {
        let targets = [storage_texture(Phase::LIGHT_FORMAT); 2];
        let layout = || setup.layout_for(wgpu::ShaderStages::COMPUTE, &targets);
        setup.gpu.has_compute().then(|| Self { targets_layout: layout() })
    }

    pub fn pipeline(
        &self,
        is_fine: bool,
        planet_layout: &wgpu::BindGroupLayout,
        setup: &Setup<'_>,
    ) -> wgpu::ComputePipeline {
        setup.compute_pipeline(
            &SHADERS[usize::from(is_fine)],
            "main",
            &[planet_layout, &self.targets_layout],
        )
    }

    pub fn prepare(
        &self,
        world: &NearWorld,
        planet_layout: &wgpu::BindGroupLayout,
        frame: &mut Frame<'_>,
    ) -> CloudBatch {
        let (cell_pt, steps) = match frame.is_fine {
            true => (world.cloud_cell_pt, world.cloud_steps),
            false => (DRAFT_CELL_PT, DRAFT_STEPS),
        };
        let (gpu, cell_px) = (frame.gpu, (cell_pt * frame.projection.px_per_point).max(1.0));
        let cells = (frame.tile.size_px.as_vec2() / cell_px).ceil().as_uvec2();
        let make = || {
            let views = ["cloud light", "cloud distance"]
                .map(|label| gpu.storage_target(label, cells, Phase::LIGHT_FORMAT));
            let group = gpu.bind_group(&self.targets_layout, views.iter().map(TextureView));
            CloudTargets { views, group }
        };
        CloudBatch {
            steps,
            cells,
            targets: frame.cache.sized(cells, make).clone(),
            pipeline: self.pipeline(frame.is_fine, planet_layout, &frame.setup(Phase::Near)),
        }
    }
}

impl CloudBatch {
    /// Their light and their distance.
    pub fn views(&self) -> &[wgpu::TextureView; 2] {
        &self.targets.views
    }

    pub fn prepass(&self, uniform: Uniform, textures: &wgpu::BindGroup, encoder: &mut Encoder<'_>) {
        let mut pass = encoder.compute_pass(Phase::Prepass);
        pass.set_pipeline(&self.pipeline);
        pass.set_uniform(0, uniform);
        pass.set_bind_group(1, textures, &[]);
        pass.set_bind_group(2, &self.targets.group, &[]);
        let [columns, rows] = self.cells.to_array().map(|cells| cells.div_ceil(WORKGROUP_SIDE));
        pass.dispatch_workgroups(columns, rows, 1);
    }
}
