//! The operating system's Lua source. Programs can require those in `lib`, but not the kernel's.

macro_rules! modules {
    ($($folder:literal: [$($name:literal),+]),+) => {
        &[$($((
            concat!($folder, ".", $name),
            include_str!(concat!("../../../assets/arcade/rom/", $folder, "/", $name, ".lua")),
        )),+),+]
    };
}

const MODULES: &[(&str, &str)] = modules!(
    "kernel": [
        "boot", "devices", "guard", "handlers", "line_editor", "loader", "metered", "patterns",
        "processes", "scheduler", "standard", "tables", "trace"
    ],
    "lib": [
        "bit32", "colors", "component", "computer", "ecs", "event", "filesystem", "galaxy", "io",
        "keyboard", "note", "os", "pixels", "process", "scores", "serialization", "service",
        "shell", "sides", "sound", "term", "text", "thread", "transforms", "unicode", "uuid"
    ]
);

/// The chunk's name starts with `[rom]`, which is how the kernel tells its own calls from a program's.
pub fn compile(
    lua: &mlua::Lua,
    module: &str,
    environment: mlua::Table,
) -> mlua::Result<Option<mlua::Function>> {
    let Some((_, source)) = MODULES.iter().find(|(name, _)| *name == module) else {
        return Ok(None);
    };
    lua.load(*source)
        .set_name(format!("=[rom] {module}"))
        .set_environment(environment)
        .into_function()
        .map(Some)
}
