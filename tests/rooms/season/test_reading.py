"""Reading a spreadsheet of results, as people's spreadsheets write them."""

import io
import zipfile
from datetime import date, datetime

import pytest

from mexican_train.rooms.errors import Invalid
from mexican_train.rooms.season.layouts import Choices, read_results
from tests.support.seasons import xlsx

NIGHTS = [("2025-01-05", {"Ana": 1163, "José": 85}), ("2025-02-16", {"Ana": -10, "José": 0})]


def read(sheet, **choices):
    found = read_results(sheet.encode() if isinstance(sheet, str) else sheet, Choices(13, 24, **choices))
    return [(str(game.day), {it.name: it.total for it in game.scores}) for game in found.games]


def refusal(sheet, **choices):
    with pytest.raises(Invalid) as caught:
        read(sheet, **choices)
    return caught.value


def repacked(book, part, change):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return packed.getvalue()


SHEETS = {
    "plain": "Date,Name,Total\n"
    "2025-01-05,Ana,1163\n2025-01-05,José,85\n2025-02-16,Ana,-10\n2025-02-16,José,0",
    "Brazilian Excel": (
        "Clube, 2025;;\r\n;;\r\nPONTUAÇÃO;Jogador;DATA\r\n1.163;Ana;05/01/25\r\n85,0;José;05/01/25\r\n\r\n"
        "(10);Ana;16/02/25\r\n0;José;16/02/25\r\n1.238;Total;\r\n"
    ).encode("cp1252"),
    "dates written once": "fecha\tnombre\tpuntos\n5 ene 2025\tAna\t1 163\n"
    "\tJosé\t85\n16 de febrero de 2025\n"
    "\tAna\t−10\n\tJosé\t0 pts\n\tBia\t-".encode("utf-16"),
    "a column a night": "Saison\n"
    "Nom;dim. 5 janv. 2025;16 février 2025;Total\nAna;1163;-10;1153\nJosé;85;0;85\n"
    "Bia;;absente;0\nMoyenne;624;-5;619",
    "no heading over the names": ',1/5/2025,2/16/2025\nAna,"1,163",-10\nJosé,85,0',
    "a row a night": 'Date,Ana,José,Host\n"Sunday, January 5th, 2025",1163,85,Bia\n45704,-10,0,Ana',
    "xlsx": xlsx(
        ["Results"],
        [],
        [None, "Player", date(2025, 1, 5), datetime(2025, 2, 16, 20), "Total"],
        [None, "Ana", 1163.0, -10, "=C4+D4"],
        [None, "José", "85", 0, "=C5+D5"],
    ),
}


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=SHEETS)
def test_every_layout_gives_the_same_nights(sheet):
    assert read(sheet) == NIGHTS


@pytest.mark.parametrize(
    ("cells", "code", "answer", "expected"),
    [
        ("02/03/2025,Ana,9", "ambiguous_date", {"dates": "day_first"}, ("2025-03-02", {"Ana": 9})),
        ("02/03/2025,Ana,9", "ambiguous_date", {"dates": "month_first"}, ("2025-02-03", {"Ana": 9})),
        ("2025-03-02,Ana,12.000", "ambiguous_number", {"decimal": "point"}, ("2025-03-02", {"Ana": 12})),
        ("2025-03-02,Ana,12.000", "ambiguous_number", {"decimal": "comma"}, ("2025-03-02", {"Ana": 12000})),
        ("2 mar,Ana,9", "missing_year", {"year": 2024}, ("2024-03-02", {"Ana": 9})),
    ],
)
def test_what_could_be_read_two_ways_is_asked(cells, code, answer, expected):
    sheet = f"Date,Name,Total\n{cells}"
    assert refusal(sheet).code == code
    assert read(sheet, **answer) == [expected]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("31/02/2025,Caio,9", "“31/02/2025” is not a date"),
        ("01/25/2025,Caio,9", "the other way round"),
        (",Caio,9", "the date is missing"),
        ("25/01/2025,,9", "the name is missing"),
        (f"25/01/2025,{'x' * 25},9", "cannot be a name"),
        ("25/01/2025,Caio,", "Caio has no total"),
        ("25/01/2025,Caio,9.5", "not a whole number"),
        ("25/01/2025,Caio,=1+1", "“=1+1”"),
        ("25/01/2025,Caio,9,0", "not a number of rounds"),
        ("25/01/2025,Caio,1,234,13", "“13” has no heading"),
        ("25/01/2025,ANA,9", "ANA already has a result"),
        ('25/01/2025,Caio,9,4,"a note', "quotation mark"),
    ],
)
def test_a_bad_row_is_named(row, cause):
    refused = refusal(f"Club\n\nDate,Name,Total,Rounds\n25/01/2025,Ana,1\n{row}\n25/01/2025,Bia,2\n")
    assert (refused.code, refused.details["row"]) == ("bad_row", 5)
    assert cause in str(refused)


