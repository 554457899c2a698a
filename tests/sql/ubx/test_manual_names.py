from sql.ubx.cases import TIDE, deliver, publish, statuses
from support import make_project


def test_a_pdf_is_found_however_its_accent_is_encoded(tmp_path):
    project = make_project(tmp_path, "ubx")
    publish(project, "cafe\u0301", TIDE)
    deliver(project, "caf\u00e9", TIDE)
    project.check()
    assert statuses(project) == {"caf\u00e9/UBX-NAV-TIDE": "verified"}
