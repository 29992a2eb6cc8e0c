//! A cache of the globes' textures, painted by tasks and as finely as each is seen.

use std::sync::Arc;

use crate::flight::Space;
use crate::render::{Remade, SurfaceMaps};
use crate::tasks::{Priority, Task, Tasks};
use crate::universe::surface;

/// A coarse texture comes quickly, and stands in while the next is painted.
const WIDTHS: [u32; 7] = [256, 512, 1024, 1536, 2048, 3072, 4096];
/// Every body that has been seen keeps one so wide.
const WIDEST_SMALL: u32 = WIDTHS[0];
/// Of a texture's width to the radius that it is seen at, in pixels.
const TEXELS_PER_RADIUS: f32 = 4.5;
/// The ship's, the one that the map is in, and the one that it has just left.
const MOST_SYSTEMS: usize = 3;

pub struct TextureCache {
    tasks: Tasks,
    /// The most recently drawn last, each with an entry for each of its bodies.
    systems: Vec<(Arc<Space>, Vec<Entry>)>,
}

#[derive(Default)]
struct Entry {
    small: Option<Maps>,
    /// Up to 90 MB, so kept only while the body looks large.
    large: Option<Maps>,
    painting: Option<Task<Maps>>,
    is_painting_large: bool,
    /// In the last frame.
    wants_large: bool,
}

struct Maps {
    width: u32,
    texels: Arc<Remade<SurfaceMaps>>,
}

impl TextureCache {
    pub fn new(tasks: &Tasks) -> Self {
        Self { tasks: tasks.clone(), systems: Vec::new() }
    }

    pub fn advance(&mut self) {
        for entry in self.systems.iter_mut().flat_map(|(_, entries)| entries) {
            if let Some(maps) = Task::take(&mut entry.painting) {
                let slot =
                    if entry.is_painting_large { &mut entry.large } else { &mut entry.small };
                *slot = Some(maps);
            }
            if !std::mem::take(&mut entry.wants_large) {
                entry.large = None;
                entry.painting.take_if(|_| entry.is_painting_large);
            }
        }
    }

    /// The best that there is so far.
    pub fn maps(
        &mut self,
        space: &Arc<Space>,
        body: usize,
        radius_px: f32,
    ) -> Arc<Remade<SurfaceMaps>> {
        let place = self.touch(space);
        let entry = &mut self.systems[place].1[body];
        let plain = || {
            let space = Arc::clone(space);
            Maps {
                width: 0,
                texels: Arc::new(Remade::by(move || surface::plain(space.body(body)))),
            }
        };
        let maps = entry.large.as_ref().unwrap_or(entry.small.get_or_insert_with(plain));
        let (width, wanted_width) = (maps.width, radius_px * TEXELS_PER_RADIUS);
        let is_step = |next: u32| next.is_power_of_two() || next as f32 >= wanted_width;
        let next = WIDTHS.into_iter().find(|&next| next > width && is_step(next));
        let next = next.filter(|_| (width as f32) < wanted_width);
        if let Some(next) = next.filter(|_| entry.painting.is_none()) {
            let priority = match next {
                WIDEST_SMALL => Priority::High,
                _ if next == WIDTHS[1] => Priority::Normal,
                _ => Priority::Low,
            };
            let space = Arc::clone(space);
            let work = async move {
                let first = surface::paint(space.body(body), next).await;
                let again = move || surface::repaint(space.body(body), next);
                Maps { width: next, texels: Arc::new(Remade::new(first, again)) }
            };
            entry.painting = Some(self.tasks.spawn(priority, work));
            entry.is_painting_large = next > WIDEST_SMALL;
        }
        entry.wants_large = 2.0 * wanted_width > WIDEST_SMALL as f32;
        Arc::clone(&maps.texels)
    }

    /// Makes a system the most recently drawn, and returns its place.
    fn touch(&mut self, space: &Arc<Space>) -> usize {
        let place = self.systems.iter().position(|(old, _)| old.system.star == space.system.star);
        let system = place.map(|place| self.systems.remove(place)).unwrap_or_else(|| {
            (Arc::clone(space), space.system.bodies.iter().map(|_| Entry::default()).collect())
        });
        if self.systems.len() == MOST_SYSTEMS {
            self.systems.remove(0);
        }
        self.systems.push(system);
        self.systems.len() - 1
    }
}
