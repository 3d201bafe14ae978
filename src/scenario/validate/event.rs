use super::table::{TableValidator, ValidationResult};
use crate::scenario::command_line::{TextCommandError, parse_command_line};
use crate::scenario::config::{Scenario, TimedEvent};
use crate::scenario::sea_command::SeaCommand;

impl TimedEvent {
    pub fn parse_command(&self) -> Result<SeaCommand, TextCommandError> {
        parse_command_line(&self.command)
    }
}

pub fn validate_event(scenario: &Scenario, index: usize, event: &TimedEvent) -> ValidationResult {
    let path = ["events", &index.to_string()];
    let table = TableValidator::new(&path);
    table.check_ranges(event)?;
    let command = event.parse_command().map_err(|error| {
        let error = Vec::from_iter(error.to_string().lines().map(|line| line.trim().to_owned()));
        let cause = "must be a `spawn`, `count`, `boundary` or `set` command";
        table.create_error("command", format_args!("{cause}: {}", error.join(" ")))
    })?;
    for name in command.list_species() {
        table.resolve_species(scenario, "command", name)?;
    }
    for setting in command.to_settings() {
        // A scenario from someone else must not read the user's files, and a run's outputs have a
        // column for each species.
        let is_forbidden = setting.names_file()
            || setting.is_import_option()
            || setting.key == "species"
            || setting.key.split('.').next() == Some("events");
        table.require("command", !is_forbidden, format_args!("cannot set `{}`", setting.key))?;
    }
    Ok(())
}
