//! The stored forms of sets of equilibria, and the checks on reading them.

use serde::{Deserialize, Serialize};

use super::{Component, ConvexPiece, EquilibriumSet};
use crate::limits::Meter;
use crate::normal_form::{Equilibrium, Mixed};
use crate::{Error, Invalid, Result, stored};

#[derive(Serialize, Deserialize)]
#[serde(rename = "EquilibriumSet")]
pub(super) struct Extreme {
    extreme: Vec<Equilibrium>,
}

impl From<EquilibriumSet> for Extreme {
    fn from(set: EquilibriumSet) -> Self {
        Self { extreme: set.extreme().to_vec() }
    }
}

impl TryFrom<Extreme> for EquilibriumSet {
    type Error = Error;

    fn try_from(Extreme { mut extreme }: Extreme) -> Result<Self> {
        sort_and_check("the list of extreme equilibria", &mut extreme, Equilibrium::mixes)?;
        check_players(extreme[0].mixes().len())?;
        stored::with_limits(|limits| Self::spanned_by(extreme, &Meter::start(limits)?))
    }
}

#[derive(Deserialize)]
#[serde(rename = "Component")]
pub(super) struct Connected {
    extreme: Vec<Equilibrium>,
}

impl TryFrom<Connected> for Component {
    type Error = Error;

    fn try_from(Connected { extreme }: Connected) -> Result<Self> {
        match EquilibriumSet::try_from(Extreme { extreme })?.components() {
            [only] => Ok(only.clone()),
            _ => {
                Err(Invalid::inconsistent("the equilibria of a component are not connected").into())
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(rename = "ConvexPiece")]
pub(super) struct Corners {
    corners: Vec<Vec<Mixed>>,
}

impl TryFrom<Corners> for ConvexPiece {
    type Error = Error;

    fn try_from(Corners { mut corners }: Corners) -> Result<Self> {
        check_players(corners.len())?;
        for mixes in &mut corners {
            sort_and_check("a list of corners", mixes, std::slice::from_ref)?;
        }
        Ok(Self { corners })
    }
}

fn check_players(players: usize) -> Result<()> {
    match players {
        1 | 2 => Ok(()),
        _ => Err(Invalid::out_of_range("the number of players", players, "1 or 2").into()),
    }
}

/// Checks that there are points, all different, and all with the same numbers of strategies.
fn sort_and_check<T: Ord>(
    what: &'static str,
    points: &mut [T],
    mixes: impl Fn(&T) -> &[Mixed],
) -> Result<()> {
    points.sort_unstable();
    let shape = |point| mixes(point).iter().map(|mix| mix.probabilities().len());
    let problem = if points.is_empty() {
        Invalid::Empty { what }
    } else if points.windows(2).any(|pair| shape(&pair[0]).ne(shape(&pair[1]))) {
        Invalid::inconsistent(format!("{what} mixes games of different sizes"))
    } else if points.windows(2).any(|pair| mixes(&pair[0]) == mixes(&pair[1])) {
        Invalid::inconsistent(format!("{what} has a repeat"))
    } else {
        return Ok(());
    };
    Err(problem.into())
}
