//! The types that describe a scenario's keys. Each table's entries are beside its struct, in
//! `config`. The validator's range checks, the editors and `docs/scenario.md` are derived from
//! them.

pub(super) mod key;
pub(super) mod number;
pub(super) mod table;

pub use key::{Fallback, Group, KeySchema, ValueRange, Widget};
pub use number::{FieldValue, Number};
pub(super) use table::define_schema;
pub use table::{Schema, TableSchema, to_toml_table};
