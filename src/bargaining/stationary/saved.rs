//! The stored forms of stationary answers.

use super::{RubinsteinSplit, StationarySplit};
use crate::stored::{ensure, stored_form};
use crate::{Invalid, Rational};

stored_form! {
    #[serde(rename = "RubinsteinSplit", deny_unknown_fields)]
    RubinsteinSplit {
        payoffs: [Rational; 2],
        counteroffer: [Rational; 2],
    } => {
        ensure(is_split(&payoffs) && is_split(&counteroffer), NOT_A_SPLIT)?;
        Ok(Self { payoffs, counteroffer })
    }
}

stored_form! {
    #[serde(rename = "StationarySplit", deny_unknown_fields)]
    StationarySplit {
        payoffs: Vec<Rational>,
        proposer_shares: Vec<Rational>,
    } => {
        ensure(is_split(&payoffs), NOT_A_SPLIT)?;
        if proposer_shares.len() != payoffs.len() {
            return Err(Invalid::wrong_length("shares", payoffs.len(), proposer_shares.len()).into());
        }
        let is_share = |share: &Rational| (Rational::ZERO..=Rational::ONE).contains(share);
        ensure(proposer_shares.iter().all(is_share), "a proposer's share is not from 0 to 1")?;
        Ok(Self { payoffs, proposer_shares })
    }
}

const NOT_A_SPLIT: &str = "the shares are not a split of 1";

fn is_split(shares: &[Rational]) -> bool {
    !shares.iter().any(Rational::is_negative) && shares.iter().sum::<Rational>() == Rational::ONE
}
