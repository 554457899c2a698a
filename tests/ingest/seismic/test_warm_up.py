from support import make_project

from tieout.ingest.seismic import judge


def test_warming_up_loads_the_rules(tmp_path, monkeypatch):
    loads, rules = [], judge.Rules
    monkeypatch.setattr(judge, "Rules", lambda *arguments: loads.append(arguments) or rules(*arguments))
    judge.Judge(make_project(tmp_path, "seismic").open()).warm_up()
    assert len(loads) == 1
