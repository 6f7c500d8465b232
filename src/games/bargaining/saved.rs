//! The stored forms of the named games and their answers. Games are read through their builders.

use serde::{Deserialize, Serialize};

use super::series::Series;
use super::{AlternatingOffers, BaronFerejohn, Legislature, PirateSplit, Pirates, Rubinstein};
use super::{RubinsteinSplit, StationarySplit, Ultimatum, VotingRule};
use crate::bargaining::check_chances;
use crate::stored::{ensure, stored_form};
use crate::{Error, Invalid, Rational, Result};

#[derive(Serialize, Deserialize)]
#[serde(rename = "VotingRule", rename_all = "snake_case")]
pub(super) enum SavedRule {
    AtLeast(Rational),
    MoreThan(Rational),
}

impl From<VotingRule> for SavedRule {
    fn from(VotingRule { fraction, is_strict }: VotingRule) -> Self {
        if is_strict { Self::MoreThan(fraction) } else { Self::AtLeast(fraction) }
    }
}

impl TryFrom<SavedRule> for VotingRule {
    type Error = Error;

    fn try_from(saved: SavedRule) -> Result<Self> {
        match saved {
            SavedRule::AtLeast(fraction) => Self::at_least(fraction),
            SavedRule::MoreThan(fraction) => Self::more_than(fraction),
        }
    }
}

stored_form! {
    #[serde(rename = "Pirates", deny_unknown_fields)]
    Pirates {
        crew: usize,
        coins: u64,
        rule: VotingRule,
        peaceful: bool = |value| value.is_peaceful,
    } => Ok(Self { is_peaceful: peaceful, ..Self::new(crew, coins)?.with_rule(rule) })
}

stored_form! {
    #[serde(rename = "PirateSplit", deny_unknown_fields)]
    PirateSplit {
        overboard: usize,
        coins: Vec<u64>,
        unique: bool = |value| value.is_unique,
    } => {
        ensure(!coins.is_empty(), "no pirate survives")?;
        let crew = overboard.checked_add(coins.len());
        ensure(crew.is_some(), "there are more pirates than a crew can have")?;
        let total = coins.iter().try_fold(0, |total: u64, &share| total.checked_add(share));
        ensure(total.is_some(), "there are more coins than a crew can have")?;
        Ok(Self { overboard, coins, is_unique: unique })
    }
}

stored_form! {
    #[serde(rename = "Ultimatum", deny_unknown_fields)]
    Ultimatum {
        pie: Rational,
        outside_options: [Rational; 2],
        unit: Option<Rational>,
        spiteful: bool = |value| value.is_spiteful,
    } => {
        let game = Self { outside_options, is_spiteful: spiteful, ..Self::new(pie)? };
        unit.into_iter().try_fold(game, Self::with_unit)
    }
}

stored_form! {
    #[serde(rename = "AlternatingOffers", deny_unknown_fields)]
    AlternatingOffers {
        rounds: usize,
        pies: Series,
        discounts: [Rational; 2],
        costs: [Rational; 2],
        unit: Option<Rational>,
    } => {
        let game = match pies {
            Series::Same(pie) => Self::new(pie, rounds)?,
            Series::Each(pies) if pies.len() == rounds => Self::from_pies(pies)?,
            Series::Each(pies) => return Err(Invalid::wrong_length("pies", rounds, pies.len()).into()),
        };
        let [first, second] = discounts;
        unit.into_iter().try_fold(Self { costs, ..game.with_discounts(first, second)? }, Self::with_unit)
    }
}

stored_form! {
    #[serde(rename = "Rubinstein", deny_unknown_fields)]
    Rubinstein {
        discounts: [Rational; 2],
        outside_options: [Rational; 2],
    } => {
        let [first, second] = outside_options;
        Self::new(&discounts[0], &discounts[1])?.with_outside_options(first, second)
    }
}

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
    #[serde(rename = "Legislature", deny_unknown_fields)]
    Legislature {
        players: usize,
        chances: Series,
        discounts: Series,
        quota: usize,
    } => {
        let legislature = match discounts {
            Series::Same(discount) => Self::new(players, discount)?,
            Series::Each(discounts) => Self::new(players, 0)?.with_discounts(discounts)?,
        };
        match chances {
            Series::Same(chance) => {
                check_chances("player", [&chance], &chance * players)?;
                legislature.with_quota(quota)
            }
            Series::Each(chances) => legislature.with_chances(chances)?.with_quota(quota),
        }
    }
}

stored_form! {
    #[serde(rename = "BaronFerejohn", deny_unknown_fields)]
    BaronFerejohn {
        legislature: Legislature,
        rounds: usize,
    } => Self::new(legislature, rounds)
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
