//! Fifteen published results measured on the model, and three long trials.
//! `docs/experiments.md` describes them.
//!
//! With no arguments it runs the fifteen and draws their plots; with names, only those.

mod fishing; // shared by two experiments
mod plot;
mod support; // running seas, and what an experiment reports

mod cascade;
mod enrichment;
mod harvesting;
mod migration;
mod milling;
mod reserves;
mod selection;
mod sustainable_yield;
mod transfer;

mod gause;
mod holling;
mod lag;
mod logistic;
mod optima;
mod order;
mod recovery;
mod survival;
mod symbiosis;

use std::error::Error;
use std::path::Path;

use support::{ExperimentResult, RunLength};

/// Each takes from ten minutes to two hours of one core.
const LONG_TRIALS: [&str; 3] = ["optima", "survival", "recovery"];

type Experiment = fn(RunLength) -> ExperimentResult;

macro_rules! experiments {
    ($($name:ident),+) => {
        const EXPERIMENTS: &[(&str, Experiment)] = &[$((stringify!($name), $name::run)),+];

        #[cfg(test)]
        mod quick_experiments {
            $(#[test]
            fn $name() {
                let result = super::$name::run(super::RunLength::Quick);
                assert!(result.passes(), "{result}");
            })+
        }
    };
}

experiments!(
    logistic,
    lag,
    holling,
    gause,
    cascade,
    symbiosis,
    order,
    milling,
    selection,
    harvesting,
    sustainable_yield,
    reserves,
    transfer,
    enrichment,
    migration,
    optima,
    survival,
    recovery
);

fn main() -> Result<(), Box<dyn Error>> {
    let mut requested: Vec<String> = std::env::args().skip(1).collect();
    requested.retain(|name| !support::LIVING_PRESETS.contains(&name.as_str()));
    let names: Vec<&str> = EXPERIMENTS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = requested.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("no experiment is called {unknown}: try {}", names.join(", ")).into());
    }
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/experiments");
    std::fs::create_dir_all(&directory)?;
    let mut failed = Vec::new();
    for &(name, run) in EXPERIMENTS {
        let is_default = requested.is_empty() && !LONG_TRIALS.contains(&name);
        if !is_default && !requested.iter().any(|argument| argument == name) {
            continue;
        }
        let result = run(RunLength::Full);
        println!("{name}: {result}");
        if !result.panels.is_empty() {
            plot::draw(&result, &directory.join(format!("{name}.svg")))?;
        }
        failed.extend((!result.passes()).then_some(name));
    }
    if !failed.is_empty() {
        return Err(format!("not as the textbook says: {}", failed.join(", ")).into());
    }
    Ok(())
}
