use textkin_corpus::{Document, Item, NumericTable, Role, Source};

use crate::fixtures::{assert_skipped, items, only, read_as, xlsx};

#[track_caller]
fn table(sheet: impl AsRef<[u8]>) -> NumericTable {
    match only("t.csv", sheet) {
        Item::Table(table) => table,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn documents(items: Vec<Item>) -> Vec<Document> {
    let document = |item| match item {
        Item::Document(document) => document,
        other => panic!("{other:?}"),
    };
    items.into_iter().map(document).collect()
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    let savings = [
        "name,x,y,kind\na,1.5,1200,p\nb,-2,30.25,q\nc,0.5,7,p".into(),
        "name;x;y;kind\r\na;1,5;1.200;p\r\nb;-2;30,25;q\r\nc;0,5;7;p\r\n".into(),
        "Results, final\n\nname\tx\ty\tkind\na\t1.5\t1,200\tp\n\t\t\t\nb\t−2\t30.25\tq\nc\t.5\t7\tp".into(),
        "Title,,,\nname, x, y, kind\n,cm,kg,\na, 1.5, 1 200, \"p\"\nb, (2), 30.25, q\nc, 5e-1, 7, p\nTotal,0,1237.25,".into(),
        "name,x,y,kind\na,1.5 cm,$1200,p\nb,-2 cm,$30.25,q\nc,0.5 cm,$7,p".into(),
        xlsx(&[("s", "Results\nname|x|y|kind\na|1.5|1200|p\nb|-2|30.25|q\nc|0.5|7|p")]),
    ];
    for sheet in savings {
        let table = table(&sheet);
        assert_eq!(table.row_names, ["a", "b", "c"]);
        assert_eq!(table.columns, ["x", "y"]);
        assert_eq!(
            table.cells,
            [[1.5, 1200.0], [-2.0, 30.25], [0.5, 7.0]].map(|row| row.map(Some))
        );
        assert_eq!(table.labels[0].values, ["p", "q", "p"].map(|value| Some(value.to_owned())));
    }
}

#[test]
fn headers_may_be_absent_short_or_numbers() {
    for sheet in [
        "1.5,2\n3,4.5\n6,7",
        "x,y\nr,1.5,2\ns,3,4.5\nt,6,7",
        ",x,y\nr,1.5,2\ns,3,4.5\nt,6,7",
        "x,y,\n1.5,2,r\n3,4.5,s\n6,7,t",
        "0,1\n1.5,2\n3,4.5\n6,7",
        "land,2001,2002\nr,1.5,2\ns,3,4.5\nt,6,7",
    ] {
        assert_eq!(
            table(sheet).cells,
            [[1.5, 2.0], [3.0, 4.5], [6.0, 7.0]].map(|row| row.map(Some)),
            "{sheet}"
        );
    }
    assert_eq!(table("x\n1,5\n2,25").cells, [[Some(1.5)], [Some(2.25)]]);
    assert_eq!(table("x,y\nr,1.5,2\ns,3,4.5\nt,6,7").columns, ["x", "y"]);
}

#[test]
fn missing_and_unreadable_cells_are_none() {
    let table = table("x,y\n1,NA\n\n2,\n4,about 3\n3,5\n9,6\ninf,7");
    assert_eq!(
        table.cells.iter().map(|row| row[1]).collect::<Vec<_>>(),
        [None, None, None, Some(5.0), Some(6.0), Some(7.0)]
    );
    assert_eq!(table.cells[5][0], None);
    assert!(
        table.notes.iter().any(|note| note.contains("“about 3” in row 5")),
        "{:?}",
        table.notes
    );
}

#[test]
fn identifiers_are_not_chosen_by_default() {
    assert_eq!(table("n,x,y\n1,5,2\n2,3,9\n3,8,1\n4,1,1").default_columns, [1, 2]);
    let table = table("x,patient_id,y\n5,907,2\n3,112,9\n8,530,1");
    assert_eq!(table.default_columns, [0, 2]);
    assert_eq!(table.row_names, ["907", "112", "530"]);
}

#[test]
fn a_table_can_serve_as_labels() {
    let labels =
        table("name,year,age\nb,1902,40\na,1901,35").to_labels().assign(&["a.txt", "b.txt"]);
    assert_eq!(labels.columns[0].values, [Some("1901".into()), Some("1902".into())]);
}

#[test]
fn points_that_could_mark_thousands_get_one_note_for_the_table() {
    let doubtful = table("x,y\n1.200,3.100\n4.500,6.250");
    assert_eq!(doubtful.cells[1], [Some(4.5), Some(6.25)]);
    assert!(matches!(&doubtful.notes[..], [note] if note.contains("“1.200” under “x”")));
    assert!(table("x,y\n1.200,3.100\n4.500,6.25").notes.is_empty());
}

#[test]
fn doubtful_sheets_get_a_message() {
    assert_skipped("t.csv", "x;y\n1,200;3\n4,500;6", "decimals or thousands");
    assert_skipped("t.csv", "x,y\n1,2\n3,4,5\n6,7", "Row 3 has 3 cells");
    assert_skipped("t.csv", "id,text\n1,fine\n2,\"never closed\n3,lost", "row 3 and never closes");
    assert_skipped("t.csv", "x,y\n", "no rows");
    assert_skipped("t.csv", format!("x,y\n{}", "1.5,2\n".repeat(10_001)), "limit is 10000");
}

#[test]
fn each_row_is_a_text_with_its_labels() {
    let texts = documents(items(
        "s/talks.csv",
        "id,Text,who\n7,\"One, two\r\nand \"\"three\"\".\",Ann\n9,Four and five and six.,",
    ));
    assert_eq!((&*texts[0].name, &*texts[0].text), ("s/talks/7", "One, two\nand \"three\".\n"));
    assert_eq!(texts[0].labels, [("who".into(), "Ann".into())]);
    assert_eq!(texts[1].labels, []);
}

#[test]
fn unquoted_texts_keep_their_punctuation() {
    let texts =
        documents(items("a.tsv", "id\ttext\n1\t\"Go, she said at last\n2\tAnd so he went away."));
    assert_eq!(&*texts[0].text, "\"Go, she said at last\n");
    let texts = documents(items("a.csv", "text\nOne, two, three\nFour, five, six"));
    assert_eq!(&*texts[1].text, "Four, five, six\n");
}

#[test]
fn an_empty_row_and_a_second_sheet_are_listed() {
    let book = xlsx(&[
        ("Notes", "hello"),
        ("Data", "id|text\na|Here are some words.\nb|\nc|Here are some more."),
    ]);
    let skipped = items("b.xlsx", book).into_iter().filter_map(|item| match item {
        Item::Skipped(skipped) => Some(skipped.name),
        _ => None,
    });
    assert_eq!(skipped.collect::<Vec<_>>(), ["b/b", "b.xlsx (sheet Notes)"]);
}

#[test]
fn the_role_follows_the_content_unless_it_is_stated() {
    let title = "An inquiry into the nature and causes of the wealth of nations in five books";
    for sheet in [
        "file,year,age\na,1,2\nb,3,4",
        "name,year\na,1901\nb,1950",
        &format!("x,title\na.txt,{title}\nb.txt,{title}"),
    ] {
        assert!(matches!(only("meta.csv", sheet), Item::Labels(_)), "{sheet}");
    }
    let stated =
        |role| read_as(Source::new("a.csv", b"name,x,y\nab,1,2\ncd,3,5".to_vec()), role).remove(0);
    assert!(matches!(stated(Role::Labels), Item::Labels(_)));
    assert!(matches!(stated(Role::Table), Item::Table(_)));
    assert!(matches!(stated(Role::Texts), Item::Document(_)));
    assert!(matches!(stated(Role::Matrix), Item::Skipped(_)));
}

#[test]
fn a_stray_cell_far_from_the_data_is_refused() {
    let stray = r#"x</t></is></c></row><row r="1048576"><c r="XFD1048576" t="inlineStr"><is><t>y"#;
    assert_skipped("b.xlsx", xlsx(&[("s", stray)]), "stray cells");
}
