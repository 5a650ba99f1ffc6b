//! One file for each demand, or for two that belong together.

pub mod bad_length;
pub mod draws;
pub mod feedback;
pub mod loss;
mod miscount;
mod outcome;
mod sign;
mod which_count;
pub mod win;
