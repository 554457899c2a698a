import pymupdf
import pytest

from tieout.engine.errors import InputError
from tieout.ingest.pages.pdf import open_pdf


def pdf(**options):
    with pymupdf.open() as document:
        for number in range(1, 6):
            document.new_page().insert_text((72, 72), f"Page number {number}")
        return document.tobytes(**options)


def texts(tmp_path, data):
    path = tmp_path / "a file.pdf"
    path.write_bytes(data)
    with open_pdf(path) as document:
        return [page.get_text().strip() for page in document]


def without_third_page_content():
    data = pdf()
    xref = pymupdf.open(stream=data)[2].get_contents()[0]
    start = data.index(b"\n%d 0 obj" % xref)
    return data[:start] + data[data.index(b"endobj", start) + 6 :]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b'{"messages": []}', "not a PDF"),
        (lambda: b"<!DOCTYPE html><title>404</title>", "web page"),
        (lambda: b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (lambda: b"%PDF-1.7\nnothing\n%%EOF\n", "damaged"),
        (lambda: pdf(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="secret"), "encrypted"),
        (without_third_page_content, "1 of its 5 pages are lost, first page 3"),
    ],
)
def test_a_bad_file_gets_its_cause_and_prints_nothing(tmp_path, capfd, make, cause):
    with pytest.raises(InputError, match=cause):
        texts(tmp_path, make())
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("options", [{}, {"use_objstms": True, "deflate": True}])
@pytest.mark.parametrize("share", [0.01, 0.3, 0.6, 0.9, 0.99])
def test_a_truncated_file_is_refused_wherever_it_was_cut(tmp_path, options, share):
    data = pdf(**options)
    with pytest.raises(InputError, match="truncated"):
        texts(tmp_path, data[: int(len(data) * share)])


def test_a_missing_file_gets_its_cause(tmp_path):
    with pytest.raises(InputError, match="cannot be opened"), open_pdf(tmp_path / "gone.pdf"):
        pass


@pytest.mark.parametrize(
    "make",
    [
        pdf,
        lambda: pdf(encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="only against editing"),
        lambda: b"\xef\xbb\xbf\r\n" + pdf() + b"\0" * 5000,
        lambda: pdf().replace(b"startxref\n", b"startxref\n1"),
    ],
    ids=["plain", "owner password", "padded", "wrong index"],
)
def test_a_file_with_all_its_pages_is_read(tmp_path, make):
    assert texts(tmp_path, make()) == [f"Page number {number}" for number in range(1, 6)]
