use game_theory::linear::{LinearProgram, Matrix, Solutions, optimize, solve};

use crate::common::{LIMITS, assert_opens_as, numbers};

#[test]
fn saved_systems_open() {
    let matrix = Matrix::from_rows([numbers("1 1/2"), numbers("2 1")]).unwrap();
    assert_opens_as(include_str!("saved/matrix.json"), &matrix);
    let [family, none] = [[1, 2], [1, 3]].map(|rhs| solve(&matrix, rhs, LIMITS).unwrap());
    assert_opens_as(
        include_str!("saved/solutions.json"),
        &[family, none, Solutions::Unique(numbers("-1/3"))],
    );
}

#[test]
fn saved_programs_open() {
    let programs = [
        LinearProgram::minimize([1, 2]).at_least([2, 2], 3).equal_to([0, 1], 1).free(0),
        LinearProgram::maximize([1]).at_most([1], -1),
        LinearProgram::maximize([1]),
    ];
    assert_opens_as(include_str!("saved/programs.json"), &programs);
    assert_opens_as(
        include_str!("saved/optima.json"),
        &programs.map(|program| optimize(&program, LIMITS).unwrap()),
    );
}

#[test]
fn reading_checks_what_constructors_check() {
    assert!(serde_json::from_str::<Matrix>(r#"[["1", "2"], ["3"]]"#).is_err());
    assert!(serde_json::from_str::<Matrix>(r#"[["1/0"]]"#).is_err());
    assert!(
        serde_json::from_str::<Solutions>(r#"{"family": {"point": ["1"], "directions": []}}"#)
            .is_err()
    );
    assert!(
        serde_json::from_str::<Solutions>(
            r#"{"family": {"point": ["1"], "directions": [["1", "2"]]}}"#
        )
        .is_err()
    );
}
