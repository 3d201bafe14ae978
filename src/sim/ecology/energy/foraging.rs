//! Divides the stock of each cell of a grid among the animals that feed there.

use super::fixed::{FixedEnergy, scale_fixed};
use super::ledger::{EnergyLedger, Forage};
use super::reserve::Energy;
use crate::scenario::Species;
use crate::sim::components::SpeciesId;

/// All requests are summed before any is granted, so that their order has no effect.
#[derive(Default)]
pub struct ForagingRequests {
    /// The cell, the energy to take, and the fraction of that which is assimilated.
    requests: Vec<(usize, FixedEnergy, f32)>,
    /// By cell: the sum of the requests, and the stock before any is granted.
    demands: Vec<(u128, FixedEnergy)>,
}

impl ForagingRequests {
    /// Requests one slow step of feeding at `rate`, in full reserves a second.
    #[inline]
    pub fn add(
        &mut self,
        stock: &[FixedEnergy],
        cell: usize,
        (energy, params): (&Energy, &Species),
        rate: f32,
    ) {
        self.demands.resize(stock.len(), (0, 0));
        let assimilation = params.assimilation.unwrap_or(1.0);
        let request = energy
            .per_slow_step(rate)
            .min(scale_fixed(energy.free_capacity(), assimilation.recip()));
        self.demands[cell] = (self.demands[cell].0 + u128::from(request), stock[cell]);
        self.requests.push((cell, request, assimilation));
    }

    /// Moves each request's share from `stock` to `animals`, which are in the order of the requests.
    pub fn grant<'a>(
        &mut self,
        (forage, stock): (Forage, &mut [FixedEnergy]),
        animals: impl Iterator<Item = (SpeciesId, &'a mut Energy)>,
        ledger: &mut EnergyLedger,
    ) {
        for ((species, energy), &(cell, request, assimilation)) in animals.zip(&self.requests) {
            let (demand, supply) = (self.demands[cell].0, u128::from(self.demands[cell].1));
            let share = if demand <= supply {
                request
            } else {
                (u128::from(request) * supply / demand) as FixedEnergy
            };
            stock[cell] -= share;
            let deposited = energy.deposit(scale_fixed(share, assimilation).min(share));
            ledger.record_foraging(species, forage, share, deposited);
        }
        for (cell, ..) in self.requests.drain(..) {
            self.demands[cell].0 = 0;
        }
    }
}
