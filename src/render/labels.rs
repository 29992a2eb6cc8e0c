//! Screen-space text, drawn by glyphon in a dark outline that keeps it legible on a bright glow.

use glam::Vec2;
use glyphon::{
    Cache, ColorMode, Resolution, SwashCache, TextArea, TextAtlas, TextRenderer, Viewport,
};

use super::{Colour, DrawList, Gpu, Label, RenderError, Tile, Typesetter};

const OUTLINE: Colour = Colour([0, 0, 0, 150]);
const OUTLINE_ON_PAPER: Colour = Colour([255, 255, 255, 210]);
const OUTLINE_OFFSETS: [Vec2; 4] =
    [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];

pub(super) struct Labels {
    atlas: TextAtlas,
    viewport: Viewport,
    renderer: TextRenderer,
    glyphs: SwashCache,
}

impl Labels {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let cache = Cache::new(&gpu.device);
        let mut atlas =
            TextAtlas::with_color_mode(&gpu.device, &gpu.queue, &cache, format, ColorMode::Web);
        Self {
            renderer: TextRenderer::new(&mut atlas, &gpu.device, Default::default(), None),
            viewport: Viewport::new(&gpu.device, &cache),
            glyphs: SwashCache::new(),
            atlas,
        }
    }

    pub fn upload(
        &mut self,
        gpu: &Gpu,
        typesetter: &mut Typesetter,
        list: &DrawList,
        tile: Tile,
    ) -> Result<(), RenderError> {
        let (labels, lens) = (&list.labels, &list.lens);
        self.atlas.trim();
        typesetter.trim();
        for label in labels {
            typesetter.shape(&label.text);
        }
        let area = |label: &Label, offset_px: Vec2, Colour([red, green, blue, alpha])| {
            let top_left_px =
                label.top_left_pt * lens.px_per_point + offset_px - tile.origin_px.as_vec2();
            TextArea {
                buffer: &typesetter.shaped[&label.text],
                left: top_left_px.x,
                top: (top_left_px.y + 0.5).floor(),
                scale: lens.px_per_point,
                bounds: Default::default(),
                default_color: glyphon::Color::rgba(red, green, blue, alpha),
                custom_glyphs: &[],
            }
        };
        let areas = labels.iter().flat_map(|label| {
            let outline = if list.is_on_paper { OUTLINE_ON_PAPER } else { OUTLINE }
                .faded(f32::from(label.colour.0[3]) / 255.0);
            let behind = OUTLINE_OFFSETS
                .map(|offset| area(label, offset * lens.px_per_point.round(), outline));
            behind.into_iter().chain([area(label, Vec2::ZERO, label.colour)])
        });

        self.viewport
            .update(&gpu.queue, Resolution { width: tile.size_px.x, height: tile.size_px.y });
        let Self { atlas, viewport, renderer, glyphs } = self;
        renderer
            .prepare(&gpu.device, &gpu.queue, &mut typesetter.fonts, atlas, viewport, areas, glyphs)
            .map_err(RenderError::failed)
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) -> Result<(), RenderError> {
        self.renderer.render(&self.atlas, &self.viewport, pass).map_err(RenderError::failed)
    }
}
