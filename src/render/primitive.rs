//! The trait that every primitive implements, and the slot in which the renderer holds one.

use super::gpu::{Cache, Encoder, Gpu, Pass, Setup, Shader, Stream};
use super::primitives::ui::UiTextures;
use super::sky::WholeSky;
use super::{DrawList, Phase, Projection, RenderError, Tile, Typesetter};

/// One kind of thing that can be drawn. The value holds its pipelines, and is made when a list first
/// has something for it. What lasts longer than a frame belongs in the [`Cache`].
pub trait Primitive: Sized + 'static {
    /// Its field of the [`DrawList`].
    type Data: DrawData;
    /// What `prepare` hands on to the passes of the same frame.
    type Batch;
    /// Every variant that it compiles, so that each can be checked without a device.
    const SHADERS: &[Shader];

    /// Whether it is left out of the warm-up. Each pipeline takes megabytes of a software driver's memory.
    const IS_RARE: bool = false;

    /// On a device where this is false, the primitive is left out of the picture.
    fn is_supported(_gpu: &Gpu) -> bool {
        true
    }

    fn new(setup: &Setup<'_>) -> Self;

    /// Puts what the draw needs in the stream and the cache. None means that nothing shows. It is
    /// not called for data that is empty.
    fn prepare(
        &mut self,
        data: &Self::Data,
        frame: &mut Frame<'_>,
    ) -> Result<Option<Self::Batch>, RenderError>;

    /// Records any passes of its own, in [`Phase::Prepass`].
    fn prepass(&self, _batch: &Self::Batch, _encoder: &mut Encoder<'_>) {}

    /// How many passes it wants in [`Phase::Near`]. The largest count is used for all, so every primitive of
    /// that phase must draw only its [`Pass::part`].
    fn pass_count(&self, _batch: &Self::Batch) -> usize {
        1
    }

    /// Group 0 is bound, and the scissor is the whole target. Nothing need be restored.
    fn draw(&self, batch: &Self::Batch, pass: &mut Pass<'_>);
}

/// A field of the [`DrawList`]. Its default is empty.
pub trait DrawData: Clone + Default {
    fn is_empty(&self) -> bool;

    /// Whether it is sure to draw the same pixels as `earlier`. False only costs a redraw.
    fn looks_like(&self, earlier: &Self) -> bool {
        self.is_empty() && earlier.is_empty()
    }
}

impl<T: Clone + PartialEq> DrawData for Vec<T> {
    fn is_empty(&self) -> bool {
        self.is_empty()
    }

    fn looks_like(&self, earlier: &Self) -> bool {
        self == earlier
    }
}

impl<T: Clone + PartialEq> DrawData for Option<T> {
    fn is_empty(&self) -> bool {
        self.is_none()
    }

    fn looks_like(&self, earlier: &Self) -> bool {
        self == earlier
    }
}

/// What a primitive may use as it prepares.
pub struct Frame<'a> {
    pub gpu: &'a Gpu,
    /// Of the renderer's target.
    pub format: wgpu::TextureFormat,
    pub projection: &'a Projection,
    pub tile: Tile,
    pub is_on_paper: bool,
    pub stream: &'a mut Stream,
    pub cache: &'a mut Cache,
    pub typesetter: &'a mut Typesetter,
    pub ui_textures: &'a mut UiTextures,
    /// For a black hole to bend.
    pub whole_sky: Option<WholeSky>,
    /// Otherwise it is a draft, with only the effects that a slow device can draw while the view moves.
    pub is_fine: bool,
}

impl Frame<'_> {
    /// For pipelines that are made only when a frame needs them.
    pub fn setup(&self, phase: Phase) -> Setup<'_> {
        Setup { gpu: self.gpu, stream: self.stream, format: self.format, phase }
    }
}

/// A [`Slot`] of any primitive.
pub trait AnySlot {
    fn phase(&self) -> Phase;
    fn shaders(&self) -> &'static [Shader];
    fn is_rare(&self) -> bool;
    /// Makes its pipelines, unless they are made.
    fn build(&mut self, setup: &Setup<'_>);
    /// Replaces the last frame's batch.
    fn prepare(&mut self, list: &DrawList, frame: &mut Frame<'_>) -> Result<(), RenderError>;
    fn has_batch(&self) -> bool;
    fn drop_batch(&mut self);
    fn prepass(&self, encoder: &mut Encoder<'_>);
    fn pass_count(&self) -> usize;
    fn draw(&self, pass: &mut Pass<'_>);
}

/// Ties a primitive to its field of the list and to its phase.
pub struct Slot<P: Primitive> {
    phase: Phase,
    data: fn(&DrawList) -> &P::Data,
    primitive: Option<P>,
    batch: Option<P::Batch>,
}

impl<P: Primitive> Slot<P> {
    pub fn boxed(phase: Phase, data: fn(&DrawList) -> &P::Data) -> Box<dyn AnySlot> {
        Box::new(Self { phase, data, primitive: None, batch: None })
    }
}

impl<P: Primitive> AnySlot for Slot<P> {
    fn phase(&self) -> Phase {
        self.phase
    }

    fn shaders(&self) -> &'static [Shader] {
        P::SHADERS
    }

    fn is_rare(&self) -> bool {
        P::IS_RARE
    }

    fn build(&mut self, setup: &Setup<'_>) {
        if self.primitive.is_none() && P::is_supported(setup.gpu) {
            self.primitive = Some(P::new(setup));
        }
    }

    fn prepare(&mut self, list: &DrawList, frame: &mut Frame<'_>) -> Result<(), RenderError> {
        self.batch = None;
        let data = (self.data)(list);
        if data.is_empty() {
            return Ok(());
        }
        self.build(&frame.setup(self.phase));
        if let Some(primitive) = &mut self.primitive {
            self.batch = primitive.prepare(data, frame)?;
        }
        Ok(())
    }

    fn has_batch(&self) -> bool {
        self.batch.is_some()
    }

    fn drop_batch(&mut self) {
        self.batch = None;
    }

    fn prepass(&self, encoder: &mut Encoder<'_>) {
        if let (Some(primitive), Some(batch)) = (&self.primitive, &self.batch) {
            primitive.prepass(batch, encoder);
        }
    }

    fn pass_count(&self) -> usize {
        let prepared = self.primitive.as_ref().zip(self.batch.as_ref());
        prepared.map_or(0, |(primitive, batch)| primitive.pass_count(batch))
    }

    fn draw(&self, pass: &mut Pass<'_>) {
        if let (Some(primitive), Some(batch)) = (&self.primitive, &self.batch) {
            primitive.draw(batch, pass);
        }
    }
}
