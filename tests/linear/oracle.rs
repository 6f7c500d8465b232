//! Slow, obvious linear algebra.

use game_theory::Rational;

pub type Rows = Vec<Vec<Rational>>;

pub fn dot(a: &[Rational], b: &[Rational]) -> Rational {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub struct Echelon {
    pub rows: Rows,
    pub pivot_columns: Vec<usize>,
    /// The determinant, if every row of a square matrix has a pivot.
    pub pivot_product: Rational,
}

/// Gauss–Jordan elimination on fractions.
pub fn echelon(mut rows: Rows) -> Echelon {
    let (mut pivot_columns, mut pivot_product) = (Vec::new(), Rational::ONE);
    for column in 0..rows[0].len() {
        let rank = pivot_columns.len();
        let Some(found) = (rank..rows.len()).find(|&row| !rows[row][column].is_zero()) else {
            continue;
        };
        rows.swap(rank, found);
        let pivot = rows[rank][column].clone();
        pivot_product *= if found == rank { pivot.clone() } else { -&pivot };
        let unit_row: Vec<_> = rows[rank].iter().map(|entry| entry / &pivot).collect();
        for row in &mut rows {
            *row = row
                .iter()
                .zip(&unit_row)
                .map(|(entry, unit)| entry - unit * &row[column])
                .collect();
        }
        rows[rank] = unit_row;
        pivot_columns.push(column);
    }
    Echelon { rows, pivot_columns, pivot_product }
}

/// The point and the directions of the solutions, if there are any.
pub fn solutions(matrix: &Rows, rhs: &[Rational]) -> Option<(Vec<Rational>, Rows)> {
    let unknowns = matrix[0].len();
    let augmented =
        matrix.iter().zip(rhs).map(|(row, rhs)| row.iter().chain([rhs]).cloned().collect());
    let Echelon { rows, pivot_columns, .. } = echelon(augmented.collect());
    let spread = |column: usize, sign: i32| {
        let mut vector = vec![Rational::ZERO; unknowns + 1];
        vector[column] = Rational::ONE;
        pivot_columns
            .iter()
            .zip(&rows)
            .for_each(|(&pivot, row)| vector[pivot] = &row[column] * sign);
        vector[..unknowns].to_vec()
    };
    let directions =
        (0..unknowns).filter(|column| !pivot_columns.contains(column)).map(|free| spread(free, -1));
    (!pivot_columns.contains(&unknowns)).then(|| (spread(unknowns, 1), directions.collect()))
}

/// `coefficients · x ≤ bound`, with the bound last.
pub type Inequality = Vec<Rational>;

/// Fourier–Motzkin elimination: what the inequalities imply once the first variable is gone.
pub fn eliminate_first(inequalities: Vec<Inequality>) -> Vec<Inequality> {
    let with = |sign: fn(&Rational) -> bool| inequalities.iter().filter(move |row| sign(&row[0]));
    let mut implied: Rows = with(Rational::is_zero).map(|row| row[1..].to_vec()).collect();
    for (upper, lower) in with(Rational::is_positive)
        .flat_map(|upper| with(Rational::is_negative).map(move |lower| (upper, lower)))
    {
        implied.push(
            upper.iter().zip(lower).skip(1).map(|(u, l)| u / &upper[0] - l / &lower[0]).collect(),
        );
    }
    implied.sort();
    implied.dedup();
    implied
}
