use serde_json::json;

use super::program::example;

#[test]
fn cram_has_its_known_values() {
    // A strip is Dawson's Kayles, and a board of two rows is won if its length is odd.
    for (board, value) in [("3 6", 4), ("6 3", 4), ("4 5", 2), ("9 2", 1), ("1 40", 3), ("1 1", 0)]
    {
        assert_eq!(example("boards", &format!("cram {board}")).json(), json!({ "value": value }));
    }
    assert!(example("boards", "cram 4 1").text().contains("(2, 1) and (3, 1)"));
}

#[test]
fn chomp_has_its_known_bites() {
    for (bar, bites) in [("4 7", json!([[3, 4]])), ("5 5", json!([[2, 2]])), ("1 1", json!([]))] {
        assert_eq!(example("boards", &format!("chomp {bar}")).json(), json!({ "bites": bites }));
    }
}

#[test]
fn bad_input_is_refused() {
    example("boards", "cram 0 3").assert_refuses("0");
    example("boards", "cram 9 9").assert_refuses("must fit");
    example("boards", "chomp 4294967295 2").assert_refuses("at most 64");
}
