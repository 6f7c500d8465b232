//! The stored forms of the named games and their answers. Games are read through their builders.

use serde::{Deserialize, Serialize};

use super::series::Series;
use super::{AlternatingOffers, BaronFerejohn, Legislature, PirateSplit, Pirates, Rubinstein};
use super::{RubinsteinSplit, StationarySplit, Ultimatum, VotingRule};
use crate::bargaining::{check_chances, ensure};
use crate::{Error, Invalid, Rational, Result};

/// Declares the stored form of a type, with a stored name for each of its fields, and the checks
/// that `$open` makes on the way back.
macro_rules! stored_form {
    ($Saved:ident for $Type:ident as $stored:literal { $($name:ident = $field:ident: $Field:ty,)* } => $open:expr) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = $stored, deny_unknown_fields)]
        pub(super) struct $Saved {
            $($name: $Field,)*
        }

        impl From<$Type> for $Saved {
            fn from($Type { $($field,)* }: $Type) -> Self {
                Self { $($name: $field,)* }
            }
        }

        impl TryFrom<$Saved> for $Type {
            type Error = Error;

            fn try_from($Saved { $($name,)* }: $Saved) -> Result<Self> {
                $open
            }
        }
    };
}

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

stored_form!(SavedPirates for Pirates as "Pirates" {
    crew = crew: usize,
    coins = coins: u64,
    rule = rule: VotingRule,
    peaceful = is_peaceful: bool,
} => Ok(Self { is_peaceful: peaceful, ..Self::new(crew, coins)?.with_rule(rule) }));

stored_form!(SavedSplit for PirateSplit as "PirateSplit" {
    overboard = overboard: usize,
    coins = coins: Vec<u64>,
    unique = is_unique: bool,
} => {
    ensure(!coins.is_empty(), "no pirate survives")?;
    let crew = overboard.checked_add(coins.len());
    ensure(crew.is_some(), "there are more pirates than a crew can have")?;
    let total = coins.iter().try_fold(0, |total: u64, &share| total.checked_add(share));
    ensure(total.is_some(), "there are more coins than a crew can have")?;
    Ok(Self { overboard, coins, is_unique: unique })
});

stored_form!(SavedUltimatum for Ultimatum as "Ultimatum" {
    pie = pie: Rational,
    outside_options = outside_options: [Rational; 2],
    unit = unit: Option<Rational>,
    spiteful = is_spiteful: bool,
} => {
    let game = Self { outside_options, is_spiteful: spiteful, ..Self::new(pie)? };
    unit.into_iter().try_fold(game, Self::with_unit)
});

stored_form!(SavedOffers for AlternatingOffers as "AlternatingOffers" {
    rounds = rounds: usize,
    pies = pies: Series,
    discounts = discounts: [Rational; 2],
    costs = costs: [Rational; 2],
    unit = unit: Option<Rational>,
} => {
    let game = match pies {
        Series::Same(pie) => Self::new(pie, rounds)?,
        Series::Each(pies) if pies.len() == rounds => Self::from_pies(pies)?,
        Series::Each(pies) => return Err(Invalid::wrong_length("pies", rounds, pies.len()).into()),
    };
    let [first, second] = discounts;
    unit.into_iter().try_fold(Self { costs, ..game.with_discounts(first, second)? }, Self::with_unit)
});

stored_form!(SavedRubinstein for Rubinstein as "Rubinstein" {
    discounts = discounts: [Rational; 2],
    outside_options = outside_options: [Rational; 2],
} => {
    let [first, second] = outside_options;
    Self::new(&discounts[0], &discounts[1])?.with_outside_options(first, second)
});

stored_form!(SavedProposals for RubinsteinSplit as "RubinsteinSplit" {
    payoffs = payoffs: [Rational; 2],
    counteroffer = counteroffer: [Rational; 2],
} => {
    ensure(is_split(&payoffs) && is_split(&counteroffer), NOT_A_SPLIT)?;
    Ok(Self { payoffs, counteroffer })
});

stored_form!(SavedLegislature for Legislature as "Legislature" {
    players = players: usize,
    chances = chances: Series,
    discounts = discounts: Series,
    quota = quota: usize,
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
});

stored_form!(SavedBaronFerejohn for BaronFerejohn as "BaronFerejohn" {
    legislature = legislature: Legislature,
    rounds = rounds: usize,
} => Self::new(legislature, rounds));

stored_form!(SavedStationary for StationarySplit as "StationarySplit" {
    payoffs = payoffs: Vec<Rational>,
    proposer_shares = proposer_shares: Vec<Rational>,
} => {
    ensure(is_split(&payoffs), NOT_A_SPLIT)?;
    if proposer_shares.len() != payoffs.len() {
        return Err(Invalid::wrong_length("shares", payoffs.len(), proposer_shares.len()).into());
    }
    let is_share = |share: &Rational| (Rational::ZERO..=Rational::ONE).contains(share);
    ensure(proposer_shares.iter().all(is_share), "a proposer's share is not from 0 to 1")?;
    Ok(Self { payoffs, proposer_shares })
});

const NOT_A_SPLIT: &str = "the shares are not a split of 1";

fn is_split(shares: &[Rational]) -> bool {
    !shares.iter().any(Rational::is_negative) && shares.iter().sum::<Rational>() == Rational::ONE
}
