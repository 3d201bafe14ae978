//! A [`SessionUpdate`] as bytes. Each large part is sent only when it has changed, and the decoder
//! reuses its `Arc`, by whose address the viewer detects changes.

use std::borrow::Cow;
use std::sync::{Arc, Weak};
use std::time::Duration;

use bevy::math::Vec3;
use serde::{Deserialize, Serialize};

use super::shared::SessionUpdate;
use super::wire::{WireError, encode_self_describing};
use crate::platform::clock::{Instant, SystemTime};
use crate::scenario::{Scenario, Source};
use crate::session::lesson::{Lesson, LessonPhase, LessonProgress};
use crate::session::time_series::TimeSeries;
use crate::session::world_file::{ChartRecord, ChartSupplement};
use crate::sim::{Basin, RenderState, Seabed};
use crate::terrain::Heightmap;

/// The parts that change rarely. Each is `None` if it is unchanged or absent.
#[derive(Serialize, Deserialize)]
struct ChangedParts<'a> {
    scenario: Option<Vec<u8>>,
    heightmap: Option<Cow<'a, Heightmap>>,
    seabed: Option<Cow<'a, Seabed>>,
    history: Option<(ChartRecord, Option<ChartSupplement>)>,
    lesson_text: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StatusRecord {
    run: u64,
    name: String,
    ticks: u64,
    checkpoint_ticks: Vec<u64>,
    rewind_index: Option<usize>,
    can_undo_and_redo: [bool; 2],
    /// The step's index, the prediction and the phase.
    lesson: Option<(usize, Option<usize>, LessonPhase)>,
    autosave_error: Option<String>,
    is_stepping: bool,
    tick_time: Duration,
    frame_time: Duration,
    /// Since the Unix epoch, because a worker's monotonic clock has its own origin.
    shown_from: Duration,
    shown_for: Duration,
}

/// The address of the value that was sent last.
struct SentValue<T>(Weak<T>);

impl<T> Default for SentValue<T> {
    fn default() -> Self {
        Self(Weak::new())
    }
}

impl<T> SentValue<T> {
    /// Returns `value` unless it is the one that was sent last.
    fn replace<'a>(&mut self, value: Option<&'a Arc<T>>) -> Option<&'a T> {
        let previous =
            std::mem::replace(&mut self.0, value.map(Arc::downgrade).unwrap_or_default());
        value.filter(|_| !previous.ptr_eq(&self.0)).map(Arc::as_ref)
    }
}

#[derive(Default)]
pub struct UpdateEncoder {
    scenario: SentValue<Scenario>,
    heightmap: SentValue<Heightmap>,
    seabed: SentValue<Seabed>,
    history: SentValue<TimeSeries>,
    lesson: SentValue<Lesson>,
}

impl UpdateEncoder {
    pub fn encode(&mut self, header: &impl Serialize, update: &SessionUpdate) -> Vec<u8> {
        let (frame, lesson) = (&*update.frame, update.lesson.as_ref());
        let heightmap = frame.scenario.import().and_then(|import| import.map.as_ref());
        let parts = ChangedParts {
            scenario: self.scenario.replace(Some(&frame.scenario)).map(encode_self_describing),
            heightmap: self.heightmap.replace(heightmap).map(Cow::Borrowed),
            seabed: self.seabed.replace(frame.basin.seabed.as_ref()).map(Cow::Borrowed),
            history: self
                .history
                .replace(Some(&update.history))
                .map(|history| (ChartRecord::new(history), ChartSupplement::new(history))),
            lesson_text: (self.lesson.replace(lesson.map(|progress| &progress.lesson)))
                .map(|lesson| lesson.text.clone()),
        };
        let (now, wall_time) = (Instant::now(), get_wall_time());
        let status = StatusRecord {
            run: update.run,
            name: update.name.clone(),
            ticks: frame.ticks,
            checkpoint_ticks: update.checkpoint_ticks.clone(),
            rewind_index: update.rewind_index,
            can_undo_and_redo: update.can_undo_and_redo,
            lesson: lesson
                .map(|progress| (progress.step_index, progress.prediction, progress.phase.clone())),
            autosave_error: update.autosave_error.clone(),
            is_stepping: update.is_stepping,
            tick_time: update.tick_time,
            frame_time: update.frame_time,
            shown_from: (wall_time + update.shown_from.saturating_duration_since(now))
                .saturating_sub(now.saturating_duration_since(update.shown_from)),
            shown_for: update.shown_for,
        };
        let RenderState {
            census,
            instances,
            attached_instances,
            carcasses,
            events,
            plankton,
            inspected,
            ..
        } = frame;
        let animals =
            (census, instances, attached_instances, carcasses, events, plankton, inspected);
        postcard::to_vec(&(header, parts, status, animals))
            .expect("records contain no map of unknown length")
    }
}

