use std::fs;
use std::path::Path;

use tauceti::cli::BASELINE_SHADERS;
use tauceti::render::Shader;
use wgpu::naga::{front, valid};

fn shaders() -> impl Iterator<Item = Shader> {
    tauceti::render::shaders().chain(BASELINE_SHADERS)
}

/// It also leaves the WGSL where `scripts/check-shaders` gives it to Chromium's compiler.
#[test]
fn every_shader_links_and_is_valid_with_no_optional_capability() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("shaders");
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    for (index, shader) in shaders().enumerate() {
        for (is_opengl, suffix) in [(false, ""), (true, "-gl")] {
            let source = shader.link(is_opengl);
            let path = folder.join(format!("{}-{index}{suffix}.wgsl", shader.name));
            fs::write(&path, &source).unwrap();
            let module = front::wgsl::parse_str(&source)
                .unwrap_or_else(|error| panic!("{path:?}: {}", error.emit_to_string(&source)));
            valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty())
                .validate(&module)
                .unwrap_or_else(|error| panic!("{path:?}: {}", error.emit_to_string(&source)));
            assert!(!module.entry_points.is_empty(), "{path:?}");
        }
    }
}

#[test]
fn every_shader_file_is_one_that_is_checked() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders")).unwrap() {
        let path = entry.unwrap().path();
        let is_checked = |shader: Shader| path.file_stem().unwrap() == shader.name;
        assert!(path.is_dir() || shaders().any(is_checked), "{path:?}");
    }
}
