//! Age and body mass.

mod ageing;
mod life_traits;
mod mass_fraction;

pub use ageing::{Age, ageing_plugin, draw_age, kill_expired};
pub use life_traits::LifeTraits;
pub use mass_fraction::{MassFraction, compute_body_mass};
