"""The example notebook, and what only a real Jupyter kernel can show."""

import sys

from support import PATIENCE, ROOT, Case, needs


def kernel_manager():
    """Gives one whose kernel is this interpreter, whatever kernels the machine has."""
    from jupyter_client import KernelManager

    manager = KernelManager()
    manager.kernel_spec.argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    return manager


@needs("ipykernel", "nbformat", "pandas")
class Notebook(Case):
    def setUp(self):
        self.manager = kernel_manager()
        self.manager.start_kernel(cwd=str(self.folder()))
        self.addCleanup(self.manager.shutdown_kernel, now=True)
        self.kernel = self.manager.client()
        self.kernel.start_channels()
        self.addCleanup(self.kernel.stop_channels)
        self.kernel.wait_for_ready(PATIENCE)

    def outputs(self, cell):
        """Runs a cell, and yields the content of each message that it puts out."""
        request = self.kernel.execute(cell, stop_on_error=False)
        while True:
            message = self.kernel.get_iopub_msg(timeout=PATIENCE)
            if message["parent_header"].get("msg_id") != request or message["msg_type"] == "execute_input":
                continue
            if message["content"].get("execution_state") == "idle":
                return
            if message["msg_type"] != "status":
                yield message["content"]

    def shown(self, cell):
        """Gives the value of a cell, in each of its forms."""
        outputs = list(self.outputs(cell))
        self.assertEqual([output["evalue"] for output in outputs if "evalue" in output], [])
        return next((output["data"] for output in outputs if "execution_count" in output), {})

    def test_the_example_goes_from_rules_to_a_proved_formula(self):
        import nbformat

        notebook = nbformat.read(ROOT / "examples" / "marbles.ipynb", as_version=4)
        nbformat.validate(notebook)
        cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        shown = {cell.splitlines()[-1]: self.shown(cell) for cell in cells}
        self.assertIn("wins in 5 moves", shown["game.solve(16)"]["text/html"])
        for picture in ("game.draw(16)", "game.graph(9)", "table.plot()"):
            self.assertIn("<svg", shown[picture]["image/svg+xml"])
        self.assertIn("<table>", shown["table"]["text/html"])
        self.assertEqual(
            shown["pattern.losing.formula, pattern.losing.status"]["text/plain"], "('n % 7 < 2', 'proved')"
        )
        self.assertIn("LOSS", shown["game.solve(10**18).outcome"]["text/plain"])
        self.assertIn("image/svg+xml", shown[cells[-1].splitlines()[-1]]["text/html"])

    def test_cells(self):
        self.shown("import grundy, dataclasses\n@dataclasses.dataclass(frozen=True)\nclass P:\n    n: int")
        self.shown("%pwd\ndef step(p): return P(p.n - 1)")
        self.shown("%%time\ndef moves(p):\n    return [step(p)] if p.n > 0 else []")
        self.assertIn("P(n=4)", self.shown("grundy.Game(moves).solve(P(5)).best[0].to")["text/plain"])
        self.shown("\n\ndef step(p):\n    return P(p.n - 6 // (p.n - 3))")
        (error,) = self.outputs("grundy.Game(moves).solve(P(3))")
        self.assertRegex(error["evalue"], r"^Cell In\[5\], line \d: ZeroDivisionError.*\n    return P\(p.n - 6 //")
        self.assertIn("In[5]", error["traceback"][-2])  # its last frame

        self.shown("def moves(n):\n    while n == 0: pass\n    return []\ngame = grundy.Game(moves, call_timeout=1e6)")
        outputs = self.outputs("game.solve(0)")
        self.assertIn("<progress", next(outputs)["data"]["text/html"])
        self.manager.interrupt_kernel()
        *_, cleared, error = outputs
        self.assertEqual((cleared["data"]["text/html"], error["ename"]), ("", "KeyboardInterrupt"))
        self.assertIn("LOSS", self.shown("game.solve(1).outcome")["text/plain"])
