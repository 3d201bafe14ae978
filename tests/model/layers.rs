//! The import graph of `src`: layered, and without cycles. Re-exports are followed to the file that
//! defines each item.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path below `crate`, or the segments of a path in the source.
type Segments = Vec<String>;
type ImportGraph = BTreeMap<Segments, BTreeSet<Segments>>;

/// Each child of these modules may use only the children declared above it.
const LAYERED_MODULES: [&[&str]; 2] = [&[], &["sim"]];

#[derive(Default)]
struct Module {
    children: Vec<String>,
    /// The path that each `use` binds to a name.
    bindings: BTreeMap<String, Segments>,
    /// Every path that the code mentions, apart from re-exports.
    paths: Vec<Segments>,
}

fn split_path(text: &str) -> Segments {
    text.split("::").map(|segment| segment.trim().to_owned()).collect()
}

/// Expands `a::{b, c::{d, e}}` into `a::b`, `a::c::d` and `a::c::e`.
fn expand_use_tree(tree: &str) -> Vec<String> {
    let mut prefixes = vec![String::new()];
    let (mut paths, mut item) = (Vec::new(), String::new());
    for character in tree.chars().chain([',']) {
        let path = format!("{}{}", prefixes.concat(), item.trim());
        match character {
            '{' => prefixes.push(std::mem::take(&mut item).trim().to_owned()),
            ',' | '}' => {
                let is_empty = std::mem::take(&mut item).trim().is_empty();
                paths.extend((!is_empty).then(|| path.trim_end_matches("::self").to_owned()));
                prefixes.truncate(prefixes.len() - usize::from(character == '}'));
            }
            _ => item.push(character),
        }
    }
    paths
}

fn parse_module(source: &str) -> Module {
    let mut module = Module::default();
    let mut lines = source.lines().map(|line| line.split("//").next().unwrap().trim());
    while let Some(line) = lines.next() {
        let is_public = line.starts_with("pub");
        let item = if is_public { line.split_once(' ').map_or("", |(_, rest)| rest) } else { line };
        if let Some(name) = item.strip_prefix("mod ").and_then(|rest| rest.strip_suffix(';')) {
            module.children.push(name.to_owned());
        } else if let Some(start) = item.strip_prefix("use ") {
            let mut tree = start.to_owned();
            while !tree.ends_with(';') {
                tree += lines.next().unwrap();
            }
            for path in expand_use_tree(tree.trim_end_matches(';')) {
                let name = path.rsplit([':', ' ']).next().unwrap().to_owned();
                let segments = split_path(path.split(" as ").next().unwrap());
                module.paths.extend((!is_public).then(|| segments.clone()));
                module.bindings.insert(name, segments);
            }
        } else {
            let words = line
                .split(|character: char| !character.is_alphanumeric() && !"_:".contains(character));
            module.paths.extend(words.filter(|word| word.contains("::")).map(split_path));
        }
    }
    module
}

struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    fn load(read_source: &impl Fn(&[String]) -> String) -> Self {
        let (mut modules, mut pending) = (BTreeMap::new(), vec![Segments::new()]);
        while let Some(path) = pending.pop() {
            let module = parse_module(&read_source(&path));
            pending.extend(
                module
                    .children
                    .iter()
                    .map(|child| [&path[..], std::slice::from_ref(child)].concat()),
            );
            modules.insert(path, module);
        }
        Self(modules)
    }

    /// The module that defines what `path` names in `scope`, or `None` if that is another crate.
    fn resolve(&self, scope: &[String], path: &[String], is_relative: bool) -> Option<Segments> {
        let Some((first, rest)) = path.split_first() else { return Some(scope.to_vec()) };
        let module = &self.0[scope];
        match first.as_str() {
            "crate" => self.resolve(&[], rest, false),
            "self" => self.resolve(scope, rest, false),
            "super" => self.resolve(scope.split_last()?.1, rest, false),
            // A function may have the name of a module.
            _ if module.children.contains(first)
                && !(rest.is_empty() && module.bindings.contains_key(first)) =>
            {
                self.resolve(&[scope, &path[..1]].concat(), rest, false)
            }
            _ => match module.bindings.get(first) {
                Some(binding) if binding[0] != *first || module.children.contains(first) => {
                    self.resolve(scope, &[binding, rest].concat(), true)
                }
                _ => (!is_relative).then(|| scope.to_vec()),
            },
        }
    }

    fn build_graph(&self) -> ImportGraph {
        let list_imports = |scope: &Segments, module: &Module| {
            let imports = module.paths.iter().filter_map(|path| self.resolve(scope, path, true));
            imports.filter(|import| import != scope).collect()
        };
        self.0.iter().map(|(scope, module)| (scope.clone(), list_imports(scope, module))).collect()
    }
}

fn load_shoal() -> Crate {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    Crate::load(&|path| {
        let stem = root.join(if path.is_empty() { "lib".to_owned() } else { path.join("/") });
        let source = fs::read_to_string(stem.with_extension("rs"));
        source.or_else(|_| fs::read_to_string(stem.join("mod.rs"))).unwrap()
    })
}

fn list_edges_in_cycles(graph: &ImportGraph) -> Vec<String> {
    let mut edges = Vec::new();
    for start in graph.keys() {
        let (mut visited, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(module) = pending.pop() {
            if graph[module].contains(start) {
                edges.push(format!("{} -> {}", module.join("::"), start.join("::")));
            }
            pending.extend(
                graph[module].iter().filter(|&import| import != start && visited.insert(import)),
            );
        }
    }
    edges.sort();
    edges
}

#[test]
fn files_have_no_import_cycle() {
    let graph = load_shoal().build_graph();
    assert!(graph.values().flatten().count() > 500);
    let edges = list_edges_in_cycles(&graph);
    assert!(edges.is_empty(), "{edges:#?}");
}

#[test]
fn layers_use_only_those_declared_above_them() {
    let shoal = load_shoal();
    let mut violations = Vec::new();
    for parent in LAYERED_MODULES.map(|path| Vec::from_iter(path.iter().map(ToString::to_string))) {
        let get_rank = |module: &Segments| {
            let layer = module.strip_prefix(&parent[..])?.first()?;
            shoal.0[&parent].children.iter().position(|child| child == layer)
        };
        for (module, imports) in shoal.build_graph() {
            let Some(rank) = get_rank(&module) else { continue };
            let upward_imports = imports.iter().filter(|import| get_rank(import) > Some(rank));
            violations.extend(
                upward_imports
                    .map(|import| format!("{} -> {}", module.join("::"), import.join("::"))),
            );
        }
    }
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn cycle_is_found_through_a_reexport_and_an_inline_path() {
    let read_source = |path: &[String]| {
        match path.join("::").as_str() {
            "" => "mod a;\npub mod b;\nmod c;",
            "a" => "use crate::{\nc::Leaf,\nb::Item as Renamed,\n};",
            "b" => "mod inner;\npub use inner::Item;",
            "b::inner" => "use std::fmt;\nfn f() { crate::a::g() } // crate::c::h()",
            _ => "",
        }
        .to_owned()
    };
    assert_eq!(
        list_edges_in_cycles(&Crate::load(&read_source).build_graph()),
        ["a -> b::inner", "b::inner -> a"]
    );
}
