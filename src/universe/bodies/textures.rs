//! A cache of the globes' textures, painted by tasks and as finely as each is seen.

use std::sync::Arc;

use crate::flight::Space;
use crate::render::GlobeMaps;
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
    small: Option<Arc<GlobeMaps>>,
    /// Up to 90 MB, so kept only while the body looks large.
    large: Option<Arc<GlobeMaps>>,
    /// With the task that paints them.
    coming: Option<(Arc<GlobeMaps>, Option<Task<()>>)>,
    /// In the last frame.
    wants_large: bool,
}

fn is_large(maps: &GlobeMaps) -> bool {
    maps.width() > WIDEST_SMALL
}

impl TextureCache {
    pub fn new(tasks: &Tasks) -> Self {
        Self { tasks: tasks.clone(), systems: Vec::new() }
    }

    pub fn advance(&mut self) {
        for entry in self.systems.iter_mut().flat_map(|(_, entries)| entries) {
            if let Some((maps, _)) = entry.coming.take_if(|(_, task)| Task::take(task).is_some()) {
                let slot = if is_large(&maps) { &mut entry.large } else { &mut entry.small };
                *slot = Some(maps);
            }
            if !std::mem::take(&mut entry.wants_large) {
                entry.large = None;
                entry.coming.take_if(|(maps, _)| is_large(maps));
            }
        }
    }

    /// The best that there are so far, and any finer ones that are being painted.
    pub fn maps(
        &mut self,
        space: &Arc<Space>,
        body: usize,
        radius_px: f32,
    ) -> (Arc<GlobeMaps>, Option<Arc<GlobeMaps>>) {
        let place = self.touch(space);
        let entry = &mut self.systems[place].1[body];
        let plain = || {
            let space = Arc::clone(space);
            Arc::new(GlobeMaps::by(move || surface::plain(space.body(body))))
        };
        let maps = entry.large.as_ref().unwrap_or(entry.small.get_or_insert_with(plain));
        let (width, wanted_width) = (maps.width(), radius_px * TEXELS_PER_RADIUS);
        let is_step = |next: u32| next.is_power_of_two() || next as f32 >= wanted_width;
        let next = WIDTHS.into_iter().find(|&next| next > width && is_step(next));
        let next = next.filter(|_| (width as f32) < wanted_width);
        if let Some(next) = next.filter(|_| entry.coming.is_none()) {
            let priority = match next {
                WIDEST_SMALL => Priority::High,
                _ if next == WIDTHS[1] => Priority::Normal,
                _ => Priority::Low,
            };
            let [space, again] = [(); 2].map(|()| Arc::clone(space));
            let repaint = move || surface::bands(again.body(body), next).collect();
            let coming = Arc::new(GlobeMaps::new(next, repaint));
            let painted = Arc::clone(&coming);
            let work = async move { surface::paint(space.body(body), &painted).await };
            entry.coming = Some((coming, Some(self.tasks.spawn(priority, work))));
        }
        entry.wants_large = 2.0 * wanted_width > WIDEST_SMALL as f32;
        (Arc::clone(maps), entry.coming.as_ref().map(|(maps, _)| Arc::clone(maps)))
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
