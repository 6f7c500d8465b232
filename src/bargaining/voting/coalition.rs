//! The cheapest way to pass a proposal.

use crate::bargaining::numbers::metered_sum;
use crate::bargaining::{Offer, Ties};
use crate::limits::Meter;
use crate::{Rational, Result};

/// What a proposer pays for enough votes.
pub(crate) struct Payments {
    /// What each player can expect to be paid.
    pub to_each: Vec<Rational>,
    pub total: Rational,
}

/// Pays each holder of a veto, then the cheapest voters until the quota is met.
///
/// Only the price of the last vote bought matters, so the prices are selected from, not sorted.
pub(crate) fn cheapest_payments<S>(
    offer: &Offer<S>,
    prices: &[Rational],
    meter: &Meter,
) -> Result<Payments> {
    let players = prices.len();
    let says = offer.says(players);
    let mut to_each = vec![Rational::ZERO; players];
    for player in (0..players).filter(|&player| says[player].veto && player != offer.proposer) {
        to_each[player] = prices[player].clone();
    }

    let (secured, mut on_sale): (Vec<_>, Vec<_>) =
        offer.voters(players).partition(|&voter| says[voter].veto || voter == offer.proposer);
    let mut missing = offer.quota(players).saturating_sub(secured.len());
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

    let (paid, payment) = match offer.ties {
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
