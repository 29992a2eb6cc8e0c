//! Lua's C library and Rust share one memory, so they must share one allocator.

#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout};

/// What `malloc` and `realloc` align to.
const LEAST_ALIGNMENT: usize = 16;

#[link(name = "c", kind = "static")]
unsafe extern "C" {
    fn aligned_alloc(alignment: usize, size: usize) -> *mut u8;
    fn realloc(block: *mut u8, size: usize) -> *mut u8;
    fn free(block: *mut u8);
}

struct Malloc;

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

// SAFETY: each block is aligned as it was asked to be, and goes back to the allocator that gave it.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { aligned_alloc(layout.align().max(LEAST_ALIGNMENT), layout.size()) }
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        unsafe { free(block) }
    }

    unsafe fn realloc(&self, block: *mut u8, old: Layout, size: usize) -> *mut u8 {
        unsafe {
            if old.align() <= LEAST_ALIGNMENT {
                return realloc(block, size);
            }
            let moved = aligned_alloc(old.align(), size);
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, old.size().min(size));
                free(block);
            }
            moved
        }
    }
}
