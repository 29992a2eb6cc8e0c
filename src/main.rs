//! The `tauceti` program.

fn main() -> std::process::ExitCode {
    tauceti::cli::main()
}
