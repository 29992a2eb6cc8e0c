//! The slices that are ready to run, the most urgent first.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::{Runnable, lock};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// The picture lacks something until it is done.
    High,
    /// It refines something that already has a stand-in.
    Normal,
    /// It takes seconds, and only adds detail.
    Low,
}

/// First in, first out, within each priority.
#[derive(Default)]
pub struct Queue(Mutex<[VecDeque<Runnable>; 3]>);

impl Queue {
    pub(super) fn push(&self, priority: Priority, slice: Runnable) {
        lock(&self.0)[priority as usize].push_back(slice);
    }

    /// False if there was nothing to run.
    pub fn run_next(&self) -> bool {
        let next = lock(&self.0).iter_mut().find_map(VecDeque::pop_front);
        next.map(Runnable::run).is_some()
    }
}
