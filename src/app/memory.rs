//! Has Linux take back what a long-lived window frees. A command is over too soon to care.

use libc::{c_int, c_ulong};

/// The least of a software driver's blocks, which come from C's allocator.
const OWN_MAPPING_BYTES: c_int = 4 << 20;
/// More than a frame takes and gives back.
const SPARE_BYTES: c_int = 16 << 20;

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
