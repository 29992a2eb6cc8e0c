//! The textures and buffers in which one sky layer is made.

use glam::{IVec2, UVec2, Vec2};
use wgpu::{BufferUsages, TextureUsages};

use super::SkyDetail;
use crate::render::gpu::Readback;
use crate::render::{Gpu, Phase, Projection, RenderError, Tile};

/// Threads add to this many counters in turn, so that they seldom wait for one another.
pub const COUNTERS: u32 = 1024;
const COUNTER_BYTES: u64 = size_of::<u64>() as u64 * COUNTERS as u64;
/// A star spreads a cell each way, upsampling reads one more, and the outermost takes no star.
pub const STAR_MARGIN: u32 = 3;

/// The cells of the whole picture that are on one tile or near it. So tiles meet with no seam.
#[derive(Clone, Copy, PartialEq)]
pub struct Grid {
    pub cell_px: u32,
    pub first: IVec2,
    pub size: UVec2,
    /// In cells. The glow's are half a cell off the picture's, so that a pixel is the mean of four.
    stagger: f32,
}

impl Grid {
    fn new(tile: Tile, cell_px: u32, margin: u32) -> Self {
        let (first, last) =
            (tile.origin_px / cell_px, (tile.origin_px + tile.size_px - 1) / cell_px);
        // A software driver would compile its shaders again for a side that is a power of two.
        let size =
            (last - first + 1 + 2 * margin).map(|side| side + u32::from(side.is_power_of_two()));
        Self { cell_px, first: first.as_ivec2() - margin as i32, size, stagger: 0.0 }
    }

    /// The glow's and the stars'. Cells are widened if the device cannot hold so many.
    pub fn pair(detail: &SkyDetail, projection: &Projection, tile: Tile, gpu: &Gpu) -> [Self; 2] {
        let in_px = |cell_pt: f32| (cell_pt * projection.px_per_point).round().max(1.0) as u32;
        let fits = |grid: &Self| {
            // Either grid may be a cell wider on each side, and one more to avoid a power of two.
            let grid = Self { size: grid.size + 3, ..*grid };
            grid.size.max_element() <= gpu.max_texture_side()
                && (!gpu.has_compute()
                    || grid.sums_bytes() <= gpu.device.limits().max_storage_buffer_binding_size)
        };
        let mut stars =
            (in_px(detail.star_cell_pt)..).map(|cell_px| Self::new(tile, cell_px, STAR_MARGIN));
        let stars = stars.find(fits).expect("a few cells fit");
        let cell_px = in_px(detail.glow_cell_pt).max(stars.cell_px);
        let margin = (STAR_MARGIN * stars.cell_px).div_ceil(cell_px) + 1;
        // Grids of one size can share a texture.
        let stars = if cell_px == stars.cell_px { Self::new(tile, cell_px, margin) } else { stars };
        [Self { stagger: 0.5, ..Self::new(tile, cell_px, margin) }, stars]
    }

    /// Its top left corner, in cells from the whole picture's.
    pub fn origin(&self) -> Vec2 {
        self.first.as_vec2() + self.stagger
    }

    /// The scale and the shift from some other coordinates to its texture's. Those have this unit and this
    /// origin, in pixels of the whole picture.
    pub fn uv_from(&self, unit_px: Vec2, origin_px: Vec2) -> [Vec2; 2] {
        let (cell_px, size) = (self.cell_px as f32, self.size.as_vec2());
        [unit_px / cell_px / size, (origin_px / cell_px - self.origin()) / size]
    }

    fn sums_bytes(&self) -> u64 {
        size_of::<[u32; 3]>() as u64 * self.size.as_u64vec2().element_product()
    }
}

/// Linear radiance, with no coverage.
#[derive(Clone)]
pub struct Layer {
    pub view: wgpu::TextureView,
    grid: Grid,
    counters: Option<wgpu::Buffer>,
}

impl Layer {
    /// The scale and the shift from a tile's texture coordinates to its own.
    pub fn uv_from(&self, tile: Tile) -> [Vec2; 2] {
        self.grid.uv_from(tile.size_px.as_vec2(), tile.origin_px.as_vec2())
    }
}

/// How many far stars a layer has in view, on its way back from the GPU.
pub struct StarCount(Option<Readback>);

impl StarCount {
    pub(in crate::render) fn start(gpu: &Gpu, layer: Option<&Layer>) -> Self {
        Self(layer.and_then(|layer| layer.counters.as_ref()).map(|counters| {
            let buffer = Readback::new_buffer(gpu, COUNTER_BYTES);
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            encoder.copy_buffer_to_buffer(counters, 0, &buffer, 0, COUNTER_BYTES);
            let readback = Readback::after(&encoder, buffer);
            gpu.submit(encoder.finish());
            readback
        }))
    }

    /// It never waits, and gives the count only once.
    pub fn poll(&self, gpu: &Gpu) -> Result<Option<u64>, RenderError> {
        let sum = |bytes: &[u8]| bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).sum();
        self.0.as_ref().map_or(Ok(Some(0)), |readback| readback.poll(gpu, sum))
    }
}

#[derive(Clone)]
pub struct Canvas {
    pub grids: [Grid; 2],
    pub glow: wgpu::TextureView,
    pub shadow: wgpu::TextureView,
    /// None if the glow is the whole layer.
    pub stars: Option<StarCanvas>,
}

#[derive(Clone)]
pub struct StarCanvas {
    pub sums: wgpu::Buffer,
    pub counters: wgpu::Buffer,
    pub resolved: wgpu::TextureView,
}

impl Canvas {
    pub fn new(gpu: &Gpu, grids @ [glow, stars]: [Grid; 2], has_stars: bool) -> Self {
        let target = |label, grid: Grid| {
            gpu.render_target(label, grid.size, Phase::LIGHT_FORMAT, TextureUsages::TEXTURE_BINDING)
        };
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_DST | BufferUsages::COPY_SRC;
        let shadow = target("dust shadow", glow);
        Self {
            grids,
            glow: target("glow", glow),
            stars: has_stars.then(|| StarCanvas {
                sums: gpu.buffer("star sums", stars.sums_bytes(), usage),
                counters: gpu.buffer("star counters", COUNTER_BYTES, usage),
                // The shadow has done its work by the time that the stars are resolved.
                resolved: if stars.size == glow.size {
                    shadow.clone()
                } else {
                    target("sky", stars)
                },
            }),
            shadow,
        }
    }

    pub fn layer(&self) -> Layer {
        match &self.stars {
            Some(StarCanvas { resolved, counters, .. }) => Layer {
                view: resolved.clone(),
                grid: self.grids[1],
                counters: Some(counters.clone()),
            },
            None => Layer { view: self.glow.clone(), grid: self.grids[0], counters: None },
        }
    }
}
