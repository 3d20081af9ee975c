"""The user's own sheet comes back whole, as Python's csv module and openpyxl read it."""

import csv
import datetime

import openpyxl
from conftest import run, text

ADDED = ["code_2", "confidence", "set_by_person", "predicted"]


def survey():
    rows = [["Spring survey"], [], ["id", "answer", "code", "note", "age"]]
    for number in range(12):
        answer = f"  {text(number % 3, number)}\nSecond line " if number != 5 else ""
        rows.append([f"{number:03}", answer, "=1+1", "né", 20 + number])
    rows.insert(8, [])
    return rows


def cells(path):
    return [list(row) for row in openpyxl.load_workbook(path).active.iter_rows()]


def test_a_csv_file_in_another_encoding_comes_back_row_for_row(analyse, tmp_path):
    rows = survey()
    with (tmp_path / "s.csv").open("w", encoding="cp1252", newline="") as sheet:
        csv.writer(sheet, delimiter=";").writerows(rows)
    results = analyse(tmp_path / "s.csv", "--k=3", "--name-cluster=s/000=@first")
    with (results.folder / "s-coded.csv").open(encoding="utf-8-sig", newline="") as it:
        back = list(csv.reader(it))
    as_text = [[str(cell).replace("=1", "'=1") for cell in row] for row in rows]
    assert [row[:5] for row in back] == [(row + [""] * 5)[:5] for row in as_text]
    assert back[2][5:] == ADDED
    firsts = [row[0] for row in back if row[5] == "'@first"]
    assert firsts == ["000", "003", "006", "009"]
    assert back[9][:1] + back[9][5:] == ["005", "", "", "", ""]
    assert 0 <= float(back[3][6]) <= 1 and back[3][7:] == ["FALSE", "FALSE"]

    first = cells(results.folder / "s-coded.xlsx")[3]
    assert [cell.value for cell in first[:6]] == [*rows[3], "@first"]
    assert "".join(cell.data_type for cell in first) == "ssssnsnbb"


def test_a_workbook_keeps_its_numbers_dates_and_times(analyse, tmp_path):
    for epoch in ["CALENDAR_WINDOWS_1900", "CALENDAR_MAC_1904"]:
        book = openpyxl.Workbook()
        book.epoch = getattr(openpyxl.utils.datetime, epoch)
        rows = [[None, "answer", "when", "took", "share", "asked", "zip"]]
        for day in range(1, 10):
            when = datetime.datetime(2024, 3, day, 10, 30)
            took = datetime.timedelta(minutes=day)
            rows.append([None, text(day % 3, day), when, took, day / 8, True, "01"])
        for row in rows:
            book.active.append(row)
        book.save(tmp_path / "b.xlsx")
        back = cells(analyse(tmp_path / "b.xlsx").folder / "b-coded.xlsx")
        assert [[cell.value for cell in row[:7]] for row in back] == rows
        assert len({row[7].value for row in back[1:]}) == 3


def test_a_sheet_that_a_scheme_is_applied_to_comes_back_too(tmp_path):
    for name, numbers in [("old", range(24)), ("new", range(30, 33))]:
        rows = [("kind", "text"), *(("abc"[n % 3], text(n % 3, n)) for n in numbers)]
        with (tmp_path / f"{name}.csv").open("w", newline="") as sheet:
            csv.writer(sheet).writerows(rows)
    scheme = tmp_path / "s.textkin"
    run("analyze", tmp_path / "old.csv", "--save", scheme, "--with-texts")
    run("apply", scheme, tmp_path / "new.csv", "--label=kind", "--out", tmp_path / "o")
    back = [
        [cell.value for cell in row] for row in cells(tmp_path / "o/new-coded.xlsx")
    ]
    assert [(row[0], row[2], row[5]) for row in back[1:]] == [
        (kind, kind, True) for kind in "abc"
    ]
