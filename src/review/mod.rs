//! Marking by hand: a server on this computer for the report, as a page that can be written on.

mod changes;
mod class;
mod desk;
mod fields;
mod file;
mod grades;
mod http;
mod pages;
mod server;
mod view;

pub use desk::{Desk, Problem};
pub use server::Server;
pub use view::View;
