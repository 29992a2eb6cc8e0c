//! A cache of the stars of nearby clusters and nebulae, made by tasks and as deeply as each is seen.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::population::{Member, Population};
use crate::galaxy::{DeepSkyId, DeepSkyObject};
use crate::render::{ListedStar, Slot, StarList};
use crate::tasks::{Priority, Task, Tasks};

/// So many of the brightest are drawn as point lights instead.
pub const BRIGHTEST: u32 = 96;
/// The stars' numbers, and the least size of the object at which they are drawn, as in `Seen`.
const LEVELS: [(Range<u32>, f32); 4] =
    [(BRIGHTEST..1500, 0.006), (1500..8000, 0.015), (8000..30_000, 0.04), (30_000..u32::MAX, 0.1)];

pub struct SwarmCache {
    tasks: Tasks,
    /// By object and level.
    entries: FxHashMap<(DeepSkyId, usize), Entry>,
}

struct Entry {
    making: Option<Task<StarList>>,
    stars: Option<StarList>,
    /// In the last frame.
    is_wanted: bool,
}

impl SwarmCache {
    pub fn new(tasks: &Tasks) -> Self {
        Self { tasks: tasks.clone(), entries: FxHashMap::default() }
    }

    pub fn advance(&mut self) {
        self.entries.retain(|_, entry| {
            entry.stars = Task::take(&mut entry.making).or(entry.stars.take());
            std::mem::take(&mut entry.is_wanted)
        });
    }

    /// Adds those that have been made so far.
    pub fn draw(&mut self, object: &DeepSkyObject, size: f32, swarms: &mut Vec<StarList>) {
        let count = Population::of(object).count;
        for (level, (numbers, least_size)) in LEVELS.into_iter().enumerate() {
            if size < least_size || numbers.start >= count {
                break;
            }
            let entry = self.entries.entry((object.id, level)).or_insert_with(|| {
                let object = object.clone();
                let making =
                    self.tasks.spawn(Priority::Normal, async move { list(&object, numbers) });
                Entry { making: Some(making), stars: None, is_wanted: true }
            });
            entry.is_wanted = true;
            swarms.extend(entry.stars.clone());
        }
    }
}

fn list(object: &DeepSkyObject, numbers: Range<u32>) -> StarList {
    let radius_ly = object.radius_ly as f32;
    let listed = move |member: Member| ListedStar {
        offset_ly: member.offset * radius_ly,
        scale: member.intensity * radius_ly * radius_ly,
        slot: Slot::new([1.0; 2], member.temperature_k),
        tier: 0,
    };
    let own = object.clone();
    let stars = move || Population::of(&own).members(&own, numbers.clone()).map(listed).collect();
    StarList { are_of_volume: false, ..StarList::new(object.centre_ly, stars(), stars) }
}
