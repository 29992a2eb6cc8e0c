//! Millions of stars too far to have a size. A compute shader splats each one's light into a grid of
//! sums, and one draw resolves those over the picture. Quads would spend nearly all their time in
//! triangle setup.

use std::sync::Arc;

use encase::ShaderType;
use glam::{DMat4, DVec3, DVec4, IVec2, Mat4, UVec2, Vec2, Vec3};
use wgpu::{BufferUsages, ShaderStages};

use crate::render::gpu::{Encoder, Pass, Pipeline, Setup, Uniform, shader, storage};
use crate::render::primitive::{DrawData, Frame, Primitive};
use crate::render::tile::Scissor;
use crate::render::{Gpu, Phase, Projection, RenderError, Shader, Tile};

/// The largest workgroup that WebGPU promises.
const WORKGROUP_STARS: u32 = 256;
/// A star's light is quantised to seven bits.
const FULL_LIGHT: f32 = 127.0;
/// The sums are in fixed point. This keeps faint light, and lets a cell hold half a million full stars.
const STEPS_PER_LIGHT: f32 = 64.0;
/// The largest quantised position along each axis: 20, 16 and 20 bits.
const MAX_POSITION: DVec3 = DVec3::new(1_048_575.0, 65_535.0, 1_048_575.0);

/// Eight bytes, so that ten million are 80 MB.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
pub struct FarStar([u32; 2]);

impl FarStar {
    /// Its place in the box of its [`Starlight`], and its light, each run from 0 to 1.
    pub fn new(place: DVec3, light: f32, is_red: bool) -> Self {
        let [x, y, z] =
            (place.clamp(DVec3::ZERO, DVec3::ONE) * MAX_POSITION + 0.5).as_uvec3().to_array();
        let light = (light.min(1.0) * FULL_LIGHT + 0.5) as u32;
        Self([x << 12 | y >> 4, z << 12 | (y & 15) << 8 | light << 1 | u32::from(is_red)])
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Starlight {
    /// No batch may be empty. Each stays on the GPU for as long as it exists.
    pub batches: Vec<Arc<Vec<FarStar>>>,
    /// The box that the stars are in.
    pub corner: DVec3,
    pub size: DVec3,
    /// Beyond this depth a star's light falls off with the inverse square.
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

    fn bounds(&self) -> [Vec3; 2] {
        [self.corner, self.corner + self.size].map(DVec3::as_vec3)
    }
}

impl DrawData for Starlight {
    fn is_empty(&self) -> bool {
        self.batches.is_empty()
    }

    fn looks_like(&self, earlier: &Self) -> bool {
        self == earlier
    }
}

/// `Starlight` in `shaders/starlight.wesl`.
#[derive(ShaderType)]
struct StarlightUniform {
    to_cells: Mat4,
    first_cell: IVec2,
    cells: UVec2,
    tile_origin_px: Vec2,
    cell_px: f32,
    gain: f32,
    blue: Vec3,
    near: f32,
    red: Vec3,
}

pub struct StarlightPrimitive {
    splat: wgpu::ComputePipeline,
    resolve: wgpu::RenderPipeline,
    write_layout: wgpu::BindGroupLayout,
    read_layout: wgpu::BindGroupLayout,
    stars_layout: wgpu::BindGroupLayout,
    max_sums_bytes: u64,
}

pub struct StarlightBatch {
    uniform: Uniform,
    sums: Sums,
    stars: Vec<StarBuffer>,
    scissor: Scissor,
}

#[derive(Clone)]
struct Sums {
    buffer: wgpu::Buffer,
    to_write: wgpu::BindGroup,
    to_read: wgpu::BindGroup,
}

#[derive(Clone)]
struct StarBuffer {
    group: wgpu::BindGroup,
    count: u32,
}

impl Primitive for StarlightPrimitive {
    type Data = Starlight;
    type Batch = StarlightBatch;
    const SHADERS: &[Shader] = &[shader!(
        "starlight",
        WORKGROUP_STARS: U32 = WORKGROUP_STARS,
        FULL_LIGHT: F32 = FULL_LIGHT,
        STEPS_PER_LIGHT: F32 = STEPS_PER_LIGHT,
    )];

    /// On an older driver, the glow alone shows the far stars.
    fn is_supported(gpu: &Gpu) -> bool {
        gpu.has_compute()
    }

    fn new(setup: &Setup<'_>) -> Self {
        let module = setup.module(&Self::SHADERS[0]);
        let write_layout = setup.layout_for(ShaderStages::COMPUTE, &[storage(false)]);
        let stars_layout = setup.layout_for(ShaderStages::COMPUTE, &[storage(true)]);
        let read_layout = setup.layout(&[storage(true)]);
        let resolve = Pipeline { groups: &[&read_layout], ..Default::default() };
        Self {
            splat: setup.compute_pipeline(&module, &[&write_layout, &stars_layout]),
            resolve: setup.render_pipeline(&module, resolve),
            write_layout,
            read_layout,
            stars_layout,
            max_sums_bytes: setup.gpu.device.limits().max_storage_buffer_binding_size,
        }
    }

    fn prepare(
        &mut self,
        starlight: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        let Frame { gpu, projection, tile, .. } = *frame;
        let Some(scissor) = tile.scissor(projection.screen_bounds(starlight.bounds())) else {
            return Ok(None);
        };
        let uniform = uniform(starlight, projection, tile, self.max_sums_bytes);
        let sums = frame.cache.sized(uniform.cells, || self.allocate(gpu, uniform.cells)).clone();
        let resident = |stars: &Arc<Vec<FarStar>>| {
            frame.cache.resident(stars, || self.upload(gpu, stars)).clone()
        };
        let stars = starlight.batches.iter().map(resident).collect();
        Ok(Some(StarlightBatch { uniform: frame.stream.uniform(&uniform), sums, stars, scissor }))
    }

    fn prepass(&self, batch: &StarlightBatch, encoder: &mut Encoder<'_>) {
        encoder.clear_buffer(&batch.sums.buffer);
        let mut pass = encoder.compute_pass(Phase::Prepass, batch.uniform);
        pass.set_pipeline(&self.splat);
        pass.set_bind_group(1, &batch.sums.to_write, &[]);
        for StarBuffer { group, count } in &batch.stars {
            pass.set_bind_group(2, group, &[]);
            pass.dispatch_workgroups(count.div_ceil(WORKGROUP_STARS), 1, 1);
        }
    }

    fn draw(&self, batch: &StarlightBatch, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.resolve);
        pass.set_scissor(batch.scissor);
        pass.set_uniform(batch.uniform);
        pass.set_bind_group(1, &batch.sums.to_read, &[]);
        pass.draw_fullscreen();
    }
}

impl StarlightPrimitive {
    fn allocate(&self, gpu: &Gpu, cells: UVec2) -> Sums {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_DST;
        let buffer = gpu.buffer("starlight", sums_bytes(cells), usage);
        let [to_write, to_read] = [&self.write_layout, &self.read_layout]
            .map(|layout| gpu.bind_group(layout, [buffer.as_entire_binding()]));
        Sums { buffer, to_write, to_read }
    }

