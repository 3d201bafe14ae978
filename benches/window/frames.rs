//! Frames a second against the number of animals.

use crate::workloads::{
    BenchResult, create_command, create_many_species, get_workload_path, read_metric, run_for_json,
    scale_scenario,
};

pub fn measure(options: &str) -> BenchResult {
    let mut scenes = vec![("reef", "reef".into(), "among")];
    for total in [1_000, 10_000, 100_000, 1_000_000] {
        scenes.push(("predation", scale_scenario("predation", total)?, "overview"));
    }
    scenes.push(("100 species", create_many_species(100, 2000)?, "overview"));
    scenes.push(("one spot", get_workload_path("spot"), "overview"));
    println!("scene         animals    drawn  frames/s  longest ms  prepare ms  tick ms");
    for (name, scenario, view) in scenes {
        let report = run_for_json(&mut create_command(
            "",
            scenario,
            &format!("--view {view} --benchmark 8 {options}"),
        ))?;
        let get_metric = |key: &str| read_metric(&report, key);
        print!(
            "{name:<12}{:>9}{:>9}{:>10.1}",
            get_metric("animals")?,
            get_metric("drawn")?,
            get_metric("frames_per_second")?
        );
        print!(
            "{:>12.0}{:>12.2}{:>9.2}",
            get_metric("longest_frame_ms")?,
            get_metric("ms_to_prepare_frame")?,
            get_metric("ms_per_tick")?
        );
        println!("  {} at {}", report["adapter"], report["quality"]);
    }
    Ok(())
}
