"""The examples in the manual's page run as they stand."""

import re

from support import ROOT, Case, python


class Manual(Case):
    def test_its_examples_hold(self):
        page = (ROOT / "docs" / "package.md").read_text(encoding="utf-8")
        script = "".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
        self.assertIn("assert", script)
        python("-c", script)
