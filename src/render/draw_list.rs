//! Everything that one frame shows, as plain data. Positions are relative to the camera.

use std::sync::Arc;

use bytemuck::NoUninit;
use glam::{Mat4, Quat, UVec2, Vec2, Vec3, Vec4};

use super::{GlowPicture, MipChain, Scene, Starlight};

pub struct DrawList {
    pub lens: Lens,
    pub glow: Option<Glow>,
    pub starlight: Starlight,
    pub bands: Vec<Band>,
    pub lines: Vec<Line>,
    pub sprites: Vec<Sprite>,
    /// The farthest first.
    pub globes: Vec<Globe>,
    pub scene: Scene,
    /// Lines that lie over the scene.
    pub markers: Vec<Line>,
    pub labels: Vec<Label>,
    pub monitor: Option<Monitor>,
    pub overlay: Overlay,
    /// The glow is then ink on white. Every other colour is as it is given.
    pub is_on_paper: bool,
}

impl DrawList {
    /// With nothing in it.
    pub fn new(lens: Lens) -> Self {
        Self {
            lens,
            glow: None,
            starlight: Starlight::default(),
            bands: Vec::new(),
            lines: Vec::new(),
            sprites: Vec::new(),
            globes: Vec::new(),
            scene: Scene::default(),
            markers: Vec::new(),
            labels: Vec::new(),
            monitor: None,
            overlay: Overlay::default(),
            is_on_paper: false,
        }
    }
}

/// A perspective camera at the origin, and the screen that it draws to. Sizes are given in points,
/// which stay the same to the eye on a high-DPI screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
    /// Half the view's width and height at a depth of 1.
    pub half_extent: Vec2,
    pub near: f32,
    pub size_px: UVec2,
    pub px_per_point: f32,
}

impl Lens {
    /// Looking along z, with a height of 1 at a depth of 1.
    pub fn straight(size_px: UVec2) -> Self {
        let half_extent = size_px.as_vec2() / (2 * size_px.y) as f32;
        Self {
            right: Vec3::X,
            up: Vec3::Y,
            forward: Vec3::Z,
            half_extent,
            near: 0.1,
            size_px,
            px_per_point: 1.0,
        }
    }

    pub fn size_pt(&self) -> Vec2 {
        self.size_px.as_vec2() / self.px_per_point
    }

    /// Where a position appears, in points from the top left; none if it is behind the near plane.
    #[inline]
    pub fn project(&self, position: Vec3) -> Option<Vec2> {
        let depth = position.dot(self.forward);
        let across = Vec2::new(position.dot(self.right), -position.dot(self.up));
        (depth > self.near)
            .then(|| (across / (self.half_extent * depth) + 1.0) * 0.5 * self.size_pt())
    }

    /// The direction through a point of the screen.
    pub fn ray(&self, point: Vec2) -> Vec3 {
        let across = (point / self.size_pt() * 2.0 - 1.0) * self.half_extent;
        self.forward + self.right * across.x - self.up * across.y
    }

    /// Depth is 1 at the near plane and 0 at infinity.
    pub(super) fn view_projection(&self) -> Mat4 {
        Mat4::from_cols(
            (self.right / self.half_extent.x).extend(0.0),
            (self.up / self.half_extent.y).extend(0.0),
            Vec4::W * self.near,
            self.forward.extend(0.0),
        )
        .transpose()
    }
}

/// sRGB, and an opacity that is not multiplied in.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, u8::MAX])
    }

    #[inline]
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity + 0.5) as u8])
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
pub struct Sprite {
    pub position: Vec3,
    pub radius_pt: f32,
    pub colour: Colour,
    pub shape: SpriteShape,
}

