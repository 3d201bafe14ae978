use bevy::math::Vec3;

use crate::scenario::Species;

/// A species' `field_of_view`, in a form whose test needs no square root.
#[derive(Clone, Copy)]
pub struct ViewCone {
    /// c x |c|, for the cosine c of half the field of view.
    pub signed_cosine_squared: f32,
}

impl ViewCone {
    /// Contains every direction, with a margin for rounding.
    pub const ALL_ROUND: Self = Self { signed_cosine_squared: -2.0 };

    /// `None` if the species sees all round.
    pub fn new(params: &Species) -> Option<Self> {
        let degrees = params.field_of_view.filter(|&degrees| degrees < 360.0)?;
        let cosine = libm::cosf(degrees.to_radians() / 2.0);
        Some(Self { signed_cosine_squared: cosine * cosine.abs() })
    }

    /// An animal with a zero `velocity` sees all round.
    #[inline]
    pub fn contains(self, velocity: Vec3, displacement: Vec3) -> bool {
        let projection = velocity.dot(displacement);
        projection * projection.abs()
            >= self.signed_cosine_squared
                * velocity.length_squared()
                * displacement.length_squared()
    }
}
