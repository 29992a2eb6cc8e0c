//! The one cache of GPU resources that last longer than a frame.
//!
//! A draw list refers to its meshes and pictures by `Arc`, and the cache knows each by that address.
//! So nothing is registered or freed by hand, and a new renderer fills itself from the next list.
//! An entry's type is part of its key: each use has a type of its own, and none can collide.

use std::any::{Any, TypeId};
use std::sync::{Arc, Weak};

use glam::UVec2;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Cache(FxHashMap<(TypeId, Key), Entry>);

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Size(UVec2),
    Address(usize),
}

struct Entry {
    value: Box<dyn Any>,
    keep: Keep,
    is_used: bool,
}

enum Keep {
    WhileUsed,
    /// The weak pointer also keeps its address from being given to another source.
    WhileAlive(Weak<dyn Any>),
}

impl Cache {
    /// For a render target or the like. It goes after the first frame that does not ask for it.
    pub fn sized<V: Any>(&mut self, size: UVec2, make: impl FnOnce() -> V) -> &mut V {
        self.entry(Key::Size(size), || Keep::WhileUsed, make)
    }

    /// The upload of `source`. It stays until the source is dropped, drawn or not.
    pub fn resident<V: Any>(&mut self, source: &Arc<impl Any>, make: impl FnOnce() -> V) -> &mut V {
        self.entry(address(source), || Keep::WhileAlive(weak(source)), make)
    }

    /// Ends a frame.
    pub fn evict(&mut self) {
        self.0.retain(|_, entry| match &entry.keep {
            Keep::WhileUsed => std::mem::take(&mut entry.is_used),
            Keep::WhileAlive(source) => source.strong_count() > 0,
        });
    }

    fn entry<V: Any>(
        &mut self,
        key: Key,
        keep: impl FnOnce() -> Keep,
        make: impl FnOnce() -> V,
    ) -> &mut V {
        let new = || Entry { value: Box::new(make()), keep: keep(), is_used: true };
        let entry = self.0.entry((TypeId::of::<V>(), key)).or_insert_with(new);
        entry.is_used = true;
        entry.value.downcast_mut().expect("the type is part of the key")
    }
}

fn address<T>(source: &Arc<T>) -> Key {
    Key::Address(Arc::as_ptr(source).addr())
}

fn weak<T: Any>(source: &Arc<T>) -> Weak<dyn Any> {
    Arc::<T>::downgrade(source)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resident_upload_lasts_as_long_as_its_source() {
        let (mut cache, source) = (Cache::default(), Arc::new("mesh"));
        cache.resident(&source, || 1);
        (0..3).for_each(|_| cache.evict());
        assert_eq!(*cache.resident(&source, || 2), 1);
        drop(source);
        cache.evict();
        assert!(cache.0.is_empty());
    }

    #[test]
    fn anything_else_lasts_until_a_frame_does_not_ask_for_it() {
        let mut cache = Cache::default();
        let mut frame = |made: Option<u8>| {
            let found = made.map(|made| *cache.sized(UVec2::ONE, || made));
            cache.evict();
            found
        };
        let found = [Some(1), Some(2), None, Some(3)].map(&mut frame);
        assert_eq!(found, [Some(1), Some(1), None, Some(3)]);
    }
}