/// `previous` is the update that was decoded last.
pub fn decode_update(
    bytes: &[u8],
    previous: Option<&SessionUpdate>,
) -> Result<SessionUpdate, WireError> {
    let (parts, status, animals): (ChangedParts, StatusRecord, _) =
        postcard::from_bytes(bytes).map_err(WireError::new)?;
    let (census, instances, attached_instances, carcasses, events, plankton, inspected) = animals;
    let previous_frame = previous.map(|update| &*update.frame);
    let create_missing_error = || WireError::new("it omits a part that was never sent");
    let scenario = match parts.scenario {
        Some(bytes) => decode_scenario(&bytes, parts.heightmap, previous_frame)?,
        None => previous_frame.ok_or_else(create_missing_error)?.scenario.clone(),
    };
    let history = match parts.history {
        Some((record, supplement)) => Arc::new(
            record
                .into_time_series(supplement)
                .map_err(|kind| WireError::new(format!("{kind:?}")))?,
        ),
        None => previous.ok_or_else(create_missing_error)?.history.clone(),
    };
    let seabed = (parts.seabed.map(|seabed| Arc::new(seabed.into_owned())))
        .or_else(|| previous_frame?.basin.seabed.clone())
        .filter(|_| scenario.terrain.is_some());
    let lesson = match parts.lesson_text {
        Some(text) => {
            let source = Source { name: "the lesson".to_owned(), text };
            Some(Arc::new(Lesson::parse_without_scenario(&source).map_err(WireError::new)?))
        }
        None => previous.and_then(|update| Some(update.lesson.as_ref()?.lesson.clone())),
    };
    let world = scenario.world;
    let basin = Basin {
        size: Vec3::from(world.size),
        boundary: world.boundary,
        is_flat: world.is_flat(),
        seabed,
    };
    let (now, wall_time) = (Instant::now(), get_wall_time());
    let shown_from = now + status.shown_from.saturating_sub(wall_time).min(status.shown_for);
    Ok(SessionUpdate {
        run: status.run,
        name: status.name,
        frame: Arc::new(RenderState {
            ticks: status.ticks,
            scenario,
            basin,
            census,
            instances,
            attached_instances,
            carcasses,
            events,
            plankton,
            inspected,
        }),
        history,
        checkpoint_ticks: status.checkpoint_ticks,
        rewind_index: status.rewind_index,
        can_undo_and_redo: status.can_undo_and_redo,
        lesson: lesson.zip(status.lesson).map(|(lesson, (step_index, prediction, phase))| {
            LessonProgress { lesson, step_index, prediction, phase }
        }),
        autosave_error: status.autosave_error,
        is_stepping: status.is_stepping,
        tick_time: status.tick_time,
        frame_time: status.frame_time,
        shown_from: shown_from
            .checked_sub(wall_time.saturating_sub(status.shown_from))
            .unwrap_or(now),
        shown_for: status.shown_for,
    })
}

fn decode_scenario(
    bytes: &[u8],
    heightmap: Option<Cow<Heightmap>>,
    previous_frame: Option<&RenderState>,
) -> Result<Arc<Scenario>, WireError> {
    let mut scenario: Scenario = rmp_serde::from_slice(bytes).map_err(WireError::new)?;
    if let Some(import) = scenario.import_mut() {
        import.map = (heightmap.map(|heightmap| Arc::new(heightmap.into_owned())))
            .or_else(|| previous_frame?.scenario.import()?.map.clone());
    }
    Ok(Arc::new(scenario))
}

fn get_wall_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
