//! Java's fast path: a kept compiler for all submissions, and a kept JVM for each.
//!
//! The Java side is in `testat/`, and is built once into the user's cache.

mod classes;
mod compiler;
mod host;
mod kept_run;
mod route;
mod wire;

pub use classes::Classes;
pub use compiler::{Compiled, Compilers};
pub use host::provide_host;
pub use route::FastPath;