    fn upload(&self, gpu: &Gpu, stars: &[FarStar]) -> StarBuffer {
        let buffer = gpu.static_buffer(stars, BufferUsages::STORAGE);
        let group = gpu.bind_group(&self.stars_layout, [buffer.as_entire_binding()]);
        StarBuffer { group, count: stars.len() as u32 }
    }
}

fn sums_bytes(cells: UVec2) -> u64 {
    size_of::<[u32; 2]>() as u64 * cells.as_u64vec2().element_product()
}

fn uniform(
    starlight: &Starlight,
    projection: &Projection,
    tile: Tile,
    max_bytes: u64,
) -> StarlightUniform {
    // A cell is about a point wide, unless the driver cannot hold that many cells.
    let cells_of =
        |cell_px: u32| (tile.origin_px + tile.size_px - 1) / cell_px + 1 - tile.origin_px / cell_px;
    let fits = |&cell_px: &u32| sums_bytes(cells_of(cell_px)) <= max_bytes;
    let cell_px =
        (projection.px_per_point.round().max(1.0) as u32..).find(fits).expect("one cell fits");

    let half = tile.picture_px.as_dvec2() / f64::from(2 * cell_px);
    let from_clip = DMat4::from_cols(
        DVec4::X * half.x,
        DVec4::Y * -half.y,
        DVec4::ZERO,
        half.extend(0.0).extend(1.0),
    );
    let dequantise = DMat4::from_translation(starlight.corner)
        * DMat4::from_scale(starlight.size / MAX_POSITION);
    let to_cells =
        from_clip * projection.view_projection().as_dmat4() * dequantise / starlight.full_within;
    let [blue, red] = starlight.colours;
    StarlightUniform {
        to_cells: to_cells.as_mat4(),
        first_cell: (tile.origin_px / cell_px).as_ivec2(),
        cells: cells_of(cell_px),
        tile_origin_px: tile.origin_px.as_vec2(),
        cell_px: cell_px as f32,
        gain: starlight.gain,
        blue,
        near: projection.near / starlight.full_within as f32,
        red,
    }
}
