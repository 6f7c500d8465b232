use serde_json::json;

use super::program::example;

const COUNCIL: &str = "--weights=4,4,4,2,2,1 --quota 12";

#[test]
fn the_smallest_member_has_no_power_but_a_payoff() {
    let answer = example("parliament", COUNCIL).json();
    assert_eq!(answer["payoffs"][5], json!(["13/213", "13/213"]));
    assert_eq!(
        (&answer["shapley_shubik"][5], &answer["banzhaf"][0]),
        (&json!("0"), &json!("5/21"))
    );
    assert!(example("parliament", COUNCIL).text().contains("0.0610 = 13/213"));
}

#[test]
fn the_flags_change_the_game() {
    let last = |flags| {
        example("parliament", &format!("{COUNCIL} {flags}")).json()["payoffs"][5][0].clone()
    };
    assert_eq!(last("--rounds 2"), "11/120");
    assert_eq!(last("--discounts=1,1,1,1,1,1"), "1/21");
    assert_eq!(last("--chances=1/4,1/4,1/4,1/8,1/8,0"), "0");
}

#[test]
fn bad_input_is_refused() {
    example("parliament", "--weights=1,2 --quota 4").assert_refuses("total weight of 3");
    example("parliament", "--weights=1,2 --quota 2 --chances=1")
        .assert_refuses("expected 2 chances");
    example("parliament", "--weights=1,x --quota 1").assert_refuses("--weights");
}
