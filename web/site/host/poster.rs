//! Draws a poster a strip at a time, on a device of its own, while the map goes on.

use std::io::Write;

use anyhow::{Context, Result, anyhow};
use futures_channel::oneshot;
use image::RgbImage;
use tauceti::app::common::{POSTER_TILE_PX, poster_encoder};
use tauceti::logbook::Logbook;
use tauceti::render::{DrawList, Mosaic, RenderError, Renderer, Tile, Typesetter};
use tauceti::state::{Poster, State};
use tauceti::tasks::{Priority, Progress, Task};
use tauceti::ui::{PanelSet, Screen};

use crate::display::open_device;
use crate::page;

pub fn start(poster: Poster, state: State, logbook: Logbook) -> Task<Result<String>> {
    let (tasks, (sender, outcome)) = (state.host.tasks.clone(), oneshot::channel());
    tasks.spawn_with_progress(Priority::Normal, |progress| {
        // A device cannot be sent, as a task must be.
        wasm_bindgen_futures::spawn_local(async move {
            let saved = draw(poster, state, &progress).await.and_then(|png| {
                logbook.write_export("poster", "png", |file| Ok(file.write_all(&png)?))
            });
            page::want_storage();
            _ = sender.send(saved.map(|path| format!("Saved {}", path.display())));
        });
        async { outcome.await? }
    })
}

async fn draw(poster: Poster, state: State, progress: &Progress) -> Result<Vec<u8>> {
    let mut screen = Screen::new(state, PanelSet::Instruments);
    let (mut list, (.., gpu)) = (screen.poster(poster).await, open_device().await?);
    let mut mosaic = Mosaic::new(&list.projection, POSTER_TILE_PX, &gpu);
    let renderer = Renderer::new(gpu, wgpu::TextureFormat::Rgba8Unorm);
    let mut camera =
        Camera { renderer, typesetter: &mut screen.typesetter, progress, share_done: 0.0 };
    if mosaic.next_tile() != Some(Tile::whole(&list.projection)) {
        let mut preview = list.preview();
        let whole = Tile::whole(&preview.projection);
        camera.capture(&mut preview, whole).await?;
        camera.renderer.hold_exposure(true);
    }

    let (size_px, mut png) = (list.projection.size_px, Vec::new());
    let mut writer = poster_encoder(&mut png, size_px).write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 20)?;
    while let Some(tile) = mosaic.next_tile() {
        camera.share_done = mosaic.share_done(0.0);
        if let Some(strip) = mosaic.add(camera.capture(&mut list, tile).await?) {
            stream.write_all(strip.as_raw())?;
        }
    }
    stream.finish()?;
    writer.finish()?;
    Ok(png)
}

struct Camera<'a> {
    renderer: Renderer,
    typesetter: &'a mut Typesetter,
    progress: &'a Progress,
    share_done: f64,
}

impl Camera<'_> {
    async fn capture(&mut self, list: &mut DrawList, tile: Tile) -> Result<RgbImage> {
        while self.renderer.refine(list, tile, self.typesetter).is_some() {
            self.wait_for_gpu().await?;
        }
        let capture = self.renderer.capture(list, tile, self.typesetter)?;
        loop {
            self.wait_for_gpu().await?;
            if let Some(picture) = capture.poll(self.renderer.gpu())? {
                return Ok(picture);
            }
        }
    }

    async fn wait_for_gpu(&self) -> Result<()> {
        let (sender, done) = oneshot::channel();
        self.renderer.gpu().queue.on_submitted_work_done(move || _ = sender.send(()));
        done.await.context("the GPU was lost")?;
        self.progress
            .report(self.share_done)
            .continue_value()
            .ok_or(anyhow!(RenderError::Cancelled.to_string()))
    }
}

/// Its memory would otherwise wait for the garbage collector.
impl Drop for Camera<'_> {
    fn drop(&mut self) {
        self.renderer.gpu().device.destroy();
    }
}
