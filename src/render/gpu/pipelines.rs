//! The device's pipelines, each made when it is first asked for. Most runs need few of them, and another
//! thread can make them ahead of the renderer.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

/// By the hashes of their descriptions, which borrow too much to be kept.
pub struct Pipelines<P>(Mutex<FxHashMap<u64, Arc<OnceLock<P>>>>);

impl<P> Default for Pipelines<P> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<P: Clone> Pipelines<P> {
    /// It waits only for a thread that is making the same one.
    pub fn get(&self, description: impl Hash, make: impl FnOnce() -> P) -> P {
        let mut hasher = DefaultHasher::new();
        description.hash(&mut hasher);
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(all.entry(hasher.finish()).or_default());
        drop(all);
        slot.get_or_init(make).clone()
    }
}
