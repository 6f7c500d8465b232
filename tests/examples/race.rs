use serde_json::json;

use super::program::example;

#[test]
fn whoever_leaves_a_multiple_of_three_wins() {
    for solver in ["", "--solver table", "--solver search"] {
        let answer = example("race", &format!("--steps=1,2 --target 10 --grundy {solver}")).json();
        assert_eq!(answer, json!({ "outcome": "win", "plies": 7, "next": 1, "grundy": 1 }));
    }
}

#[test]
fn a_stuck_player_draws_or_loses() {
    let race = |flag| example("race", &format!("--steps=2 --target 5 --from 4 {flag}")).json();
    assert_eq!(race(""), json!({ "outcome": "draw", "plies": null, "next": null }));
    assert_eq!(race("--stuck-loses"), json!({ "outcome": "loss", "plies": 0, "next": null }));
}

#[test]
fn plies_that_a_double_would_round_are_a_string() {
    let answer = example("race", "--steps=1 --target 9007199254740993").json();
    assert_eq!(answer["plies"], "9007199254740993");
}

#[test]
fn bad_input_is_refused() {
    example("race", "--steps=1,2").assert_refuses("--target");
    example("race", "--steps=1,2 --target 10 --from 11").assert_refuses("11");
    example("race", "--steps=1,2,3 --target 10 --solver formula").assert_refuses("step");
}

#[test]
fn a_person_can_play() {
    let play = |flags, typed| example("race", &format!("--play {flags}")).input(typed).text();
    assert!(play("--steps=1,2 --target 4", "3\nx\n1\n+2\n").ends_with("at 4. You win.\n"));
    assert!(play("--steps=1,2 --target 4", "2\n").ends_with("at 4. I win.\n"));
    assert!(play("--steps=2 --target 3", "2\n").ends_with("It is a draw.\n"));
    let olympiad = play("", "-2\n53\nq\n");
    assert!(olympiad.contains("Please type +53.") && olympiad.contains("unfinished"), "{olympiad}");
    example("race", "--play --steps=1,2").assert_refuses("--target");
}
