"""The wheels of every system are well formed. .ci/run installs a real one."""

import base64
import csv
import hashlib
import runpy
import stat
import zipfile

from support import ROOT, Case, python

BACKEND = ROOT / "python" / "backend" / "grundy_backend.py"


class Wheels(Case):
    def test_a_wheel_has_the_binary_as_a_script_and_records_every_file(self):
        for target, tag, script in [
            ("darwin/arm64", "macosx_12_0_arm64", "grundy"),
            ("windows/amd64", "win_amd64", "grundy.exe"),
        ]:
            folder = self.folder()
            name = python(str(BACKEND), str(folder), "2.0.0-rc1", target, input="the binary").strip()
            self.assertEqual(name, f"grundy-2.0.0rc1-py3-none-{tag}.whl")
            with zipfile.ZipFile(folder / name) as wheel:
                files = {path: wheel.read(path) for path in wheel.namelist()}
                mode = wheel.getinfo(f"grundy-2.0.0rc1.data/scripts/{script}").external_attr >> 16
            self.assertEqual(stat.filemode(mode), "-rwxr-xr-x")
            self.assertEqual(files["grundy/_rules.py"], (ROOT / "python" / "grundy.py").read_bytes())
            about = "grundy-2.0.0rc1.dist-info"
            licences = {f"{about}/licenses/{of}LICENSE" for of in ("", "go/", "github.com/tetratelabs/wazero/")}
            self.assertLessEqual({"grundy/py.typed", *licences}, set(files))
            record = {row[0]: row[1:] for row in csv.reader(files.pop(f"{about}/RECORD").decode().splitlines())}
            self.assertEqual(record.pop(f"{about}/RECORD"), ["", ""])
            self.assertEqual(record, {path: [digest(data), str(len(data))] for path, data in files.items()})

    def test_versions_are_written_as_python_wants_them(self):
        written = runpy.run_path(str(BACKEND))["python_version"]
        for version, want in {
            "2.0.0": "2.0.0",
            "2.0.0~rc1": "2.0.0rc1",
            "2.0.0-beta.2-3-gab12-dirty": "2.0.0b2+3.gab12.dirty",
            "0.0.0+0123456": "0.0.0+123456",
            "1.0.0+5+gabc": "1.0.0+5.gabc",
        }.items():
            self.assertEqual(written(version), want)


def digest(data):
    return "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
