//! Photo mode: the picture with nothing over it, and a camera that can roll.

use super::{OpticsAction, State};
use crate::logbook::Overlays;

impl State {
    pub fn is_in_photo_mode(&self) -> bool {
        self.before_photo.is_some()
    }

    pub fn toggle_photo_mode(&mut self) {
        if self.is_in_photo_mode() {
            return self.end_photo_mode();
        }
        self.end_tour();
        let options = &mut self.map.options;
        self.before_photo = Some(*options);
        options.show_only(Overlays {
            constellations: options.shows_constellations,
            ..Overlays::default()
        });
    }

    /// False if there was neither.
    pub fn end_tour_or_photo_mode(&mut self) -> bool {
        let had_either = self.tour.is_some() || self.is_in_photo_mode();
        self.end_tour();
        self.end_photo_mode();
        had_either
    }

    /// The field and the exposure stay as they were set. A roll would make every drag go askew.
    pub fn end_photo_mode(&mut self) {
        let Some(options) = self.before_photo.take() else { return };
        self.map.options = options;
        let others = [&mut self.map.optics, &mut self.cockpit.optics];
        for optics in self.observer.iter_mut().map(|observer| &mut observer.optics).chain(others) {
            optics.apply(OpticsAction::Roll(0.0));
        }
    }
}
