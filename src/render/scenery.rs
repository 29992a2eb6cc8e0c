//! Where a frame's light is gathered, and how it reaches the display.

use wgpu::TextureUsages;

use super::post::{Blit, Development, Image, Overlay, Post};
use super::primitive::Frame;
use super::sky::SkyRenderer;
use super::{DrawList, Phase};

/// The part of a frame that is behind the monitor.
pub struct Scenery {
    /// None if the sky layer is all the light that there is.
    pub light: Option<LightTarget>,
    /// The light target already holds this frame's light.
    pub is_light_kept: bool,
    pub sky_copy: Option<Blit>,
    /// None if there is no light at all, and the picture is black.
    pub tone_map: Option<Blit>,
}

#[derive(Clone)]
pub struct LightTarget(pub wgpu::TextureView);

impl Scenery {
    pub fn prepare(
        list: &DrawList,
        sky: &SkyRenderer,
        post: &mut Post,
        has_bodies: bool,
        how: Development,
        frame: &mut Frame<'_>,
    ) -> Self {
        let Frame { gpu, tile, .. } = *frame;
        let layer =
            sky.layer().map(|layer| Image { view: layer.view.clone(), uv: layer.uv_from(tile) });
        let light = has_bodies.then(|| {
            let (format, usage) = (Phase::LIGHT_FORMAT, TextureUsages::TEXTURE_BINDING);
            let make = || LightTarget(gpu.render_target("light", tile.size_px, format, usage));
            frame.cache.sized(tile.size_px, make).clone()
        });
        let sky_gain = list.sky.as_ref().map_or(0.0, |sky| sky.transmittance);
        let (mut sky_copy, mut overlay) = (None, None);
        let image = match (layer, &light) {
            (layer, None) => layer.or_else(|| list.is_on_paper.then(|| post.black())),
            // Bloom and the ground need the sky in the light target. Copying it is up to a tenth of a software driver's frame.
            (Some(layer), Some(LightTarget(light))) if list.black_hole.is_none() => {
                if how.has_bloom || !list.scene.is_empty() {
                    sky_copy = Some(post.copy(&layer, sky_gain, frame));
                    Some(Image::whole(light))
                } else {
                    overlay = Some(Overlay { light, gain_behind: sky_gain });
                    Some(layer)
                }
            }
            (_, Some(LightTarget(light))) => Some(Image::whole(light)),
        };
        let tone_map = image.map(|image| post.prepare(&image, overlay, how, frame));
        Self { light, is_light_kept: false, sky_copy, tone_map }
    }
}
