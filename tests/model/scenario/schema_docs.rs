//! Generates the tables of `docs/scenario.md` from the schema. With `SHOAL_UPDATE_DOCS` set, the
//! test rewrites the page instead of failing.

use std::collections::BTreeMap;
use std::{env, fs};

use shoal::scenario::TABLE_SCHEMAS;
use shoal::scenario::schema::{Fallback, Group, KeySchema, ValueRange, Widget};
use toml::{Table, Value};

use crate::support::create_simulation;

const PAGE_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scenario.md");
const COLUMN_HEADERS: [&str; 6] = ["Key", "Default", "Unit", "Range", "In the editor", "Meaning"];

type Row = [String; COLUMN_HEADERS.len()];

fn format_value(value: &Value) -> String {
    match value {
        Value::Float(number) => number.to_string(),
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(format_value)).join(", "))
        }
        other => other.to_string(),
    }
}

fn format_default(key: &KeySchema, defaults: &Table) -> String {
    match (key.fallback, defaults.get(key.name)) {
        (Fallback::Required, _) => "Required".to_owned(),
        (Fallback::Described(description), _) => description.to_owned(),
        (Fallback::Number(number), _) => number.to_string(),
        (_, Some(value @ (Value::Integer(_) | Value::Float(_)))) => format_value(value),
        (_, Some(value)) if value.as_str() != Some("") => format!("`{}`", format_value(value)),
        _ => String::new(),
    }
}

fn format_range(key: &KeySchema) -> String {
    match (key.range, key.widget) {
        (ValueRange::Real(min, max), _) => format!("{min} to {max}"),
        (ValueRange::Integer(min, max), _) => format!("{min} to {max}"),
        (ValueRange::PerAxis(ranges), _) => {
            ranges.map(|(min, max)| format!("{min} to {max}")).join(", ")
        }
        (ValueRange::WithinSight, _) => "0 to `sight`".to_owned(),
        (_, Widget::Choice(choices)) => format!("`\"{}\"`", choices.join("\"`, `\"")),
        _ => String::new(),
    }
}

fn format_widget(widget: Widget) -> String {
    match widget {
        Widget::Sliders { max: None, min, .. } => format!("{min} to `sight`"),
        Widget::Sliders { count: 1, min, max: Some(max) } => format!("{min} to {max}"),
        Widget::Sliders { count, min, max: Some(max) } => format!("{count} x {min} to {max}"),
        Widget::Switch => "A switch".to_owned(),
        Widget::Colour => "A colour".to_owned(),
        Widget::Text => "Text".to_owned(),
        Widget::Choice(_) | Widget::None => String::new(),
    }
}

/// Omits the columns that are empty in every row.
fn format_table(rows: &[Row]) -> String {
    let is_used = |&column: &usize| rows.iter().any(|row| !row[column].is_empty());
    let columns = Vec::from_iter((0..COLUMN_HEADERS.len()).filter(is_used));
    let format_row = |row: &Row| {
        let cells = String::from_iter(columns.iter().map(|&column| format!(" {} |", row[column])));
        format!("|{}\n", cells.replace("  |", " |"))
    };
    let header = format_row(&COLUMN_HEADERS.map(String::from));
    let body = String::from_iter(rows.iter().map(format_row));
    format!("{header}|{}\n{body}", "---|".repeat(columns.len()))
}

/// The rows of each table and group, by the comment that marks their position in the page.
fn generate_rows() -> BTreeMap<String, Vec<Row>> {
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    for table in TABLE_SCHEMAS {
        let defaults = (table.get_defaults)();
        let header = if table.header.is_empty() { "top level" } else { table.header };
        for key in table.keys {
            let marker = match key.group {
                Group::General => format!("<!-- Generated: {header} -->"),
                group => format!("<!-- Generated: {header}, {} -->", group.title()),
            };
            rows.entry(marker).or_default().push([
                format!("`{}`", key.name),
                format_default(key, &defaults),
                key.unit.to_owned(),
                format_range(key),
                format_widget(key.widget),
                key.format_help(),
            ]);
        }
    }
    rows
}

fn regenerate_page(page: &str) -> String {
    let (mut rows, mut output, mut lines) =
        (generate_rows(), String::new(), page.lines().peekable());
    while let Some(line) = lines.next() {
        output += &format!("{line}\n");
        if line.starts_with("<!-- Generated") {
            output += &format_table(&rows.remove(line).expect(line));
            while lines.next_if(|line| line.starts_with('|')).is_some() {}
        }
    }
    assert!(rows.is_empty(), "the page lacks the markers {:?}", rows.keys());
    output
}

#[test]
fn page_tables_match_the_schema() {
    let page = fs::read_to_string(PAGE_PATH).unwrap();
    let expected = regenerate_page(&page);
    if env::var_os("SHOAL_UPDATE_DOCS").is_some() {
        return fs::write(PAGE_PATH, expected).unwrap();
    }
    let hint = "docs/scenario.md is stale: run this test with SHOAL_UPDATE_DOCS=1";
    for (actual_line, expected_line) in page.lines().zip(expected.lines()) {
        assert_eq!(actual_line, expected_line, "{hint}");
    }
    assert_eq!(page.lines().count(), expected.lines().count(), "{hint}");
}

#[test]
fn page_example_runs() {
    let page = include_str!("../../../docs/scenario.md");
    let example = page.split("```").nth(1).unwrap().strip_prefix("toml").unwrap();
    assert_eq!(create_simulation(example).census().alive(), 604);
}
