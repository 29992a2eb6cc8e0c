//! Nebulae in the sky layer: what a draw list says of them, and the proxies that `shaders/nebulae.wesl` draws.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use bytemuck::NoUninit;
use glam::{DVec3, Quat, UVec3, Vec2, Vec3, Vec4};
use wgpu::BindingResource::{Sampler, TextureView};

use super::canvas::Grid;
use super::job::Request;
use super::passes::volume_shader;
use super::uniform::centre_and_angle;
use super::volume::half_floats;
use crate::render::gpu::{Pass, Pipeline, SAMPLER, Setup, Slice, TEXTURE_3D, bilinear, instances};
use crate::render::primitive::Frame;
use crate::render::{Phase, Remade, Shader};

pub const SHADER: Shader = volume_shader!(
    "nebulae",
    CLUSTER: U32 = NebulaForm::Cluster as u32,
    DUST: U32 = NebulaForm::Dust as u32,
    DISC_SCALE_LENGTH: F32 = DISC_SCALE_LENGTH,
    GALAXY: U32 = NebulaForm::Galaxy as u32,
    LOOSEST_WINDING: F32 = ARM_WINDING[1],
    TIGHTEST_WINDING: F32 = ARM_WINDING[0],
    EMISSION: U32 = NebulaForm::Emission as u32,
    PLANETARY: U32 = NebulaForm::Planetary as u32,
);

/// Of another galaxy's old stars, in its radii.
pub const DISC_SCALE_LENGTH: f32 = 0.21;
/// The radians that its arms turn for each factor of e in radius, at the two ends of Hubble's sequence.
pub const ARM_WINDING: [f32; 2] = [5.6, 0.4];

/// A nebula fades in as its radius grows between these, in cells. Until then the galaxy's picture shows it.
const FADE_IN_CELLS: [f32; 2] = [1.2, 2.6];
/// It turns into a soft knot as its width shrinks between these shares of the picture's shorter side.
const REMOTE_FROM_SIZE: [f32; 2] = [0.35, 0.06];
/// A cell of a nebula takes about as long as this many splats, at the usual length of step.
const SPLATS_PER_CELL: f64 = 60.0;

/// All of a galaxy's. The renderer picks out those in view, so this never changes.
pub struct Nebulae {
    pub all: Vec<Nebula>,
    /// A cube of four Gaussian fields that repeat along each axis: its side, and its texels.
    pub turbulence: Remade<(u32, Vec<Vec4>)>,
}

/// A ball of gas, dust or unresolved stars.
pub struct Nebula {
    /// From the picture's top left corner.
    pub centre_ly: DVec3,
    pub radius_ly: f32,
    /// From its own axes to the galaxy's. Its z is the way that it faces.
    pub orientation: Quat,
    pub look: NebulaLook,
    /// A factor on its light once it is a mere knot on the screen.
    pub remote_gain: f32,
    /// Then it is drawn whatever the sky's `nebula_opacity`.
    pub is_observed: bool,
}

/// Which march draws it.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
pub enum NebulaForm {
    Emission,
    Dust,
    Planetary,
    Remnant,
    Cluster,
    Galaxy,
}

/// `Look` in `shaders/lib/nebula.wesl`.
#[derive(Clone, Copy)]
pub struct NebulaLook {
    pub form: NebulaForm,
    /// Each form's march says what these mean.
    pub shape: Vec4,
    /// Where in the turbulence it is cut from, from 0 to 1.
    pub seed: Vec3,
    /// From the middle outwards, in the picture's whites.
    pub colours: [Vec3; 3],
}

/// `Proxy` in the shader.
#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
struct Proxy {
    rectangle: [Vec2; 2],
    to_local: [f32; 4],
    eye: Vec3,
    radius_ly: f32,
    shape: [f32; 4],
    seed: Vec3,
    opacity: f32,
    colours: [Vec3; 3],
    form: NebulaForm,
    remoteness: f32,
}

/// The nebulae that show on one grid, the farthest first.
pub struct Proxies {
    all: Vec<Proxy>,
    /// Their mean cost for each of the grid's rows, in splats.
    pub row_cost: f64,
}

impl Proxies {
    pub fn new(request: &Request, grid: &Grid) -> Self {
        let sky = &request.sky;
        let opacity = |nebula: &Nebula| if nebula.is_observed { 1.0 } else { sky.nebula_opacity };
        let nebulae = sky.nebulae.all.iter().filter(|nebula| opacity(nebula) > 0.0);
        let (centre, cell_angle) = centre_and_angle(&request.projection, grid);
        let proxy = |nebula: &Nebula| {
            let (offset, [least, full]) =
                ((nebula.centre_ly - sky.eye_ly).as_vec3(), FADE_IN_CELLS);
            let radius_cells = nebula.radius_ly / (offset.length() * cell_angle);
            if radius_cells <= least {
                return None;
            }
            let to_ndc = |tangents: Vec2| {
                let share = (centre + tangents / cell_angle) / grid.size.as_vec2();
                (2.0 * share.clamp(Vec2::ZERO, Vec2::ONE) - 1.0) * Vec2::new(1.0, -1.0)
            };
            let [first, last] = tangents_round(offset, nebula.radius_ly, request).map(to_ndc);
            let (to_local, look) = (nebula.orientation.inverse(), nebula.look);
            let remoteness = remoteness(
                radius_cells * cell_angle / request.projection.half_extent.min_element(),
            );
            (first.x < last.x && first.y > last.y).then(|| Proxy {
                rectangle: [first, last],
                to_local: to_local.into(),
                eye: to_local * -offset / nebula.radius_ly,
                radius_ly: nebula.radius_ly,
                shape: look.shape.into(),
                seed: look.seed,
                opacity: opacity(nebula) * ((radius_cells - least) / (full - least)).min(1.0),
                colours: look.colours.map(|colour| colour * nebula.remote_gain.powf(remoteness)),
                form: look.form,
                remoteness,
            })
        };
        let mut all: Vec<Proxy> = nebulae.filter_map(proxy).collect();
        let distance_ly = |proxy: &Proxy| proxy.eye.length() * proxy.radius_ly;
        all.sort_by(|a, b| distance_ly(b).total_cmp(&distance_ly(a)));
        let share =
            |proxy: &Proxy| (proxy.rectangle[1] - proxy.rectangle[0]).abs().element_product() / 4.0;
        let layers: f32 = all.iter().map(share).sum();
        Self { all, row_cost: f64::from(layers) * f64::from(grid.size.x) * SPLATS_PER_CELL }
    }
}

