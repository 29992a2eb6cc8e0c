//! Graphics drivers that fail as real ones do, built from the C beside this file.

use std::path::PathBuf;
use std::process::Command;

use serde_json::json;

use super::program::Program;

/// Mesa's software Vulkan, which loses its device when it is told to.
pub struct FaultyVulkan<'a>(&'a Program);

impl<'a> FaultyVulkan<'a> {
    pub fn build(program: &'a Program) -> Self {
        let library = compile(program, include_str!("faulty_vulkan.c"), "faulty_vulkan.so");
        let driver = json!({"library_path": library, "api_version": "1.1.0"});
        program
            .write("icd.json", json!({"file_format_version": "1.0.0", "ICD": driver}).to_string());
        Self(program)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.0.command(arguments);
        let manifests = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"];
        command.envs(manifests.map(|name| (name, self.0.path("icd.json"))));
        command.env("WGPU_BACKEND", "vulkan");
        command
    }

    pub fn lose_device_after(&self, submissions: u32) {
        self.0.write("lose-after", submissions.to_string());
    }

    pub fn has_lost_device(&self) -> bool {
        !self.0.path("lose-after").exists()
    }

    pub fn lose_every_device(&self) {
        self.0.write("lose-always", "");
    }
}

/// Returns a folder for `LD_LIBRARY_PATH`.
pub fn broken_egl(program: &Program) -> PathBuf {
    compile(program, include_str!("broken_egl.c"), "libEGL.so.1");
    program.path("")
}

fn compile(program: &Program, source: &str, library: &str) -> PathBuf {
    program.write("driver.c", source);
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "driver.c", "-ldl", "-o", library]);
    assert!(compiler.current_dir(program.path("")).status().expect("cc is installed").success());
    program.path(library)
}
