"""The manual's Python runs, and prints what the `text` block after it shows."""

import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/guide.md", "docs/python.md"])
def test_page(page, capsys):
    names = {}
    blocks = re.findall(r"(?ms)^```(\w*)[^\n]*\n(.*?)^```$", (SOURCE / page).read_text())
    assert "python" in dict(blocks)
    for kind, text in blocks:
        if named := re.match(r"# (\S+\.yaml)\n", text):
            Path(named[1]).write_text(text)
        elif kind == "python":
            capsys.readouterr()
            exec(text, names)
        elif kind == "text":
            assert capsys.readouterr().out.split() == text.split()
