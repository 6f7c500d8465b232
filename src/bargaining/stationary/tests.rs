//! Each check against a wrong answer, and the fallback alone.

use super::assembly::Assembly;
use super::decision::Move::{self, Buy, Take};
use super::equilibrium::Profile;
use super::limit::is_stable;
use super::model::Model;
use super::policy::{by_lemke, iterate};
use super::proof::prove;
use super::search::find_equilibrium;
use super::support::Estimate;
use crate::bargaining::node::Evaluator;
use crate::bargaining::players::Player;
use crate::bargaining::{Coalitions, Offer, Stage};
use crate::limits::Meter;
use crate::number::splitmix64;
use crate::search::Interner;
use crate::{Bounds, Limits, Rational};

fn numbers(text: &str) -> Vec<Rational> {
    text.split_whitespace().map(|it| it.parse().unwrap()).collect()
}

/// Runs `test` on the model of a game that is one cycle.
fn with_model(discounts: &str, stages: Vec<Stage<usize>>, test: impl FnOnce(&Model, &Meter)) {
    let meter = &Meter::start(&Limits::new()).unwrap();
    let player = |discount| Player { discount, accepts_when_indifferent: true };
    let evaluator = Evaluator::new(numbers(discounts).into_iter().map(player).collect(), meter);
    let (members, mut states) = (Vec::from_iter(0..stages.len()), Interner::new());
    members.iter().for_each(|&it| assert!(states.intern(it).is_ok()));
    let find = |model: &Model| {
        test(model, meter);
        find_equilibrium(model, meter)
    };
    Assembly::new(evaluator, states, stages).unwrap().solve_together(members, find).unwrap();
}

fn round(weights: &[u64], quota: u64) -> Vec<Stage<usize>> {
    let rule = Coalitions::weighted(weights.iter().copied().enumerate(), quota);
    let lot =
        Stage::Chance((1..=weights.len()).map(|it| (Rational::ONE / weights.len(), it)).collect());
    [lot]
        .into_iter()
        .chain((0..weights.len()).map(|it| Offer::new(it, 1, 0).vote_by(rule.clone()).into()))
        .collect()
}

fn pure<const N: usize>(values: &str, moves: [Move; N]) -> Profile<Rational> {
    Profile { values: numbers(values), lotteries: moves.map(|it| vec![(it, Rational::ONE)]).into() }
}

#[test]
fn the_exact_check_needs_right_payoffs_and_best_moves() {
    with_model("1/2 1/2 1/2", round(&[1, 1, 1], 2), |model, meter| {
        let holds = |values, paid: [usize; 3]| {
            pure(values, paid.map(|it| Buy(vec![it]))).checked(model, meter).unwrap().is_some()
        };
        assert!(holds("1/3 1/3 1/3", [1, 2, 0]));
        assert!(!holds("1/4 1/4 1/4", [1, 2, 0]));
        // The payoffs follow from these moves, but player 2 is cheaper.
        let moves = [1, 0, 0].map(|it| Buy(vec![it]));
        let wrong = pure("2/5 1/3 4/15", moves);
        assert!(!wrong.objections(model, &wrong.values, meter).unwrap().is_empty());
        assert!(wrong.checked(model, meter).unwrap().is_none());
    });
}

#[test]
fn endless_waiting_is_worth_nothing_to_the_patient() {
    with_model("1 1/2", vec![Offer::new(1, 1, 0).into()], |model, meter| {
        assert!(pure("7 0", [Take(0)]).checked(model, meter).unwrap().is_none());
    });
}

#[test]
fn a_box_is_refused_if_a_move_in_use_is_not_best() {
    // Everyone buys all the other votes. The equations have a root, but it is no equilibrium.
    with_model("0.123456789 1/2 1/2", round(&[1, 1, 1], 2), |model, meter| {
        let worths = [0.123_456_789, 0.5, 0.5].map(|discount: f64| 1.0 / (1.0 - discount));
        let values = worths.map(|it| Estimate::Free(it / worths.iter().sum::<f64>())).into();
        let lotteries = [[1, 2], [0, 2], [0, 1]]
            .map(|it| vec![(Buy(it.into()), Estimate::Held(Rational::ONE))])
            .into();
        assert_eq!(
            prove(model, &Profile { values, lotteries }, meter).unwrap().unwrap_err().len(),
            3
        );
    });
}

#[test]
fn lemke_alone_solves_unanimity() {
    for seed in 0..60 {
        let draw =
            |index: usize, range: u64| (splitmix64(seed * 100 + index as u64) % range) as usize;
        let stages = (0..5)
            .map(|it| Offer::new(draw(it, 3), draw(it + 9, 7), (it + 1) % 5).into())
            .collect();
        with_model("99/100 1/2 9/10", stages, |model, meter| {
            let others = |proposer| Buy((0..3).filter(|&it| it != proposer).collect());
            let agreeing: Vec<_> = model.decisions.iter().map(|it| others(it.player)).collect();
            let policy = by_lemke(model, &agreeing, meter).unwrap().unwrap();
            let found = iterate(model, policy.clone(), meter).unwrap().unwrap();
            assert!(found.lotteries.iter().map(|it| &it[0].0).eq(&policy), "it needed a switch");
        });
    }
}

#[test]
fn the_form_of_the_limit_must_be_positive() {
    let holds = |payoffs: &str, sets: [[bool; 3]; 3]| {
        let (chances, payoffs) = (
            numbers("0.98 0.01 0.01"),
            Vec::from_iter(numbers(payoffs).into_iter().map(Bounds::point)),
        );
        let meter = &Meter::start(&Limits::new()).unwrap();
        is_stable(
            &Vec::from_iter(chances.iter().zip(&payoffs)),
            &sets.map(|it| vec![it.to_vec()]),
            meter,
        )
        .unwrap()
    };
    assert!(holds(
        "1/3 1/3 1/3",
        [[true, false, false], [false, true, false], [false, false, true]]
    ));
    assert!(!holds("1/3 1/3 1/3", [[true, true, false], [false, true, true], [true, false, true]]));
}
