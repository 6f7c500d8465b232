//! A short file may describe a long game.

use game_theory::games::{Nim, Race, RaceChart};
use game_theory::impartial::{GrundyTable, RaceSolution, Solution, solve, solve_race};
use game_theory::{Error, Limits, Monitor, Stopped, open_saved};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::common::LIMITS;

#[track_caller]
fn assert_refused_at_once<T: DeserializeOwned>(json: &str) {
    let monitor = Monitor::new();
    let opened = open_saved(|| serde_json::from_str::<T>(json), &Limits::new().monitor(&monitor));
    assert!(opened.err().unwrap().to_string().contains("not those of the saved game"));
    assert!(monitor.progress().work() < 10);
}

#[test]
fn the_search_stops_at_a_position_that_is_not_listed() {
    for heaps in ["[500, 500]", "[1000000000000000000]"] {
        let saved = |answer| {
            format!(r#"{{"game": null, "positions": [{{"position": {heaps}, {answer}}}]}}"#)
        };
        assert_refused_at_once::<Solution<Nim>>(&saved(r#""verdict": {"outcome": "draw"}"#));
        assert_refused_at_once::<GrundyTable<Nim>>(&saved(r#""value": {"finite": 0}"#));
    }
}

#[test]
fn opening_obeys_the_callers_limits() {
    fn check<T: Serialize + DeserializeOwned>(value: T) {
        let json = serde_json::to_string(&value).unwrap();
        let open = |limits| open_saved(|| serde_json::from_str::<T>(&json), limits).err();
        let tight = Limits::new().max_size(20);
        assert_eq!(open(LIMITS), None);
        assert!(matches!(open(&tight), Some(Error::Stopped(Stopped::TooLarge { .. }))));
    }
    check(solve(Nim, vec![3, 4], LIMITS).unwrap());
    check(solve_race(Race::olympiad(), LIMITS).unwrap());
    check(Race::new([1, 100], 10_000).unwrap().solve(LIMITS).unwrap());
    check::<RaceChart>(Race::olympiad().chart(5, 5, LIMITS).unwrap());
}

/// Runs itself again, in a process that has 2 GB of address space.
#[test]
#[cfg(target_os = "linux")]
fn a_lack_of_memory_is_an_error() {
    if std::env::var_os("MEMORY_IS_CAPPED").is_none() {
        let run = std::process::Command::new("sh")
            .args(["-c", r#"ulimit -v 2000000 && exec "$0" opening::a_lack_of_memory_is_an_error"#])
            .arg(std::env::current_exe().unwrap())
            .env("MEMORY_IS_CAPPED", "1")
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&run.stdout);
        return assert!(run.status.success() && report.contains(" 1 passed"), "{report}");
    }
    let rules = r#"{"rules": {"steps": [1, 250000000], "target": 1000000000000}}"#;
    // A bit for each of 140,000 totals and as many steps.
    let steps: Vec<_> = (1..=140_000).collect();
    let verdicts = vec![r#"{"outcome": "draw"}"#; 140_000].join(",");
    let table = format!(
        r#"{{"table": {{"steps": {steps:?}, "disallowed": [[0, 1]], "verdicts": [{verdicts}]}}}}"#
    );
    for json in [rules, &table] {
        let opened = open_saved(
            || serde_json::from_str::<RaceSolution>(json),
            &Limits::new().max_size(u64::MAX),
        );
        assert!(matches!(opened, Err(Error::Stopped(Stopped::OutOfMemory { .. }))), "{opened:?}");
    }
    assert!(serde_json::from_str::<RaceSolution>(rules).is_err());
}
