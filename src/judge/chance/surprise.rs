//! How far counts are from what chance explains. A surprise of s means that a fair program gets this
//! far at most about once in e^s tests. Each tail is a Chernoff bound, which errs on the program's side.

/// The chi-squared approximation needs about this many runs to be expected in each cell.
const DENSE: f64 = 10.0;

/// `copies` outcomes, each of which has this chance and came up so often.
pub struct Cell {
    pub count: f64,
    pub chance: f64,
    pub copies: f64,
}

pub fn surprise(cells: &[Cell], runs: f64) -> f64 {
    let outcomes: f64 = cells.iter().map(|cell| cell.copies).sum();
    let single = cells
        .iter()
        .map(|cell| of_one_cell(cell, runs))
        .fold(0.0, f64::max)
        - (2.0 * outcomes).ln();
    let is_uniform = cells.iter().all(|cell| cell.chance == cells[0].chance);
    let overall = if is_uniform {
        // Each of the two overstates where the other is right: with many outcomes, or with few.
        chi_squared(cells, runs).min(of_collisions(cells, runs, outcomes))
    } else {
        chi_squared(&pooled(cells, runs), runs)
    };
    single.max(overall) - 2_f64.ln()
}

/// The binomial tail.
fn of_one_cell(cell: &Cell, runs: f64) -> f64 {
    let term = |count: f64, chance: f64| {
        if count > 0.0 {
            count * (count / (runs * chance)).ln()
        } else {
            0.0
        }
    };
    term(cell.count, cell.chance) + term(runs - cell.count, 1.0 - cell.chance)
}

fn chi_squared(cells: &[Cell], runs: f64) -> f64 {
    let deviation = |cell: &Cell| {
        cell.copies * (cell.count - runs * cell.chance).powi(2) / (runs * cell.chance)
    };
    let freedom = cells.iter().map(|cell| cell.copies).sum::<f64>() - 1.0;
    let ratio = cells.iter().map(deviation).sum::<f64>() / freedom;
    if freedom > 0.0 && ratio > 1.0 {
        freedom / 2.0 * (ratio - 1.0 - ratio.ln())
    } else {
        0.0
    }
}

/// The Poisson tail for the pairs of runs with the same outcome.
fn of_collisions(cells: &[Cell], runs: f64, outcomes: f64) -> f64 {
    let pairs = |count: f64| count * (count - 1.0) / 2.0;
    let expected = pairs(runs) / outcomes;
    let ratio = cells
        .iter()
        .map(|cell| cell.copies * pairs(cell.count))
        .sum::<f64>()
        / expected;
    if ratio > 1.0 {
        expected * (ratio * ratio.ln() - ratio + 1.0)
    } else {
        0.0
    }
}

/// Joins neighbours until each cell is dense. What is left over goes into the last.
fn pooled(cells: &[Cell], runs: f64) -> Vec<Cell> {
    let mut pools: Vec<Cell> = Vec::new();
    let mut left = 1.0;
    for cell in cells {
        match pools.last_mut() {
            Some(pool) if pool.chance.min(left) * runs < DENSE => {
                pool.count += cell.count;
                pool.chance += cell.chance;
            }
            _ => pools.push(Cell {
                copies: 1.0,
                ..*cell
            }),
        }
        left -= cell.chance;
    }
    pools
}
