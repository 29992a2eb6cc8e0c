//! Millions of stars too far to have a size. A compute shader adds each one's light to a pixel, and one
//! pass lays the sums over the picture. Quads would spend nearly all their time being set up.

use std::sync::Arc;

use glam::{DMat4, DVec3, DVec4, UVec2, Vec3};
use wgpu::{BufferUsages, DownlevelFlags, ShaderStages};

use super::pipeline::{self, UNIFORM, Uniform};
use super::resident::Resident;
use super::shaders::Shader;
use super::{Gpu, Lens, Tile};

pub(super) const WORKGROUP_STARS: u32 = 256;
pub(super) const FULL_LIGHT: f32 = 127.0;
/// A sum is a whole number. This keeps faint light, and lets a pixel hold half a million full stars.
pub(super) const STEPS_PER_LIGHT: f32 = 64.0;
/// The largest packed place along each axis: 20, 16 and 20 bits.
const PLACES: DVec3 = DVec3::new(1_048_575.0, 65_535.0, 1_048_575.0);

/// Eight bytes, so that ten million are 80 MB.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
pub struct FarStar([u32; 2]);

impl FarStar {
    /// Its place in the box of its [`Starlight`], and its light, each run from 0 to 1.
    pub fn new(place: DVec3, light: f32, is_red: bool) -> Self {
        let [x, y, z] = (place.clamp(DVec3::ZERO, DVec3::ONE) * PLACES + 0.5).as_uvec3().to_array();
        let light = (light.min(1.0) * FULL_LIGHT + 0.5) as u32;
        Self([x << 12 | y >> 4, z << 12 | (y & 15) << 8 | light << 1 | u32::from(is_red)])
    }
}

#[derive(Clone, Default)]
pub struct Starlight {
    /// None is empty. Each stays on the GPU for as long as it exists.
    pub batches: Vec<Arc<Vec<FarStar>>>,
    /// The box that the stars are in.
    pub corner: DVec3,
    pub size: DVec3,
    /// Beyond this depth a star's light falls off as the square.
    pub full_within: f64,
    /// How bright a full star is. A sum of 1 is shown as a half, and none reaches white.
    pub gain: f32,
    /// The two colours that stars come in, blue and red, as sRGB.
    pub colours: [Vec3; 2],
}

impl Starlight {
    pub fn count(&self) -> usize {
        self.batches.iter().map(|batch| batch.len()).sum()
    }

    pub(super) fn bounds(&self) -> [Vec3; 2] {
        [self.corner, self.corner + self.size].map(DVec3::as_vec3)
    }
}

/// `Starlight` in `shaders/starlight.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct StarlightUniform {
    to_cells: [[f32; 4]; 4],
    first_cell: UVec2,
    cells: UVec2,
    origin_px: [f32; 2],
    cell_px: f32,
    gain: f32,
    blue: Vec3,
    near: f32,
    red: Vec3,
    padding: f32,
}

pub(super) struct StarlightPass {
    splat: wgpu::ComputePipeline,
    resolve: wgpu::RenderPipeline,
    uniform: Uniform<StarlightUniform>,
    /// Of the sums as the splat and the resolve see them, and of a batch.
    layouts: [wgpu::BindGroupLayout; 3],
    sums: Option<Sums>,
    batches: Resident<Vec<FarStar>, wgpu::BindGroup>,
}

struct Sums {
    buffer: wgpu::Buffer,
    to_write: wgpu::BindGroup,
    to_read: wgpu::BindGroup,
}

