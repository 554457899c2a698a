import pytest
from toy import toy_project

from tieout.engine.errors import TieoutError


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("[repair]\nmax_spend = 1", r"no setting repair\.max_spend\. Did you mean repair\.max_spend_usd\?"),
        ("[repiar]\nmax_cycles = 1", r"Did you mean repair\?"),
        ("max_cycles = 1", r"Did you mean repair\.max_cycles\?"),
        ("[toy]\nzzz = 1", "Choose from numbers, step"),
        ("[repair]\nmax_cycles = -1", r"repair\.max_cycles: .*greater than or equal to 0"),
        ("[repair]\nmax_cycles = 'many'", r"repair\.max_cycles: .*integer"),
        ("[[models]]\nprovider = 'openai'\nmodel = 'm'\nbaseurl = 'x'", r"Did you mean models\.base_url"),
        ("[[models]]\nprovider = 'openai'\nmodel = 'm'\napi_key_env = 'sk-1'", "never the key itself"),
        ("[[models]]\nprovider = 'openai'\nmodel = 'reader'", "reader is taken"),
        ("[repair\n", r"tieout\.toml cannot be read: .*line 1"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, text, error):
    toy = toy_project(tmp_path, {})
    toy.write("tieout.toml", text)
    with pytest.raises(TieoutError, match=error):
        toy.open()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_every_path_can_be_moved_in_a_file_saved_any_way(tmp_path, encoding):
    toy = toy_project(tmp_path / "project", {})
    toy.write("../données/a.txt", "1")
    text = "[paths]\r\nledger = 'kept'\r\nwarehouse = 'built'\r\n\r\n[toy]\r\nnumbers = ['../données']\r\n"
    toy.write("tieout.toml", text.encode(encoding))
    toy.run()
    assert toy.column("select status from qc.subjects") == ["repaired"]
    assert {path.name for path in toy.root.iterdir()} == {"built", "data", "kept", "prompts", "tieout.toml"}


def test_one_path_needs_no_list(tmp_path):
    toy = toy_project(tmp_path, {"a": 2})
    toy.write("tieout.toml", "[toy]\nnumbers = 'data/toy'")
    toy.check()
    assert toy.column("select value from toy.numbers") == [2]
