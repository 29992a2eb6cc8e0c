use crate::support::program::Program;

#[test]
fn bench_draws_its_frames_at_the_detail_asked_for() {
    let program = Program::new();
    let stars = ["-3", "-1"].map(|detail| {
        let row = program.json(&["bench", "frame-galaxy", "--size", "160x90", "--detail", detail]);
        row["stars"].as_u64().unwrap()
    });
    assert!(stars[0] < 20_000 && (120_000..200_000).contains(&stars[1]), "{stars:?}");
}
