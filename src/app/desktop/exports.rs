//! Writes tables of stars, handouts, posters and films, each on a thread of its own.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::gpu::DesktopRenderer;
use super::{FilmFile, has_ffmpeg, write_film, write_whole};
use crate::app::common::{POSTER_TILE_PX, StarExport, poster_encoder};
use crate::logbook::{Disclosure, Logbook};
use crate::render::{DrawList, Typesetter};
use crate::state::{ExportOrder, Handout, State};
use crate::tasks::{Task, Tasks};
use crate::ui::handouts::{Markup, Paper, Region};
use crate::ui::{PanelSet, Reel, Screen};

/// The task ends with what to tell the user. Cancelled, it removes its file.
pub fn start_export(
    order: ExportOrder,
    state: &State,
    logbook: Logbook,
    tasks: &Tasks,
) -> Task<Result<String>> {
    match order {
        ExportOrder::Stars(selection, format, disclosure) => {
            let export = StarExport::new(selection, format, disclosure, state);
            let galaxy = Arc::clone(&state.world.galaxy);
            tasks.spawn_blocking(move |progress| {
                export.save(&galaxy, &logbook, |share| progress.report(share))
            })
        }
        ExportOrder::Handout(handout, selection, disclosure) => {
            let (galaxy, title) = (state.galaxy_with(disclosure), state.world.title.clone());
            tasks.spawn_blocking(move |progress| {
                let region = Region::new(&galaxy, &selection.in_galaxy(&galaxy), &title)?;
                let path = match handout {
                    Handout::Chart => logbook
                        .write_export("chart", "pdf", |file| region.write_pdf(Paper::A4, file)),
                    Handout::Gazetteer => logbook.write_export("gazetteer", "html", |file| {
                        region.write_gazetteer(Markup::Html, file, |share| progress.report(share))
                    }),
                };
                Ok(format!("Saved {}", path?.display()))
            })
        }
        ExportOrder::Film(tour, film) => {
            let mut copy = state.copy_of_map(Disclosure::PUBLIC);
            copy.quality.0 = state.quality.0.max(0.0);
            tasks.spawn_blocking(move |progress| {
                let (reel, is_mp4) = (Reel::new(copy, &tour, film)?, has_ffmpeg());
                let path =
                    logbook.save_export("film", if is_mp4 { "mp4" } else { "frames" }, |path| {
                        let file =
                            if is_mp4 { FilmFile::Mp4 } else { FilmFile::Frames }(path.to_owned());
                        write_film(reel, &file, |share| progress.report(share)).map(drop)
                    })?;
                let advice = if is_mp4 {
                    ""
                } else {
                    " as PNG frames. With ffmpeg installed, it would be an MP4"
                };
                Ok(format!("Saved {}{advice}", path.display()))
            })
        }
        ExportOrder::Poster(poster, disclosure) => {
            let copy = state.copy_of_map(disclosure);
            tasks.spawn_blocking(move |progress| {
                let mut screen = Screen::new(copy, PanelSet::Instruments);
                let mut list = pollster::block_on(screen.poster(poster));
                let path = logbook.save_export("poster", "png", |path| {
                    write_poster(path, &mut list, &mut screen.typesetter, |share| {
                        progress.report(share)
                    })
                    .map(drop)
                })?;
                Ok(format!("Saved {}", path.display()))
            })
        }
    }
}

/// A strip at a time, on a device of its own. `progress` is told the share done, and may cancel. Returns
/// how many far stars were in view.
pub fn write_poster(
    path: &Path,
    list: &mut DrawList,
    typesetter: &mut Typesetter,
    progress: impl FnMut(f64) -> ControlFlow<()>,
) -> Result<u64> {
    let (size_px, mut far_stars) = (list.projection.size_px, 0);
    let renderer = DesktopRenderer::without_window()?;
    write_whole(path, |file| {
        let mut writer = poster_encoder(file, size_px).write_header()?;
        let mut rows = writer.stream_writer_with_size(1 << 20)?;
        far_stars =
            renderer.capture_strips(list, typesetter, POSTER_TILE_PX, progress, |strip| {
                anyhow::Ok(rows.write_all(strip.as_raw())?)
            })?;
        rows.finish()?;
        Ok(writer.finish()?)
    })?;
    Ok(far_stars)
}