fn remoteness(size: f32) -> f32 {
    let [near, remote] = REMOTE_FROM_SIZE;
    ((near / size).ln() / (near / remote).ln()).clamp(0.0, 1.0)
}

/// The top left and the bottom right of a ball's bounding rectangle, on a plane at a depth of 1. Each side is
/// where a plane through the eye touches the ball.
fn tangents_round(offset: Vec3, radius: f32, request: &Request) -> [Vec2; 2] {
    const WIDEST: f32 = FRAC_PI_2 - 0.001;
    let projection = &request.projection;
    let [across, down] = [projection.right, -projection.up].map(|axis| {
        let in_plane = Vec2::new(offset.dot(projection.forward), offset.dot(axis));
        let sine = radius / in_plane.length();
        let half = if sine < 1.0 { sine.asin() } else { f32::INFINITY };
        [-half, half].map(|side| (in_plane.to_angle() + side).clamp(-WIDEST, WIDEST).tan())
    });
    [0, 1].map(|side| Vec2::new(across[side], down[side]))
}

pub struct NebulaPass {
    volume_layout: wgpu::BindGroupLayout,
    layout: wgpu::BindGroupLayout,
    repeat: wgpu::Sampler,
}

pub struct NebulaBatch {
    pipeline: wgpu::RenderPipeline,
    proxies: Slice,
    turbulence: wgpu::BindGroup,
}

struct TurbulenceGroup(wgpu::BindGroup);

impl NebulaPass {
    pub fn new(setup: &Setup<'_>, volume_layout: &wgpu::BindGroupLayout) -> Self {
        let mode = wgpu::AddressMode::Repeat;
        Self {
            volume_layout: volume_layout.clone(),
            layout: setup.layout(&[TEXTURE_3D, SAMPLER]),
            repeat: setup.gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                address_mode_w: mode,
                ..bilinear()
            }),
        }
    }

    fn pipeline(&self, setup: &Setup<'_>) -> wgpu::RenderPipeline {
        let attributes = wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
            5 => Float32x3, 6 => Float32x3, 7 => Float32x3, 8 => Uint32, 9 => Float32
        ];
        let pipeline = Pipeline {
            groups: &[&self.volume_layout, &self.layout],
            buffers: &[instances::<Proxy>(&attributes)],
            // The glow's alpha is coverage by bodies, which a nebula must not add to.
            blend: Some(wgpu::BlendState {
                color: wgpu::BlendComponent::OVER,
                alpha: wgpu::BlendComponent {
                    src_factor: wgpu::BlendFactor::Zero,
                    dst_factor: wgpu::BlendFactor::One,
                    operation: wgpu::BlendOperation::Add,
                },
            }),
            offscreen: &[Phase::LIGHT_FORMAT; 2],
            ..Default::default()
        };
        setup.render_pipeline(&SHADER, pipeline)
    }

    /// None if none is in view.
    pub fn prepare(
        &self,
        nebulae: &Arc<Nebulae>,
        proxies: &Proxies,
        frame: &mut Frame<'_>,
    ) -> Option<NebulaBatch> {
        let gpu = frame.gpu;
        // Eight bits would show as terraces on a cloud's surface.
        let upload = || {
            let (side, texels) = nebulae.turbulence.take();
            let bytes = half_floats(texels.iter().flat_map(Vec4::to_array));
            let format = wgpu::TextureFormat::Rgba16Float;
            let view = gpu.static_texture("turbulence", (UVec3::splat(side), 1), format, &bytes);
            TurbulenceGroup(
                gpu.bind_group(&self.layout, [TextureView(&view), Sampler(&self.repeat)]),
            )
        };
        (!proxies.all.is_empty()).then(|| NebulaBatch {
            pipeline: self.pipeline(&frame.setup(Phase::Glow)),
            proxies: frame.stream.slice(&proxies.all),
            turbulence: frame.cache.resident(nebulae, upload).0.clone(),
        })
    }

    /// In the glow's pass, with its uniform and its volume bound.
    pub fn draw(&self, batch: &NebulaBatch, pass: &mut Pass<'_>) {
        pass.set_pipeline(&batch.pipeline);
        pass.set_bind_group(2, &batch.turbulence, &[]);
        pass.set_vertices(0, &batch.proxies);
        pass.draw(0..4, 0..batch.proxies.count);
    }
}
