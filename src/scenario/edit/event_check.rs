use super::operation::Edit;
use crate::scenario::config::Scenario;
use crate::scenario::error::ValidationError;

impl Scenario {
    /// Applies the events' settings in order of time, and returns the first failure.
    ///
    /// It is separate from [`Self::validate`], which also runs when some events have happened.
    pub fn check_event_settings(&self) -> Result<(), ValidationError> {
        if self.events.is_empty() {
            return Ok(());
        }
        let mut events = Vec::from_iter(self.events.iter().enumerate());
        events.sort_by(|(_, first), (_, second)| first.time.total_cmp(&second.time));
        let mut scenario = Self { events: Vec::new(), ..self.clone() };
        for (index, event) in events {
            let settings = event.parse_command().map(|command| command.to_settings());
            let Some(settings) = settings.ok().filter(|settings| !settings.is_empty()) else {
                continue;
            };
            scenario = scenario.apply_edit(&Edit::Set(settings)).map_err(|error| {
                let cause = format!("cannot be applied at {} s: {error}", event.time);
                ValidationError::new(&["events", &index.to_string(), "command"], cause)
            })?;
        }
        Ok(())
    }
}
