//! What to try when floats have suggested a wrong basis.

use super::guide::Suggestion;
use super::scaling::Scaling;
use super::vertex::Vertex;
use crate::Result;
use crate::limits::Meter;
use crate::linear::Axis;

/// A new suggestion, starting from the vertex of the last.
pub type Remedy = fn(&Scaling, &Vertex, &Meter) -> Result<Suggestion>;

/// The cheapest first. The guide chooses by floats, whose range ends soon after the last width.
pub const REMEDIES: [Remedy; 8] = [
    magnify::<false>,
    magnify::<true>,
    magnify::<false>,
    magnify::<true>,
    widen::<6>,
    widen::<9>,
    widen::<18>,
    widen::<42>,
];

/// Floats again, on the exact errors scaled up. This settles margins that were too small to see.
///
/// Near-ties in the matrix blur values and prices alike, so `BOTH_SIDES` magnifies even a side
/// that has no error. Elsewhere that would only blot it out.
pub fn magnify<const BOTH_SIDES: bool>(
    scaling: &Scaling,
    vertex: &Vertex,
    meter: &Meter,
) -> Result<Suggestion> {
    let mut guide = scaling.float_guide(vertex.basis(), meter)?;
    let exact = [vertex.margins(Axis::Rows, meter)?, vertex.margins(Axis::Columns, meter)?];
    scaling.magnify(&mut guide, &exact, BOTH_SIDES);
    guide.suggest(meter)
}

/// Longer numbers. This settles bases that floats take for singular.
pub fn widen<const WORDS: usize>(
    scaling: &Scaling,
    vertex: &Vertex,
    meter: &Meter,
) -> Result<Suggestion> {
    scaling.wide_guide::<WORDS>(vertex.basis(), meter)?.suggest(meter)
}
