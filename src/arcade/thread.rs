//! The thread that a computer must run on.

/// Lua nests 200 calls through C, some with 8 KB of buffer each, and the cart compiler recurses as
/// deep as the code nests. Either can take 2 MB, and Windows gives its main thread 1 MB.
const STACK_BYTES: usize = 16 << 20;

/// For a thread with the stack that the deepest program needs.
pub fn computer_thread() -> std::thread::Builder {
    std::thread::Builder::new().name("terminal".to_owned()).stack_size(STACK_BYTES)
}
