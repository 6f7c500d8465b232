//! Linear systems and programs.

use game_theory::{Rational, Result, linear};

use crate::{LIMITS, common, time};

pub fn measure(solver: &str, size: usize, seed: u64) -> Result<()> {
    let (matrix, rhs) = common::linear_system(size, seed);
    match solver {
        "system" => {
            time(|| linear::solve(&matrix, &rhs, LIMITS), |x| x.point().unwrap()[0].clone())
        }
        "rank" => time(|| linear::rank(&matrix, LIMITS), |&rank| rank),
        "determinant" => time(|| linear::determinant(&matrix, LIMITS), Rational::clone),
        "inverse" => time(|| linear::inverse(&matrix, LIMITS), Option::is_some),
        "program" => {
            let program = common::packing_program(size, seed);
            time(
                || linear::optimize(&program, LIMITS),
                |best| best.clone().optimal().unwrap().value().clone(),
            )
        }
        _ => panic!("no linear solver is called {solver}"),
    }
}
