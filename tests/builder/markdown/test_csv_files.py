"""{csv-table} with :file:, for files as people and spreadsheets save them."""

import pytest

PAGE = "Prices:\n\n:::{csv-table}\n:file: data/p.csv\n:header-rows: 1\n%s:::"
CLEAN = 'Town,Price\nKöln,"1,5"\n<b>*A*</b>,2\n'
TABLE = (
    "<table><thead><tr><th>Town</th><th>Price</th></tr></thead><tbody>"
    "<tr><td>Köln</td><td>1,5</td></tr><tr><td>&lt;b&gt;*A*&lt;/b&gt;</td><td>2</td></tr>"
    "</tbody></table>"
)


def files(text, options=""):
    return {"a.md": PAGE % options, "data/p.csv": text}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").strip(),
        "Town;Price\nKöln;1,5\n<b>*A*</b>;2",
        "Town\tPrice\nKöln\t1,5\n<b>*A*</b>\t2",
        "sep=;\nTown;Price\nKöln;1,5\n<b>*A*</b>;2",
        '\n"Town", "Price",,\n,,,\nKöln, "1,5",,\n\n<b>*A*</b> , 2,,\n,,,\n',
    ],
)
def test_each_way_of_saving_gives_one_table(content, text):
    assert TABLE in content.html(files(text))


def test_a_table_follows_its_file_which_is_not_published(content):
    assert list(content.site(files(CLEAN)).files) == []
    assert "<td>two<br>lines</td>" in content.html(files('Town,Price\n"two\nlines",3'))


def test_options_give_a_header_and_settle_the_delimiter(content):
    page = ":::{csv-table} Cap\n:file: p.csv\n:header: *x*, y\n:delim: ;\n:::"
    html = content.html({"a.md": page, "p.csv": "1,5;2,5\n3,5;4,5"})
    assert "<th><em>x</em></th><th>y</th></tr></thead><tbody><tr><td>1,5</td><td>2,5</td>" in html
    assert "Cap" in html


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("a,b\n1,2\n\n3\n", "", "data/p.csv:4: this row has 1 cells but line 1 has 2"),
        ("Prices\na;b\n1;2\n", "", "data/p.csv:2: this row has 2 cells but line 1 has 1"),
        ('a,b\n"1,2\n3,4\n', "", "data/p.csv:2: this is not valid CSV"),
        ("a,b\nK\xf6ln,2".encode("cp1252"), "", "data/p.csv:2: the file is not UTF-8"),
        ("1,5;2,5\n3,5;4,5", "", "by commas or by semicolons; say which with :delim:"),
        ("\n", "", "data/p.csv: the file has no rows"),
        ("a,b", ":header: x\n", ":header: has 1 cells but the rows of data/p.csv have 2"),
        ("a,b", "1,2\n", "either rows or a file"),
        ("a,b", ":delim: comma\n", ":delim: is one character"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(content, text, options, words):
    content.refuses(files(text, options), 3, words)


def test_a_file_must_be_inside_the_content_folder(content):
    content.refuses(":::{csv-table}\n:file: ../p.csv\n:::", 1, "outside the content folder")
