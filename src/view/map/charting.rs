//! Starts the navigator's work, and takes in its results.

use std::sync::Arc;

use anyhow::Result;

use super::Map;
use crate::app::write_whole;
use crate::galaxy::RouteError;
use crate::logbook::export::{Export, FileFormat, Selection};
use crate::logbook::{Annotations, Disclosure, Log, NameIndex};
use crate::view::navigator::{Chart, Job, Navigator, NavigatorAction, Plot, Progress};
use crate::view::poster::Poster;
use crate::view::{MapAction, Notice, PanelSet, Screen, format};

impl Map {
    pub fn navigator(&self) -> &Navigator {
        &self.navigator
    }

    pub fn chart(&self) -> &Chart {
        &self.navigator.chart
    }

    pub fn set_log(&mut self, log: Log) {
        let (galaxy, chart) = (&self.world.galaxy, &mut self.navigator.chart);
        self.home = log.home(galaxy).unwrap_or(self.home);
        let annotations = log.annotations(galaxy);
        let marks = |annotations: &Annotations| {
            annotations.values().filter(|noted| noted.has_changed).count()
        };
        if log.names != chart.log.names || marks(&annotations) != marks(&chart.annotations) {
            self.labels = Default::default();
        }
        chart.noted = log.noted_stars().filter_map(|noted| galaxy.star(noted.id).ok()).collect();
        (chart.annotations, chart.names) = (annotations.into(), NameIndex::new(&log).into());
        chart.log = log.into();
    }

    pub fn navigate(&mut self, action: NavigatorAction) {
        let (galaxy, navigator) = (Arc::clone(&self.world.galaxy), &mut self.navigator);
        match action {
            NavigatorAction::Plan { stops, jump_ly } => {
                self.navigate(NavigatorAction::Plot(None));
                self.navigator.planning = Some(Job::start(move |progress| {
                    let route = galaxy
                        .route_with_progress(&stops, jump_ly, |share| progress.report(share))?;
                    Ok(Plot::new(stops, jump_ly, route))
                }));
            }
            NavigatorAction::Plot(plot) => {
                (navigator.planning, navigator.planning_failure) = (None, None);
                (navigator.chart.plot, navigator.chart.gap) = (plot, None);
            }
            NavigatorAction::PlotOthers(plots) => navigator.chart.other_plots = plots,
            NavigatorAction::Find(search) => {
                navigator.chart.finds = None;
                navigator.finding = search.map(|search| {
                    Job::start(move |progress| {
                        Ok((
                            search,
                            search
                                .run_with_progress(&galaxy, |share| progress.report(share))?
                                .into(),
                        ))
                    })
                });
            }
            NavigatorAction::Sift(sift) => {
                navigator.chart.sift = sift;
                self.starfield.sift(sift);
            }
            NavigatorAction::MeasureFrom(star) => navigator.chart.measured_from = star,
            NavigatorAction::Export(selection, format, disclosure) => {
                self.navigator.exporting =
                    Some(Job::start(self.export(selection, format, disclosure)));
            }
            NavigatorAction::Poster(poster, disclosure) => {
                self.navigator.exporting = Some(Job::start(self.poster(poster, disclosure)));
            }
            NavigatorAction::CancelExport => navigator.exporting = None,
        }
    }

    pub(in crate::view) fn take_export_from(&mut self, old: &mut Self) {
        self.navigator.exporting = old.navigator.exporting.take();
    }

    /// An export that is under way removes its file.
    pub fn stop_exporting(&mut self) {
        self.navigator.exporting.take().into_iter().for_each(Job::cancel_and_wait);
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    pub(super) fn hear_from_navigator(&mut self) {
        match Job::take_result(&mut self.navigator.planning) {
            Some(Ok(plot)) => {
                self.navigator.chart.plot = Some(Arc::new(plot));
                self.apply(MapAction::ShowRoute);
            }
            Some(Err(error)) => {
                if let RouteError::NoRoute(gap) | RouteError::NotFound(gap) = &error {
                    self.navigator.chart.gap =
                        Some([gap.edge, gap.beyond.unwrap_or(gap.unreached)]);
                }
                self.navigator.planning_failure = Some(error.to_string());
            }
            None => {}
        }
        let failed = Notice::from;
        match Job::take_result(&mut self.navigator.finding) {
            Some(Ok(finds)) => self.navigator.chart.finds = Some(finds),
            Some(Err(error)) => self.notices.push(failed(error)),
            None => {}
        }
        let exported = Job::take_result(&mut self.navigator.exporting);
        self.notices.extend(exported.map(|result| result.map_or_else(failed, Notice::Done)));
    }

    fn export(
        &self,
        selection: Selection,
        format: FileFormat,
        disclosure: Disclosure,
    ) -> impl FnOnce(Progress) -> Result<String> + use<> {
        let (world, log) = (Arc::clone(&self.world), self.chart().log.disclosed(disclosure));
        let warning =
            log.repaint_warning(&world.galaxy).map(|warning| format!(". Note that {warning}"));
        move |progress| {
            let galaxy = &*world.galaxy;
            let export = Export {
                galaxy,
                annotations: &log.annotations(galaxy),
                format,
                has_header: true,
                origin: world.default_home,
            };
            let (expected, mut written) = (selection.count(galaxy).max(1) as f64, 0);
            let path = world.book.logbook.save_export("stars", format.extension(), |path| {
                write_whole(path, |file| {
                    written = export.write(&selection, file, |count| {
                        progress.report(count as f64 / expected)
                    })?;
                    Ok(())
                })
            })?;
            Ok(format!(
                "Wrote {} to {}{}",
                format::stars(written),
                path.display(),
                warning.unwrap_or_default()
            ))
        }
    }

    /// Of a second map like this one, with a renderer of its own.
    fn poster(
        &self,
        poster: Poster,
        disclosure: Disclosure,
    ) -> impl FnOnce(Progress) -> Result<String> + use<> {
        let mut twin = Self::new(Arc::clone(&self.world), self.home);
        (twin.classic_grid, twin.shows_constellations, twin.shows_guides) =
            (self.classic_grid, self.shows_constellations, self.shows_guides);
        twin.navigator.chart = self.chart().clone();
        twin.set_log(self.chart().log.disclosed(disclosure));
        twin.starfield.sift(self.chart().sift);
        twin.jump_to(&self.viewpoint());
        move |progress| {
            let logbook = twin.world.book.logbook.clone();
            let mut screen = Screen::new(twin, PanelSet::Instruments);
            let mut list = poster.compose(&mut screen);
            let path = logbook.save_export("poster", "png", |path| {
                poster.write(path, &mut screen, &mut list, |share| progress.report(share))
            })?;
            Ok(format!("Saved {}", path.display()))
        }
    }
}
