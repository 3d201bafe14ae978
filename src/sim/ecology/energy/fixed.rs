/// Energy in units of 2^-32. Sums of integers are exact, and independent of their order.
pub type FixedEnergy = u64;
pub const FIXED_ONE: f64 = (1u64 << 32) as f64;

pub fn to_fixed(units: f32) -> FixedEnergy {
    (f64::from(units) * FIXED_ONE) as FixedEnergy
}

pub fn scale_fixed(energy: FixedEnergy, fraction: f32) -> FixedEnergy {
    (energy as f64 * f64::from(fraction)) as FixedEnergy
}

pub fn fixed_to_f64(energy: u128) -> f64 {
    energy as f64 / FIXED_ONE
}
