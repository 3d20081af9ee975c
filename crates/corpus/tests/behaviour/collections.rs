use textkin_corpus::{Aspect, Hints, Item, Role, order_by};

use crate::fixtures::{assert_skipped, items, named_texts, only, with_hints, xlsx, xlsx_with, zip};

const A: &str = "The room was too cold.";
const B: &str = "I liked the second week best.";
const C: &str = "More time for questions would help.";

fn filled(pattern: &str) -> String {
    pattern.replace("$A", A).replace("$B", B).replace("$C", C)
}

#[track_caller]
fn assert_texts(name: &str, pattern: &str, hints: &Hints) {
    let items = with_hints(name, filled(pattern), hints).items;
    let texts: Vec<&str> = named_texts(&items).into_iter().map(|it| it.1).collect();
    assert_eq!(texts, [A, B, C], "{pattern}: {items:?}");
}

pub const JSON: [&str; 7] = [
    r#"["$A", "$B", "$C"]"#,
    r#"[{"id":1,"text":"$A"},{"id":2,"text":"$B"},{"text":"$C","id":3}]"#,
    r#"{"count":3,"data":{"posts":[{"by":{"name":"x"},"body":"$A"},{"body":"$B"},{"body":"$C"}]}}"#,
    r#"{"a":"$A","b":"$B","c":"$C"}"#,
    r#"{"a":{"text":"$A"},"b":{"text":"$B"},"c":{"text":"$C"}}"#,
    r#"{"year":{"0":1,"1":2,"2":3},"said":{"0":"$A","1":"$B","2":"$C"}}"#,
    "{\"text\":\"$A\"}\n\n{\"text\":\"$B\"}\r\n{\"text\":\"$C\"}",
];

#[test]
fn json_is_read_flat_or_wrapped() {
    JSON.iter().for_each(|json| assert_texts("a.json", json, &Hints::default()));
    let with_bad_line = items("a.jsonl", filled("{\"text\":\"$A\"}\n{oops\n{\"text\":\"$B\"}"));
    assert_eq!(named_texts(&with_bad_line), [("a/row 1", A), ("a/row 3", B)]);
    assert!(matches!(&with_bad_line[2], Item::Skipped(it) if it.name == "a.jsonl (line 2)"));
}

pub const FASTA: &str = ">one first\nACGT\nacgt\n\n>two\nTTGA\n";

#[test]
fn each_sequence_is_a_document_without_its_line_breaks() {
    assert_eq!(named_texts(&items("s.fasta", FASTA)), [("s/one", "ACGTACGT"), ("s/two", "TTGA")]);
}

#[test]
fn one_line_comments_are_texts_under_any_header_or_none() {
    for sheet in [
        "id,Comment\n1,$A\n2,$B\n3,$C",
        "id,Age,Rating,Thoughts\n1,31,4.5,$A\n2,45,2,$B\n3,28,3,$C",
        "Please describe in your own words what you thought of the course and of its teachers.\n$A\n$B\n$C",
        "n,\"Tell us, as fully as you can, how the course went and what we should change next year\"\n1,$A\n2,$B\n3,$C",
        "$A\n$B\n$C",
        "7,$A\n8,$B\n9,$C",
        "Survey 2024\nFeedback\n$A\n$B\n$C",
        "ResponseId,Q1\nResponse ID,How was it?\n\"{\"\"ImportId\"\":\"\"r\"\"}\",\"{\"\"ImportId\"\":\"\"q\"\"}\"\nR_1,$A\nR_2,$B\nR_3,$C",
        "V1,Q1\nRespondent,How was the course for you?\n11,$A\n12,$B\n13,$C",
        "Respondent ID,How was it?\n,Open-Ended Response\n11,$A\n12,$B\n13,$C",
    ] {
        assert_texts("a.csv", sheet, &Hints::default());
    }
    for first in ["Fine.", "Good", "Too long"] {
        assert_eq!(
            named_texts(&items("a.csv", format!("{first}\n{A}\n{B}")))[0],
            ("a/row 1", first)
        );
    }
}

#[test]
fn names_and_remarks_do_not_make_a_table_texts() {
    for sheet in [
        "country,x,y\nUnited States of America,1.5,2\nSaint Vincent and the Grenadines,3,4\nIsle of Man and Calf,5,6",
        "n,x,y,notes\na,1.5,2,\nb,3,4,the scale was broken that day\nc,5,6,\nd,7,1,",
    ] {
        assert!(matches!(only("a.csv", sheet), Item::Table(_)), "{sheet}");
    }
}

#[test]
fn a_column_is_chosen_by_heading_letter_or_number() {
    let long = "A much longer answer that stands in the column which is not the one wanted here.";
    let sheet = format!("id,Q1,Q2\n1,$A,{long}\n2,$B,{long}\n3,$C,{long}");
    let choosing = |column: &str| Hints { text_column: Some(column.into()), ..Hints::default() };
    for column in ["Q1", "q1", "B", "2"] {
        assert_texts("a.csv", &sheet, &choosing(column));
    }
    assert_texts("a.txt", &sheet.replace(',', "\t"), &choosing("Q1"));
    let refused = with_hints("a.csv", filled(&sheet), &choosing("Q9")).items;
    assert!(matches!(&refused[..], [Item::Skipped(it)] if it.reason.contains("“id”, “Q1”, “Q2”")));
    assert!(matches!(
        with_hints("who.csv", "file,author\na.txt,x\nb.txt,y", &choosing("Q1")).items[0],
        Item::Labels(_)
    ));
    assert_texts(
        "a.csv",
        "x\ny z\nWhy?\n$A\n$B\n$C",
        &Hints { header_rows: Some(3), ..Hints::default() },
    );
    assert_eq!(
        named_texts(
            &with_hints(
                "a.csv",
                filled("text\n$A"),
                &Hints { header_rows: Some(0), ..Hints::of_role(Role::Texts) }
            )
            .items
        )
        .len(),
        2
    );
}

