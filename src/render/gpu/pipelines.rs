//! The device's pipelines, each made when it is first asked for. Most runs need few of them, and another
//! thread can make them ahead of the renderer.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::Shader;

/// By the hashes of their shaders and of the rest of their descriptions, which borrow too much to be kept.
pub struct Pipelines<P>(Mutex<FxHashMap<[u64; 2], Arc<OnceLock<P>>>>);

impl<P> Default for Pipelines<P> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<P: Clone> Pipelines<P> {
    /// It waits only for a thread that is making the same one.
    pub fn get(&self, shader: &Shader, description: impl Hash, make: impl FnOnce() -> P) -> P {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(all.entry([hash(shader), hash(description)]).or_default());
        drop(all);
        slot.get_or_init(make).clone()
    }

    /// They are made again if they are asked for.
    pub fn release(&self, shader: &Shader) {
        let released = hash(shader);
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|&[shader, _], _| shader != released);
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
