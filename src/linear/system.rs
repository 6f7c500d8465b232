//! Linear systems, rank, determinant and inverse.

use num_traits::Zero;

use super::{Axis, Factorization, Family, Matrix, Residuals, Solutions, Submatrix};
use crate::limits::Meter;
use crate::number::{Fractions, items_of};
use crate::{Invalid, Limits, Rational, Result, Unsupported};

const ANSWER: &str = "the answer";

/// Every `x` with `matrix × x = rhs`, for a matrix of any shape.
///
/// ```
/// use game_theory::Limits;
/// use game_theory::linear::{Matrix, Solutions, solve};
///
/// let limits = Limits::default();
/// let two_lines = Matrix::from_rows([[1, 1], [1, -2]])?;
/// assert_eq!(solve(&two_lines, [1, 0], &limits)?.to_string(), "(2/3, 1/3)");
///
/// let one_line = Matrix::from_rows([[1, 1], [2, 2]])?;
/// assert_eq!(solve(&one_line, [1, 2], &limits)?.to_string(), "(1, 0) + t1 (-1, 1)");
/// assert_eq!(solve(&one_line, [1, 3], &limits)?, Solutions::None);
/// # Ok::<(), game_theory::Error>(())
/// ```
///
/// # Errors
///
/// [`Invalid::WrongLength`] unless `rhs` has an entry for each row, and
/// [`Error::Stopped`](crate::Error::Stopped) at a limit.
///
/// # Cost
///
/// About n³ operations on machine words for n unknowns with short coefficients, which suits a
/// thousand or two. Each direction of a family costs up to as much again.
pub fn solve(
    matrix: &Matrix,
    rhs: impl IntoIterator<Item: Into<Rational>>,
    limits: &Limits,
) -> Result<Solutions> {
    let rhs: Vec<Rational> = rhs.into_iter().map(Into::into).collect();
    if rhs.len() != matrix.rows() {
        return Err(Invalid::wrong_length("right-hand sides", matrix.rows(), rhs.len()).into());
    }
    matrix.solve(&rhs, &Meter::start(limits)?)
}

/// The number of independent rows, which is also the number of independent columns.
///
/// ```
/// use game_theory::{Limits, linear};
///
/// let matrix = linear::Matrix::from_rows([[1, 2, 3], [4, 5, 6], [7, 8, 9]])?;
/// assert_eq!(linear::rank(&matrix, &Limits::default())?, 2);
/// # Ok::<(), game_theory::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Stopped`](crate::Error::Stopped) at a limit.
///
/// # Cost
///
/// A part of one [`solve`] at full rank, which suits a few thousand rows or columns. Otherwise,
/// one solve for each row or column that depends on others.
pub fn rank(matrix: &Matrix, limits: &Limits) -> Result<usize> {
    matrix.rank(&Meter::start(limits)?)
}

/// The determinant of a square matrix.
///
/// ```
/// use game_theory::{Limits, linear};
///
/// let matrix = linear::Matrix::from_rows([[1, 2], [3, 4]])?;
/// assert_eq!(linear::determinant(&matrix, &Limits::default())?, (-2).into());
/// # Ok::<(), game_theory::Error>(())
/// ```
///
/// # Errors
///
/// [`Unsupported::Requirement`] unless the matrix is square, and
/// [`Error::Stopped`](crate::Error::Stopped) at a limit.
///
/// # Cost
///
/// A few times that of [`solve`], which suits a thousand rows.
pub fn determinant(matrix: &Matrix, limits: &Limits) -> Result<Rational> {
    let meter = &Meter::start(limits)?;
    let determinant =
        if_invertible("a determinant", matrix, meter, |core| core.factors.determinant(meter))?;
    Ok(determinant.unwrap_or(Rational::ZERO))
}

/// The inverse of a square matrix, or `None` if it is singular.
///
/// ```
/// use game_theory::{Limits, linear};
///
/// let matrix = linear::Matrix::from_rows([[2, 1], [1, 1]])?;
/// let inverse = linear::Matrix::from_rows([[1, -1], [-1, 2]])?;
/// assert_eq!(linear::inverse(&matrix, &Limits::default())?, Some(inverse));
/// # Ok::<(), game_theory::Error>(())
/// ```
///
/// # Errors
///
/// [`Unsupported::Requirement`] unless the matrix is square, and
/// [`Error::Stopped`](crate::Error::Stopped) at a limit.
///
/// # Cost
///
/// About half a [`solve`] for each column, which suits a few hundred.
pub fn inverse(matrix: &Matrix, limits: &Limits) -> Result<Option<Matrix>> {
    let meter = &Meter::start(limits)?;
    if_invertible("an inverse", matrix, meter, |core| {
        let (mut columns, mut tally) = (Vec::new(), meter.hold(ANSWER, 0)?);
        for column in 0..matrix.columns() {
            meter.report(column as u64, matrix.columns() as u64);
            let unit = |row| u8::from(row == column).into();
            let entries = core.factors.solve(Axis::Rows, unit, meter)?.to_rationals(meter)?;
            tally.add(items_of(&entries))?;
            columns.push(entries);
        }
        Ok(Matrix::from_rows(columns)?.transposed())
    })
}

