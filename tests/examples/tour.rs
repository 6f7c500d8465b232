use super::program::example;

#[test]
fn the_tour_solves_its_three_games() {
    let tour = example("tour", "").text();
    for answer in ["13/33", "2017", "98"] {
        assert!(tour.contains(answer), "no {answer} in {tour}");
    }
}
