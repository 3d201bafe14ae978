//! The text of a `.prj` file: well-known text (WKT) 1 or 2, or ArcInfo's `key value` lines.

use super::definition::{Crs, US_SURVEY_FOOT, Unit, parse_length_unit};
use crate::terrain::import::options::Direction;

pub fn parse(text: &str) -> Crs {
    let text = text.to_uppercase();
    if text.contains('[') { parse_wkt(&text) } else { parse_arcinfo(&text) }
}

/// Visits each `KEYWORD[ARGUMENT, ...]` at its closing bracket.
fn parse_wkt(text: &str) -> Crs {
    let (mut crs, mut token, mut is_quoted) = (Crs::default(), String::new(), false);
    // The keyword of each open node, followed by its arguments so far.
    let mut stack: Vec<Vec<String>> = Vec::new();
    for character in text.chars() {
        match character {
            '"' => is_quoted = !is_quoted,
            '[' if !is_quoted => stack.push(vec![std::mem::take(&mut token)]),
            ',' | ']' if !is_quoted => {
                let argument = std::mem::take(&mut token);
                if let Some(node) = stack.last_mut() {
                    node.push(argument);
                }
                if let Some(node) = stack.pop_if(|_| character == ']') {
                    // WKT 2 nests the unit in each axis.
                    let parent = stack.iter().map(|node| &node[0]).rfind(|name| *name != "AXIS");
                    let node: Vec<&str> = node.iter().map(String::as_str).collect();
                    apply_node(&mut crs, parent.map_or("", String::as_str), &node);
                }
            }
            _ if character.is_ascii_graphic() => token.push(character),
            _ => {}
        }
    }
    crs
}

fn apply_node(crs: &mut Crs, parent: &str, node: &[&str]) {
    let is_vertical = matches!(parent, "VERTCS" | "VERT_CS" | "VERTCRS");
    match *node {
        ["UNIT" | "LENGTHUNIT" | "ANGLEUNIT", _, size, ..] => {
            let size = size.parse().ok().filter(|size| (1e-9..1e9).contains(size));
            match parent {
                _ if is_vertical => {
                    crs.vertical_unit = size;
                    crs.positive.get_or_insert(Direction::Up);
                }
                "PROJCS" | "PROJCRS" | "LOCAL_CS" | "ENGCRS" => {
                    crs.horizontal_unit = size.map(Unit::Length);
                }
                // A projected CRS contains a geographic one, whose unit is not the grid's.
                "GEOGCS" | "GEOGCRS" | "GEODCRS" => {
                    crs.horizontal_unit = crs.horizontal_unit.or(size.map(Unit::from_radians));
                }
                _ => {}
            }
        }
        ["AXIS", _, "DOWN", ..] if is_vertical => crs.positive = Some(Direction::Down),
        ["PARAMETER", "DIRECTION", sign] if is_vertical && sign.starts_with('-') => {
            crs.positive = Some(Direction::Down);
        }
        _ => {}
    }
}

fn parse_arcinfo(text: &str) -> Crs {
    let find_value = |key: &str| {
        text.lines().find_map(|line| line.trim().strip_prefix(key)?.split_whitespace().next())
    };
    // A number is the count of units in a metre.
    let parse_length = |value: &str| match value.parse::<f64>() {
        Ok(count) => (1e-9..1e9).contains(&count).then(|| count.recip()),
        Err(_) if value == "FEET" => Some(US_SURVEY_FOOT),
        Err(_) => parse_length_unit(value),
    };
    let horizontal_unit = find_value("UNITS").and_then(|value| match value {
        "DD" => Some(Unit::DEGREE),
        "DS" => Some(Unit::Angle(1.0 / 3600.0)),
        _ => parse_length(value).map(Unit::Length),
    });
    let vertical_unit = find_value("ZUNITS").and_then(parse_length);
    Crs { horizontal_unit, vertical_unit, positive: None }
}
