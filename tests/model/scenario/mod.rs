mod errors;
mod overrides;
mod schema;
mod schema_docs;
