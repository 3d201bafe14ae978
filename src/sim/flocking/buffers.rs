use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::math::Vec3;
use rayon::prelude::*;

use crate::memory::prefetch;
use crate::sim::components::{ExposureKind, MAX_EXPOSURE};
use crate::sim::environment::Basin;
use crate::sim::parallel::Vec3Batch;
use crate::sim::spatial::{BucketIndex, SpatialIndex};

/// The accelerations and timer increments from each animal's neighbours in this tick, by bucket
/// index.
#[derive(Resource, Default)]
pub struct SteeringBuffers {
    pub(crate) steering: Vec<Vec3>,
    /// By bucket index in the shared grid.
    pub(crate) shared_separation: Vec<Vec3>,
    /// Empty in a sea where no timer can run.
    pub(crate) timer_increments: Vec<[u64; 3]>,
}

impl SteeringBuffers {
    /// The sum of cohesion, alignment, separation and flight, as an acceleration.
    #[inline(always)]
    pub fn steering(&self, index: &SpatialIndex, animal: Entity) -> Vec3 {
        let bucket_index = index.bucket_index(animal) as usize;
        prefetch(&self.steering, bucket_index + 8);
        let steering = self.steering[bucket_index];
        index.shared_grid.bucket_index(animal).map_or(steering, |bucket_index| {
            prefetch(&self.shared_separation, bucket_index as usize + 8);
            steering + self.shared_separation[bucket_index as usize]
        })
    }

    /// [`Self::steering`] for a batch, in a separate loop so that the cache misses overlap.
    #[inline(never)]
    pub fn fetch_steering(
        &self,
        index: &SpatialIndex,
        animals: &[Entity],
        accelerations: &mut Vec3Batch,
    ) {
        for (row, &animal) in animals.iter().enumerate() {
            accelerations.set(row, self.steering(index, animal));
        }
    }

    /// This tick's increment of each exposure timer.
    #[inline]
    pub fn timer_increments(&self, bucket_index: BucketIndex) -> [u64; 3] {
        prefetch(&self.timer_increments, bucket_index as usize + 4);
        self.timer_increments[bucket_index as usize]
    }

    /// Adds accelerations that are computed in parallel.
    pub fn add_accelerations(
        &mut self,
        accelerations: impl IndexedParallelIterator<Item = Option<(BucketIndex, Vec3)>>,
    ) {
        self.apply_accelerations(accelerations.collect());
    }

    /// Adds accelerations that have been computed already.
    pub fn apply_accelerations(&mut self, accelerations: Vec<Option<(BucketIndex, Vec3)>>) {
        accelerations.into_iter().flatten().for_each(|(bucket_index, acceleration)| {
            self.steering[bucket_index as usize] += acceleration
        });
    }

    /// Raises this tick's increment of `timer` to at least `increment`.
    pub fn raise_increment(
        &mut self,
        bucket_index: BucketIndex,
        timer: ExposureKind,
        increment: u64,
    ) {
        let increments = &mut self.timer_increments[bucket_index as usize];
        increments[timer as usize] = increments[timer as usize].max(increment);
    }

    /// Multiplies this tick's increment of `timer` by `factor`.
    pub fn scale_increment(&mut self, bucket_index: BucketIndex, timer: ExposureKind, factor: f32) {
        let increment = &mut self.timer_increments[bucket_index as usize][timer as usize];
        *increment = ((*increment as f64 * f64::from(factor)) as u64).min(MAX_EXPOSURE);
    }

    /// Sets this tick's increment of `timer` to 0 for each of `animals`.
    pub fn clear_increments(
        &mut self,
        index: &SpatialIndex,
        animals: impl Iterator<Item = Entity>,
        timer: ExposureKind,
    ) {
        if !self.timer_increments.is_empty() {
            animals.for_each(|animal| {
                self.timer_increments[index.bucket_index(animal) as usize][timer as usize] = 0
            });
        }
    }
}

/// The system parameter with which a system in `Step::Steer` adds accelerations.
#[derive(SystemParam)]
pub struct Steering<'w> {
    index: Res<'w, SpatialIndex>,
    basin: Res<'w, Basin>,
    steering_buffers: ResMut<'w, SteeringBuffers>,
}

impl Steering<'_> {
    /// Adds to an animal's acceleration in this tick, in m/s². Speed limits and collisions still
    /// apply, and a flat world ignores `acceleration.y`.
    pub fn push(&mut self, animal: Entity, mut acceleration: Vec3) {
        acceleration.y *= f32::from(!self.basin.is_flat);
        if self.index.find_entry(animal).is_some() && acceleration.length_squared().is_finite() {
            self.steering_buffers.steering[self.index.bucket_index(animal) as usize] +=
                acceleration;
        }
    }
}
