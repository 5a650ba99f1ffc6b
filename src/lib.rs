//! testat grades students' programs against cases described in TOML.

#[cfg(test)]
mod fuzz;
mod intake;
mod model;
mod sandbox;
mod text;
mod words;

/// Property tests draw the same values in every run, so a failure always repeats.
#[cfg(test)]
fn seeded_properties() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Default::default()
    }
}
