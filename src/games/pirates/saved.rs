//! The stored forms of the pirates and their split.

use super::{PirateSplit, Pirates, VotingRule};
use crate::stored::{ensure, stored_form};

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
