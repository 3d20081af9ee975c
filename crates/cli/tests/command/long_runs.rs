//! Checkpoints, shards and samples.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use crate::common::*;
use crate::{three_languages, words};

/// Long enough, on the slow compressor, to be stopped half-way.
const SLOW: &str = "distances t --compressor reference --threads 1";

fn slow_desk() -> Desk {
    let desk = Desk::new();
    for number in 0..24 {
        desk.write(&format!("t/{number}.txt"), words(number % 3, number, 600));
    }
    desk
}

/// Kills the command once the checkpoint holds a row, and returns that file.
fn kill_half_way(desk: &Desk, line: &str, folder: &str) -> PathBuf {
    let mut command = desk.program(TEXTKIN);
    let mut child =
        command.args(line.split(' ')).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let has_a_row = |path: &PathBuf| {
        path.extension().is_some_and(|end| end == "textkin")
            && fs::read_to_string(path).is_ok_and(|it| it.matches('\n').count() > 1)
    };
    let checkpoint = loop {
        assert!(child.try_wait().unwrap().is_none(), "it ended without a checkpoint");
        match fs::read_dir(desk.path(folder))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .find(has_a_row)
        {
            Some(path) => break path,
            None => std::thread::sleep(Duration::from_millis(2)),
        }
    };
    child.kill().and_then(|()| child.wait()).unwrap();
    checkpoint
}

#[test]
fn a_long_run_resumes_by_itself_after_a_kill_and_tidies_up() {
    let desk = slow_desk();
    let line = format!("{SLOW} --checkpoint-after 0");
    let checkpoint = kill_half_way(&desk, &line, "cache/textkin");
    let kept = fs::read_to_string(&checkpoint).unwrap();
    assert!(kept.lines().count() < 25 && !kept.contains(&words(0, 0, 1)));
    let resumed = desk.run(&line);
    assert!(
        resumed.err.contains("Resuming") && resumed.err.contains("will take about"),
        "{}",
        resumed.err
    );
    assert!(!checkpoint.exists());
    let afresh = desk.run(SLOW);
    assert!(afresh.out == resumed.out && !afresh.err.contains("Resuming"));
}

#[test]
fn a_checkpoints_rows_are_used_rather_than_computed_again() {
    let desk = slow_desk();
    let line = format!("{SLOW} --checkpoint c.textkin");
    let checkpoint = kill_half_way(&desk, &line, "");
    // A size that no compressor gives, in a file whose last write was cut short.
    let mut lines: Vec<serde_json::Value> = fs::read_to_string(&checkpoint)
        .unwrap()
        .lines()
        .take(2)
        .map(|line| line.parse().unwrap())
        .collect();
    lines[1]["row"]["followed_by"][1] = 9_000_000.into();
    desk.write("c.textkin", format!("{}\n{}\n{{\"row\":{{\"id", lines[0], lines[1]));
    let resumed = desk.run(&line).out;
    assert!(matrix(&resumed).1[0][1] > 50.0);
    assert_eq!(desk.run("distances c.textkin").out, resumed);
}

#[test]
fn shards_from_gnu_parallel_merge_to_the_exact_matrix() {
    let desk = three_languages(4);
    let mut parallel = desk.program("parallel");
    parallel
        .args(["--quote", TEXTKIN])
        .args("distances t --ignore-case --shard {}/5 --save {}.textkin ::: 1 2 3 4".split(' '));
    assert!(parallel.output().expect("this test needs GNU parallel").status.success());
    desk.refuses(
        "merge 1.textkin 2.textkin 3.textkin 4.textkin",
        "lack 2 rows of the matrix: 5 (b/b0.txt) and 10 (c/c1.txt)",
    );
    desk.write("5.textkin", desk.run("distances t --ignore-case --shard 5/5").out);

    let merge = "merge 5.textkin 3.textkin 1.textkin 2.textkin 4.textkin";
    assert_eq!(desk.run(merge).out, desk.run("distances t --ignore-case").out);
    assert_eq!(
        desk.run(&format!("{merge} --distance corrected")).out,
        desk.run("distances t --distance corrected").out
    );
    desk.run(&format!("{merge} --save all.textkin"));
    assert_eq!(
        desk.analyze("all.textkin")["clusterings"],
        desk.analyze("t --distance ncd")["clusterings"]
    );

    desk.run("distances t/a t/b --ignore-case --shard 1/5 --save other.textkin");
    desk.refuses(
        "merge 2.textkin other.textkin",
        "other.textkin: These saved analyses are of different texts",
    );
    desk.refuses("merge 2.textkin t/a/a0.txt", "a0.txt: ");
    desk.refuses("distances t --shard 0/5", "from 1");
}

#[test]
fn a_sample_gives_every_document_its_cluster_and_says_that_it_is_approximate() {
    let report = three_languages(30).analyze("t --sample 20 --k 3");
    assert!(warns(&report, "approximate"));
    let pairs: std::collections::BTreeSet<_> = names(&report["documents"])
        .into_iter()
        .map(|name| &name[..1])
        .zip(labels(&report["consensus"]))
        .collect();
    assert_eq!(
        (names(&report["documents"]).len(), labels(&report["consensus"]).len(), pairs.len()),
        (90, 90, 3)
    );
}
