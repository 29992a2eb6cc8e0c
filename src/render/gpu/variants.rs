//! Pipelines that are made when they are first asked for, since most runs need few of a shader's variants.
//! They belong to the device, so another thread can make them ahead of the renderer.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

/// A shader's name, and a number that its primitive gives to each of that shader's pipelines.
type Key = (&'static str, usize);

pub struct Variants<P>(Mutex<FxHashMap<Key, Arc<OnceLock<P>>>>);

impl<P> Default for Variants<P> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<P: Clone> Variants<P> {
    pub fn get(&self, key: Key, make: impl FnOnce() -> P) -> P {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(all.entry(key).or_default());
        drop(all);
        slot.get_or_init(make).clone()
    }
}
