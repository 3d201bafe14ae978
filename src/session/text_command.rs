use std::path::PathBuf;
use std::str::FromStr;

use clap::Subcommand;
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::playback::Playback;
use crate::platform::site::is_link;
use crate::scenario::{ScenarioError, SeaCommand, TextCommandError, parse_command_line, presets};
use crate::sim::TICKS_PER_SECOND;

/// The longest step, which is ten minutes.
const MAX_STEP_TICKS: u64 = 600 * TICKS_PER_SECOND as u64;

/// A command as it is typed, for `shoal send` or in a lesson.
#[derive(Clone, Debug, PartialEq, Subcommand, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TextCommand {
    /// Stop the clock
    Pause,
    /// Start the clock
    Play,
    /// Pause, and run some ticks
    Step {
        #[arg(default_value_t = 1, value_parser = clap::value_parser!(u64).range(..=MAX_STEP_TICKS))]
        ticks: u64,
    },
    /// Play at this many times real time, from 0.125 to 32, or at `max`
    Speed {
        #[arg(value_parser = parse_speed)]
        times: f32,
    },
    #[command(flatten)]
    Change(SeaCommand),
    /// Reverse the last edit
    Undo,
    /// Make it again
    Redo,
    /// Pause at the last moment kept that is no later than this many seconds into the run
    Rewind { seconds: u32 },
    /// Start a preset, with its own counts or with this many animals in all
    Preset {
        name: String,
        total: Option<u64>,
        /// The same, as the window's own option is written
        #[arg(long = "total", value_name = "N", conflicts_with = "total")]
        named_total: Option<u64>,
    },
    /// Open a scenario, a saved world, a lesson, a heightmap or a link
    Open { file: PathBuf },
    /// Save the whole world or, to a .toml file, its scenario
    Save { file: PathBuf },
    /// Save a picture of the window as a PNG
    Screenshot { file: PathBuf },
    /// Print the clock and the census as JSON
    Status,
    /// Print a link to the lesson, or else to the scenario with its edits
    Link,
}

impl TextCommand {
    /// What `speed max` gives.
    pub const FASTEST: f32 = f32::MAX;

    /// `None` for the playback and for screenshots, which the window handles.
    pub fn action(&self) -> Result<Option<Action>, ScenarioError> {
        Ok(Some(match self.clone() {
            Self::Pause | Self::Play | Self::Speed { .. } | Self::Screenshot { .. } => {
                return Ok(None);
            }
            Self::Step { ticks } => Action::Step(ticks.min(MAX_STEP_TICKS)),
            Self::Change(command) => Action::Apply(command.into()),
            Self::Undo => Action::Undo,
            Self::Redo => Action::Redo,
            Self::Rewind { seconds } => {
                Action::RewindTo(u64::from(seconds) * u64::from(TICKS_PER_SECOND))
            }
            Self::Preset { name, total, named_total } => {
                let total = total.or(named_total);
                let source = presets::try_load(&name)?;
                let scenario = total
                    .into_iter()
                    .try_fold(source.parse()?, |scenario, total| scenario.with_total(total))?;
                Action::Start { name, scenario: Box::new(scenario) }
            }
            Self::Open { file } => Action::Open(file),
            Self::Save { file } => Action::Save(file),
            Self::Status => Action::Status,
            Self::Link => Action::CreateLink,
        }))
    }

    /// Whether it opens a link, which [`Self::file`] then holds in place of a path.
    pub fn is_link(&self) -> bool {
        matches!(self, Self::Open { file } if file.to_str().is_some_and(is_link))
    }

    pub fn file(&mut self) -> Option<&mut PathBuf> {
        match self {
            Self::Open { file } | Self::Save { file } | Self::Screenshot { file } => Some(file),
            _ => None,
        }
    }
}

fn parse_speed(text: &str) -> Result<f32, &'static str> {
    let times = text.parse().ok().filter(|times| Playback::SPEEDS.contains(times));
    times
        .or((text == "max").then_some(TextCommand::FASTEST))
        .ok_or("write a number from 0.125 to 32, or max")
}

impl FromStr for TextCommand {
    type Err = TextCommandError;

    fn from_str(line: &str) -> Result<Self, TextCommandError> {
        parse_command_line(line)
    }
}
