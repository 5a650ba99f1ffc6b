//! `new`, `record`, `verify` and generated cases.
