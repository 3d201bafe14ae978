//! The model's fingerprint: a hash of its code and of the locked versions of the crates that it uses.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use xxhash_rust::xxh3::xxh3_64;

/// Hashes the tokens of `sources`, and the entries of `lock_file` for the crates that they name and
/// for those crates' dependencies. Comments, layout and line endings do not affect the result.
pub fn hash_model(sources: &[String], lock_file: &str) -> u64 {
    let mut tokens = Vec::new();
    for source in sources {
        let source = source.replace("\r\n", "\n");
        match source.parse() {
            Ok(stream) => flatten_tokens(stream, &mut tokens),
            // The compiler reports the syntax error, with its position.
            Err(_) => tokens.push(source),
        }
    }
    let lock_file = lock_file.replace("\r\n", "\n");
    let packages: Vec<_> = lock_file.split("[[package]]").skip(1).map(Package::parse).collect();
    let is_named_by_model = |dependency: &&str| {
        let crate_name = dependency.split(' ').next().unwrap_or_default().replace('-', "_");
        tokens.array_windows().any(|[name, colon]| *name == crate_name && colon == ":")
    };
    let root = packages.iter().filter(|package| package.name == env!("CARGO_PKG_NAME"));
    let direct_dependencies = root.flat_map(|package| package.dependencies.iter().copied());
    let mut pending: Vec<&str> = direct_dependencies.filter(is_named_by_model).collect();
    let mut locked_crates = BTreeSet::new();
    while let Some(dependency) = pending.pop() {
        for package in packages.iter().filter(|package| package.matches(dependency)) {
            let revision = package.source.split_once('#').map_or("", |(_, revision)| revision);
            if locked_crates.insert(format!("{} {} {revision}", package.name, package.version)) {
                pending.extend(&package.dependencies);
            }
        }
    }
    tokens.extend(locked_crates);
    xxh3_64(tokens.join("\0").as_bytes())
}

/// Appends the text of each token. Doc comments, which are lexed as `#[doc = ...]`, are left out.
fn flatten_tokens(stream: TokenStream, tokens: &mut Vec<String>) {
    for token in stream {
        match token {
            TokenTree::Group(group) if is_doc_attribute(&group, tokens) => {
                tokens.pop_if(|token| token == "!");
                tokens.pop();
            }
            TokenTree::Group(group) => {
                tokens.push(format!("<{:?}", group.delimiter()));
                flatten_tokens(group.stream(), tokens);
                tokens.push(format!("{:?}>", group.delimiter()));
            }
            token => tokens.push(token.to_string()),
        }
    }
}

fn is_doc_attribute(group: &Group, preceding_tokens: &[String]) -> bool {
    group.delimiter() == Delimiter::Bracket
        && preceding_tokens.iter().rfind(|token| *token != "!").is_some_and(|token| token == "#")
        && matches!(group.stream().into_iter().next(), Some(TokenTree::Ident(name)) if name == "doc")
}

/// One `[[package]]` of `Cargo.lock`, which Cargo writes with one value on each line.
struct Package<'a> {
    name: &'a str,
    version: &'a str,
    /// For a Git dependency, it ends in `#REVISION`.
    source: &'a str,
    /// Each is a name, then a version if the name is ambiguous.
    dependencies: Vec<&'a str>,
}

impl<'a> Package<'a> {
    fn parse(text: &'a str) -> Self {
        let get_values = |prefix: &'static str| {
            text.lines().filter_map(move |line| line.strip_prefix(prefix)?.split('"').next())
        };
        let get_value = |prefix| get_values(prefix).next().unwrap_or_default();
        Self {
            name: get_value("name = \""),
            version: get_value("version = \""),
            source: get_value("source = \""),
            dependencies: get_values(" \"").collect(),
        }
    }

    fn matches(&self, dependency: &str) -> bool {
        dependency.split(' ').zip([self.name, self.version]).all(|(left, right)| left == right)
    }
}