#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
pub enum SpriteShape {
    /// A bright core of the sprite's radius, in a halo.
    Star,
    Dot,
    Ring,
    /// The veil and spikes round a light that dazzles, out to the sprite's radius.
    Glare,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
pub struct Line {
    pub start: Vec3,
    pub end: Vec3,
    /// A value at each end. The line is opaque where it is 0, and fades out towards -1 and 1.
    pub taper: [f32; 2],
    pub width_pt: f32,
    pub colour: Colour,
}

impl Line {
    /// A wider, darker copy of each keeps it plain to see on a bright ground.
    pub fn put_casings_under(lines: &mut Vec<Self>, wider_pt: f32, colour: Colour) {
        let casing = |&line: &Self| Self { width_pt: line.width_pt + wider_pt, colour, ..line };
        let casings: Vec<Self> = lines.iter().map(casing).collect();
        lines.splice(..0, casings);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: Arc<str>,
    pub top_left_pt: Vec2,
    pub colour: Colour,
}

/// A flat ring, with a radius along each of two axes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
pub struct Band {
    pub centre: Vec3,
    pub across: Vec3,
    pub along: Vec3,
    /// The inner radius over the outer.
    pub inner_share: f32,
    pub colour: Colour,
}

/// A planet, a moon or a near star. Lengths are in its own equatorial radii, and colours are linear.
#[derive(Clone, PartialEq)]
pub struct Globe {
    pub centre: Vec3,
    /// From its own axes, with z to its north and x to the middle of its maps.
    pub orientation: Quat,
    /// Its polar radius.
    pub roundness: f32,
    pub maps: Arc<GlobeMaps>,
    pub to_light: Vec3,
    /// As an angle.
    pub light_radius: f32,
    pub light: Vec3,
    /// The centre, from this one's, and the radius of a body that may shade it.
    pub eclipser: Option<(Vec3, f32)>,
    /// The optical depth of its atmosphere, straight up.
    pub air: Vec3,
    /// The colour of its own light.
    pub glow: Vec3,
    pub rings: Option<GlobeRings>,
    pub is_star: bool,
    pub opacity: f32,
}

/// Equirectangular.
#[derive(PartialEq, Eq)]
pub struct GlobeMaps {
    /// sRGB, with gloss in alpha.
    pub colour: MipChain,
    /// The slope to the east and to the north, about a half; cloud; and its own light.
    pub detail: MipChain,
}

#[derive(Clone, Copy, PartialEq)]
pub struct GlobeRings {
    pub inner: f32,
    pub outer: f32,
    /// Where the widest gap is, from 0 at the inner edge to 1 at the outer.
    pub gap: f32,
    /// 1 for Saturn's.
    pub density: f32,
    pub colour: Vec3,
}

/// A luminous disc: a picture in the plane y = 0, from the origin to `extent`, given depth.
#[derive(Clone, PartialEq)]
pub struct Glow {
    pub picture: Arc<GlowPicture>,
    /// The camera, from the picture's origin. The glow is too smooth to show f32's steps.
    pub eye: Vec3,
    pub extent: Vec2,
    pub thickness: f32,
    /// At 1 it looks like the picture from above.
    pub gain: f32,
    /// The linear luminance that it approaches and never passes.
    pub ceiling: f32,
    /// A ray that grazes the disc passes through many times what one from above does. At 0 it is
    /// that much brighter, and at 1 no brighter.
    pub depth_compression: f32,
    /// From 0 to 1: clouds of stars and dust, too small for the picture, as they look from within.
    pub mottling: f32,
    /// Multiplies the resolution that it is worked out at.
    pub fineness: f32,
}

/// A screen in a case, in front of everything else.
#[derive(Clone)]
pub struct Monitor {
    pub picture: Arc<image::RgbaImage>,
    /// The picture's top left corner, and the steps from one of its pixels to the next.
    pub corner: Vec3,
    pub right: Vec3,
    pub down: Vec3,
    /// How many of the picture's pixels make a point of the case.
    pub case_scale: f32,
    pub has_crt_look: bool,
}

impl Monitor {
    /// Where a ray from the camera meets the picture's plane, in the picture's pixels.
    pub fn hit(&self, ray: Vec3) -> Option<Vec2> {
        let normal = self.right.normalize().cross(self.down.normalize());
        let along = self.corner.dot(normal) / ray.dot(normal);
        let on_plane = ray * along - self.corner;
        let pixels = [self.right, self.down].map(|step| on_plane.dot(step) / step.length_squared());
        (along > 0.0 && along.is_finite()).then_some(pixels.into())
    }
}

/// What egui painted.
#[derive(Default)]
pub struct Overlay {
    pub primitives: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
}

/// egui panics at changes that were never uploaded, but a picture may fail before it is drawn.
impl Drop for Overlay {
    fn drop(&mut self) {
        self.textures.clear();
    }
}
