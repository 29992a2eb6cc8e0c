//! The rules of `docs/architecture.md`, checked against every path that the source spells out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const LAYERS: [&str; 12] = [
    "galaxy", "system", "flight", "arcade", "tasks", "logbook", "render", "universe", "state",
    "ui", "app", "cli",
];

type Module = Vec<String>;

/// Each module, with the modules that its `crate::` and `super::` paths lead into. Unit tests are exempt.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&source).min_depth(2).into_iter().map(Result::unwrap);
    let mut imports = BTreeMap::new();
    for file in files.filter(|file| file.path().extension().is_some_and(|end| end == "rs")) {
        let path = file.path().strip_prefix(&source).unwrap().with_extension("");
        let parts = path.iter().map(|part| part.display().to_string());
        let module: Module = parts.filter(|part| part != "mod").collect();
        let text = std::fs::read_to_string(file.path()).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests").next().unwrap();
        let code: String = code.lines().map(|line| line.split("//").next().unwrap()).collect();
        imports.insert(module.clone(), targets(&module, &code));
    }
    imports
}

fn targets(module: &[String], code: &str) -> BTreeSet<Module> {
    let is_in_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
    let mut targets = BTreeSet::new();
    for (start, _) in code.match_indices("crate::").chain(code.match_indices("super::")) {
        if code[..start].ends_with(is_in_path) {
            continue;
        }
        let (path, rest) = code[start..].split_at(code[start..].find(|c| !is_in_path(c)).unwrap());
        let mut base = module.to_vec();
        for part in path.split("::").filter(|part| !part.is_empty()) {
            match part {
                "crate" => base.clear(),
                "super" => _ = base.pop(),
                name => base.push(name.to_owned()),
            }
        }
        let group = rest.strip_prefix('{').filter(|_| path.ends_with("::"));
        let members = group.map_or("", |group| group.split('}').next().unwrap()).split(',');
        let first_name = |member: &str| member.trim().split("::").next().unwrap().to_owned();
        targets.extend(members.map(|member| [base.clone(), vec![first_name(member)]].concat()));
    }
    targets
}

#[test]
fn a_layer_imports_only_from_those_before_it() {
    let rank = |module: &Module| LAYERS.iter().position(|layer| *layer == module[0]);
    let imports = imports();
    assert!(imports.values().map(BTreeSet::len).sum::<usize>() > 1000);
    for (module, targets) in &imports {
        let own = rank(module).unwrap_or_else(|| panic!("{module:?} is in no layer"));
        let upward: Vec<_> = targets.iter().filter(|target| rank(target) > Some(own)).collect();
        assert!(upward.is_empty(), "{module:?} imports {upward:?}");
    }
}

#[test]
fn no_folders_side_by_side_import_one_another_in_a_circle() {
    let imports = imports();
    let is_folder = |path: &[String]| {
        imports.keys().any(|module| module.len() > path.len() && module.starts_with(path))
    };
    let mut edges = BTreeSet::new();
    for (module, target) in
        imports.iter().flat_map(|(module, all)| all.iter().map(move |target| (module, target)))
    {
        let shared = module.iter().zip(target).take_while(|(one, other)| one == other).count();
        let sides = module.get(..=shared).zip(target.get(..=shared));
        edges.extend(sides.filter(|(from, to)| is_folder(from) && is_folder(to)));
    }
    assert!(edges.len() > 30);
    // Peeling off the folders that import nothing leaves only circles.
    while let Some(&(_, leaf)) =
        edges.iter().find(|(_, to)| edges.iter().all(|(from, _)| from != to))
    {
        edges.retain(|&(_, to)| to != leaf);
    }
    assert!(edges.is_empty(), "{edges:#?}");
}
