import re

import pytest
from seismic_sample import CLAIMS, write_sample
from support import CHECKOUT, copy_sample, make_project, snapshot

from tieout.ingest.seismic.vds import read_vds

pytest.importorskip("openvds")


def test_the_script_writes_the_committed_sample(tmp_path):
    write_sample(tmp_path)
    committed, written = snapshot(CHECKOUT / "data/seismic"), snapshot(tmp_path)
    assert committed.keys() == written.keys()
    for name, content in written.items():
        if name.suffix == ".vds":  # the container holds random ids
            assert read_vds(tmp_path / name) == read_vds(CHECKOUT / "data/seismic" / name)
        else:
            assert content == committed[name]


def test_the_sample_ends_as_its_readme_says(tmp_path):
    project = copy_sample(make_project(tmp_path, "seismic"), "seismic")
    project.run()
    section = (CHECKOUT / "data/README.md").read_text(encoding="utf-8").partition("## Seismic")[2]
    planted = dict(re.findall(r"^\| `([\w-]+)` \|.*`(\w+)` \|$", section, re.MULTILINE))
    expected = {f"seismic/assistant/{claim[0]}": planted.get(claim[0], "verified") for claim in CLAIMS}
    expected |= {f"seismic/survey/{claim[1]}": "verified" for claim in CLAIMS}
    assert len(planted) == 4
    assert {row["subject"]: row["status"] for row in project.query("from qc.subjects")} == expected