#[test]
fn a_text_without_a_name_has_the_row_that_a_spreadsheet_shows() {
    let read = items("a.csv", filled("text\n\"$A\nIt really was.\"\n\n\n$B\n\"\"\n$C"));
    let rows: Vec<_> = read
        .iter()
        .filter_map(
            |item| if let Item::Document(it) = item { Some((&*it.name, it.row)) } else { None },
        )
        .collect();
    assert_eq!(rows, [("a/row 2", Some(2)), ("a/row 5", Some(5)), ("a/row 7", Some(7))]);
}

#[test]
fn the_worksheet_with_the_most_to_read_is_taken_unless_one_is_chosen() {
    let scores = format!("x|y|z\n{}", "1.123456789|2.5|3\n".repeat(6));
    let book = xlsx(&[("Scores", &scores), ("Essays", &filled("text\n$A\n$B\n$C"))]);
    assert_eq!(named_texts(&items("b.xlsx", &book)).len(), 3);
    let chosen = with_hints(
        "b.xlsx",
        &book,
        &Hints { worksheet: Some("scores".into()), ..Hints::default() },
    );
    assert!(matches!(&chosen.items[..], [Item::Table(_)]));
}

#[test]
fn merged_cells_label_each_row_and_times_are_as_shown() {
    let merged = r#"<mergeCells><mergeCell ref="B2:B3"/></mergeCells>"#;
    let excel = xlsx_with(
        &[("s", "file|by|at\na.txt|Ann|@0.395833333\nb.txt||@0.75\nc.txt|Bo|@0")],
        merged,
    );
    let cell = |text: &str, more: &str| {
        format!(
            r#"<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let time = |time: &str| {
        format!(r#"<table:table-cell office:value-type="time" office:time-value="PT{time}M00S"/>"#)
    };
    let rows = [
        [cell("file", ""), cell("by", ""), cell("at", "")],
        [cell("a.txt", ""), cell("Ann", r#"table:number-rows-spanned="2""#), time("09H30")],
        [cell("b.txt", ""), "<table:covered-table-cell/>".into(), time("18H00")],
        [cell("c.txt", ""), cell("Bo", ""), time("00H00")],
    ];
    let rows =
        rows.map(|row| format!("<table:table-row>{}</table:table-row>", row.concat())).concat();
    let open = zip(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest/>"),
        (
            "content.xml",
            &format!(r#"<body><table:table table:name="s">{rows}</table:table></body>"#),
        ),
    ]);
    for (name, book) in [("b.xlsx", excel), ("b.ods", open)] {
        let Item::Labels(sheet) = only(name, book) else { panic!("{name}") };
        assert_eq!(
            sheet.rows,
            [["a.txt", "Ann", "09:30"], ["b.txt", "Ann", "18:00"], ["c.txt", "Bo", "00:00"]]
        );
    }
    assert_eq!(
        order_by(&["09:30", "2:00 pm", "00:00"].map(|time| Some(time.into()))),
        Ok(vec![2, 0, 1])
    );
}

#[test]
fn numbers_may_be_headings() {
    let body = "A,11,13,12\nB,12,19,13\nC,81,83,80";
    for header in [
        "Country,2022,2021,2020",
        "Country,10,20,30",
        "Xyz,2020,2022,2021",
        "Xyz,30,20,10",
        "Site,5,10,25",
    ] {
        let contents = with_hints("a.csv", format!("{header}\n{body}"), &Hints::default());
        assert!(
            matches!(&contents.items[0], Item::Table(it) if it.row_names == ["A", "B", "C"]),
            "{header}"
        );
    }
    let unsure = with_hints("a.csv", format!("Xyz,5,10,25\n{body}"), &Hints::default());
    assert!(matches!(&unsure.items[0], Item::Table(it) if it.row_names.len() == 4));
    assert_eq!(unsure.choices.layout.unwrap().doubts[0].0, Aspect::HeaderRows);
}

#[test]
fn tables_are_read_as_r_writes_and_prints_them() {
    for table in [
        "\"x\" \"long y\"\n\"Old Town\" 1.5 20\n\"Port\" -3 4",
        "            x long y\nOld Town  1.5     20\nPort     -3.0      4",
        "> d\n            x\nOld Town  1.5\nPort     -3.0\n         long y\nOld Town     20\nPort          4",
    ] {
        let Item::Table(read) = &with_hints("a.txt", table, &Hints::of_role(Role::Table)).items[0]
        else {
            panic!("{table}")
        };
        assert_eq!(
            (&read.row_names, &read.columns),
            (&vec!["Old Town".into(), "Port".into()], &vec!["x".into(), "long y".into()])
        );
        assert_eq!(read.cells, [[Some(1.5), Some(20.0)], [Some(-3.0), Some(4.0)]]);
        assert!(
            matches!(
                with_hints("a.txt", table, &Hints::default()).alternative,
                Some((Item::Table(_), _))
            ),
            "{table}"
        );
    }
}

#[test]
fn too_many_cells_are_refused() {
    assert_skipped(
        "a.csv",
        format!("{}1\n", "1,".repeat(3999)).repeat(2600),
        "more than 10000000 cells",
    );
}
