use std::fs;
use std::path::Path;
use std::process::Command;

use crate::workloads::{BenchResult, TEMP_DIRECTORY, create_command, read_metric, run_for_json};
use crate::{at_least, compare_times};

// A crate of its own. As a dev-dependency, its features would have Bevy built a second time.
const MANIFEST: &str = r#"
package = { name = "baseline", edition = "2024" }
dependencies = { diamond-square = "=0.0.3", ndarray = "0.15" }
workspace = {}
"#;
const PROGRAM: &str = r#"
fn main() {
    let levels = std::env::args().nth(1).unwrap().parse().unwrap();
    let (corner, start) = (ndarray::Array2::from_elem((1, 1), 0.5), std::time::Instant::now());
    let heights = diamond_square::DiamondSquare::default().with_iteration(levels).enlarge(corner.view());
    println!("{{\"ms\": {}}}", start.elapsed().as_secs_f64() * 1e3);
    std::hint::black_box(heights);
}
"#;

pub fn measure() -> BenchResult {
    let directory = Path::new(TEMP_DIRECTORY).join("baseline");
    fs::create_dir_all(directory.join("src"))?;
    fs::write(directory.join("Cargo.toml"), MANIFEST)?;
    fs::write(directory.join("src/main.rs"), PROGRAM)?;
    run_for_json(
        Command::new(env!("CARGO"))
            .args(["build", "--release", "--target-dir=."])
            .current_dir(&directory),
    )?;
    for (levels, target) in [(9, 4.0), (12, 8.0)] {
        let (name, levels) = (
            format!("diamond-square 0.0.3 / terrain at {}", (1 << levels) + 1),
            levels.to_string(),
        );
        let baseline_timer = || {
            read_metric(
                &run_for_json(Command::new(directory.join("release/baseline")).arg(&levels))?,
                "ms",
            )
        };
        let timer = || {
            read_metric(
                &run_for_json(&mut create_command("terrain --levels", &levels, "--json"))?,
                "ms",
            )
        };
        compare_times(&name, at_least(target), [&baseline_timer, &timer])?;
    }
    Ok(())
}
