//! What is near enough to need a depth buffer: meshes, and a world's terrain, sky and clouds. Lengths are
//! in kilometres from the camera, and colours are linear.

mod clouds;
mod culling;
mod detail_map;
mod grid;
pub mod meshes;
pub mod props;
mod sky;
pub mod terrain;
pub mod world;

use self::meshes::{MeshBatch, MeshInstance, Meshes};
use self::world::{NearWorld, WorldBatch, WorldPipelines};
use super::cascades::{CASCADES, CascadesUniform, ShadowMap, Shadows};
use crate::render::gpu::{Attachments, Encoder, Part, Pass, Setup};
use crate::render::primitive::{DrawData, Frame, Primitive};
use crate::render::{Phase, RenderError, Shader};

/// Along a cascade's side, when only the ship casts a shadow.
const DRAFT_SHADOW_TEXELS: u32 = 256;

#[derive(Clone, Default)]
pub struct Scene {
    pub world: Option<NearWorld>,
    pub meshes: Vec<MeshInstance>,
    pub shadows: Option<Shadows>,
}

impl Scene {
    pub fn is_empty(&self) -> bool {
        self.world.is_none() && self.meshes.is_empty()
    }
}

impl DrawData for Scene {
    fn is_empty(&self) -> bool {
        self.is_empty()
    }
}

pub struct ScenePrimitive {
    meshes: Meshes,
    world: WorldPipelines,
}

pub struct SceneBatch {
    meshes: Option<MeshBatch>,
    world: Option<WorldBatch>,
    /// None if nothing is drawn to it.
    shadow_map: Option<ShadowMap>,
    cascade_passes: usize,
}

impl ScenePrimitive {
    /// Those of a world that no draft uses.
    pub const FINE_SHADERS: [Shader; 5] = [
        props::SHADER,
        sky::TABLE_SHADERS[1],
        sky::DOME_SHADERS[2],
        clouds::SHADERS[1],
        terrain::SHADERS[terrain::Variant::Fine as usize],
    ];

    /// Makes a world's pipelines, for a draft or for a fine picture.
    pub fn precompile(&self, is_fine: bool, setup: &Setup<'_>) {
        self.world.precompile(is_fine, setup);
    }
}

impl Primitive for ScenePrimitive {
    type Data = Scene;
    type Batch = SceneBatch;
    const IS_RARE: bool = true;
    const SHADERS: &[Shader] = &[
        meshes::SHADERS[0],
        meshes::SHADERS[1],
        props::SHADER,
        sky::TABLE_SHADERS[0],
        sky::TABLE_SHADERS[1],
        clouds::SHADERS[0],
        clouds::SHADERS[1],
        sky::DOME_SHADERS[0],
        sky::DOME_SHADERS[1],
        sky::DOME_SHADERS[2],
        terrain::SHADERS[0],
        terrain::SHADERS[1],
        terrain::SHADERS[2],
        terrain::SHADERS[3],
        terrain::SHADERS[4],
    ];

    fn new(setup: &Setup<'_>) -> Self {
        Self { meshes: Meshes::new(setup), world: WorldPipelines::new(setup) }
    }

    fn prepare(
        &mut self,
        scene: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        let shadows = scene.shadows.filter(|shadows| frame.is_fine || shadows.are_essential);
        let texels = match shadows {
            Some(shadows) if frame.is_fine => shadows.texels.min(ShadowMap::most_texels(frame)),
            Some(_) => DRAFT_SHADOW_TEXELS,
            None => 0,
        };
        let cascades = shadows.map(|shadows| CascadesUniform::new(&shadows, texels));
        let map = ShadowMap::new(frame, texels);
        Ok(Some(SceneBatch {
            meshes: self.meshes.prepare(&scene.meshes, cascades, &map, frame),
            world: scene
                .world
                .as_ref()
                .map(|world| self.world.prepare(world, cascades, &map, frame)),
            shadow_map: shadows.map(|_| map),
            cascade_passes: if frame.is_fine && frame.gpu.is_software() { CASCADES } else { 1 },
        }))
    }

    fn prepass(&self, batch: &SceneBatch, encoder: &mut Encoder<'_>) {
        if let Some(map) = &batch.shadow_map {
            for part in Part::all(batch.cascade_passes) {
                let attachments = Attachments { colours: &[], clear: None, depth: Some(&map.view) };
                let mut pass = encoder.part_of_pass(Phase::Prepass, attachments, part);
                for cascade in part.of(CASCADES) {
                    map.set_viewport(cascade, &mut pass);
                    batch.meshes.iter().for_each(|meshes| meshes.cast_shadows(cascade, &mut pass));
                    batch.world.iter().for_each(|world| world.cast_shadows(cascade, &mut pass));
                }
            }
        }
        batch.world.iter().for_each(|world| world.prepass(encoder));
    }

    fn pass_count(&self, batch: &SceneBatch) -> usize {
        batch.world.as_ref().map_or(1, WorldBatch::pass_count)
    }

    /// From front to back, so that the early depth test spares the pixels that are hidden.
    fn draw(&self, batch: &SceneBatch, pass: &mut Pass<'_>) {
        let (is_first, is_last) = (pass.part.is_first(), pass.part.is_last());
        batch.meshes.iter().filter(|_| is_first).for_each(|meshes| meshes.draw(pass));
        batch.world.iter().for_each(|world| world.draw(pass));
        batch.meshes.iter().filter(|_| is_last).for_each(|meshes| meshes.draw_gases(pass));
    }
}
