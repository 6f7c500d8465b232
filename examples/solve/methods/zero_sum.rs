//! Games in which what one player gains, the other loses.

use game_theory::normal_form;
use serde_json::json;

use super::Method;
use crate::common::{Fallible, timed};
use crate::report::{Report, exact, shown};

pub const ZERO_SUM: Method = Method {
    name: "zero-sum",
    about: "The value and the optimal mixes of a constant-sum game",
    solve: zero_sum,
};

fn zero_sum(report: &mut Report<'_>) -> Fallible {
    let (solution, seconds) = timed(|limits| normal_form::solve_zero_sum(report.game, limits))?;
    if report.settings.json {
        let (value, mixes) = (solution.value().to_string(), exact(solution.mixes()));
        return report.object(json!({ "value": value, "equilibria": [mixes] }), seconds);
    }
    report.heading(&format!("The value to {} is {}", report.player(0), shown(solution.value())))?;
    report.mixes(solution.mixes())
}
