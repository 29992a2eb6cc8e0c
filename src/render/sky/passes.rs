//! The sky layer's pipelines, and the passes that a frame records with them.

use std::ops::Range;
use std::sync::Arc;

use glam::UVec2;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::ShaderStages;

use super::GalaxyVolume;
use super::canvas::{Canvas, StarCanvas};
use super::nebulae::{NebulaBatch, NebulaPass};
use super::splat::{self, Dispatch, Dispatches, STEPS_PER_WHITE, WORKGROUP_THREADS};
use crate::render::gpu::{
    Attachments, Encoder, Pipeline, SAMPLER, Setup, TEXTURE, TEXTURE_3D, Uniform, bilinear, storage,
};
use crate::render::primitive::Frame;
use crate::render::tile::Scissor;
use crate::render::{Gpu, Phase, Shader};

/// As `shader!`, with the constants of `lib/sky.wesl`, `lib/galaxy.wesl` and `lib/dark_clouds.wesl`.
macro_rules! volume_shader {
    ($name:literal $(, $constant:ident: $kind:ident = $value:expr)* $(,)?) => {
        $crate::render::shader!(
            $name,
            CLOUD_REACH: F32 = super::dark_clouds::CLOUD_REACH,
            LEAST_CLOUD_CELLS: F32 = super::dark_clouds::LEAST_CLOUD_CELLS,
            MAX_DUST: F32 = super::MAX_DUST,
            MAX_HEIGHT: F32 = super::volume::MAX_HEIGHT,
            MAX_THIN_LIGHT: F32 = super::MAX_THIN_LIGHT,
            MOST_CLOUDS: U32 = super::dark_clouds::MOST_CLOUDS as u32,
            NUMBER_VECTORS: U32 = super::dark_clouds::NUMBER_VECTORS as u32,
            NOISE_DEVIATIONS: F32 = super::NoiseVolume::DEVIATIONS,
            TIER_FADE: F32 = super::TIER_FADE,
            TIER_VECTORS: U32 = super::uniform::TIER_VECTORS as u32,
            $($constant: $kind = $value),*
        )
    };
}
pub(super) use volume_shader;

pub const GLOW: Shader = volume_shader!("sky_march");
pub const RESOLVE: Shader = volume_shader!("sky_resolve", STEPS_PER_WHITE: F32 = STEPS_PER_WHITE);

const DARK_CLOUDS: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};

/// Far below the 65,535 that a dispatch may have along one axis.
const WORKGROUPS_PER_ROW: u32 = 1024;

pub struct Step {
    pub work: Work,
    pub uniform: Uniform,
    pub volume: wgpu::BindGroup,
    pub canvas: Canvas,
}

pub enum Work {
    /// Rows of the glow, and of any nebulae over it.
    March(Range<u32>, Option<NebulaBatch>),
    Splat(Dispatches, StarPipelines),
    Resolve(wgpu::BindGroup, wgpu::RenderPipeline),
}

pub struct Passes {
    pub nebulae: NebulaPass,
    march: wgpu::RenderPipeline,
    volume_layout: wgpu::BindGroupLayout,
    clamp: wgpu::Sampler,
    repeat: wgpu::Sampler,
    /// Without compute shaders, the glow alone shows the far stars.
    stars: Option<StarPasses>,
}

struct StarPasses {
    generate_layout: wgpu::BindGroupLayout,
    list_layout: wgpu::BindGroupLayout,
    resolve_layout: wgpu::BindGroupLayout,
}

/// The first picture has no far stars, and does not wait for these.
pub struct StarPipelines {
    generate: wgpu::ComputePipeline,
    list: wgpu::ComputePipeline,
    pub resolve: wgpu::RenderPipeline,
}

struct VolumeGroup(wgpu::BindGroup);