def test_a_night_with_a_bad_date_or_none_is_not_passed_over():
    assert "31/02/2025" in str(refusal("Name,25/01/2025,31/02/2025\nAna,1,2"))
    assert "no heading above" in str(refusal("Name,25/01/2025,\nAna,1,2\nBia,3,4"))


def test_a_row_that_lacks_its_match_s_number_is_no_game_of_one():
    sheet = "Match,Date,Name,Total\n1,2025-01-05,Ana,1\n1.0,2025-01-05,Bia,2\n,2025-01-05,Caio,3"
    assert refusal(sheet).details["row"] == 4


def test_two_games_on_one_day_and_two_people_with_one_first_name():
    rows = [f"2025-01-05,Marie,{name},{total}" for name in ("Roy", "Blanc") for total in (1, 2)]
    assert [totals for _, totals in read("\n".join(["Date,Prénom,Nom,Score", *rows]))] == [
        {"Marie Roy": 1, "Marie Blanc": 1},
        {"Marie Roy": 2, "Marie Blanc": 2},
    ]


def test_a_formula_is_its_saved_result_or_else_its_text():
    book = xlsx(["Date", "Name", "Total"], [date(2025, 1, 5), "Ana", "=40+2"])
    assert "“=40+2”" in str(refusal(book))
    saved = repacked(
        book,
        "sheet1",
        lambda xml: xml.replace(b"</f><v />", b"</f><v>42</v>").replace(b"<v></v>", b"<v>42</v>"),
    )
    assert read(saved) == [("2025-01-05", {"Ana": 42})]
    assert read(xlsx(["Name", "2025-01-05"], ["=1+1", 3])) == [("2025-01-05", {"=1+1": 3})]
    assert "not a whole number" in str(refusal(xlsx(["Name", "2025-01-05"], ["Ana", 12.345])))


def test_what_is_too_large_or_no_spreadsheet_is_refused():
    book = SHEETS["xlsx"]
    far_row = repacked(book, "sheet1", lambda xml: xml.replace(b'<row r="5"', b'<row r="999999999"'))
    for sheet in (b" " * 5_000_001, repacked(book, "sheet1", lambda xml: xml + b" " * 3_000_000), far_row):
        assert refusal(sheet).code == "spreadsheet_too_large"
    entities = repacked(book, "sheet1", lambda xml: b'<!DOCTYPE x [<!ENTITY a "b">]>' + xml)
    for sheet in (book[:-200], entities, b"\xd0\xcf\x11\xe0 an old workbook"):
        assert refusal(sheet).code == "not_a_spreadsheet"
    assert [refusal(it).code for it in ("", "a,b\n1,2", "Date,Name,Total")] == ["no_headings"] * 2 + [
        "no_results"
    ]
    assert "no column is headed Total" in str(refusal("Date,Name\n2025-01-05,Ana"))
