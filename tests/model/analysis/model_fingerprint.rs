//! The fingerprint by which a sweep recognises the model that wrote its rows.

#[path = "../../../build/fingerprint.rs"]
mod fingerprint;

const SOURCE: &str =
    "use rand::Rng;\nfn get_speed() -> f32 {\n    (1.5 + 2.0) * \"a // b\nc\".len()\n}\n";
const LOCK_FILE: &str = include_str!("../../../Cargo.lock");

fn hash_source(source: &str) -> u64 {
    fingerprint::hash_model(&[source.to_owned()], LOCK_FILE)
}

#[test]
fn comments_layout_and_line_endings_keep_the_fingerprint() {
    for source in [
        format!("//! Module.\n{SOURCE}// End.\n"),
        SOURCE.replace("fn ", "/// Documentation of `clap::Args`.\nfn /* inline */ "),
        SOURCE.replace(" + ", "\n        + "),
        SOURCE.replace('\n', "\r\n"),
    ] {
        assert_eq!(hash_source(&source), hash_source(SOURCE), "{source}");
    }
    let lock_file = LOCK_FILE.replace('\n', "\r\n");
    assert_eq!(fingerprint::hash_model(&[SOURCE.to_owned()], &lock_file), hash_source(SOURCE));
}

#[test]
fn code_changes_alter_the_fingerprint() {
    for (old, new) in
        [("1.5", "1.6"), ("(1.5 + 2.0)", "1.5 + (2.0)"), ("// b", "// c"), ("fn", "#[inline] fn")]
    {
        assert_ne!(hash_source(&SOURCE.replace(old, new)), hash_source(SOURCE), "{new}");
    }
}

#[test]
fn only_crates_that_the_model_depends_on_alter_the_fingerprint() {
    for (name, is_dependency) in [("rand", true), ("rand_core", true), ("clap", false)] {
        // Another version of each locked crate of that name, wherever the file refers to it.
        let lock_file = LOCK_FILE
            .replace(
                &format!("name = \"{name}\"\nversion = \""),
                &format!("name = \"{name}\"\nversion = \"9"),
            )
            .replace(&format!(" \"{name} "), &format!(" \"{name} 9"));
        assert!(lock_file != LOCK_FILE);
        let fingerprint = fingerprint::hash_model(&[SOURCE.to_owned()], &lock_file);
        assert_eq!(fingerprint != hash_source(SOURCE), is_dependency, "{name}");
    }
}
