//! What to try when floats have suggested a wrong basis: iterative refinement (Gleixner, Steffy
//! and Wolter, 2016) and precision boosting (Applegate, Cook, Dash and Espinoza, 2007).
//!
//! Each only suggests another basis, which is checked exactly as the first was.

use super::approximate::CandidateBasis;
use super::basic_solution::BasicSolution;
use super::scaled::ScaledProblem;
use crate::Result;
use crate::limits::Meter;
use crate::linear::Axis;

/// A new candidate, starting from the vertex of the last.
pub type Remedy = fn(&ScaledProblem, &BasicSolution, &Meter) -> Result<CandidateBasis>;

/// The cheapest first. The simplex method chooses by floats, whose range ends soon after the last width.
pub const REMEDIES: [Remedy; 8] = [
    iterative_refinement::<false>,
    iterative_refinement::<true>,
    iterative_refinement::<false>,
    iterative_refinement::<true>,
    boost_precision::<6>,
    boost_precision::<9>,
    boost_precision::<18>,
    boost_precision::<42>,
];

/// Floats again, on the exact errors scaled up. This settles values that were too small to see.
///
/// Near-ties in the matrix blur values and reduced costs alike, so `BOTH_AXES` magnifies even an axis
/// that has no error. Elsewhere that would only blot it out.
pub fn iterative_refinement<const BOTH_AXES: bool>(
    scaled: &ScaledProblem,
    vertex: &BasicSolution,
    meter: &Meter,
) -> Result<CandidateBasis> {
    let mut simplex = scaled.in_floats(vertex.basis(), meter)?;
    let exact = [vertex.values(Axis::Rows, meter)?, vertex.values(Axis::Columns, meter)?];
    scaled.magnify(&mut simplex, &exact, BOTH_AXES);
    simplex.run(meter)
}

/// Longer numbers. This settles bases that floats take for singular.
pub fn boost_precision<const WORDS: usize>(
    scaled: &ScaledProblem,
    vertex: &BasicSolution,
    meter: &Meter,
) -> Result<CandidateBasis> {
    scaled.in_fixed_point::<WORDS>(vertex.basis(), meter)?.run(meter)
}
