//! Links, pipes and files past the limit.

use std::fs::File;
use std::os::unix::fs::symlink;

use crate::common::*;
use crate::{text, three_languages};

#[test]
fn links_are_followed_once_and_odd_files_cost_only_themselves() {
    let desk = three_languages(1);
    desk.write("elsewhere/d.txt", text(0, 7));
    let links = [
        (".", "t/here"),
        ("..", "t/up"),
        ("../b", "t/a/across"),
        ("../elsewhere", "t/linked"),
        ("../t", "elsewhere/back"),
    ];
    for (target, link) in
        links.into_iter().chain([("gone", "t/dead.txt"), ("round.txt", "t/round.txt")])
    {
        symlink(target, desk.path(link)).unwrap();
    }
    assert!(desk.program("mkfifo").arg("t/pipe.txt").status().unwrap().success());
    File::create(desk.path("t/huge.txt")).unwrap().set_len(300 << 20).unwrap();

    let report = desk.analyze("t");
    assert_eq!(names(&report["documents"]), ["a/a0.txt", "b/b0.txt", "c/c0.txt", "linked/d.txt"]);
    assert_eq!(names(&report["skipped"]), ["dead.txt", "huge.txt", "pipe.txt", "round.txt"]);
    desk.refuses("text t/huge.txt", "the limit is 256 MB");
}
