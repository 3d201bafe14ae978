//! The random offsets of diamond-square, in arithmetic that suits both vector code and logic.
//!
//! Each column of each level has a 32-bit xorshift generator (an LFSR) that steps once for each
//! new point in that column, in the order in which the points are made. Columns never wait for each
//! other, so a whole row can be made at once, and no level knows how many levels follow it.

/// The starting state of one column's generator.
///
/// LFSRs are linear, so states that differ by a simple pattern would give related offsets for
/// ever. These add-rotate-xor rounds break that up without a multiplier.
#[inline(always)]
pub fn seed_state(seed: u64, level: u32, column: u32) -> u32 {
    const ROUNDS: u32 = 12;
    let key = level << 24 | column << 8;
    let (mut x, mut y) = (seed as u32, (seed >> 32) as u32);
    for round in 1..=ROUNDS {
        x = x.rotate_right(8).wrapping_add(y) ^ key ^ round;
        y = y.rotate_left(3) ^ x;
    }
    x | 1 // An LFSR never leaves zero.
}

/// Steps a generator and returns an offset strictly within ±`amplitude`.
///
/// Sign and magnitude make it symmetric about zero, for one 16 x 16 multiplication.
#[inline(always)]
pub fn next_offset(state: &mut u32, amplitude: u16) -> i32 {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    let magnitude = (((*state & 0xFFFF) * u32::from(amplitude)) >> 16) as i32;
    if *state >> 31 == 0 { magnitude } else { -magnitude }
}
