//! What is near: meshes, ground and sky, over everything else and with a depth buffer. Depth is reversed
//! and infinite, so one buffer serves a dashboard and a horizon.

mod ground;
mod list;
mod solids;

use glam::UVec2;
pub(super) use ground::{SKY_COLUMNS, SKY_ROWS};
pub use list::{
    Lighting, Mesh, MeshVertex, NearWorld, PATCH_QUADS, PATCH_SIDE_VERTICES, PATCH_TEXELS, Patch,
    PatchPlacing, PatchVertex, PlacedPatch, Scene, SkyAir, Solid,
};

use super::{Gpu, pipeline};

pub(super) const NEAR_KM: f32 = 1e-4;

pub(super) struct ScenePass {
    solids: solids::Solids,
    ground: ground::GroundPass,
    depth: Option<(UVec2, wgpu::TextureView)>,
}

impl ScenePass {
    pub fn new(gpu: &Gpu, frame: &wgpu::BindGroupLayout, format: wgpu::TextureFormat) -> Self {
        Self {
            solids: solids::Solids::new(&gpu.device, frame, format),
            ground: ground::GroundPass::new(gpu, frame, format),
            depth: None,
        }
    }

    pub fn forget_dropped(&mut self) {
        self.solids.forget_dropped();
        self.ground.forget_dropped();
    }

    /// In a pass of its own, over what the target holds. The nearest goes first, to spare the pixels
    /// behind it.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &wgpu::BindGroup,
        scene: &Scene,
        (target, size_px): (&wgpu::TextureView, UVec2),
    ) {
        self.depth.take_if(|(size, _)| *size != size_px);
        let (_, depth) = self.depth.get_or_insert_with(|| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            let descriptor =
                pipeline::texture_descriptor("depth", size_px, pipeline::DEPTH_FORMAT, usage);
            (size_px, gpu.device.create_texture(&descriptor).create_view(&Default::default()))
        });
        let mut pass = pipeline::resume_pass(encoder, "scene", target, Some(depth));
        pass.set_bind_group(0, frame, &[]);
        self.solids.draw(gpu, &mut pass, &scene.solids);
        self.ground.draw(gpu, &mut pass, scene.world.as_ref());
    }
}
