//! The map as a draw list.

use glam::UVec2;

use super::detail::Detail;
use super::naming::Naming;
use super::stars::{self, ShownStar};
use super::{Map, Mark, glow, labels, plot, sky};
use crate::render::{DrawList, Typesetter};

impl Map {
    /// `covered` is where panels hide the map.
    pub(in crate::view) fn draw(
        &mut self,
        size_px: UVec2,
        px_per_point: f32,
        covered: &[egui::Rect],
        typesetter: &mut Typesetter,
        seconds: f64,
    ) -> DrawList {
        let view = self.camera().view(size_px, px_per_point);
        let detail = Detail::new(&self.world, view.camera, self.quality);
        self.starfield.request(&detail);
        let plotted = plot::plot(
            &self.world,
            self.chart(),
            self.ship.as_ref(),
            self.selected,
            self.world.galaxy.sol().filter(|_| self.shows_guides),
            &view,
            1.0 - detail.sky,
        );
        self.shown = stars::in_view(&self.starfield, &plotted.pins, &view, &detail);
        self.last_view = Some(view);

        let mut list = DrawList::new(view.lens);
        list.glow = Some(glow::glow(&self.world, &view, &detail));
        // They are neither filtered nor coloured by choice.
        if self.starfield.is_unsifted() {
            list.starlight = self.farfield.starlight(&view, &detail);
        }
        self.far_stars_drawn = list.starlight.count();
        let grid = self.grid();
        grid.draw(&view, &detail, self.listed_sector, &mut list.lines);
        stars::draw(&self.shown, &view, &detail, grid.height_ly(), &mut list);
        if self.shows_constellations {
            let opacity = 1.0 - detail.remoteness;
            sky::draw_constellations(&self.world.constellations, &view, opacity, &mut list.lines);
        }
        list.lines.extend(plotted.lines);
        if let Some(orrery) = &mut self.left_behind {
            orrery.draw(&view, self.shows_guides, &mut list);
        }
        let bodies =
            self.orrery.as_mut().map(|orrery| orrery.draw(&view, self.shows_guides, &mut list));

        self.draw_ship_in_system(&view, &mut list);

        let mut covered = covered.to_vec();
        for caption in plotted.captions {
            let [corner, size] = [caption.top_left_pt, typesetter.measure(&caption.text)]
                .map(|pair| pair.to_array());
            covered.push(egui::Rect::from_min_size(corner.into(), size.into()));
            list.labels.push(caption);
        }
        let unnamed = self.mark_for_labels(bodies, &detail, &list);
        let page =
            labels::Page::new(view.lens.size_pt(), &covered, &self.marks, detail.label_share());
        let naming = Naming {
            galaxy: &self.world.galaxy,
            annotations: &self.navigator.chart.annotations,
            system: self.orrery.as_ref().map(|orrery| &*orrery.system),
        };
        let name = |subject, is_full| naming.label(subject, is_full);
        self.labels.lay_out(&self.marks, &page, &name, typesetter, seconds as f32);
        self.marks.extend(unnamed);
        list.labels.extend(self.labels.draw());
        list
    }

    /// In a system its own bodies have the labels, and the sky's stars only with their constellations.
    /// Returns the stars that have none but can still be pointed at.
    fn mark_for_labels(
        &mut self,
        bodies: Option<Vec<Mark>>,
        detail: &Detail,
        list: &DrawList,
    ) -> Vec<Mark> {
        let system =
            self.orrery.as_ref().filter(|_| detail.sky > 0.9).map(|orrery| orrery.system.star);
        let stars = self.shown.iter().filter(|star| Some(star.mapped.star) != system);
        // A label keeps its place, so none is given out until every rival has arrived.
        let has_opened = self.starfield.has_opened();
        let is_named = |star: &&ShownStar| {
            let has_claim = detail.sky < 0.9 || (self.shows_constellations && star.stands_out());
            star.is_selected || (has_opened && has_claim)
        };
        let (named, unnamed): (Vec<_>, Vec<_>) = stars.partition(is_named);
        let is_in_sight =
            |mark: &Mark| !list.globes.iter().any(|globe| mark.is_hidden_by(globe, &list.lens));

        self.marks = bodies.filter(|_| system.is_some()).unwrap_or_default();
        self.marks.extend(named.into_iter().map(ShownStar::mark));
        self.marks.retain(is_in_sight);
        unnamed
            .into_iter()
            .filter(|star| star.opacity > 0.9)
            .map(ShownStar::mark)
            .filter(is_in_sight)
            .collect()
    }
}
