import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/contributing.md"


def test_the_docs_example_of_the_engine_prints_what_it_says(capsys):
    example = re.search(r"## The released surface.*?```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
    exec(example, {})
    assert capsys.readouterr().out == "20\n"
    assert example.endswith("# 20\n")
