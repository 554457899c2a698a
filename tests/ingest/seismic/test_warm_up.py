from tieout.ingest.seismic import judge


def test_warming_up_loads_the_rules(monkeypatch):
    loads, rules = [], judge.InMemory
    monkeypatch.setattr(judge, "InMemory", lambda *given, **more: loads.append(given) or rules(*given, **more))
    judge.Judge().warm_up()
    assert len(loads) == 1