impl Matrix {
    /// A basis of the vectors that this matrix sends to zero.
    pub(crate) fn null_space(&self, meter: &Meter) -> Result<Vec<Vec<Rational>>> {
        with_a_lucky_prime(self, meter, |core| core.directions())
    }

    /// `rhs` has an entry for each row.
    pub(crate) fn solve(&self, rhs: &[Rational], meter: &Meter) -> Result<Solutions> {
        with_a_lucky_prime(self, meter, |core| {
            let Some(point) = core.combination(|row| rhs[row].clone())? else {
                return Ok(core.is_as_large_as_the_rank()?.then_some(Solutions::None));
            };
            let point = core.spread(&point)?;
            Ok(core.directions()?.map(|directions| {
                if directions.is_empty() {
                    Solutions::Unique(point)
                } else {
                    Solutions::Family(Family::new(point, directions))
                }
            }))
        })
    }

    pub(crate) fn rank(&self, meter: &Meter) -> Result<usize> {
        if self.columns() > self.rows() {
            return self.transposed().rank(meter);
        }
        with_a_lucky_prime(self, meter, |core| {
            Ok(core.is_as_large_as_the_rank()?.then_some(core.factors.size()))
        })
    }
}

fn if_invertible<T>(
    what: &'static str,
    matrix: &Matrix,
    meter: &Meter,
    mut compute: impl FnMut(&mut Core) -> Result<T>,
) -> Result<Option<T>> {
    if matrix.rows() != matrix.columns() {
        let found = format!("this one is {} × {}", matrix.rows(), matrix.columns());
        return Err(Unsupported::Requirement { what, needs: "a square matrix", found }.into());
    }
    with_a_lucky_prime(matrix, meter, |core| match core.other_columns.first() {
        Some(&column) => Ok(core.dependence(column)?.map(|_proof_that_it_is_singular| None)),
        None => Ok(Some(Some(compute(core)?))),
    })
}

/// Calls `prove` with one prime after another, until it does not answer `None`.
fn with_a_lucky_prime<T>(
    matrix: &Matrix,
    meter: &Meter,
    mut prove: impl FnMut(&mut Core) -> Result<Option<T>>,
) -> Result<T> {
    let mut attempt = 0;
    loop {
        let factors = Factorization::new(matrix, &Submatrix::whole(matrix), attempt, meter)?;
        let other_rows = factors.part().others(Axis::Rows, matrix.rows());
        let other_columns = factors.part().others(Axis::Columns, matrix.columns());
        if let Some(answer) =
            prove(&mut Core { matrix, factors, other_rows, other_columns, meter })?
        {
            return Ok(answer);
        }
        attempt += 1;
    }
}

/// An invertible part of a matrix, and the rows and columns that seem to depend on it.
struct Core<'a> {
    matrix: &'a Matrix,
    factors: Factorization<'a>,
    other_rows: Vec<usize>,
    other_columns: Vec<usize>,
    meter: &'a Meter,
}

impl Core<'_> {
    /// The weights with which the part's columns add up to `target` in every row, if any.
    fn combination(&mut self, target: impl Fn(usize) -> Rational) -> Result<Option<Fractions>> {
        let weights = Residuals::new(self.factors.solve(Axis::Rows, &target, self.meter)?);
        for &row in &self.other_rows {
            if weights
                .sign(&target(row), self.factors.coefficients(Axis::Rows, row), self.meter)?
                .is_ne()
            {
                return Ok(None);
            }
        }
        Ok(Some(weights.into_x()))
    }

    /// The weights with which earlier columns cancel `column`, unless the prime misled us.
    fn dependence(&mut self, column: usize) -> Result<Option<Fractions>> {
        let matrix = self.matrix;
        let earlier = self.factors.part().columns.partition_point(|&other| other < column);
        let weights = self.combination(|row| -&matrix[(row, column)])?;
        Ok(weights.filter(|weights| weights.numers[earlier..].iter().all(Zero::is_zero)))
    }

    fn is_as_large_as_the_rank(&mut self) -> Result<bool> {
        if !self.other_rows.is_empty() {
            for column in self.other_columns.clone() {
                if self.dependence(column)?.is_none() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// A basis of the null space, unless the prime misled us.
    fn directions(&mut self) -> Result<Option<Vec<Vec<Rational>>>> {
        let count = self.other_columns.len() as u64;
        self.meter.check_size(ANSWER, count.saturating_mul(self.matrix.columns() as u64))?;
        let (mut directions, mut tally) = (Vec::new(), self.meter.hold(ANSWER, 0)?);
        for column in self.other_columns.clone() {
            self.meter.report(directions.len() as u64, count);
            let Some(weights) = self.dependence(column)? else {
                return Ok(None);
            };
            let mut direction = self.spread(&weights)?;
            direction[column] = Rational::ONE;
            tally.add(items_of(&direction))?;
            directions.push(direction);
        }
        Ok(Some(directions))
    }

    fn spread(&self, weights: &Fractions) -> Result<Vec<Rational>> {
        weights.spread(&self.factors.part().columns, self.matrix.columns(), self.meter)
    }
}
