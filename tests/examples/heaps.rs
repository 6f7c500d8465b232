use serde_json::json;

use super::program::example;

#[test]
fn a_period_answers_for_any_heap() {
    let answer = example("heaps", "0.3 1000000000000000001").json();
    let sum = "500000000000000001";
    assert_eq!(answer, json!({ "value": 1, "sum": sum, "preperiod": 0, "period": 2 }));
    assert!(example("heaps", ".77 11").text().contains("has the value 6"));
}

#[test]
fn grundys_game_has_no_period() {
    let answer = example("heaps", "grundy 8").json();
    assert_eq!(answer, json!({ "value": 2, "sum": 6, "preperiod": null, "period": null }));
}

#[test]
fn bad_input_is_refused() {
    example("heaps", "0.78 10").assert_refuses("place 2");
    example("heaps", "grundy 1000000000000").assert_refuses("over the limit");
    example("heaps", "0.007 1000000000000 --timeout 0").assert_refuses("no period");
}