impl Passes {
    pub fn new(setup: &Setup<'_>) -> Self {
        let maps = [TEXTURE, TEXTURE, TEXTURE, TEXTURE_3D, SAMPLER, SAMPLER]
            .map(|binding| (ShaderStages::FRAGMENT | ShaderStages::COMPUTE, binding));
        // The compute shaders already have as many uniforms as lavapipe 22 allows.
        let dark_clouds = (ShaderStages::FRAGMENT, DARK_CLOUDS);
        let volume_layout = setup.layout_by_stage(maps.into_iter().chain([dark_clouds]));
        let march = Pipeline {
            groups: &[&volume_layout],
            blend: None,
            offscreen: &[Phase::LIGHT_FORMAT; 2],
            ..Default::default()
        };
        let (device, repeat) = (&setup.gpu.device, wgpu::AddressMode::Repeat);
        Self {
            nebulae: NebulaPass::new(setup, &volume_layout),
            march: setup.render_pipeline(&GLOW, march),
            clamp: device.create_sampler(&wgpu::SamplerDescriptor {
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..bilinear()
            }),
            repeat: device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: repeat,
                address_mode_v: repeat,
                address_mode_w: repeat,
                ..bilinear()
            }),
            stars: setup.gpu.has_compute().then(|| StarPasses::new(setup)),
            volume_layout,
        }
    }

    pub fn has_stars(&self) -> bool {
        self.stars.is_some()
    }

    /// None unless it [`has_stars`](Self::has_stars).
    pub fn star_pipelines(&self, setup: &Setup<'_>) -> Option<StarPipelines> {
        self.stars.as_ref().map(|stars| stars.pipelines(setup, &self.volume_layout))
    }

    pub fn volume_group(
        &self,
        volume: &Arc<GalaxyVolume>,
        frame: &mut Frame<'_>,
    ) -> wgpu::BindGroup {
        let upload = || {
            let views = volume.upload(frame.gpu);
            let samplers = [Sampler(&self.clamp), Sampler(&self.repeat)];
            let dark_clouds = volume.dark_clouds.upload(frame.gpu);
            let resources = views.iter().map(TextureView).chain(samplers);
            let resources = resources.chain([dark_clouds.as_entire_binding()]);
            VolumeGroup(frame.gpu.bind_group(&self.volume_layout, resources))
        };
        frame.cache.resident(volume, upload).0.clone()
    }

    /// `inputs` is a list and its blocks, or the generator's four buffers.
    pub fn splat_group(
        &self,
        canvas: &Canvas,
        inputs: &[&wgpu::Buffer],
        gpu: &Gpu,
    ) -> wgpu::BindGroup {
        let (passes, stars) = self.with_stars(canvas);
        let layout = if inputs.len() == 2 { &passes.list_layout } else { &passes.generate_layout };
        let outputs = [&stars.sums, &stars.counters];
        let buffers = outputs.iter().chain(inputs).map(|buffer| buffer.as_entire_binding());
        gpu.bind_group(layout, [TextureView(&canvas.shadow)].into_iter().chain(buffers))
    }

    pub fn resolve_group(&self, canvas: &Canvas, gpu: &Gpu) -> wgpu::BindGroup {
        let (passes, stars) = self.with_stars(canvas);
        let resources =
            [TextureView(&canvas.glow), Sampler(&self.clamp), stars.sums.as_entire_binding()];
        gpu.bind_group(&passes.resolve_layout, resources)
    }

    fn with_stars<'a>(&'a self, canvas: &'a Canvas) -> (&'a StarPasses, &'a StarCanvas) {
        self.stars
            .as_ref()
            .zip(canvas.stars.as_ref())
            .expect("only a layer with stars has this work")
    }

    pub fn encode(&self, step: &Step, encoder: &mut Encoder<'_>) {
        let Step { work, uniform, volume, canvas } = step;
        match work {
            Work::March(rows, nebulae) => {
                let colours = &[&canvas.glow, &canvas.shadow];
                let clear = (rows.start == 0).then_some(wgpu::Color::TRANSPARENT);
                let attachments = Attachments { colours, clear, depth: None };
                let mut pass = encoder.render_pass(Phase::Glow, attachments);
                pass.set_pipeline(&self.march);
                pass.set_uniform(*uniform);
                pass.set_bind_group(1, volume, &[]);
                pass.set_scissor(Scissor {
                    origin_px: UVec2::new(0, rows.start),
                    size_px: UVec2::new(canvas.grids[0].size.x, rows.len() as u32),
                });
                pass.draw_fullscreen();
                nebulae.iter().for_each(|batch| self.nebulae.draw(batch, &mut pass));
            }
            Work::Splat(dispatches, pipelines) => self.splat(step, dispatches, pipelines, encoder),
            Work::Resolve(group, pipeline) => {
                let (_, stars) = self.with_stars(canvas);
                let mut pass =
                    encoder.render_pass(Phase::Stars, Attachments::clear(&[&stars.resolved]));
                pass.set_pipeline(pipeline);
                pass.set_uniform(*uniform);
                pass.set_bind_group(1, group, &[]);
                pass.draw_fullscreen();
            }
        }
    }

    fn splat(
        &self,
        step: &Step,
        dispatches: &Dispatches,
        pipelines: &StarPipelines,
        encoder: &mut Encoder<'_>,
    ) {
        let (_, stars) = self.with_stars(&step.canvas);
        if dispatches.clears {
            encoder.clear_buffer(&stars.sums);
            encoder.clear_buffer(&stars.counters);
        }
        let mut pass = encoder.compute_pass(Phase::Stars);
        pass.set_uniform(0, step.uniform);
        pass.set_bind_group(1, &step.volume, &[]);
        let generate = dispatches.generate.iter().map(|dispatch| (&pipelines.generate, dispatch));
        let lists = dispatches.lists.iter().map(|dispatch| (&pipelines.list, dispatch));
        for (pipeline, Dispatch { uniform, group, threads }) in generate.chain(lists) {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(2, group, &[]);
            pass.set_uniform(3, *uniform);
            let workgroups = threads.div_ceil(WORKGROUP_THREADS);
            let rows = workgroups.div_ceil(WORKGROUPS_PER_ROW);
            pass.dispatch_workgroups(workgroups.div_ceil(rows), rows, 1);
        }
    }
}

impl StarPasses {
    fn new(setup: &Setup<'_>) -> Self {
        let (written, read) = (storage(false), storage(true));
        let bindings = [TEXTURE, written, written, read, read, read, read];
        Self {
            generate_layout: setup.layout_for(ShaderStages::COMPUTE, &bindings),
            list_layout: setup.layout_for(ShaderStages::COMPUTE, &bindings[..5]),
            resolve_layout: setup.layout(&[TEXTURE, SAMPLER, read]),
        }
    }

    fn pipelines(&self, setup: &Setup<'_>, volume_layout: &wgpu::BindGroupLayout) -> StarPipelines {
        let compute = |entry_point, own| {
            let groups = [volume_layout, own, setup.stream.extra_layout()];
            setup.compute_pipeline(&splat::SHADER, entry_point, &groups)
        };
        let resolve = Pipeline { groups: &[&self.resolve_layout], ..Pipeline::offscreen_light() };
        StarPipelines {
            generate: compute("generate", &self.generate_layout),
            list: compute("list", &self.list_layout),
            resolve: setup.render_pipeline(&RESOLVE, resolve),
        }
    }
}
