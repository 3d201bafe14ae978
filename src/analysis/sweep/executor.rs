use std::error::Error;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::{iter, thread};

use rayon::prelude::*;

use super::error::SweepError;
use super::manifest::SweepManifest;
use super::results::Results;
use super::run_result::RunResult;
use crate::scenario::{Edit, Scenario, Setting};
use crate::sim::{Machine, Sea};

pub struct Sweep {
    scenario: Scenario,
    manifest: SweepManifest,
}

impl Sweep {
    pub fn new(scenario: Scenario, manifest: SweepManifest) -> Result<Self, SweepError> {
        manifest.validate()?;
        let mut sweep = Self { scenario, manifest };
        // Varying one axis at a time finds most errors quickly, however many combinations there are.
        for axis_index in 0..sweep.manifest.vary.len() {
            let key = sweep.manifest.vary[axis_index].key.as_str();
            let may_import = ["terrain", "terrain.from"].contains(&key);
            for run in sweep.manifest.runs_along_axis(axis_index) {
                let scenario = sweep.create_scenario(run)?;
                if may_import {
                    sweep.manifest.extend_fingerprint(&scenario);
                }
            }
        }
        Ok(sweep)
    }

    pub fn manifest(&self) -> &SweepManifest {
        &self.manifest
    }

    /// The base scenario, as it is stored beside the results for replaying a row.
    pub fn format_scenario(&self) -> String {
        self.scenario.to_full_toml()
    }

    /// Fails at the first invalid combination, or at the first of this shard's runs that cannot
    /// start on its seed's terrain.
    pub fn validate_runs(&self, thread_count: usize) -> Result<(), SweepError> {
        let SweepManifest { seeds, shard, .. } = self.manifest;
        let validate_combination = |combination: u64| {
            let runs = combination * seeds..(combination + 1) * seeds;
            let mut scenario = self.create_scenario(runs.start)?;
            runs.filter(|&run| shard.contains(run)).try_for_each(|run| {
                scenario.seed = self.manifest.run_seed(run);
                Sea::validate_scenario(&scenario).map_err(|error| self.wrap_run_error(run, error))
            })
        };
        let combinations = (0..self.manifest.combination_count()).into_par_iter();
        let find_error =
            || combinations.find_map_first(|combination| validate_combination(combination).err());
        let machine = Machine { threads: NonZeroUsize::new(thread_count), ..Machine::default() };
        machine.build_thread_pool().install(find_error).map_or(Ok(()), Err)
    }

    /// Executes the runs that `results` lacks, until none is left or `is_cancelled`.
    pub fn execute(
        &self,
        results: &mut Results,
        thread_count: usize,
        on_run_finished: impl Fn() + Sync,
        is_cancelled: impl Fn() -> bool + Sync,
    ) -> Result<(), SweepError> {
        // One thread for each run scales best. A run gets several only if there are too few runs.
        let worker_count = thread_count.min(results.missing_runs().count()).max(1);
        let threads = NonZeroUsize::new(thread_count / worker_count);
        let machine = Machine { threads, ..Machine::default() };
        let queue = Mutex::new(results.missing_runs());
        let results = Mutex::new(Ok::<_, SweepError>(results));
        let lock_results = || results.lock().unwrap_or_else(PoisonError::into_inner);
        let pop_run =
            || queue.lock().ok()?.next().filter(|_| !is_cancelled() && lock_results().is_ok());
        let execute_run = |run: u64| {
            let mut sea = Sea::with_machine(machine, &self.create_scenario(run)?)
                .map_err(|error| self.wrap_run_error(run, error))?;
            let result = RunResult::simulate(&mut sea, &self.manifest, &is_cancelled);
            if let Some(message) =
                sea.take_event_log().into_iter().find_map(|event| event.result.err())
            {
                return Err(self.wrap_run_error(run, message));
            }
            if let Some(result) = result
                && let Ok(results) = &mut *lock_results()
            {
                results.append_run(run, &result)?;
                on_run_finished();
            }
            Ok(())
        };
        thread::scope(|scope| {
            for _ in 0..worker_count {
                scope.spawn(|| {
                    if let Err(error) = iter::from_fn(pop_run).try_for_each(execute_run) {
                        *lock_results() = Err(error);
                    }
                });
            }
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
    }

    fn create_scenario(&self, run: u64) -> Result<Scenario, SweepError> {
        let settings = self.manifest.run_settings(run).map(|(key, value)| Setting {
            key: key.to_owned(),
            value: Some(Setting::parse_value(value)),
        });
        let scenario = self.scenario.apply_edit(&Edit::Set(settings.collect()));
        let scenario = scenario.map_err(|error| self.wrap_run_error(run, error))?;
        if !scenario.species.keys().eq(&self.manifest.species) {
            return Err(self.wrap_run_error(run, "the species must be the same in every run"));
        }
        Ok(Scenario { seed: self.manifest.run_seed(run), ..scenario })
    }

    fn wrap_run_error(
        &self,
        run: u64,
        source: impl Into<Box<dyn Error + Send + Sync>>,
    ) -> SweepError {
        let settings = self.manifest.run_settings(run).map(|(key, value)| format!("{key}={value}"));
        SweepError::InvalidRun { settings: settings.collect(), source: source.into() }
    }
}
