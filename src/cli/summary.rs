//! The table that `shoal run` prints.

use unicode_width::UnicodeWidthStr;

use crate::sim::{Cause, SECOND, Sea};

/// In each row, `initial + born + added`, less the deaths by each cause, is `alive`.
pub fn format_summary(sea: &Sea, ms_per_tick: f64) -> String {
    let scenario = sea.scenario();
    let headers = ["species", "initial", "born", "added"].into_iter();
    let headers = headers.chain(Cause::ALL.map(Cause::name)).chain(["alive"]);
    let mut rows = vec![headers.map(String::from).collect::<Vec<_>>()];
    for (name, tally) in scenario.species.keys().zip(&sea.census().species) {
        let deaths = Cause::ALL.map(|error| tally.died(error));
        let counts = [tally.initial, tally.born, tally.added].into_iter().chain(deaths);
        let cells = counts.chain([tally.alive()]).map(|count| count.to_string());
        rows.push([name.clone()].into_iter().chain(cells).collect());
    }
    let mut text = align_columns(&rows);
    text.extend(scenario.describe_scale().map(|scaling| format!("\n{scaling}")));
    let (ticks, seconds) = (sea.ticks(), sea.ticks() as f64 / SECOND as f64);
    format!(
        "{text}\n{ticks} ticks ({seconds:.1} s) at {ms_per_tick:.3} ms a tick; seed {}, state hash {:016x}",
        scenario.seed,
        sea.state_hash()
    )
}

/// Aligns the first column to the left and the others to the right, by their width in a terminal.
fn align_columns(rows: &[Vec<String>]) -> String {
    let get_column_width = |index: usize| rows.iter().map(|row| row[index].width()).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(get_column_width).collect();
    let mut text = String::new();
    for row in rows {
        for (index, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let padding = " ".repeat(width - cell.width());
            text +=
                &if index == 0 { format!("{cell}{padding}") } else { format!("  {padding}{cell}") };
        }
        text.push('\n');
    }
    text
}
