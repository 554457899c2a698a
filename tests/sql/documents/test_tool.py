import asyncio
import runpy

from mcp import Client
from sql.documents.pages import form, pdf
from support import CHECKOUT

from tieout.mcp import create_server


def test_the_tool_checks_the_projects_documents_and_no_others(project, tmp_path):
    project.write("a.pdf", pdf(form(("Total", "40.00"))))
    (tmp_path / "outside.pdf").write_bytes(pdf(form(("Total", "40.00"))))

    async def call(source):
        async with Client(create_server(project.root)) as client:
            return await client.call_tool("verify_extraction", {"source": source, "data": {"total": 41}})

    answer = asyncio.run(call("a.pdf")).structured_content
    assert (answer["status"], answer["values"][0]["printed"]) == ("flagged", "40.00")
    assert asyncio.run(call("../outside.pdf")).is_error


def test_the_example_loop_ends_with_the_right_date(capsys):
    runpy.run_path(str(CHECKOUT / "examples/extraction_loop.py"), run_name="__main__")
    assert "issue_date=datetime.date(2025, 8, 16)" in capsys.readouterr().out
