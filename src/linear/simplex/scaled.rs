//! An equilibrated problem, from which the approximate simplex method starts.

use std::collections::HashMap;

use super::approximate::ApproximateSimplex;
use super::basic_solution::ScaledValues;
use super::fixed_tableau::FixedTableau;
use super::float_tableau::FloatTableau;
use super::tableau::Tableau;
use super::{Basis, Problem, Variable};
use crate::limits::Meter;
use crate::linear::Axis;
use crate::linear::pivot::scaling::{equilibrate, shift_to_unit};
use crate::{Rational, Result};

/// Magnified values stop here. One that is this far from zero plays no part.
const FAR: f64 = 1e6;

/// A power of two for each row and each column, which brings its largest entry near 1.
pub struct ScaledProblem<'a> {
    problem: &'a Problem,
    rows: Vec<i64>,
    columns: Vec<i64>,
}

impl<'a> ScaledProblem<'a> {
    pub fn new(problem: &'a Problem, meter: &Meter) -> Result<Self> {
        let [rows, columns] = equilibrate(&problem.matrix, meter)?;
        Ok(Self { problem, rows, columns })
    }

    /// The dictionary of `basis` in floats.
    pub fn in_floats(
        &self,
        basis: &Basis,
        meter: &Meter,
    ) -> Result<ApproximateSimplex<FloatTableau>> {
        let entry = |row, column| {
            let (value, shift) = self.entry(row, column);
            value.approximate(shift)
        };
        self.simplex(FloatTableau::new(self.sizes(), entry), basis, meter)
    }

    /// The dictionary of `basis` in longer numbers.
    pub fn in_fixed_point<const WORDS: usize>(
        &self,
        basis: &Basis,
        meter: &Meter,
    ) -> Result<ApproximateSimplex<FixedTableau<WORDS>>> {
        let tableau =
            FixedTableau::new(self.sizes(), |row, column| self.entry(row, column), meter)?;
        self.simplex(tableau, basis, meter)
    }

    fn simplex<T: Tableau>(
        &self,
        tableau: T,
        basis: &Basis,
        meter: &Meter,
    ) -> Result<ApproximateSimplex<T>> {
        let values = |exact: &[Rational], shifts: &[i64]| {
            let shifted = exact.iter().zip(shifts);
            let to_unit = shift_to_unit(
                shifted.clone().map(|(value, shift)| Some(value.exponent()? + shift)),
            );
            shifted.map(|(value, shift)| tableau.round(value, shift + to_unit)).collect()
        };
        let reduced_costs: Vec<_> = self.problem.objective.iter().map(|gain| -gain).collect();
        let values =
            [values(&self.problem.bounds, &self.rows), values(&reduced_costs, &self.columns)];
        let mut simplex =
            ApproximateSimplex::new(|variable| self.problem.is_plain(variable), tableau, values);
        simplex.move_to(basis, meter)?;
        Ok(simplex)
    }

    fn sizes(&self) -> [usize; 2] {
        [self.rows.len(), self.columns.len()]
    }

    #[inline]
    fn entry(&self, row: usize, column: usize) -> (&'a Rational, i64) {
        (&self.problem.matrix[(row, column)], self.rows[row] + self.columns[column])
    }

    /// Gives the simplex method a vertex's exact values and reduced costs, magnified until the worst infeasibility
    /// is near 1. Floats can then see a difference that lay beyond their last digit.
    pub fn magnify(
        &self,
        simplex: &mut ApproximateSimplex<FloatTableau>,
        exact: &[ScaledValues; 2],
        both_axes: bool,
    ) {
        let worst = [Axis::Rows, Axis::Columns].map(|axis| {
            let ScaledValues { scaled, denom } = &exact[axis as usize];
            let infeasibilities = scaled.iter().filter(|(variable, value)| {
                value.is_negative() && self.problem.is_plain(*variable)
            });
            infeasibilities
                .filter_map(|(variable, value)| {
                    Some(value.exponent()? - denom.exponent()? + self.shift(axis, *variable))
                })
                .max()
        });
        for axis in [Axis::Rows, Axis::Columns] {
            let borrowed = worst[axis.other() as usize].filter(|_| both_axes);
            let zoom = -worst[axis as usize].or(borrowed).unwrap_or(0);
            let ScaledValues { scaled, denom } = &exact[axis as usize];
            let to_unit = -denom.exponent().unwrap_or(0);
            let magnified = |(variable, value): &(Variable, Rational)| {
                let value = value.approximate(self.shift(axis, *variable) + zoom + to_unit)
                    / denom.approximate(to_unit);
                (*variable, value.clamp(-FAR, FAR))
            };
            let values: HashMap<_, _> = scaled.iter().map(magnified).collect();
            simplex.set_values(axis, |variable| values.get(&variable).copied().unwrap_or(0.0));
        }
    }

    /// The shift of a variable's value, for the rows, or of its reduced cost, for the columns.
    fn shift(&self, axis: Axis, variable: Variable) -> i64 {
        let of_value = match variable {
            Variable::Slack(row) => self.rows[row],
            Variable::Unknown(column) => -self.columns[column],
        };
        if axis == Axis::Rows { of_value } else { -of_value }
    }
}
