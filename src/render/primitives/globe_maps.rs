//! A globe's maps, which go to the GPU a band of rows at a time as they are painted. So the work is
//! spread over many frames, and they are not held twice.

use std::sync::{Mutex, PoisonError};

use glam::UVec2;

use crate::render::{Gpu, SurfaceMaps};

/// Equirectangular, with longitude 0 in the middle. The bands are alike in height, which is a power of two.
pub struct GlobeMaps {
    width: u32,
    bands: Mutex<Vec<(u32, SurfaceMaps)>>,
    /// All of them in order, for a renderer that finds that another has taken some.
    repaint: Box<dyn Fn() -> Vec<SurfaceMaps> + Send + Sync>,
}

impl GlobeMaps {
    /// With no bands yet.
    pub fn new(width: u32, repaint: impl Fn() -> Vec<SurfaceMaps> + Send + Sync + 'static) -> Self {
        Self { width, bands: Mutex::default(), repaint: Box::new(repaint) }
    }

    /// In one band, which is made now.
    pub fn by(make: impl Fn() -> SurfaceMaps + Send + Sync + 'static) -> Self {
        let whole = make();
        let maps = Self::new(whole.colour.width(), move || vec![make()]);
        maps.add(0, whole);
        maps
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn add(&self, top: u32, band: SurfaceMaps) {
        self.bands.lock().unwrap_or_else(PoisonError::into_inner).push((top, band));
    }

    /// The bands that no renderer has taken, each with its top row.
    pub fn take(&self) -> Vec<(u32, SurfaceMaps)> {
        std::mem::take(&mut self.bands.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Its contents may be gone, so it is equal only to itself.
impl PartialEq for GlobeMaps {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// What one renderer has of them.
#[derive(Default)]
pub(super) struct MapTextures {
    /// Their mip levels end where a band is one row.
    textures: Option<[wgpu::Texture; 2]>,
    rows_done: u32,
    group: Option<wgpu::BindGroup>,
}

impl MapTextures {
    /// Uploads what has been painted since the last call.
    pub fn catch_up(&mut self, maps: &GlobeMaps, gpu: &Gpu) {
        for (top, band) in maps.take() {
            if top == self.rows_done {
                self.append(&band, gpu);
            }
        }
    }

    /// For maps that are all painted. `bind` is called once, with the colour map and the material map.
    pub fn group(
        &mut self,
        maps: &GlobeMaps,
        gpu: &Gpu,
        bind: impl FnOnce([wgpu::TextureView; 2]) -> wgpu::BindGroup,
    ) -> wgpu::BindGroup {
        self.catch_up(maps, gpu);
        if self.rows_done < maps.width / 2 {
            self.rows_done = 0;
            (maps.repaint)().iter().for_each(|band| self.append(band, gpu));
        }
        let textures = self.textures.as_ref().expect("maps have a band");
        let views = || textures.each_ref().map(|texture| texture.create_view(&Default::default()));
        self.group.get_or_insert_with(|| bind(views())).clone()
    }

    fn append(&mut self, SurfaceMaps { colour, material }: &SurfaceMaps, gpu: &Gpu) {
        let (width, rows) = colour.levels()[0].dimensions();
        let make = |()| gpu.picture("globe", UVec2::new(width, width / 2), rows.ilog2() + 1);
        let textures = self.textures.get_or_insert_with(|| [(); 2].map(make));
        for (texture, chain) in textures.iter().zip([colour, material]) {
            gpu.write_chain(texture, [self.rows_done, 0], chain);
        }
        self.rows_done += rows;
    }
}
