//! Links a shader to WGSL. Shaders are written in WESL, which is WGSL with `import` and `@if`.
//!
//! A shader imports shared code from `package::lib`, and the values that Rust gives it from
//! `constants`. The one condition is `OPENGL`.

use std::hash::{Hash, Hasher};

use wesl::syntax::{ModulePath, PathOrigin};
use wesl::{CompileOptions, EscapeMangler, VirtualResolver};

use super::Gpu;
use super::library::LIBRARY;

/// A file and a choice of its constants.
#[derive(Clone, Copy, Debug)]
pub struct Shader {
    pub name: &'static str,
    pub source: &'static str,
    pub constants: &'static [(&'static str, Constant)],
}

#[derive(Clone, Copy, Debug)]
pub enum Constant {
    Bool(bool),
    U32(u32),
    F32(f32),
}

/// Its name stands for its source.
impl Hash for Shader {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
        for &(_, value) in self.constants {
            state.write_u32(match value {
                Constant::Bool(value) => value.into(),
                Constant::U32(value) => value,
                Constant::F32(value) => value.to_bits(),
            });
        }
    }
}

/// `shader!("glow", MAX_HEIGHT: F32 = 3.0)` is `shaders/glow.wesl`, with that constant.
macro_rules! shader {
    ($name:literal $(, $constant:ident: $kind:ident = $value:expr)* $(,)?) => {
        $crate::render::Shader {
            name: $name,
            source: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wesl")),
            constants: &[$((stringify!($constant), $crate::render::Constant::$kind($value))),*],
        }
    };
}
pub(crate) use shader;

impl Shader {
    /// Only what its entry points use is kept.
    ///
    /// # Panics
    /// If it has a syntax error or a bad import. Shaders are built in, and a test links them all.
    pub fn link(&self, is_opengl: bool) -> String {
        let in_package = |parts: &[&str]| {
            ModulePath::new(PathOrigin::Absolute, parts.iter().map(|&part| part.into()).collect())
        };
        let root = in_package(&[self.name]);
        let mut modules = VirtualResolver::new();
        modules.add_module(root.clone(), self.source.into());
        for &(name, source) in LIBRARY {
            modules.add_module(in_package(&["lib", name]), source.into());
        }
        modules.add_module(
            ModulePath::new(PathOrigin::Package("constants".into()), Vec::new()),
            self.constants.iter().map(declaration).collect::<String>().into(),
        );

        // wgpu validates the result.
        let mut options = CompileOptions { validate: false, ..Default::default() };
        options.features.flags.insert("OPENGL".into(), is_opengl.into());
        match wesl::compile(&root, &modules, &EscapeMangler, &options) {
            Ok(linked) => linked.to_string(),
            Err(error) => panic!("the shader `{}` does not link: {error}", self.name),
        }
    }
}

impl Gpu {
    pub fn shader_module(&self, shader: &Shader) -> wgpu::ShaderModule {
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(shader.name),
            source: wgpu::ShaderSource::Wgsl(shader.link(self.is_opengl).into()),
        })
    }
}

fn declaration((name, value): &(&str, Constant)) -> String {
    match value {
        Constant::Bool(value) => format!("const {name}: bool = {value};"),
        Constant::U32(value) => format!("const {name}: u32 = {value};"),
        Constant::F32(value) => format!("const {name}: f32 = {value:?};"),
    }
}
