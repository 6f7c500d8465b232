use game_theory::Rational;
use serde_json::json;

use super::program::example;

#[test]
fn five_fingers_have_hofstadters_mix() {
    let mix = json!({ "strategy": ["5/33", "13/33", "13/66", "8/33", "1/66"] });
    assert_eq!(example("undercut", "").json(), mix);
}

#[test]
fn more_players_get_an_equilibrium() {
    let mix = json!({ "strategy": ["0", "0", "4/9", "2/9", "1/3"] });
    assert_eq!(example("undercut", "--players 4 --gross").json(), mix);
    assert!(example("undercut", "--players 3").text().contains("each player expects 0"));
    example("undercut", "--players 3 --match 5").assert_refuses("two players");
    example("undercut", "--players 1").assert_refuses("players");
}

#[test]
fn a_match_opens_with_a_mix() {
    let answer = example("undercut", "--match 8 --rounded").json();
    let chances = answer["strategy"].as_array().unwrap().iter();
    let chances = chances.map(|chance| chance.as_str().unwrap().parse::<Rational>().unwrap());
    assert_eq!(chances.sum::<Rational>(), 1.into());
}

#[test]
fn a_person_can_play_to_the_end() {
    let game = example("undercut", "--play --match 6").input(&"5\n".repeat(20)).text();
    assert!(["You win.", "I win.", "It is a draw."].contains(&game.lines().last().unwrap()));
}

#[test]
fn bad_input_is_refused() {
    example("undercut", "--fingers 0").assert_refuses("finger");
    example("undercut", "--rounded").assert_refuses("--match");
}
