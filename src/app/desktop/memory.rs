//! Has Linux take back what a long-lived window frees. A command is over too soon to care.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use libc::{c_int, c_ulong};
use libmimalloc_sys::mi_collect;

/// The least of a software driver's blocks, which come from C's allocator.
const OWN_MAPPING_BYTES: c_int = 4 << 20;
/// Just under the slabs in which Mesa keeps a shader.
const SLAB_BYTES: c_int = 32_000;
/// More than a frame takes and gives back.
const SPARE_BYTES: c_int = 16 << 20;
const COLLECT_EVERY: Duration = Duration::from_millis(300);

/// Where the system refuses, the window only holds more.
pub fn hold_little() {
    let [on, unused]: [c_ulong; 2] = [1, 0];
    // Large pages start a command sooner, but a window would hold 70 MB in half-used ones.
    #[expect(unsafe_code, reason = "it takes only numbers, and changes only policy")]
    unsafe {
        libc::prctl(libc::PR_SET_THP_DISABLE, on, unused, unused, unused);
    }
    // For the first picture's shaders. It lasts until the next are compiled, by `with_sparse_slabs`.
    map_blocks_from(SLAB_BYTES);
}

/// Left alone, glibc raises this to the largest block freed, and then keeps such blocks.
fn map_blocks_from(least_bytes: c_int) {
    #[expect(unsafe_code, reason = "these calls take only numbers, and change only policy")]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, least_bytes);
        libc::mallopt(libc::M_TRIM_THRESHOLD, SPARE_BYTES);
    }
}

/// Mesa keeps each shader in slabs that are mostly empty. While this compiles them they get mappings of their
/// own, in which the empty part takes no memory. At other times that would slow a software driver's frames.
pub fn with_sparse_slabs(compile: impl FnOnce()) {
    static COMPILING: Mutex<u32> = Mutex::new(0);
    let count = |step: i32| {
        let mut compiling = COMPILING.lock().unwrap_or_else(PoisonError::into_inner);
        *compiling = compiling.wrapping_add_signed(step);
        map_blocks_from(if *compiling > 0 { SLAB_BYTES } else { OWN_MAPPING_BYTES });
    };
    count(1);
    compile();
    count(-1);
}

/// What the window frees of a worker's is given back only by that worker, which may be asleep.
pub fn collect(last: &mut Instant) {
    if last.elapsed() < COLLECT_EVERY {
        return;
    }
    *last = Instant::now();
    #[expect(unsafe_code, reason = "it frees only what is already unused")]
    let collect = || unsafe { mi_collect(true) };
    rayon::spawn_broadcast(move |_| collect());
    collect();
    // A driver's compiler leaves holes in C's heap, which glibc returns only when it is asked.
    #[expect(unsafe_code, reason = "it frees only what is already unused")]
    rayon::spawn(|| _ = unsafe { libc::malloc_trim(0) });
}
