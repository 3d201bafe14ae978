//! Diamond-square, tested only through its output.

use shoal::terrain::{DiamondSquareParams, Heightfield};

use crate::support::{TestRng, create_simulation};

const MAX_HEIGHT: f64 = 65_535.0;
/// Small enough never to saturate, with the same amplitude at every level.
const NOISE: DiamondSquareParams =
    DiamondSquareParams { levels: 7, roughness: 1.0, amplitude: 0.04, corners: [0.5; 4] };

fn list_points(field: &Heightfield) -> impl Iterator<Item = (usize, usize)> + use<> {
    let side = field.column_count();
    (0..side).flat_map(move |row| (0..side).map(move |column| (column, row)))
}

/// A point's level and the mean of the neighbours that it was made from. None for a corner.
fn find_level_and_mean(field: &Heightfield, (column, row): (usize, usize)) -> Option<(u32, f64)> {
    let last = field.column_count() - 1;
    let step = 1 << (column | row | last).trailing_zeros();
    if step == last {
        return None;
    }
    let [left, right, up, down] =
        [column.wrapping_sub(step), column + step, row.wrapping_sub(step), row + step];
    let neighbours = if column & row & step != 0 {
        vec![(left, up), (right, up), (left, down), (right, down)]
    } else if row == 0 || row == last {
        vec![(left, row), (right, row)]
    } else if column == 0 || column == last {
        vec![(column, up), (column, down)]
    } else {
        vec![(left, row), (right, row), (column, up), (column, down)]
    };
    let heights = neighbours.iter().map(|&(column, row)| f64::from(field.get(column, row)));
    Some(((last / step).ilog2(), heights.sum::<f64>() / neighbours.len() as f64))
}

fn compute_offset(field: &Heightfield, (column, row): (usize, usize)) -> f64 {
    find_level_and_mean(field, (column, row))
        .map_or(0.0, |(_, mean)| f64::from(field.get(column, row)) - mean)
}

/// How many standard errors the mean of independent samples lies from zero.
fn compute_z_score(samples: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, squares) = samples.into_iter().fold((0.0, 0.0), |(a, b), x| (a + x, b + x * x));
    (sum / f64::sqrt(squares)).abs()
}

/// Checks the correlation of both the signs and the magnitudes.
#[track_caller]
fn assert_uncorrelated(pairs: impl Iterator<Item = (f64, f64)> + Clone, context: &str) {
    let half = NOISE.amplitude * MAX_HEIGHT / 2.0;
    let signs = compute_z_score(pairs.clone().map(|(a, b)| a * b));
    let sizes = compute_z_score(pairs.map(|(a, b)| (a.abs() - half) * (b.abs() - half)));
    assert!(signs < 5.0 && sizes < 5.0, "{context}: {signs} and {sizes} standard errors");
}

#[test]
fn zero_amplitude_gives_bilinear_surface() {
    let rng = &mut TestRng::new(1);
    for levels in (1..=9).flat_map(|levels| [levels; 4]) {
        let corners = [(); 4].map(|()| {
            let fraction = rng.next_in_range(0.0, 1.0);
            f64::from(rng.choose(&[0.0, 1.0, fraction, fraction]))
        });
        let field =
            DiamondSquareParams { levels, roughness: 0.5, amplitude: 0.0, corners }.generate(5);
        let side = (1 << levels) + 1;
        assert_eq!((field.column_count(), field.row_count()), (side, side));
        for (column, row) in list_points(&field) {
            let [x, z] = [column, row].map(|index| index as f64 / (side - 1) as f64);
            let [a, b, c, d] = corners;
            let exact =
                MAX_HEIGHT * ((a * (1.0 - x) + b * x) * (1.0 - z) + (c * (1.0 - x) + d * x) * z);
            let error = (f64::from(field.get(column, row)) - exact).abs();
            assert!(error <= f64::from(levels), "{error} at {column}, {row} of {corners:?}");
        }
    }
}

#[test]
fn offsets_span_each_level_amplitude() {
    let params =
        DiamondSquareParams { levels: 6, roughness: 0.6, amplitude: 0.15, corners: [0.5; 4] };
    let mut extremes = [(0.0_f64, 0.0_f64); 6];
    for field in (0..100).map(|seed| params.generate(seed)) {
        for point in list_points(&field) {
            let Some((level, _)) = find_level_and_mean(&field, point) else { continue };
            let (min, max) = &mut extremes[level as usize - 1];
            (*min, *max) =
                (min.min(compute_offset(&field, point)), max.max(compute_offset(&field, point)));
        }
    }
    for (level, (min, max)) in (0..).zip(extremes) {
        let amplitude = 0.15 * MAX_HEIGHT * 0.6_f64.powi(level);
        let allowed = 0.97 * amplitude..amplitude + 0.5;
        assert!(allowed.contains(&-min) && allowed.contains(&max), "{min} to {max} at {level}");
    }
}

#[test]
fn offsets_are_uniform() {
    let field = DiamondSquareParams { levels: 8, ..NOISE }.generate(3);
    let mut histogram = [0; 10];
    for point in list_points(&field) {
        histogram[((compute_offset(&field, point) / (NOISE.amplitude * MAX_HEIGHT) + 1.0) * 5.0)
            .min(9.0) as usize] += 1;
    }
    // 6,605 in each, with a standard error of 77.
    assert!(histogram.iter().all(|count| (6250..6950).contains(count)), "{histogram:?}");
}

