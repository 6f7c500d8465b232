//! The cheapest way to pass a proposal.

use num_bigint::BigInt;
use num_traits::Signed;

use super::numbers::{metered, metered_sum};
use super::terms::{Say, Terms, Ties};
use super::voting::{Diagram, Diagrams};
use crate::limits::Meter;
use crate::number::Fractions;
use crate::{Rational, Result};

/// What a proposer pays for enough votes.
pub(super) struct Payments {
    /// What each player can expect to be paid.
    pub to_each: Vec<Rational>,
    pub total: Rational,
}

/// Pays each holder of a veto, and then a cheapest set of voters that wins.
pub(super) fn cheapest_payments(
    terms: &Terms,
    prices: &[Rational],
    diagrams: &mut Diagrams,
    meter: &Meter,
) -> Result<Payments> {
    let players = prices.len();
    let says = terms.says(players);
    let mut to_each = vec![Rational::ZERO; players];
    for player in (0..players).filter(|&player| says[player].veto && player != terms.proposer) {
        to_each[player] = prices[player].clone();
    }
    match terms.quota(players) {
        Ok(quota) => buy_quota(terms, quota, &says, prices, to_each, meter),
        Err(rule) => {
            buy_coalition(terms, &*diagrams.of(rule, meter)?, &says, prices, to_each, meter)
        }
    }
}

fn buy_coalition(
    terms: &Terms,
    diagram: &Diagram,
    says: &[Say],
    prices: &[Rational],
    mut to_each: Vec<Rational>,
    meter: &Meter,
) -> Result<Payments> {
    let is_on_sale =
        |player: usize| says[player].vote && !says[player].veto && player != terms.proposer;
    let zero = Rational::ZERO;
    let asked = prices
        .iter()
        .enumerate()
        .map(|(player, price)| if is_on_sale(player) { price } else { &zero });
    let mut costs = Fractions::of(asked, meter)?.numers;
    let chances = match terms.ties {
        Ties::Uniform => diagram.cheapest_exactly(&costs, meter)?.1.chances(meter)?,
        Ties::ListedOrder => {
            // A rebate too small to change which sets are cheapest, and above all later ones together.
            let voters = terms.voters(prices.len());
            meter.check_size("the order of the voters", (voters.len() as u64).pow(2) / 128)?;
            for (rank, &voter) in voters.iter().rev().enumerate() {
                if costs[voter].is_positive() {
                    costs[voter] = (&costs[voter] << voters.len()) - (BigInt::ONE << rank);
                }
            }
            let set = diagram.cheapest_exactly(&costs, meter)?.1.one_set();
            set.into_iter().map(|voter| (voter, Rational::ONE)).collect()
        }
    };
    let bought = chances.iter().filter(|&&(voter, _)| is_on_sale(voter));
    let payments = metered(bought.clone().map(|(voter, chance)| chance * &prices[*voter]), meter)?;
    bought.zip(payments).for_each(|(&(voter, _), payment)| to_each[voter] = payment);
    Ok(Payments { total: metered_sum(&to_each, meter)?, to_each })
}

/// Only the price of the last vote bought matters, so the prices are selected from, not sorted.
fn buy_quota(
    terms: &Terms,
    quota: usize,
    says: &[Say],
    prices: &[Rational],
    mut to_each: Vec<Rational>,
    meter: &Meter,
) -> Result<Payments> {
    let (secured, mut on_sale): (Vec<usize>, Vec<usize>) = terms
        .voters(prices.len())
        .iter()
        .partition(|&&voter| says[voter].veto || voter == terms.proposer);
    let mut missing = quota.saturating_sub(secured.len());
    if missing == 0 {
        return Ok(Payments { total: metered_sum(&to_each, meter)?, to_each });
    }

    let last_price = nth_lowest(on_sale.iter().map(|&voter| &prices[voter]), missing - 1);
    on_sale.retain(|&voter| {
        let order = prices[voter].cmp(last_price);
        if order.is_lt() {
            to_each[voter] = prices[voter].clone();
            missing -= 1;
        }
        order.is_eq()
    });
    let total = metered_sum(to_each.iter().chain([&(last_price * missing)]), meter)?;

    let (paid, payment) = match terms.ties {
        Ties::Uniform if missing < on_sale.len() => {
            (&on_sale[..], last_price * missing / on_sale.len())
        }
        Ties::Uniform | Ties::ListedOrder => (&on_sale[..missing], last_price.clone()),
    };
    paid.iter().for_each(|&voter| to_each[voter] = payment.clone());
    Ok(Payments { to_each, total })
}

fn nth_lowest<'a>(prices: impl Iterator<Item = &'a Rational>, n: usize) -> &'a Rational {
    prices.collect::<Vec<_>>().select_nth_unstable(n).1
}
