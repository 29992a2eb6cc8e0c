//! Has Linux take back what a long-lived window frees. A command is over too soon to care.

use std::time::{Duration, Instant};

use libc::{c_int, c_ulong};
use libmimalloc_sys::mi_collect;

/// The least of a software driver's blocks, which come from C's allocator.
const OWN_MAPPING_BYTES: c_int = 4 << 20;
/// More than a frame takes and gives back.
const SPARE_BYTES: c_int = 16 << 20;
const COLLECT_EVERY: Duration = Duration::from_secs(1);

/// Where the system refuses, the window only holds more.
pub fn hold_little() {
    let [on, unused]: [c_ulong; 2] = [1, 0];
    #[expect(unsafe_code, reason = "these calls take only numbers, and change only policy")]
    unsafe {
        // Large pages start a command sooner, but a window would hold 70 MB in half-used ones.
        libc::prctl(libc::PR_SET_THP_DISABLE, on, unused, unused, unused);
        // Left alone, glibc raises this to the largest block freed, and then keeps such blocks.
        libc::mallopt(libc::M_MMAP_THRESHOLD, OWN_MAPPING_BYTES);
        libc::mallopt(libc::M_TRIM_THRESHOLD, SPARE_BYTES);
    }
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
