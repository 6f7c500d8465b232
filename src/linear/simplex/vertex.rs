//! A basis, evaluated exactly. Only this decides whether it is optimal.

use std::cmp::Ordering;

use super::{Outcome, Problem, Variable};
use crate::limits::Meter;
use crate::linear::{Axis, Factorization, Residuals, Submatrix};
use crate::{Rational, Result};

/// The point at which the basis's rows are tight and only its columns may be non-zero.
pub struct Vertex<'a> {
    pub problem: &'a Problem,
    square: Factorization<'a>,
    /// The basic unknowns, and the duals of the tight rows.
    solutions: [Residuals; 2],
}

/// The values of the basic variables, or the prices of the others, times a positive `denom`.
pub struct Margins {
    pub scaled: Vec<(Variable, Rational)>,
    pub denom: Rational,
}

impl<'a> Vertex<'a> {
    /// The vertex of an invertible part of `basis`: all of it, unless floats or the prime misled.
    pub fn near(problem: &'a Problem, basis: &Submatrix, meter: &Meter) -> Result<Self> {
        Self::new(problem, Factorization::new(&problem.matrix, basis, 0, meter)?, meter)
    }

    /// The vertex of a basis that is known to be invertible.
    pub fn at(problem: &'a Problem, basis: &Submatrix, meter: &Meter) -> Result<Self> {
        let mut attempt = 0;
        loop {
            let square = Factorization::new(&problem.matrix, basis, attempt, meter)?;
            if square.size() == basis.rows.len() {
                return Self::new(problem, square, meter);
            }
            attempt += 1;
        }
    }

    fn new(problem: &'a Problem, mut square: Factorization<'a>, meter: &Meter) -> Result<Self> {
        let mut solve = |side| {
            square.solve(side, |line| problem.rhs(side)[line].clone(), meter).map(Residuals::new)
        };
        let solutions = [solve(Axis::Rows)?, solve(Axis::Columns)?];
        Ok(Self { problem, square, solutions })
    }

    pub fn basis(&self) -> &Submatrix {
        self.square.part()
    }

    /// Whether the point and its duals are both feasible, which proves them optimal.
    pub fn is_optimal(&self, meter: &Meter) -> Result<bool> {
        for side in [Axis::Rows, Axis::Columns] {
            let (solution, rhs) = (&self.solutions[side as usize], self.problem.rhs(side));
            let mut solved = self.solved_variables(side).zip(&solution.x().numers);
            if !solved.all(|(variable, numer)| {
                self.problem.allows(side, variable, numer.sign().cmp(&num_bigint::Sign::NoSign))
            }) {
                return Ok(false);
            }
            for line in self.basis().others(side, rhs.len()) {
                let residual =
                    solution.sign(&rhs[line], self.square.coefficients(side, line), meter)?;
                let sign = if side == Axis::Rows { residual } else { Ordering::reverse(residual) };
                if !self.problem.allows(side, Variable::of_line(side, line), sign) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The answer, for a vertex that is optimal.
    pub fn optimum(&self, meter: &Meter) -> Result<Outcome> {
        let (Submatrix { rows, columns }, [point, duals]) = (self.basis(), &self.solutions);
        let gains = columns.iter().map(|&column| &self.problem.objective[column]);
        Ok(Outcome::Optimal {
            value: -point.scaled(&Rational::ZERO, gains, meter)? / &point.x().denom,
            point: point.x().spread(columns, self.problem.matrix.columns(), meter)?,
            duals: duals.x().spread(rows, self.problem.matrix.rows(), meter)?,
        })
    }

    /// The values, for the rows, or the prices, for the columns.
    pub fn margins(&self, side: Axis, meter: &Meter) -> Result<Margins> {
        self.read(side, &self.solutions[side as usize], self.problem.rhs(side), meter)
    }

    /// What the margins would be with other bounds, or with another objective.
    pub fn margins_for(&mut self, side: Axis, rhs: &[Rational], meter: &Meter) -> Result<Margins> {
        let solution = Residuals::new(self.square.solve(side, |line| rhs[line].clone(), meter)?);
        self.read(side, &solution, rhs, meter)
    }

    fn read(
        &self,
        side: Axis,
        solution: &Residuals,
        rhs: &[Rational],
        meter: &Meter,
    ) -> Result<Margins> {
        let mut scaled: Vec<_> = self
            .solved_variables(side)
            .zip(solution.x().numers.iter().map(Rational::from))
            .collect();
        let denom = Rational::from(&solution.x().denom);
        meter
            .check_size("the exact dictionary", (rhs.len() as u64).saturating_mul(denom.items()))?;
        for line in self.basis().others(side, rhs.len()) {
            let residual =
                solution.scaled(&rhs[line], self.square.coefficients(side, line), meter)?;
            scaled.push((
                Variable::of_line(side, line),
                if side == Axis::Rows { residual } else { -residual },
            ));
        }
        Ok(Margins { scaled, denom })
    }

    /// The variables whose margins are the solution of one side's equations.
    fn solved_variables(&self, side: Axis) -> impl Iterator<Item = Variable> {
        self.basis()
            .lines(side.other())
            .iter()
            .map(move |&line| Variable::of_line(side.other(), line))
    }
}
