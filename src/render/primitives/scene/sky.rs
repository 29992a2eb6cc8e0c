//! The sky. It is marched into a small table, and a dome shows that with the clouds against it.

use glam::UVec2;

use super::grid::Grid;
use super::world::Layouts;
use crate::render::gpu::{Attachments, Encoder, Pass, Pipeline, Setup, Uniform};
use crate::render::primitive::Frame;
use crate::render::primitives::planet::planet_shader;
use crate::render::{Phase, Shader};

const DOME_COLUMNS: u16 = 96;
const DOME_ROWS: u16 = 48;
/// Of the sky-view table, in a draft and in a fine picture.
const TABLE_SIZES: [UVec2; 2] = [UVec2::new(64, 32), UVec2::new(256, 128)];

macro_rules! table_shader {
    ($fine:expr) => {
        planet_shader!(
            "sky_view",
            IS_FINE: Bool = $fine,
            SKY_COLUMNS: U32 = TABLE_SIZES[$fine as usize].x,
            SKY_ROWS: U32 = TABLE_SIZES[$fine as usize].y,
        )
    };
}
macro_rules! dome_shader {
    (clouds: $clouds:expr, fine: $fine:expr) => {
        planet_shader!(
            "air_dome",
            HAS_CLOUDS: Bool = $clouds,
            IS_FINE: Bool = $fine,
            DOME_COLUMNS: U32 = DOME_COLUMNS as u32,
            DOME_ROWS: U32 = DOME_ROWS as u32,
        )
    };
}

pub(super) const TABLE_SHADERS: [Shader; 2] = [table_shader!(false), table_shader!(true)];
pub(super) const DOME_SHADERS: [Shader; 3] = [
    dome_shader!(clouds: false, fine: false),
    dome_shader!(clouds: true, fine: false),
    dome_shader!(clouds: true, fine: true),
];

pub(super) struct SkyPipelines {
    dome: Grid,
}

#[derive(Clone)]
struct SkyTable(wgpu::TextureView);

pub(super) struct SkyBatch {
    table: SkyTable,
    /// To the table, and to the picture.
    pipelines: [wgpu::RenderPipeline; 2],
    dome: Grid,
}

impl SkyPipelines {
    pub fn new(setup: &Setup<'_>) -> Self {
        Self { dome: Grid::new(setup.gpu, DOME_COLUMNS, DOME_ROWS) }
    }

    pub fn prepare(
        &self,
        has_clouds: bool,
        layouts: Layouts<'_>,
        frame: &mut Frame<'_>,
    ) -> SkyBatch {
        let (gpu, size) = (frame.gpu, TABLE_SIZES[usize::from(frame.is_fine)]);
        let usage = wgpu::TextureUsages::TEXTURE_BINDING;
        let make = || SkyTable(gpu.render_target("sky view", size, Phase::LIGHT_FORMAT, usage));
        SkyBatch {
            table: frame.cache.sized(size, make).clone(),
            pipelines: pipelines(frame.is_fine, has_clouds, layouts, &frame.setup(Phase::Near)),
            dome: self.dome.clone(),
        }
    }
}

pub(super) fn pipelines(
    is_fine: bool,
    has_clouds: bool,
    layouts: Layouts<'_>,
    setup: &Setup<'_>,
) -> [wgpu::RenderPipeline; 2] {
    let (table, dome) = (usize::from(is_fine), if is_fine { 2 } else { usize::from(has_clouds) });
    let to_table = Pipeline { groups: &layouts[..1], ..Pipeline::offscreen_light() };
    let topology = wgpu::PrimitiveTopology::TriangleList;
    let to_scene = Pipeline { groups: &layouts, topology, ..Default::default() };
    [
        setup.render_pipeline(&TABLE_SHADERS[table], to_table),
        setup.render_pipeline(&DOME_SHADERS[dome], to_scene),
    ]
}

impl SkyBatch {
    pub fn table(&self) -> &wgpu::TextureView {
        &self.table.0
    }

    pub fn prepass(&self, uniform: Uniform, textures: &wgpu::BindGroup, encoder: &mut Encoder<'_>) {
        let mut pass = encoder.render_pass(Phase::Prepass, Attachments::clear(&[self.table()]));
        pass.set_pipeline(&self.pipelines[0]);
        pass.set_uniform(uniform);
        pass.set_bind_group(1, textures, &[]);
        pass.draw_fullscreen();
    }

    /// The world's uniform and groups must be set.
    pub fn draw(&self, pass: &mut Pass<'_>) {
        pass.set_pipeline(&self.pipelines[1]);
        let indices = self.dome.bind(pass);
        pass.draw_indexed(indices, 0, 0..1);
    }
}
