//! Planets, moons and near stars. Each is one octagon, in which the fragment shader traces the body, its
//! air and its rings, in the body's own frame and radii. So a globe is as smooth and as steady at a
//! kilometre as at a light hour, and with no depth buffer nothing can fight: they come farthest first.

use std::sync::Arc;

use glam::{Mat3, Vec3, Vec4};

use super::pipeline::{self, SAMPLER, TEXTURE, UNIFORM, Uniform};
use super::shaders::Shader;
use super::upload::Upload;
use super::{Globe, GlobeMaps, Gpu, Lens};

/// In radii: the top of an atmosphere, and the edge of a star's corona.
pub(super) const AIR_TOP: f32 = 1.04;
pub(super) const CORONA_EDGE: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GlobeKind {
    Plain,
    Ringed,
    Star,
}

/// `Globe` in `shaders/globe.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct GlobeUniform {
    /// The middle and two radii of a circle that the octagon holds, as directions from the camera.
    outline: [[f32; 4]; 3],
    to_body: [[f32; 4]; 3],
    eye: Vec3,
    roundness: f32,
    to_light: Vec3,
    light_radius: f32,
    light: Vec3,
    pixel: f32,
    air: Vec3,
    opacity: f32,
    glow: Vec3,
    padding: f32,
    eclipser: [f32; 4],
    rings: [f32; 4],
    ring_colour: Vec3,
    map_width: f32,
}

pub(super) struct GlobePass {
    /// One for each kind, since a software driver pays for a branch that is never taken.
    pipelines: [wgpu::RenderPipeline; 3],
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// One for each globe of the last frame, in order.
    drawn: Vec<Uploaded>,
}

struct Uploaded {
    maps: Arc<GlobeMaps>,
    /// Of the colour and the detail.
    uploads: [Upload; 2],
    uniform: Uniform<GlobeUniform>,
    group: Option<wgpu::BindGroup>,
    kind: GlobeKind,
}

impl GlobePass {
    pub fn new(
        device: &wgpu::Device,
        frame: &wgpu::BindGroupLayout,
        format: wgpu::TextureFormat,
    ) -> Self {
        let layout = pipeline::layout(device, "globe", &[UNIFORM, TEXTURE, TEXTURE, SAMPLER]);
        Self {
            pipelines: [GlobeKind::Plain, GlobeKind::Ringed, GlobeKind::Star].map(|kind| {
                pipeline::strips(
                    device,
                    Shader::Globe(kind),
                    &[frame, &layout],
                    None,
                    pipeline::blended(format),
                )
            }),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..pipeline::bilinear()
            }),
            layout,
            drawn: Vec::new(),
        }
    }

    /// Each map gets this many bytes nearer to being on the GPU.
    pub fn upload(&mut self, gpu: &Gpu, globes: &[Globe], lens: &Lens, bytes: usize) {
        let mut before = std::mem::take(&mut self.drawn);
        for globe in globes {
            let kept = before.iter().position(|old| Arc::ptr_eq(&old.maps, &globe.maps));
            let mut uploaded = kept
                .map_or_else(|| Uploaded::new(gpu, &globe.maps), |place| before.swap_remove(place));
            if !uploaded.is_done() {
                self.advance(gpu, &mut uploaded, bytes);
            }
            uploaded.uniform.write(gpu, uniform(globe, lens, uploaded.uploads[0].width()));
            let kind = match globe.rings {
                _ if globe.is_star => GlobeKind::Star,
                Some(_) => GlobeKind::Ringed,
                None => GlobeKind::Plain,
            };
            self.drawn.push(Uploaded { kind, ..uploaded });
        }
    }

    pub fn is_done(&self) -> bool {
        self.drawn.iter().all(Uploaded::is_done)
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        for uploaded in &self.drawn {
            pass.set_pipeline(&self.pipelines[uploaded.kind as usize]);
            pass.set_bind_group(1, uploaded.group.as_ref(), &[]);
            pass.draw(0..8, 0..1);
        }
    }

    fn advance(&self, gpu: &Gpu, uploaded: &mut Uploaded, bytes: usize) {
        let Uploaded { maps, uploads, uniform, group, .. } = uploaded;
        uploads[0].advance(gpu, &maps.colour, bytes);
        uploads[1].advance(gpu, &maps.detail, bytes);
        let views = uploads.each_ref().map(Upload::view);
        let [colour, detail] = views.each_ref().map(wgpu::BindingResource::TextureView);
        let resources =
            [uniform.binding(), colour, detail, wgpu::BindingResource::Sampler(&self.sampler)];
        *group = Some(pipeline::group(&gpu.device, &self.layout, resources));
    }
}

impl Uploaded {
    fn new(gpu: &Gpu, maps: &Arc<GlobeMaps>) -> Self {
        let uploads = [&maps.colour, &maps.detail]
            .map(|chain| Upload::new(gpu, chain, "globe", wgpu::TextureFormat::Rgba8Unorm));
        Self {
            maps: Arc::clone(maps),
            uploads,
            uniform: Uniform::new(&gpu.device, "globe"),
            group: None,
            kind: GlobeKind::Plain,
        }
    }

    fn is_done(&self) -> bool {
        self.uploads.iter().all(Upload::is_done)
    }
}

impl Globe {
    /// How far from its centre it draws anything, in radii.
    pub fn reach(&self) -> f32 {
        if self.is_star { CORONA_EDGE } else { self.rings.map_or(AIR_TOP, |rings| rings.outer) }
    }
}

fn uniform(globe: &Globe, lens: &Lens, map_width: u32) -> GlobeUniform {
    let pixel = 2.0 * lens.half_extent.y / lens.size_px.y as f32;
    let (towards, distance) = globe.centre.normalize_and_length();
    let sine = globe.reach() / distance + 2.0 * pixel;
    // About the cone that holds it or, from too near for that, the whole screen.
    let outline = if sine < 0.6 {
        let (across, up) = towards.any_orthonormal_pair();
        let tangent = sine / (1.0 - sine * sine).sqrt();
        [towards, across * tangent, up * tangent]
    } else {
        let reach = lens.half_extent * std::f32::consts::SQRT_2;
        [lens.forward, lens.right * reach.x, lens.up * reach.y]
    };
    let to_body = Mat3::from_quat(globe.orientation.inverse());
    let padded = |vector: Vec3| vector.extend(0.0).to_array();
    GlobeUniform {
        outline: outline.map(padded),
        to_body: [to_body.x_axis, to_body.y_axis, to_body.z_axis].map(padded),
        eye: to_body * -globe.centre,
        roundness: globe.roundness,
        to_light: to_body * globe.to_light,
        light_radius: globe.light_radius,
        light: globe.light,
        pixel,
        air: globe.air,
        opacity: globe.opacity,
        glow: globe.glow,
        padding: 0.0,
        eclipser: globe
            .eclipser
            .map_or(Vec4::ZERO, |(centre, radius)| (to_body * centre).extend(radius))
            .into(),
        rings: globe
            .rings
            .map_or([0.0; 4], |rings| [rings.inner, rings.outer, rings.gap, rings.density]),
        ring_colour: globe.rings.map_or(Vec3::ZERO, |rings| rings.colour),
        map_width: map_width as f32,
    }
}
