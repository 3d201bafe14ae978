use std::fmt;

/// A number in its field's own type, so that a bound such as 0.1 is compared at that precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    F32(f32),
    F64(f64),
    Integer(u64),
}

impl Number {
    /// Both bounds are inclusive. NaN is within no range.
    pub fn is_within(self, min: f64, max: f64) -> bool {
        match self {
            Self::F32(value) => (min as f32..=max as f32).contains(&value),
            Self::F64(value) => (min..=max).contains(&value),
            Self::Integer(value) => (min..=max).contains(&(value as f64)),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::F32(value) => value.fmt(formatter),
            Self::F64(value) => value.fmt(formatter),
            Self::Integer(value) => value.fmt(formatter),
        }
    }
}

/// A type that a key can have.
pub trait FieldValue {
    /// The numbers that the key's range applies to. A type that is not numeric has none.
    fn numbers(&self) -> impl Iterator<Item = Number> {
        std::iter::empty()
    }
}

impl FieldValue for bool {}
impl FieldValue for String {}

macro_rules! impl_for_scalars {
    ($($scalar:ty => $variant:ident),+) => {$(
        impl FieldValue for $scalar {
            fn numbers(&self) -> impl Iterator<Item = Number> {
                std::iter::once(Number::$variant(*self))
            }
        }
    )+};
}

impl_for_scalars!(f32 => F32, f64 => F64, u64 => Integer);

impl<T: FieldValue> FieldValue for Option<T> {
    fn numbers(&self) -> impl Iterator<Item = Number> {
        self.iter().flat_map(T::numbers)
    }
}

impl<T: FieldValue> FieldValue for Vec<T> {
    fn numbers(&self) -> impl Iterator<Item = Number> {
        self.iter().flat_map(T::numbers)
    }
}

impl<T: FieldValue, const N: usize> FieldValue for [T; N] {
    fn numbers(&self) -> impl Iterator<Item = Number> {
        self.iter().flat_map(T::numbers)
    }
}
