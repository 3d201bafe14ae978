use serde::Serialize;
use toml::Table;

use super::key::KeySchema;
use super::number::Number;

/// The description of one table of the file.
#[derive(Clone, Copy, Debug)]
pub struct TableSchema {
    /// As it is written in the file, such as `[species.NAME]`. Empty for the top level.
    pub header: &'static str,
    /// In the order of presentation, which is independent of the struct's.
    pub keys: &'static [KeySchema],
    /// The fields that hold tables with schemas of their own.
    pub subtables: &'static [&'static str],
    /// Serializes the struct's `Default`. Keys that default to `None` are absent.
    pub get_defaults: fn() -> Table,
}

/// A struct that is a table of the file. `define_schema!` implements it.
pub trait Schema: Default + Serialize {
    const SCHEMA: TableSchema;

    /// Calls `visit` with each number of each key, and the number's index within the key's value.
    fn try_for_each_number<E>(
        &self,
        visit: impl FnMut(&KeySchema, usize, Number) -> Result<(), E>,
    ) -> Result<(), E>;
}

/// Implements [`Schema`] and `Default` for a struct, from one `field = default => KeySchema` entry
/// for each field, in blocks by `Group`. A field with no entry is a compile error. The caller
/// imports [`KeySchema`].
macro_rules! define_schema {
    (
        $table:ident as $header:literal;
        $(in $group:ident { $($field:ident = $default:expr => $key:expr;)+ })+
        $(subtables { $($subtable:ident),+ })?
    ) => {
        impl Default for $table {
            fn default() -> Self {
                Self { $($($field: $default,)+)+ $($($subtable: Default::default(),)+)? }
            }
        }

        const _: () = {
            use $crate::scenario::schema::key::Group;
            use $crate::scenario::schema::number::{FieldValue, Number};
            use $crate::scenario::schema::table::{Schema, TableSchema, to_toml_table};

            impl Schema for $table {
                const SCHEMA: TableSchema = TableSchema {
                    header: $header,
                    keys: &[$($(
                        KeySchema { name: stringify!($field), group: Group::$group, ..$key },
                    )+)+],
                    subtables: &[$($(stringify!($subtable)),+)?],
                    get_defaults: || to_toml_table(&Self::default()),
                };

                fn try_for_each_number<E>(
                    &self,
                    mut visit: impl FnMut(&KeySchema, usize, Number) -> Result<(), E>,
                ) -> Result<(), E> {
                    let mut keys = Self::SCHEMA.keys.iter();
                    $($(
                        if let Some(key) = keys.next() {
                            for (index, number) in FieldValue::numbers(&self.$field).enumerate() {
                                visit(key, index, number)?;
                            }
                        }
                    )+)+
                    Ok(())
                }
            }
        };
    };
}

pub(crate) use define_schema;

/// Serializes through text, so that an `f32` becomes 0.7 and not 0.699999988.
pub fn to_toml_table(value: &impl Serialize) -> Table {
    let text = toml::to_string(value).expect("every part of a scenario is a TOML table");
    text.parse().expect("the serializer's output is valid TOML")
}
