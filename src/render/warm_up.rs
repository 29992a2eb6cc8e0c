//! Many drivers compile a shader only when it first draws, which would be a stall in the middle of a zoom.

use std::sync::Arc;

use glam::{DVec3, Quat, UVec2, Vec2, Vec3};
use image::RgbaImage;

use super::{
    Band, Colour, DrawList, FarStar, Globe, GlobeMaps, GlobeRings, Glow, GlowPicture, Lens,
    MipChain, RenderError, Renderer, Starlight, Typesetter,
};

impl Renderer {
    /// Draws, unseen, one of each thing that a zoom brings into view.
    pub fn warm_up(&mut self) -> Result<(), RenderError> {
        let size_px = UVec2::splat(8);
        let mut list = DrawList::new(Lens::straight(size_px));
        let batches = vec![Arc::new(vec![FarStar::new(DVec3::ZERO, 1.0, false)])];
        list.starlight =
            Starlight { batches, corner: DVec3::Z, full_within: 1.0, ..Starlight::default() };
        list.bands.push(Band {
            centre: Vec3::Z,
            across: Vec3::X,
            along: Vec3::Y,
            inner_share: 0.5,
            colour: Colour::rgb(0, 0, 0),
        });
        // A software driver has one shader for sizes that are powers of two, and one for the rest.
        let maps = |width| {
            let [colour, detail] =
                [(); 2].map(|()| MipChain::new(RgbaImage::new(width, width / 2)));
            Arc::new(GlobeMaps { colour, detail })
        };
        let rings =
            GlobeRings { inner: 1.2, outer: 2.0, gap: 0.5, density: 1.0, colour: Vec3::ONE };
        let kinds = [(None, false), (Some(rings), false), (None, true)];
        let cases = kinds.into_iter().flat_map(|kind| [(8, kind), (12, kind)]);
        list.globes.extend(cases.map(|(width, (rings, is_star))| Globe {
            centre: 3.0 * Vec3::Z,
            orientation: Quat::IDENTITY,
            roundness: 1.0,
            maps: maps(width),
            to_light: Vec3::X,
            light_radius: 0.1,
            light: Vec3::ONE,
            eclipser: None,
            air: Vec3::ZERO,
            glow: Vec3::ZERO,
            rings,
            is_star,
            opacity: 1.0,
        }));
        let target = self.target(size_px).create_view(&Default::default());
        // From within the disc and from above it.
        for (eye, side) in [Vec3::ZERO, Vec3::Y].into_iter().flat_map(|eye| [(eye, 8), (eye, 12)]) {
            let picture =
                Arc::new(GlowPicture { levels: MipChain::new(RgbaImage::new(side, side)) });
            list.glow = Some(Glow {
                picture,
                eye,
                extent: Vec2::ONE,
                thickness: 1.0,
                gain: 1.0,
                ceiling: 1.0,
                depth_compression: 0.0,
                mottling: 0.0,
                fineness: 1.0,
            });
            self.draw(&mut list, &mut Typesetter::default(), &target)?;
        }
        Ok(())
    }
}
