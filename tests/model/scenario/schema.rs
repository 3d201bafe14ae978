//! The schema agrees with the serde structs and with the validator.

use std::collections::BTreeSet;

use shoal::scenario::schema::{Fallback, Schema, TableSchema, ValueRange, Widget};
use shoal::scenario::{Relationship, Scenario, ScenarioError, Setting, Source, TABLE_SCHEMAS};
use toml::Value;

/// Has one of every table, and the prerequisites of every relationship key.
const ALL_TABLES: &str = "
    terrain = {}
    plankton = {}
    species.fish = { metabolism = 0.1, graze = 0.1, mate_time = 9, lifespan = 99, hunts = true, genes.mass = {} }
    detritus = {}
    fisheries = [{ species = 'fish', rate = 1 }]
    reserves = [{ centre = [1, 1], radius = 1 }]
    events = [{ time = 1, command = 'count fish 1' }]
    relationships = [{ kind = 'predation', actor = 'fish', target = 'fish' }]
    animals = [{ species = 'fish', position = [9, 30, 9] }]
    sculpting = [{ brush = 'raise', radius = 1, path = [[1, 1]] }]";

fn create_scenario() -> Scenario {
    Source { name: "all.toml".to_owned(), text: ALL_TABLES.to_owned() }.parse().unwrap()
}

/// The dotted path of `key` in the instance of `table` in [`ALL_TABLES`].
fn format_path(table: &TableSchema, key: &str) -> String {
    let path = table
        .header
        .replace("]]", ".0")
        .replace(['[', ']'], "")
        .replace("NAME", "fish")
        .replace("TRAIT", "mass");
    format!("{path}.{key}").trim_start_matches('.').to_owned()
}

fn apply_setting(key: &str, value: impl Into<Value>) -> Result<Scenario, ScenarioError> {
    create_scenario().with_settings(&[Setting { key: key.to_owned(), value: Some(value.into()) }])
}

/// The field or variant names that serde lists when it rejects an unknown one.
fn list_expected_names(error: &ScenarioError) -> BTreeSet<String> {
    let message = error.to_string();
    let (_, names) = message.split_once("expected one of ").expect(&message);
    names.split('`').skip(1).step_by(2).map(String::from).collect()
}

#[test]
fn every_serde_field_has_a_schema_entry() {
    for table in &TABLE_SCHEMAS {
        let error = apply_setting(&format_path(table, "00000000"), 1).unwrap_err();
        let names = table.keys.iter().map(|key| key.name).chain(table.subtables.iter().copied());
        let expected = BTreeSet::from_iter(names.map(String::from));
        assert_eq!(list_expected_names(&error), expected, "{}", table.header);
        for name in table.subtables {
            let has_schema = |other: &TableSchema| {
                other
                    .header
                    .trim_end_matches(']')
                    .trim_end_matches(".TRAIT")
                    .trim_end_matches(".NAME")
                    .ends_with(name)
            };
            assert!(TABLE_SCHEMAS.iter().any(has_schema), "`{name}` has no schema");
        }
    }
}

#[test]
fn choices_are_the_serde_variants() {
    let mut checked_count = 0;
    for table in &TABLE_SCHEMAS {
        for key in table.keys {
            let Widget::Choice(choices) = key.widget else { continue };
            let error = apply_setting(&format_path(table, key.name), "00000000").unwrap_err();
            let expected = BTreeSet::from_iter(choices.iter().map(ToString::to_string));
            assert_eq!(list_expected_names(&error), expected, "{}", key.name);
            checked_count += 1;
        }
    }
    assert!(checked_count >= 9, "{checked_count}");
}

#[test]
fn required_keys_are_those_that_cannot_be_removed() {
    for table in &TABLE_SCHEMAS {
        for key in table.keys {
            let setting = Setting { key: format_path(table, key.name), value: None };
            let result = create_scenario().with_settings(&[setting]);
            let is_missing = result.is_err_and(|error| error.to_string().contains("missing key"));
            assert_eq!(is_missing, key.fallback == Fallback::Required, "{}", key.name);
        }
    }
}

#[test]
fn range_bounds_are_inclusive_and_enforced() {
    let mut checked_count = 0;
    for table in &TABLE_SCHEMAS {
        for key in table.keys {
            let (min, max) = match key.range {
                ValueRange::Real(min, max) => (min, max),
                ValueRange::Integer(min, max) if max < 1 << 32 => (min as f64, max as f64),
                _ => continue,
            };
            // Another rule may reject the key first, so only this message counts.
            let is_out_of_range = |number: f64| {
                let value = match key.name {
                    "corners" => Value::from(vec![number; 4]),
                    "velocity" => Value::from(vec![number; 3]),
                    "centre" => Value::from(vec![number; 2]),
                    "path" => Value::from(vec![vec![number; 2]]),
                    _ => Value::from(number),
                };
                let path = format_path(table, key.name);
                let message = format!("{path} must be from {min} to {max}");
                apply_setting(&path, value).is_err_and(|error| error.to_string().contains(&message))
            };
            assert!(!is_out_of_range(min) && !is_out_of_range(max), "{}", key.name);
            // A relationship's kind and dependencies are checked before its ranges.
            if key.kinds.is_empty() {
                assert!(is_out_of_range(2.0 * max), "{}", key.name);
                checked_count += 1;
            }
        }
    }
    assert!(checked_count > 40, "{checked_count}");
}

#[test]
fn relationship_keys_apply_to_exactly_the_listed_kinds() {
    for key in Relationship::SCHEMA.keys.iter().filter(|key| !key.kinds.is_empty()) {
        for kind in ["predation", "parasitism", "commensalism", "mutualism"] {
            let value = if key.widget == Widget::Switch { "true" } else { "1" };
            let mut lines = vec![format!("kind={kind}"), format!("{}={value}", key.name)];
            lines.extend((kind == "predation").then(|| "time=1".to_owned()));
            let parse = |line| format!("relationships.0.{line}").parse::<Setting>().unwrap();
            let result = create_scenario().with_settings(&Vec::from_iter(lines.iter().map(parse)));
            assert_eq!(result.is_ok(), key.applies_to(kind), "{} for {kind}", key.name);
        }
    }
}
