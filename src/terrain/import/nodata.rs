//! Blank cells, which are NaN: finding the large areas of them, and interpolating them.

use std::collections::VecDeque;
use std::mem::replace;

/// The cell at `index` and those of its eight neighbours that are in the grid.
fn list_neighbourhood(
    index: usize,
    [column_count, row_count]: [usize; 2],
) -> impl Iterator<Item = usize> {
    let span = |centre: usize, count: usize| centre.saturating_sub(1)..count.min(centre + 2);
    let columns = span(index % column_count, column_count);
    span(index / column_count, row_count)
        .flat_map(move |row| columns.clone().map(move |column| row * column_count + column))
}

/// Flags the cells of each connected blank area that has more cells than the square root of the
/// grid's cell count. Returns `None` if there is no such area.
pub fn find_large_areas(cells: &[f32], column_count: usize) -> Option<Vec<bool>> {
    let (shape, max_hole_size) = ([column_count, cells.len() / column_count], cells.len().isqrt());
    let mut is_in_large_area = vec![false; cells.len()];
    let (mut queue, mut hole, mut has_large_area) = (VecDeque::new(), Vec::new(), false);
    let mut is_visited = vec![false; cells.len()];
    for start in (0..cells.len()).filter(|&index| cells[index].is_nan()) {
        if replace(&mut is_visited[start], true) {
            continue;
        }
        queue.push_back(start);
        while let Some(index) = queue.pop_front() {
            is_in_large_area[index] = true;
            if hole.len() <= max_hole_size {
                hole.push(index);
            }
            let is_new =
                |&index: &usize| cells[index].is_nan() && !replace(&mut is_visited[index], true);
            queue.extend(list_neighbourhood(index, shape).filter(is_new));
        }
        if hole.len() <= max_hole_size {
            hole.iter().for_each(|&index| is_in_large_area[index] = false);
        } else {
            has_large_area = true;
        }
        hole.clear();
    }
    has_large_area.then_some(is_in_large_area)
}

/// Fills each blank area from its boundary inward, with the mean of each cell's known neighbours.
/// Returns the number of cells filled.
pub fn fill_blank_cells(cells: &mut [f32], column_count: usize) -> usize {
    let blank_count = cells.iter().filter(|cell| cell.is_nan()).count();
    if blank_count == 0 {
        return 0;
    }
    let shape = [column_count, cells.len() / column_count];
    let neighbourhood = move |index: usize| list_neighbourhood(index, shape);
    let is_on_boundary = |index: usize| {
        cells[index].is_nan() && neighbourhood(index).any(|neighbour| !cells[neighbour].is_nan())
    };
    let mut is_visited: Vec<bool> = (0..cells.len()).map(is_on_boundary).collect();
    let mut frontier: Vec<usize> = (0..cells.len()).filter(|&index| is_visited[index]).collect();
    while !frontier.is_empty() {
        let compute_mean = |&index: &usize| {
            let known =
                neighbourhood(index).map(|index| cells[index]).filter(|cell| !cell.is_nan());
            let (sum, count) =
                known.fold((0.0, 0.0), |(sum, count), cell| (sum + cell, count + 1.0));
            sum / count
        };
        // All means are computed before any is written, so that no direction is favoured.
        let means: Vec<f32> = frontier.iter().map(compute_mean).collect();
        frontier.iter().zip(means).for_each(|(&index, mean)| cells[index] = mean);
        let is_new =
            |&index: &usize| cells[index].is_nan() && !replace(&mut is_visited[index], true);
        frontier = frontier.into_iter().flat_map(neighbourhood).filter(is_new).collect();
    }
    blank_count
}
