use game_theory::Rational;
use serde_json::json;

use super::program::example;

#[test]
fn the_bounds_hold_the_value_with_or_without_floats() {
    let (game, value) = ("0.3,-0.1,0.4\n-0.2,0.1,0.5\n", Rational::ONE / 70);
    for flags in ["--method enclose-value", "--method enclose-value --floats"] {
        let answer = example("solve", flags).file(".csv", game).json();
        let end = |end: usize| answer["bounds"][end].as_str().unwrap().parse::<Rational>().unwrap();
        assert!(end(0) <= value && value <= end(1));
        assert_eq!(answer["supports"], json!([[0, 1], [0, 1]]));
        assert!((answer["mixes"][0][0].as_f64().unwrap() - 3.0 / 7.0).abs() < 1e-12);
    }
    assert_eq!(example("solve", "--floats").file(".csv", game).json()["value"], "1/70");
    let text = example("solve", "--method enclose-value").file(".csv", game).text();
    assert!(text.contains("≈0.0142857") && text.contains("one optimum"), "{text}");
}

#[test]
fn floats_need_a_constant_sum() {
    let game = r#"NFG 1 R "" { "A" "B" } { 1 2 } 1 1 2 2"#;
    example("solve", "--method zero-sum --floats").file(".nfg", game).assert_refuses("same sum");
}
