//! Hints for misspelt names, and serde's messages in the terms of the file format.

use super::characters::describe_confusable_character;

/// The hint for the unknown name `input`: the closest of `candidates`, or else all of them.
pub fn suggest_name<'a>(input: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let suggestion = find_closest_name(input, &candidates.into_iter().collect::<Vec<_>>());
    match describe_confusable_character(input) {
        Some(description) => format!("it contains {description}; {suggestion}"),
        None => suggestion,
    }
}

fn find_closest_name(input: &str, candidates: &[&str]) -> String {
    let input: String = input.to_lowercase().chars().take(100).collect();
    let similarity =
        |name: &str| strsim::normalized_damerau_levenshtein(&input, &name.to_lowercase());
    let best = candidates.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
    match best {
        Some(name) if similarity(name) >= 0.5 => format!("did you mean `{name}`?"),
        Some(_) => format!("expected one of `{}`", candidates.join("`, `")),
        None => "there are none".to_owned(),
    }
}

/// Replaces the Rust type names in a deserialization error with TOML's terms.
pub(super) fn rewrite_serde_message(message: &str) -> String {
    for (prefix, noun) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        if let Some((input, candidates)) =
            message.strip_prefix(prefix).and_then(|rest| rest.rsplit_once("`, expected "))
        {
            let candidates = candidates.split('`').skip(1).step_by(2);
            return format!("unknown {noun} `{input}`; {}", suggest_name(input, candidates));
        }
    }
    [
        ("expected f32", "expected a number"),
        ("expected f64", "expected a number"),
        ("expected u32", "expected a whole number"),
        ("expected usize", "expected a whole number"),
        ("expected a boolean", "expected true or false"),
        ("expected a sequence", "expected a list in [ ], or a [[table]] with double brackets"),
        ("expected a map", "expected a table, such as [species.sardine]"),
        ("missing field", "missing key"),
        ("invalid type: map", "found a table"),
        ("invalid type: sequence", "found a list"),
        ("invalid type: ", "found the "),
        ("invalid value: ", "found the "),
        ("floating point", "number"),
    ]
    .iter()
    .fold(message.trim_end().to_owned(), |message, (from, to)| message.replace(from, to))
}
