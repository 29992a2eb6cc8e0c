//! Records a frame's passes, each with the stream bound and, if asked, timed.

use std::ops::{Deref, DerefMut};

use super::{Gpu, Part, Slice, Stream, Timers, Uniform};
use crate::render::Phase;
use crate::render::tile::Scissor;

/// In reversed-Z.
const FARTHEST: wgpu::LoadOp<f32> = wgpu::LoadOp::Clear(0.0);

pub struct Encoder<'a> {
    commands: wgpu::CommandEncoder,
    stream: &'a Stream,
    timers: Option<&'a mut Timers>,
}

pub struct Attachments<'a> {
    pub colours: &'a [&'a wgpu::TextureView],
    /// What they start as, if not as they were.
    pub clear: Option<wgpu::Color>,
    /// It starts infinitely far. It is discarded after the last part, unless there are no colour attachments.
    pub depth: Option<&'a wgpu::TextureView>,
}

impl<'a> Attachments<'a> {
    pub fn clear(colours: &'a [&'a wgpu::TextureView]) -> Self {
        Self { colours, clear: Some(wgpu::Color::TRANSPARENT), depth: None }
    }
}

/// A render pass that can bind what is in the stream.
pub type Pass<'a> = Streamed<'a, wgpu::RenderPass<'a>>;
pub type ComputePass<'a> = Streamed<'a, wgpu::ComputePass<'a>>;

pub struct Streamed<'a, P> {
    raw: P,
    stream: &'a Stream,
    pub part: Part,
}

impl<'a> Encoder<'a> {
    /// Uploads the stream, so nothing can be added to it afterwards.
    pub fn new(gpu: &Gpu, stream: &'a mut Stream, mut timers: Option<&'a mut Timers>) -> Self {
        let mut commands = gpu.device.create_command_encoder(&Default::default());
        stream.upload(gpu, &mut commands);
        timers.iter_mut().for_each(|timers| timers.begin_frame());
        Self { commands, stream, timers }
    }

    pub fn clear_buffer(&mut self, buffer: &wgpu::Buffer) {
        self.commands.clear_buffer(buffer, 0, None);
    }

    pub fn compute_pass(&mut self, phase: Phase) -> ComputePass<'_> {
        let queries = self.timers.as_mut().and_then(|timers| timers.next_pass(phase));
        let raw = self.commands.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some(phase.name()),
            timestamp_writes: queries.map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            }),
        });
        ComputePass { raw, stream: self.stream, part: Part::WHOLE }
    }

    pub fn render_pass(&mut self, phase: Phase, attachments: Attachments<'_>) -> Pass<'_> {
        self.part_of_pass(phase, attachments, Part::WHOLE)
    }

    /// Each part goes on from where the last left the attachments.
    pub fn part_of_pass(
        &mut self,
        phase: Phase,
        attachments: Attachments<'_>,
        part: Part,
    ) -> Pass<'_> {
        let Attachments { colours, clear, depth } = attachments;
        let load =
            clear.filter(|_| part.is_first()).map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
        let is_depth_done = part.is_last() && !colours.is_empty();
        let depth_ops = wgpu::Operations {
            load: if part.is_first() { FARTHEST } else { wgpu::LoadOp::Load },
            store: if is_depth_done { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store },
        };
        let attach = |&view| {
            let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })
        };
        let queries = self.timers.as_mut().and_then(|timers| timers.next_pass(phase));
        let raw = self.commands.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(phase.name()),
            color_attachments: &colours.iter().map(attach).collect::<Vec<_>>(),
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(depth_ops),
                stencil_ops: None,
            }),
            timestamp_writes: queries.map(|(query_set, first)| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            }),
            ..Default::default()
        });
        Pass { raw, stream: self.stream, part }
    }

    pub fn submit(mut self, gpu: &Gpu) {
        if let Some(timers) = self.timers {
            timers.end_frame(gpu, &mut self.commands);
        }
        gpu.submit(self.commands.finish());
    }
}

impl Pass<'_> {
    /// Makes it the shader's `@group(0) @binding(1)`.
    pub fn set_uniform(&mut self, uniform: Uniform) {
        let (group, offsets) = self.stream.binding(0, uniform);
        self.raw.set_bind_group(0, group, &offsets);
    }

    pub fn set_vertices(&mut self, slot: u32, slice: &Slice) {
        self.raw.set_vertex_buffer(slot, self.stream.buffer_slice(slice));
    }

    pub fn set_indices(&mut self, slice: &Slice) {
        self.raw.set_index_buffer(self.stream.buffer_slice(slice), wgpu::IndexFormat::Uint32);
    }

    pub fn set_scissor(&mut self, Scissor { origin_px, size_px }: Scissor) {
        self.raw.set_scissor_rect(origin_px.x, origin_px.y, size_px.x, size_px.y);
    }

    /// One triangle, for a vertex shader that calls `fullscreen_corner`.
    pub fn draw_fullscreen(&mut self) {
        self.raw.draw(0..3, 0..1);
    }
}

impl ComputePass<'_> {
    /// Makes it `@binding(1)` of group 0, or of a group with the stream's extra layout.
    pub fn set_uniform(&mut self, group_index: u32, uniform: Uniform) {
        let (group, offsets) = self.stream.binding(group_index, uniform);
        self.raw.set_bind_group(group_index, group, &offsets);
    }
}

impl<P> Deref for Streamed<'_, P> {
    type Target = P;

    fn deref(&self) -> &P {
        &self.raw
    }
}

impl<P> DerefMut for Streamed<'_, P> {
    fn deref_mut(&mut self) -> &mut P {
        &mut self.raw
    }
}
