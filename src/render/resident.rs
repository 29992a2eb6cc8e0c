//! What is on the GPU for each shared thing of a draw list. It stays as long as the thing does.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

pub struct Resident<T, Uploaded>(HashMap<usize, (Weak<T>, Uploaded)>);

impl<T, Uploaded> Default for Resident<T, Uploaded> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T, Uploaded> Resident<T, Uploaded> {
    pub fn get(&mut self, thing: &Arc<T>, upload: impl FnOnce() -> Uploaded) -> &Uploaded {
        // The weak pointer keeps the address from being used again.
        let entry = self.0.entry(Arc::as_ptr(thing).addr());
        &entry.or_insert_with(|| (Arc::downgrade(thing), upload())).1
    }

    pub fn forget_dropped(&mut self) {
        self.0.retain(|_, (thing, _)| thing.strong_count() > 0);
    }
}
