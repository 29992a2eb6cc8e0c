//! What is near enough to need a depth buffer: meshes, and a world's terrain and sky. Lengths are in
//! kilometres from the camera, and colours are linear.

mod grid;
pub mod meshes;
pub mod sky;
pub mod terrain;
pub mod world;

use self::meshes::{MeshBatch, MeshInstance, Meshes};
use self::sky::Sky;
use self::terrain::{TerrainBatch, TerrainPipeline};
use self::world::{NearWorld, WorldUniform};
use crate::render::gpu::{Pass, Setup, Uniform};
use crate::render::primitive::{DrawData, Frame, Primitive};
use crate::render::{RenderError, Shader};

/// The near plane: 10 cm, which is nearer than the dashboard.
const NEAR_KM: f32 = 1e-4;

#[derive(Clone, Default)]
pub struct Scene {
    pub world: Option<NearWorld>,
    pub meshes: Vec<MeshInstance>,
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
    terrain: TerrainPipeline,
    sky: Sky,
}

pub struct SceneBatch {
    meshes: Option<MeshBatch>,
    world: Option<Uniform>,
    terrain: Option<TerrainBatch>,
    has_sky: bool,
}

impl Primitive for ScenePrimitive {
    type Data = Scene;
    type Batch = SceneBatch;
    const SHADERS: &[Shader] = &[meshes::SHADER, terrain::SHADER, sky::SHADER];

    fn new(setup: &Setup<'_>) -> Self {
        Self {
            meshes: Meshes::new(setup),
            terrain: TerrainPipeline::new(setup),
            sky: Sky::new(setup),
        }
    }

    fn prepare(
        &mut self,
        scene: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError> {
        let world = scene.world.as_ref();
        Ok(Some(SceneBatch {
            meshes: Meshes::prepare(&scene.meshes, frame),
            world: world.map(|world| frame.stream.uniform(&WorldUniform::new(world))),
            terrain: world
                .and_then(|world| self.terrain.prepare(&world.patches, world.opacity, frame)),
            has_sky: world.is_some_and(|world| world.air.is_some()),
        }))
    }

    /// From front to back, so that the early depth test spares the pixels that are hidden.
    fn draw(&self, batch: &SceneBatch, pass: &mut Pass<'_>) {
        if let Some(meshes) = &batch.meshes {
            self.meshes.draw(meshes, pass);
        }
        let Some(world) = batch.world else { return };
        pass.set_uniform(world);
        if let Some(terrain) = &batch.terrain {
            self.terrain.draw(terrain, pass);
        }
        if batch.has_sky {
            self.sky.draw(pass);
        }
    }
}
