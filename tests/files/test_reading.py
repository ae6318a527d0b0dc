"""The same table, saved in the ways that people save it."""

import re

import numpy as np
import pandas as pd
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import savemat

from lrviz.core import InputError
from lrviz.files import disk, table
from lrviz.files.choices import ChoiceNeeded, Reading, Selection
from lrviz.files.columns import load, suggestion
from lrviz.files.reader import read_table
from lrviz.files.text import parsing
from tests.samples import as_csv, exam

DATA = exam(24)
ROWS = [(x, y, label) for (x, y), label in zip(DATA.points.tolist(), DATA.labels.tolist(), strict=True)]
FRAME = pd.DataFrame(ROWS, columns=["密度", "含糖率", "好瓜"])


def lines(pattern, classes=(0, 1)):
    return "".join(pattern.format(n=n, x=x, y=y, c=classes[c]) + "\n" for n, (x, y, c) in enumerate(ROWS, 1))


def commas(content):
    return content.replace(".", ",")


def path_of(content, folder):
    (folder / "data.csv").write_bytes(content)
    return folder / "data.csv"


@pytest.fixture
def opened(tmp_path):
    def open_file(content, name="data.csv", reading=None, **selection):
        path = tmp_path / name
        if callable(content):
            content(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load(read_table(path, reading), Selection(**selection))

    return open_file


def assert_same(loaded, names=None, skipped=0):
    assert np.array_equal(loaded.data.points, DATA.points)
    assert np.array_equal(loaded.data.labels, DATA.labels)
    assert loaded.skipped == skipped
    assert names in (None, loaded.data.feature_names)


CSV = "a,b,c\n" + lines("{x},{y},{c}")
TEXTS = {
    "no header": lines("{x},{y},{c}"),
    "an end-of-file mark from DOS": CSV + "\x1a",
    "tabs": lines("{x}\t{y}\t{c}"),
    "pipes": "| a | b | c |\n|---|---|---|\n" + lines("| {x} | {y} | {c} |"),
    "a ruled box": "+---+---+---+\n| a | b | c |\n+---+---+---+\n" + lines("| {x} | {y} | {c} |") + "+---+---+---+\n",
    "aligned": "      a        b   c\n" + lines("{x:7} {y:8} {c:3}"),
    "aligned names with spaces": "first mark   second mark   result\n"
    + lines("{x:10}   {y:11}   {c}", ("a no", "a yes")),
    "title, semicolons and decimal commas": "Klausur 2024\n\na;b;c\n" + commas(lines("{x};{y};{c}")),
    "headerless decimal commas": commas(lines("{x};{y};{c}")),
    "quoted decimal commas": "a,b,c\n" + commas(lines('"{x}";"{y}";{c}')).replace(";", ","),
    "everything quoted": '"a","b","c"\n' + lines('"{x}","{y}","{c}"'),
    "Windows line endings": CSV.replace("\n", "\r\n"),
    "old Mac line endings": CSV.replace("\n", "\r"),
    "comments and blank rows": "# made by hand\n" + CSV.replace("\n", "\n\n# more\n,,\n", 3),
    "numpy's header": "# a b c\n" + lines("{x:.18e} {y:.18e} {c:.18e}"),
    "trailing separators": "a,b,c,\n" + lines("{x},{y},{c},"),
    "Excel's separator hint": "sep=;\na;b;c\n" + lines("{x};{y};{c}"),
    "a closing total": CSV + "Total,1500.5,12\nSource: a survey\n",
    "a repeated header": CSV.replace("\n", "\na,b,c\n", 5),
    "a row of units": "a,b,c\n(cm),(kg),\n" + lines("{x},{y},{c}"),
    "the label first": "c,a,b\n" + lines("{c},{x},{y}"),
    "row numbers": "编号,a,b,c\n" + lines("{n},{x},{y},{c}"),
    "pandas' index": ",a,b,c\n" + lines("{n},{x},{y},{c}"),
    "R's row names": '"a" "b" "c"\n' + lines('"{n}" {x} {y} {c}'),
    "names of people": "name,a,b,c\n" + lines("person {n},{x},{y},{c}"),
    "remarks": "a,b,c,remarks\n" + lines("{x},{y},{c},checked"),
    "a remark over two lines": "a,b,c,remarks\n" + lines('{x},{y},{c},"see\nabove"'),
    "a Chinese preamble": "数据来源：某中心，共 24 条\n\n" + lines("{x}，{y}，{c}"),
    "Chinese commas mixed with plain ones": lines("{x}，{y},{c}") + "注：1表示通过，0表示未通过\n",
    "a remark with a Chinese comma": "a,b,c,备注\n" + lines("{x},{y},{c},很好，继续"),
    "enumeration commas": lines("{x}、{y}、{c}"),
    "no-break spaces": lines("{x}\xa0{y}\xa0{c}"),
    "tuples": lines("({x}, {y}, {c})"),
    "coordinates and a label": lines("({x}, {y}) {c}"),
    "a printed array": str(np.array(ROWS)),
    "a printed frame": FRAME.to_string(show_dimensions=True),
    "MATLAB's rows": "data =\n" + lines("{x} {y} {c};"),
    "a column of ones": "x0,x1,x2,y\n" + lines("1,{x},{y},{c}"),
    "Chinese summaries": "姓名,a,b,c\n" + lines("学生{n},{x},{y},{c}") + "平均分,5,5.4,0.5\n最高分,8,8,1\n",
    "currency": "a,b,c\n" + lines("${x},{y},{c}"),
    "ARFF": "% note\n@relation r\n@attribute a real\n@attribute 'b' real\n@attribute c {FALSE,TRUE}\n@data\n"
    + lines("{x},{y},{c}", ("FALSE", "TRUE")),
}


@pytest.mark.parametrize("form", TEXTS)
@pytest.mark.parametrize("ending", ["", "\n\n"])
def test_text_in_every_form(opened, form, ending):
    assert_same(opened(TEXTS[form] + ending))


def test_pasted_cells():
    assert_same(load(read_table("a\tb\tc\r\n" + lines("{x}\t{y}\t{c}"))), ("a", "b"))


@pytest.mark.parametrize(
    ("encoding", "names", "classes"),
    [
        *((code, ("密度", "含糖率"), ("否", "是")) for code in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk")),
        ("gbk", ("身高", "体重"), ("0", "1")),
        ("utf-8", ("x", "y"), ("hiver", "été")),
        ("utf-8", ("x", "y"), ("ω1", "ω2")),
        ("gb18030", ("密度🍉", "含糖率"), ("否", "是")),
        ("cp1252", ("año", "°C"), ("no", "sí")),
    ],
)
def test_encodings(opened, encoding, names, classes):
    loaded = opened(("\t".join([*names, "c"]) + "\n" + lines("{x}\t{y}\t{c}", classes)).encode(encoding))
    assert_same(loaded, names)
    assert loaded.data.class_names == classes


@pytest.mark.parametrize(
    ("encoding", "names"), [("cp1252", ("Größe", "Länge")), ("cp1250", ("výška", "věk")), ("cp1251", ("рост", "вес"))]
)
def test_a_named_encoding(opened, encoding, names):
    content = (",".join([*names, "c"]) + "\n" + lines("{x},{y},{c}")).encode(encoding)
    assert_same(opened(content, reading=Reading(encoding=encoding)), names)


def test_an_accent_far_into_a_large_file(opened):
    content = "a,b,c\n" + "1.25,2.5,cafe\n" * 30_000 + "3.5,4.5,thé glacé\n" * 50
    assert opened(content.encode("cp1252")).data.class_names == ("cafe", "thé glacé")


def write_xls(path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("marks")
    for row, cells in enumerate([list(FRAME.columns), *ROWS]):
        for column, cell in enumerate(cells):
            sheet.write(row + 2, column + 1, cell)
    book.save(str(path))


BINARIES = {
    "data.xlsx": lambda path: FRAME.to_excel(path),
    "data.ods": lambda path: FRAME.to_excel(path, index=False, engine="odf"),
    "data.xls": write_xls,
    "data.npy": lambda path: np.save(path, FRAME.to_numpy()),
    "data.npz": lambda path: np.savez(path, X=DATA.points, y=DATA.labels),
    "cells.mat": lambda path: savemat(path, {"X": DATA.points, "y": np.array(["no", "yes"], object)[DATA.labels]}),
    "data.mat": lambda path: savemat(path, {"X": DATA.points, "y": DATA.labels[:, None], "other": np.eye(2)}),
}


@pytest.mark.parametrize("name", BINARIES)
def test_spreadsheets_and_arrays(opened, name):
    assert_same(opened(BINARIES[name], name))


def test_the_sheet_can_be_chosen(opened):
    def write(path):
        with pd.ExcelWriter(path) as book:
            pd.DataFrame({"Notes": ["see the next sheet"]}).to_excel(book, sheet_name="about", index=False)
            FRAME[:12].to_excel(book, sheet_name="half", index=False)
            FRAME.to_excel(book, sheet_name="all", index=False)

    assert opened(write, "book.xlsx").notices == ["Read sheet “half” of 3."]
    assert_same(opened(write, "book.xlsx", Reading(sheet="all")))


@pytest.mark.parametrize(
    "classes",
    [
        ("-1", "+1"),
        ("2", "4"),
        ("9", "10"),
        ("FALSE", "TRUE"),
        ("否", "是"),
        ("no", "yes"),
        ("(1)", "(2)"),
        ("满", "空"),
        ("-", "√"),
    ],
)
def test_the_later_label_is_positive(opened, classes):
    assert_same(opened(lines("{x},{y},{c}", classes)))


@pytest.mark.parametrize("spellings", [("no", " No", "yes ", "YES"), ("0", "0.0", "1.0", " 1")])
def test_spellings_make_no_new_class(opened, spellings):
    content = "".join(f"{x},{y},{spellings[2 * c + n % 2]}\n" for n, (x, y, c) in enumerate(ROWS))
    assert_same(opened(content))


def test_rows_with_a_missing_value_are_skipped_and_counted(opened):
    loaded = opened(CSV + "1,,1\nNA,2,0\n?,2,0\n3,4,\n#N/A,1,1\n\n")
    assert_same(loaded, skipped=5)
    assert loaded.notices == ["Skipped 5 rows with a missing value."]


def test_a_class_named_like_a_total_keeps_its_last_rows(opened):
    assert opened("grade,x,y\nGood,2,7\nAverage,5,3\nGood,4,6\nAverage,7,8\nAverage,6,6\n").data.class_counts == (3, 2)
    assert opened(CSV + "Average,60,0.5\n").notices == ["Passed over the totals in row 26."]


@pytest.mark.parametrize(
    ("ending", "count"),
    [
        ("Max,5,2,1\n", 5),
        ("Min,5,2,0\nMax,6,9,1\n", 6),
        ("Max,5,2,1\nTotal,24,26,3\n", 5),
        ("Sum,19,24,2\nMin,2,3,0\nMax,7,8,1\n", 4),
        ("max,7,8,\n", 4),
    ],
)
def test_max_and_min_are_people_unless_their_numbers_say_otherwise(opened, ending, count):
    assert len(opened("name,a,b,label\nAnn,2,7,0\nBo,6,3,1\nCy,4,6,0\nDi,7,8,1\n" + ending).data) == count


def test_a_mistyped_first_row_is_not_taken_for_a_title(opened):
    assert_same(opened("2,7\n" + lines("{x},{y},{c}")), skipped=1)
    with pytest.raises(InputError, match=r"row 1.*“2 7 0” is not a number"):
        opened("2 7 0\n" + lines("{x},{y},{c}"))


def test_a_feature_that_counts_up_is_never_dropped_silently(opened):
    assert opened("dose,a,b,c\n" + lines("{n},{x},{y},{c}")).notices == ["Took “dose” for a row number."]
    assert opened("id,hours,b,c\n" + lines("{n},{n},{y},{c}")).data.feature_names == ("hours", "b")
    with pytest.raises(ChoiceNeeded):
        opened("a,dose,b,c\n" + lines("{x},{n},{y},{c}"))


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("x\ty\tc\n" + lines("{x}\t{y}\t类别 {c}"), ("x", "y")),
        ("编号,成绩,,录取\n,语文,数学,\n" + lines("{n},{x},{y},{c}"), ("语文", "数学")),
        ("'High GPA' 'SAT' 'c'\n" + lines("{x} {y} {c}"), ("High GPA", "SAT")),
        ("a b c\n<dbl> <dbl> <int>\n" + lines("{x} {y} {c}"), ("a", "b")),
        ("     | x y c |\n" + lines("  {n}. | {x} {y} {c} |"), ("x", "y")),
    ],
    ids=["tabs", "two header rows", "single quotes", "a tibble", "Stata"],
)
def test_names_go_with_their_columns(opened, content, names):
    assert_same(opened(content), names)


@pytest.mark.parametrize(
    ("separator", "classes"),
    [
        *((",", classes) for classes in [("否", "是"), ("女", "男"), ("坏瓜", "好瓜")]),
        *((mark, classes) for mark in "，\u3000" for classes in [("0", "1"), ("否", "是"), ("女", "男")]),
    ],
)
def test_gbk_with_hardly_a_word_has_its_guess_stated(opened, tmp_path, separator, classes):
    content = lines(separator.join(["{x}", "{y}", "{c}"]), classes).encode("gbk")
    try:
        said = " ".join(read_table(path_of(content, tmp_path)).notices)
    except InputError as refusal:
        said = str(refusal)
    assert "--encoding" in said
    loaded = opened(content, reading=Reading(encoding="gbk"))
    assert_same(loaded)
    assert loaded.data.class_names == classes


def test_tiny_and_long_numbers_keep_their_digits(opened):
    cells = ["0.000000000000000000001234", "1700000000.123456", "0.1234567890123456789", "-1e-300"]
    data = opened("".join(f"{cell},{n}.5,{n % 2}\n" for n, cell in enumerate(cells))).data
    np.testing.assert_allclose(data.points[:, 0], list(map(float, cells)), rtol=1e-15)


MANY = "id,a,b,d,kind\n" + "".join(f"{n},{x},{y},{x * y},{'uvw'[n % 3]}\n" for n, (x, y, _) in enumerate(ROWS))


def test_unclear_columns_and_classes_are_asked_about(opened):
    with pytest.raises(ChoiceNeeded, match="--x, --y and --label among 1 id, 2 a, 3 b, 4 d, 5 kind"):
        opened(MANY)
    with pytest.raises(ChoiceNeeded, match=r"3 classes \(u, v, w\).*--positive"):
        opened(MANY, x="a", y="3", label="kind")
    two = opened(MANY, x="a", y="b", label="kind", positive="u", negative="w")
    assert (two.data.class_counts, two.data.class_names, two.skipped) == ((8, 8), ("w", "u"), 0)
    assert opened(MANY, x="a", y="b", label="kind", positive="V").data.class_counts == (16, 8)
    assert suggestion(read_table(MANY), Selection()) == Selection(use=(2, 3), label=5, positive="w")


def test_an_ambiguous_number_is_asked_about(opened):
    content = "a;b;c\n1.234;5;0\n2.500;6;1\n3.750;4;0\n"
    with pytest.raises(ChoiceNeeded, match=r"row 2.*1\.234 or 1234"):
        opened(content)
    assert opened(content, reading=Reading(decimal="comma")).data.points[:, 0].tolist() == [1234, 2500, 3750]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("a,b,c\n", "no rows"),
        ("a,b\n1,2\n3,4\n", "2 columns"),
        ("a,b,c\n1,2,well\n3,4,well\n5,,ill\n", "“well” only"),
        ("a,b,c\n1,2,NA\n3,4,EU\n", "“NA” means a missing value"),
        ("x1,2,5,4,8,3,7\nx2,7,3,6,5,4,8\ny,0,0,1,1,0,1\n", "each point must be a row"),
        ("n\t坐标\tc\n1\t(2,7)\t0\n2\t(5,3)\t1\n", r"“\(2,7\)” is not a number"),
        (CSV + "1e400,2,1\n", "row 26, column “a”.*1e50"),
        (CSV + "1,2x,1\n3,4,0\n", "row 26, column “b”: “2x” is not a number"),
        (CSV + "1,2,1,7\n", "row 26: there are more cells"),
        (CSV + "1,2,1,7,8,9\n", "row 26: there are more cells"),
        (CSV + '1,2,"1\n', "quotation mark"),
        (bytes(range(256)) * 20, "binary"),
        (CSV.encode() * 2000 + bytes(4096), "damaged"),
        (b"PK\x03\x04 and then rubbish", "damaged"),
        (b"\x93NUMPY rubbish", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "file",
)
def test_bad_files_get_one_sentence_that_names_the_file(opened, content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        opened(content)
    assert "data.csv" in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_a_row_number_is_right_in_a_large_file(opened, monkeypatch):
    monkeypatch.setattr(parsing, "_MOST_BYTES_READ_WHOLE", 100)
    with pytest.raises(InputError, match="row 26: there are more cells"):
        opened(CSV + "1,2,1,7,8\n" + lines("{x},{y},{c}"))


def test_nothing_is_unpickled(opened):
    with pytest.raises(InputError, match="pickled"):
        opened(lambda path: np.save(path, np.array([{}, [], 1], dtype=object)), "data.npy")


def test_limits_are_enforced(opened, monkeypatch):
    monkeypatch.setattr(table, "MOST_POINTS", 23)
    with pytest.raises(InputError, match="more rows than the limit"):
        opened(CSV)
    monkeypatch.setattr(disk, "LARGEST_FILE", 100)
    with pytest.raises(InputError, match="larger than the limit"):
        opened(CSV)


@given(
    rows=st.lists(st.tuples(*[st.integers(-(10**7), 10**7).map(lambda n: n / 100)] * 2), min_size=4, max_size=15),
    dialect=st.sampled_from([(",", "."), (";", "."), (";", ","), ("\t", "."), ("\t", ","), ("|", "."), ("  ", ".")]),
    header=st.sampled_from([None, ("a", "b", "c"), ("身高", "体重", "性别")]),
    above=st.sampled_from(["", "A title\n", "# note 1 2\n\n"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quote=st.sampled_from(["", '"']),
    classes=st.sampled_from([("0", "1"), ("-1", "1"), ("no", "yes")]),
)
def test_any_saved_table_is_read_right(rows, dialect, header, above, ending, quote, classes):
    (separator, mark), labels = dialect, [n % 2 for n in range(len(rows))]
    cells = [(*(f"{v:.2f}".replace(".", mark) for v in row), classes[c]) for row, c in zip(rows, labels, strict=True)]
    body = (separator.join(quote + cell + quote for cell in row) for row in [*filter(None, [header]), *cells])
    data = load(read_table((above + "\n".join(body)).replace("\n", ending))).data
    assert (data.points.tolist(), data.labels.tolist()) == (list(map(list, rows)), labels)


@given(st.data())
def test_a_mangled_file_is_refused_or_keeps_its_other_rows(random):
    content = as_csv(DATA).splitlines()
    place = random.draw(st.integers(1, len(content) - 1))
    content[place] = random.draw(st.text("0123456789.,;-e \t\"'#%x|/", max_size=20))
    try:
        points = load(read_table("\n".join(content))).data.points.tolist()
    except InputError:
        return
    others = np.delete(DATA.points, place - 1, axis=0).tolist()
    assert [point for point in points if point in others] == others
    assert len(points) <= len(others) + 1


@given(
    rows=st.lists(
        st.tuples(
            st.sampled_from(["S1", "#4", "%7", "# 9", "//3", '"', '"open', 'O"Neil', '"a, b"', "Note: 1"]),
            st.sampled_from(["1.5", "2.5", "", "NA"]),
            st.sampled_from(["", "late", '"', '5"', '"see\nabove"', '"unclosed']),
        ).filter(lambda row: not (row[0] in ('"', '"open') and "\n" in row[2])),  # that is two rows by any reading
        max_size=8,
    ),
    place=st.sampled_from([0, 10, 23]),
)
def test_no_row_vanishes_uncounted(rows, place):
    written = lines("S{n},{x},{y},{c},").splitlines()
    written[place:place] = [f"{name},{x},3.5,1,{remark}" for name, x, remark in rows]
    found = read_table("\n".join(["id,a,b,c,remark", *written]))
    loaded = load(found, Selection("a", "b", "c"))
    reported = sum(map(int, re.findall(r"commented out: (\d+)", " ".join(found.notices))))
    assert len(loaded.data.labels) + loaded.skipped + reported == len(written)


def test_rows_and_notes_that_are_passed_over_are_reported():
    found = read_table(CSV + "# 1.5,2.5,0\n# a remark\nChecked by Ann\n")
    assert len(found.row_numbers) == len(ROWS)
    assert found.notices == [
        "Passed over the note in row 28.",
        "Passed over the rows that are commented out: 1, from row 26 on.",
    ]


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("% attended,b,c", ("% attended", "b")),
        ("%fat,b,c", ("%fat", "b")),
        ("Clinic,March,2024\n# of visits,b,c", ("# of visits", "b")),
        ("# a,b,c", ("a", "b")),
        ("Group1,Group2,Group3\na,b,c", ("a", "b")),
        ("'GPA','SAT','c'", ("GPA", "SAT")),
        ("a,b,c\ncontinuous,continuous,discrete\n,,class", ("a", "b")),
        ("Q1,Q2,Q3\nAge,Hours,Passed", ("Q1", "Q2")),
        ("age,hours,passed\nHow old are you?,Hours a week,Did you pass?", ("age", "hours")),
    ],
)
def test_headers_keep_their_names(opened, header, names):
    assert_same(opened(header + "\n" + lines("{x},{y},{c}")), names)


def test_orange_marks_the_label():
    found = read_table("c\ta\tb\nd\tc\tc\nclass\t\t\n" + lines("{c}\t{x}\t{y}"))
    assert [column.is_marked_label for column in found.columns] == [True, False, False]


@pytest.mark.parametrize(("separator", "cell"), [(";", "1.234"), (",", '"1,234"'), ("\t", "1,234")])
def test_a_late_thousands_mark_is_asked_about(opened, separator, cell):
    rows = [("a", "b", "c"), *((str(n), str(n % 7), str(n % 2)) for n in range(100, 900)), (cell, "3", "1")]
    with pytest.raises(ChoiceNeeded, match=r"row 802.*--decimal"):
        opened("\n".join(map(separator.join, rows)))


def test_arff_comments_and_escapes(opened):
    head = "@relation r\n@attribute 'a\\'s' real % one\n@attribute b real\n@attribute c string\n@data % rows\n"
    loaded = opened(head + lines("{x}, {y},\t{c} % it's checked", ('"5%, or less"', r"'can\'t'")))
    assert_same(loaded, ("a's", "b"))
    assert loaded.data.class_names == ("5%, or less", "can't")


def test_latex_is_refused_by_name(opened):
    with pytest.raises(InputError, match="LaTeX"):
        opened(lines("{x} & {y} & {c} \\\\"))


@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize(
    ("pattern", "classes", "titles"),
    [
        ("{c}", (0, 1), ["label"]),
        ("{c}", ("not admitted", "admitted"), ["label"]),
        ("{c}", ("class 1", "class 2"), ["label"]),
        ("{x}", (0, 1), ["a"]),
        ("{x},{y}", (0, 1), ["a", "b"]),
        ("{n},{c}", ("no", "yes"), ["id", "label"]),
        ("p{n},{c}", ("no", "yes"), ["name", "label"]),
    ],
)
def test_one_or_two_columns(pattern, classes, titles, header):
    found = read_table((",".join(titles) + "\n" if header else "") + lines(pattern, classes))
    assert [column.title for column in found.columns] == [title if header else "" for title in titles]
    assert len(found.row_numbers) == len(ROWS)


def test_a_title_above_one_column():
    (column,) = read_table('Exam scores\n\n"score"\n' + lines("{x}")).columns
    assert (column.title, column.values.tolist()) == ("score", DATA.points[:, 0].tolist())


def test_a_large_file_is_read_a_few_columns_at_a_time(opened, monkeypatch):
    monkeypatch.setattr(parsing, "_MOST_BYTES_READ_WHOLE", 100)
    content = "a,d,b,c\n" + lines("{x},{n},{y},{c}") + ",,,\n,7,,\n\nTotal,1,2,3\n"
    assert_same(opened(content, x="a", y="b", label="c"), ("a", "b"), skipped=1)
