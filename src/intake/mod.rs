//! Turns what was handed in into lists of files.
