//! What a program can't do, as root and as an ordinary user, and what is left when grading ends.

mod doctor;
mod hosts;
mod interruption;
mod misbehaving;
mod tutor;
