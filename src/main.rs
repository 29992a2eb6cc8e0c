//! The `tauceti` program.

/// It takes memory in large pages. With small ones, faulting the density map in is a third of what
/// `tauceti star` costs.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // With no desktop session, Mesa's device selector still probes Wayland and complains on stderr.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        #[expect(unsafe_code, reason = "no other thread exists yet to read the environment")]
        unsafe {
            std::env::set_var("NODEVICE_SELECT", "1");
        }
    }
    tauceti::cli::main()
}
