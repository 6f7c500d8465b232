//! Steps that leave the board cost time too.

use game_theory::games::{Race, Wythoff};
use game_theory::impartial::{Misere, Sum, from_race, landings, solve};
use game_theory::{Limits, Monitor};

#[test]
fn illegal_steps_count_as_work() {
    // Each of 200 totals tries 5,000 steps, of which one is legal.
    let race = &Race::new((1_001..6_000).chain([-1]), 1_000).unwrap().stuck_loses(true);
    let game = Misere(Sum(from_race(race), Wythoff));
    let calls: [&dyn Fn(&Limits) -> bool; 4] = [
        &|limits| race.fewest_plies(199, limits).is_ok(),
        &|limits| landings(race, 199, limits).is_ok(),
        &|limits| race.grundy_value(199, limits).is_ok(),
        &|limits| solve(&game, (199, (0, 0)), limits).is_ok(),
    ];
    for call in calls {
        let monitor = Monitor::new();
        assert!(call(&Limits::new().monitor(&monitor)));
        assert!(monitor.progress().work() >= 200 * 5_000);
    }
}
