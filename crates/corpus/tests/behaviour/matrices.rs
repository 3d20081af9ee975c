use textkin_corpus::{Item, ReadyMatrix};

use crate::fixtures::{assert_skipped, only};

#[track_caller]
fn matrix(name: &str, file: &str) -> ReadyMatrix {
    match only(name, file) {
        Item::Matrix(matrix) => matrix,
        other => panic!("{file}: {other:?}"),
    }
}

#[test]
fn every_layout_gives_the_same_matrix() {
    for (name, file) in [
        ("m.csv", ",a,b,c\na,0,0.5,0.75\nb,0.5,0,0.25\nc,0.75,0.25,0"),
        ("m.csv", "Distances\n\nname;a;b;c\na;0;0,5;0,75\nb;0,5;0;0,25\nc;0,75;0,25;0"),
        ("m.csv", "a,b,c\na,0,0.5,0.75\nb,0.5,0,0.25\nc,0.75,0.25,0"),
        ("m.csv", ",c,a,b\na,0.75,0,0.5\nb,0.25,0.5,0\nc,0,0.75,0.25"),
        ("m.csv", "a,b,c,\n0,0.5,0.75,a\n0.5,0,0.25,b\n0.75,0.25,0,c"),
        ("m.csv", ",a,b,c\na,,,\nb,0.5,,\nc,0.75,0.25,"),
        ("m.csv", ",a,b,c\na,0,0.5,0.75\nb,0,0,0.25\nc,0,0,0"),
        ("m.csv", "a,b,c\n0,0.5,0.75\n0.5,0,0.25\n0.75,0.25,0"),
        ("m.csv", "a,0\nb,0.5,0\nc,0.75,0.25,0"),
        ("m.tsv", "a\nb\t0.5\nc\t0.75\t0.25"),
        ("m.csv", "\"a\" \"b\" \"c\"\n\"a\" 0 0.5 0.75\n\"b\" 0.5 0 0.25\n\"c\" 0.75 0.25 0"),
        ("m.dist", "     a    b\nb 0.50     \nc 0.75 0.25"),
        ("m.dist", "a b\nb 0.50\nc 0.75 0.25"),
        ("m.dist", "     a\nb 0.50\nc 0.75\n     b\nb     \nc 0.25"),
        ("m.csv", ",a,b\nb,0.5,\nc,0.75,0.25"),
        ("m.csv", "from,to,distance\na,b,0.5\nc,a,0.75\nb,c,0.25"),
        ("m.csv", "a;a;0\na;b;0,5\nb;a;0,5\na;c;0,75\nb;c;0,25"),
        ("m.dist", "a b 0.5\na c 0.75\nb c 0.25"),
        ("m.phy", "  3\r\na 0 0.5 0.75\r\nb 0.5 0\r\n  0.25\r\nc 0.75 0.25 0\r\n"),
        ("m.txt", "3\na\nb 0.5\nc 0.75 0.25"),
        ("infile", "3\na 0\nb 0.5 0\nc 0.75 0.25 0"),
    ] {
        let matrix = matrix(name, file);
        assert_eq!(matrix.names, ["a", "b", "c"], "{file}");
        assert_eq!((matrix.lower, matrix.notes), (vec![0.5, 0.75, 0.25], vec![]), "{file}");
    }
}

#[test]
fn names_may_be_numbers_have_spaces_or_be_respelt_by_r() {
    assert_eq!(matrix("m.csv", ",1,2\n1,0,3\n2,3,0").names, ["1", "2"]);
    assert_eq!(matrix("m.csv", ",X1.a,b.c\n1-a,0,3\nb/c,3,0").names, ["1-a", "b/c"]);
    assert_eq!(
        matrix("m.phy", "2\nH. sapiens0.0 0.5\nP. panisc.0.5 0.0").names,
        ["H. sapiens", "P. panisc."]
    );
    assert_eq!(matrix("m.csv", "0,1,2\n1,0,3\n2,3,0").lower, [1.0, 2.0, 3.0]);
}

#[test]
fn small_flaws_are_mended_and_said() {
    let matrix = matrix("m.csv", ",a,b\na,0.02,0.49\nb,0.51,0.01");
    assert_eq!(matrix.lower, [0.5]);
    assert!(matrix.notes[0].contains("averaged") && matrix.notes[1].contains("diagonal"));
}

#[test]
fn a_point_that_may_mark_thousands_is_named() {
    let beside_hundreds = matrix("m.csv", ";a;b;c\na;0;680;1.500\nb;680;0;1.020\nc;1.500;1.020;0");
    assert_eq!(beside_hundreds.lower, [680.0, 1500.0, 1020.0]);
    assert!(beside_hundreds.notes[0].contains("“1.500” is read as marking thousands"));
    let alone = matrix("m.csv", ";a;b\na;0;1.500\nb;1.500;0");
    assert!(alone.lower == [1.5] && alone.notes[0].contains("decimal point"));
}

#[test]
fn other_flaws_are_refused_with_the_cause() {
    for (file, cause) in [
        (",a,b\na,0,0.2\nb,0.9,0", "symmetric"),
        (",a,b\na,1,0.2\nb,0.2,1", "similarities"),
        (",a,b\na,0,-1\nb,-1,0", "negative"),
        (",a,b\na,0,x\nb,1,0", "“x”, is not a number"),
        (",a,b\na,0,NA\nb,,0", "missing"),
        (",a,b,c\na,0,1,2\nb,1,0,3", "“c” has a column but no row"),
        ("a,0,1,2\na,1,0,3\nc,2,3,0", "two rows"),
    ] {
        assert_skipped("m.csv", file, cause);
    }
    assert_skipped("m.phy", "3\na 0.0 0.5 0.7\nb 0.5 0.0 0.2", "announces 3 names");
    assert_skipped("m.dist", "a b 1\na c 2\nc d 1\na d 3", "“b” and “c” is missing");
    assert_skipped("m.phy", "4000000000\na 0 1", "limit");
}

#[test]
fn a_square_table_is_not_a_matrix() {
    assert!(matches!(only("t.csv", ",x,y,z\na,1,2,3\nb,4,5,6\nc,7,8,9"), Item::Table(_)));
}
