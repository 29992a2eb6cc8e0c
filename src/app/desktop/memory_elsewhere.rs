//! `memory.rs` for systems without glibc, whose allocators are left as they are.

pub fn hold_little() {}

pub fn with_sparse_slabs(compile: impl FnOnce()) {
    compile();
}

pub fn collect(_: &mut std::time::Instant) {}
