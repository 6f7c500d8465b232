use serde_json::json;

use super::program::example;

#[test]
fn the_captain_of_five_keeps_98() {
    let split = json!({ "overboard": 0, "coins": [98, 0, 1, 0, 1], "unique": true });
    assert_eq!(example("pirates", "5 100").json(), split);
}

#[test]
fn the_flags_change_the_rules() {
    assert_eq!(example("pirates", "5 100 --peaceful").json()["coins"], json!([100, 0, 0, 0, 0]));
    assert_eq!(example("pirates", "2 100 --rule majority").json()["overboard"], 1);
}

#[test]
fn bad_input_is_refused() {
    example("pirates", "0 100").assert_refuses("no players");
    example("pirates", "5").assert_refuses("<COINS>");
    example("pirates", "5 100 --rule most").assert_refuses("two-thirds");
}
