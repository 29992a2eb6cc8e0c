//! Running the real program, with a data folder of its own and no display.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder to run in.
pub struct Program(TempDir);

impl Program {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tauceti"));
        command.args(arguments).current_dir(self.0.path()).env("TAUCETI_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &[u8]) -> Output {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        child.wait_with_output().unwrap()
    }

    /// No file may grow past a kilobyte, so a longer write fails partway, as on a full disk.
    #[cfg(unix)]
    pub fn run_on_full_disk(&self, arguments: &[&str]) -> Output {
        let mut command = Command::new("sh");
        command
            .args([
                "-c",
                r#"trap '' XFSZ; ulimit -f 2; exec "$0" "$@""#,
                env!("CARGO_BIN_EXE_tauceti"),
            ])
            .args(arguments);
        command.current_dir(self.0.path()).env("TAUCETI_HOME", self.path("home")).output().unwrap()
    }

    /// Its stdout. It must succeed with nothing on stderr.
    #[track_caller]
    pub fn text(&self, arguments: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{arguments:?}");
        assert!(output.status.success(), "{arguments:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Its stdout. It must succeed, and say `warning` on stderr.
    #[track_caller]
    pub fn warns(&self, arguments: &[&str], warning: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && said.contains(warning), "{arguments:?}: {said}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn json_lines(&self, arguments: &[&str]) -> Vec<Value> {
        let text = self.text(&[arguments, &["--json"]].concat());
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        let [value] = self.json_lines(arguments).try_into().unwrap();
        value
    }

    /// Checks that it exits with 1 and one line that holds `cause`.
    #[track_caller]
    pub fn refuses(&self, arguments: &[&str], cause: &str) {
        assert_refusal(&self.command(arguments).output().unwrap(), cause);
    }
}

#[track_caller]
pub fn assert_refusal(output: &Output, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}

/// A command line as a shell would split it, with `_` for a space inside quotes.
pub fn split(line: &str) -> Vec<&'static str> {
    line.split(' ').map(|word| &*word.replace('_', " ").leak()).collect()
}
