//! Starts every process: a command and limits in, an outcome out.
