//! Shoal's speed in the real window, which needs a display:
//! `cargo bench --bench window -- [frames|chores] [OPTIONS]`, with options such as `--quality high`.

mod frames;
mod latency;
#[path = "../workloads/mod.rs"]
mod workloads;

fn main() -> workloads::BenchResult {
    let Some(arguments) = workloads::parse_arguments() else { return Ok(()) };
    match arguments.split_first().map(|(part, options)| (part.as_str(), options.join(" "))) {
        Some(("frames", options)) => frames::measure(&options),
        Some(("chores", options)) => latency::measure(&options),
        _ => frames::measure(&arguments.join(" "))
            .and_then(|()| latency::measure(&arguments.join(" "))),
    }
}
