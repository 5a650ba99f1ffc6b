//! Where a case's seed comes from. Stored exercises depend on this never changing.

/// Depends on the case's name alone, so adding or moving cases changes no other case.
pub fn case_seed(exercise_seed: u64, case_name: &str) -> u64 {
    let hash = blake3::hash(format!("{exercise_seed}:{case_name}").as_bytes());
    let &[a, b, c, d, ..] = hash.as_bytes();
    u32::from_le_bytes([a, b, c, d]).into()
}