#[test]
fn points_are_unbiased_over_seeds() {
    let params = DiamondSquareParams { levels: 4, ..NOISE };
    let fields: Vec<_> = (0..3000).map(|seed| params.generate(seed)).collect();
    for (column, row) in
        list_points(&fields[0]).filter(|&point| find_level_and_mean(&fields[0], point).is_some())
    {
        let errors = compute_z_score(
            fields.iter().map(|field| f64::from(field.get(column, row)) - 32_768.0),
        );
        assert!(errors < 4.5, "{errors} standard errors at {column}, {row}");
    }
}

#[test]
fn rounding_is_unbiased() {
    // Offsets of a few units, beside which half a unit of rounding would stand out.
    let field = DiamondSquareParams { levels: 9, amplitude: 8.0 / MAX_HEIGHT, ..NOISE }.generate(1);
    assert!(compute_z_score(list_points(&field).map(|point| compute_offset(&field, point))) < 4.5);
}

#[test]
fn heights_saturate_and_never_wrap() {
    for (corner, limit) in [(0.0, 0), (1.0, u16::MAX)] {
        let params =
            DiamondSquareParams { levels: 7, roughness: 0.9, amplitude: 0.4, corners: [corner; 4] };
        let field = params.generate(2);
        // A height that wrapped would be more than half the range from its neighbours' mean.
        assert!(
            list_points(&field)
                .all(|point| compute_offset(&field, point).abs() <= 0.4 * MAX_HEIGHT)
        );
        assert!(field.heights().iter().filter(|&&height| height == limit).count() > 200);
    }
    let roughest = DiamondSquareParams { amplitude: 1.0, ..NOISE }.generate(2);
    // An offset of up to the whole range saturates half of all points, wherever their mean is.
    let saturated = roughest.heights().iter().filter(|&&height| height % u16::MAX == 0).count();
    assert!((0.48..0.52).contains(&(saturated as f64 / roughest.heights().len() as f64)));
}

#[test]
fn more_levels_only_add_detail() {
    let params = DiamondSquareParams {
        levels: 11,
        roughness: 0.7,
        amplitude: 0.5,
        corners: [0.1, 0.9, 0.4, 0.6],
    };
    let finest = params.generate(42);
    for levels in 1..11 {
        let (field, step) =
            (DiamondSquareParams { levels, ..params }.generate(42), 1 << (11 - levels));
        let is_shared =
            |(column, row)| field.get(column, row) == finest.get(column * step, row * step);
        assert!(list_points(&field).all(is_shared), "{levels} levels");
    }
}

#[test]
fn offsets_are_uncorrelated_between_columns_and_rows() {
    let field = DiamondSquareParams { levels: 9, ..NOISE }.generate(1);
    let offsets: Vec<f64> =
        list_points(&field).map(|point| compute_offset(&field, point)).collect();
    let side = field.column_count();
    // Shifted too, for generators that give one sequence from different starts.
    for (columns, rows) in
        [0, 1, 2, 3, 4, 8, 64, 256].into_iter().flat_map(|x| (0..5).map(move |z| (x, z))).skip(1)
    {
        let pairs = offsets.iter().copied().zip(offsets[columns + rows * side..].iter().copied());
        assert_uncorrelated(pairs, &format!("{columns} columns and {rows} rows apart"));
    }
    let column = |x: usize| offsets[x..].iter().step_by(side).copied();
    for x in (1..side - 2).step_by(2) {
        assert_uncorrelated(column(x).zip(column(x + 2)), &format!("column {x}"));
    }
}

#[test]
fn offsets_are_uncorrelated_between_seeds() {
    let offsets = |seed: u64| {
        let field = NOISE.generate(seed);
        list_points(&field).map(|point| compute_offset(&field, point)).collect::<Vec<_>>()
    };
    let first = offsets(0);
    for seed in (0..63).map(|bit| 1 << bit).chain([3, 5, (1 << 32) + 1, u64::MAX >> 1]) {
        assert_uncorrelated(
            first.iter().copied().zip(offsets(seed).iter().copied()),
            &format!("seed {seed}"),
        );
    }
    // The first offset shapes the whole landscape, and people try seeds in order.
    let centres: Vec<f64> = (0..5000)
        .map(|seed| {
            compute_offset(&DiamondSquareParams { levels: 1, ..NOISE }.generate(seed), (1, 1))
        })
        .collect();
    assert_uncorrelated(centres.windows(2).map(|pair| (pair[0], pair[1])), "seeds in a row");
}

#[test]
fn rows_run_along_z_and_relief_is_the_highest_ground() {
    let sea = create_simulation(
        "
        world.size = [100, 40, 50]
        terrain = { amplitude = 0, corners = [0, 0.25, 0.5, 1], relief = 20 }
    ",
    );
    let seabed = sea.basin().seabed.as_ref().unwrap();
    for (x, z, y) in [
        (0.0, 0.0, 0.0),
        (100.0, 0.0, 5.0),
        (0.0, 50.0, 10.0),
        (100.0, 50.0, 20.0),
        (30.0, 25.0, 7.25),
    ] {
        assert!((seabed.height(x, z) - y).abs() < 0.01, "at {x}, {z}");
    }
}