impl StarlightPass {
    /// None on a driver too old for compute shaders, where the glow must do.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Option<Self> {
        let needed = DownlevelFlags::COMPUTE_SHADERS | DownlevelFlags::FRAGMENT_STORAGE;
        let device = gpu
            .adapter
            .get_downlevel_capabilities()
            .flags
            .contains(needed)
            .then_some(&gpu.device)?;
        let layouts = [
            (ShaderStages::COMPUTE, &[UNIFORM, pipeline::storage(false)][..]),
            (ShaderStages::FRAGMENT, &[UNIFORM, pipeline::storage(true)]),
            (ShaderStages::COMPUTE, &[pipeline::storage(true)]),
        ]
        .map(|(stages, bindings)| pipeline::layout_for(device, "starlight", stages, bindings));
        let [written, read, batch] = &layouts;
        Some(Self {
            splat: pipeline::compute(device, Shader::StarlightSplat, &[written, batch]),
            resolve: pipeline::strips(
                device,
                Shader::StarlightResolve,
                &[read],
                None,
                pipeline::blended(format),
            ),
            uniform: Uniform::new(device, "starlight"),
            layouts,
            sums: None,
            batches: Resident::default(),
        })
    }

    pub fn forget_dropped(&mut self) {
        self.batches.forget_dropped();
    }

    /// Fills the sums, in a pass of its own.
    pub fn splat(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        starlight: &Starlight,
        lens: &Lens,
        tile: Tile,
    ) {
        let uniform =
            uniform(starlight, lens, tile, gpu.device.limits().max_storage_buffer_binding_size);
        self.uniform.write(gpu, uniform);
        let bytes = sums_bytes(uniform.cells);
        self.sums.take_if(|sums| sums.buffer.size() != bytes);
        let sums = self.sums.get_or_insert_with(|| {
            let buffer = pipeline::buffer(&gpu.device, "starlight", bytes, BufferUsages::STORAGE);
            let group = |layout| {
                pipeline::group(
                    &gpu.device,
                    layout,
                    [self.uniform.binding(), buffer.as_entire_binding()],
                )
            };
            Sums { to_write: group(&self.layouts[0]), to_read: group(&self.layouts[1]), buffer }
        });

        encoder.clear_buffer(&sums.buffer, 0, None);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.splat);
        pass.set_bind_group(0, &sums.to_write, &[]);
        for batch in &starlight.batches {
            let group = self.batches.get(batch, || {
                let buffer = pipeline::filled(gpu, batch, BufferUsages::STORAGE);
                pipeline::group(&gpu.device, &self.layouts[2], [buffer.as_entire_binding()])
            });
            pass.set_bind_group(1, group, &[]);
            pass.dispatch_workgroups((batch.len() as u32).div_ceil(WORKGROUP_STARS), 1, 1);
        }
    }

    /// It binds its own group 0.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(sums) = &self.sums {
            pass.set_pipeline(&self.resolve);
            pass.set_bind_group(0, &sums.to_read, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

fn sums_bytes(cells: UVec2) -> u64 {
    8 * cells.as_u64vec2().element_product()
}

fn uniform(starlight: &Starlight, lens: &Lens, tile: Tile, most_bytes: u64) -> StarlightUniform {
    // A star is about a point wide, unless the driver cannot hold that many cells.
    let cells_of =
        |cell_px: u32| (tile.origin_px + tile.size_px - 1) / cell_px + 1 - tile.origin_px / cell_px;
    let fits = |&cell_px: &u32| sums_bytes(cells_of(cell_px)) <= most_bytes;
    let cell_px = (lens.px_per_point.round().max(1.0) as u32..).find(fits).expect("one cell fits");

    let half = tile.picture_px.as_dvec2() / f64::from(2 * cell_px);
    let from_clip = DMat4::from_cols(
        DVec4::X * half.x,
        DVec4::Y * -half.y,
        DVec4::ZERO,
        half.extend(0.0).extend(1.0),
    );
    let unpack =
        DMat4::from_translation(starlight.corner) * DMat4::from_scale(starlight.size / PLACES);
    let to_cells = from_clip * lens.view_projection().as_dmat4() * unpack / starlight.full_within;
    let [blue, red] = starlight.colours;
    StarlightUniform {
        to_cells: to_cells.as_mat4().to_cols_array_2d(),
        first_cell: tile.origin_px / cell_px,
        cells: cells_of(cell_px),
        origin_px: tile.origin_px.as_vec2().into(),
        cell_px: cell_px as f32,
        gain: starlight.gain,
        blue,
        near: lens.near / starlight.full_within as f32,
        red,
        padding: 0.0,
    }
}
