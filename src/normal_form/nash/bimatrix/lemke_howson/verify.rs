//! The exact check at the end of a path.

use num_traits::Signed;

use super::super::polytope::{Basis, Polytope, Vertex};
use crate::limits::Meter;
use crate::linear::{Axis, Factorization, Matrix, Residuals, Submatrix};
use crate::normal_form::Mixed;
use crate::normal_form::indifference::indifference_system;
use crate::{Rational, Result};

/// The vertices of two bases that have every label between them, if they are vertices at all.
///
/// An unlucky prime can also give `None`. Each `attempt` takes another.
pub(super) fn checked_vertices(
    polytopes: &[Polytope; 2],
    bases: &[Basis; 2],
    attempt: usize,
    meter: &Meter,
) -> Result<Option<[Vertex; 2]>> {
    let vertex =
        |side: usize| checked_vertex(&polytopes[side].payoffs, &bases[side], attempt, meter);
    let Some(first) = vertex(0)? else { return Ok(None) };
    Ok(vertex(1)?.map(|second| [first, second]))
}

/// Solves for the mix at which the replies of `basis` earn alike, and for what they earn. Then
/// checks that no probability is negative, and that no reply earns more.
fn checked_vertex(
    payoffs: &Matrix,
    basis: &Basis,
    attempt: usize,
    meter: &Meter,
) -> Result<Option<Vertex>> {
    let (size, minus_one) = (basis.strategies.len(), -Rational::ONE);
    let earnings_over_best = |reply: usize| {
        basis
            .strategies
            .iter()
            .map(move |&strategy| &payoffs[(strategy, reply)])
            .chain([&minus_one])
    };
    let system = indifference_system(payoffs, &basis.strategies, &basis.replies, meter)?;
    let mut square = Factorization::new(&system, &Submatrix::whole(&system), attempt, meter)?;
    if square.size() <= size {
        return Ok(None);
    }
    let solution = square.solve(Axis::Rows, |row| u8::from(row == size).into(), meter)?;
    if solution.numers[..size].iter().any(Signed::is_negative) {
        return Ok(None);
    }
    let shortfalls = Residuals::new(solution);
    for reply in (0..payoffs.columns()).filter(|reply| basis.replies.binary_search(reply).is_err())
    {
        if shortfalls.sign(&Rational::ZERO, earnings_over_best(reply), meter)?.is_lt() {
            return Ok(None);
        }
    }
    let values = shortfalls.x().to_rationals(meter)?;
    let mut probabilities = vec![Rational::ZERO; payoffs.rows()];
    for (&strategy, probability) in basis.strategies.iter().zip(&values) {
        probabilities[strategy] = probability.clone();
    }
    Ok(Some(Vertex { mix: Mixed::from_checked(probabilities), best_payoff: values[size].clone() }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn only_a_true_vertex_passes() {
        let payoffs = Matrix::from_rows([[4, 0, 3, 1, 5], [0, 4, 3, 5, 1]]).unwrap();
        let meter = &Meter::start(&Limits::new()).unwrap();
        let mix = |payoffs: &Matrix, replies: [usize; 2]| {
            let basis = Basis { strategies: vec![0, 1], replies: replies.to_vec() };
            checked_vertex(payoffs, &basis, 0, meter).unwrap().map(|vertex| vertex.mix)
        };
        assert_eq!(mix(&payoffs, [3, 4]), Mixed::uniform(2).ok());
        assert_eq!(mix(&payoffs, [0, 1]), None, "another reply earns more");
        assert_eq!(mix(&payoffs, [0, 4]), None, "these two never tie");
        let copies = Matrix::from_rows([[1, 1], [-1, -1]]).unwrap();
        assert_eq!(mix(&copies, [0, 1]), None, "they tie everywhere");
        let tie_outside = Matrix::from_rows([[0, 1], [0, 2]]).unwrap();
        assert_eq!(mix(&tie_outside, [0, 1]), None, "they tie at a negative probability");
    }
}
