"""Builds the Python package, with only Go and the standard library.

pip calls build_wheel, build_editable and build_sdist. The release tool, which has a binary already, runs this file:

    python3 grundy_backend.py FOLDER VERSION GOOS/GOARCH < BINARY
"""

import base64
import hashlib
import io
import os
import platform
import re
import shutil
import stat
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "python" / "src"

METADATA = """\
Metadata-Version: 2.1
Name: grundy
Version: {version}
Summary: Solves two-player games from their rules
License: MIT
Classifier: Topic :: Games/Entertainment :: Board Games
Classifier: Topic :: Scientific/Engineering :: Mathematics
Classifier: Typing :: Typed
Requires-Python: >=3.10

Write the rules of a game in a few lines of Python. Grundy says who wins and how, prints the table, finds and proves
the formula, and plays the game perfectly. This package has the module grundy and the command grundy.
"""

# The binary is static, so on Linux it runs with any C library. Go 1.26 needs macOS 12.
PLATFORM_TAGS = {
    "linux/amd64": "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}
PROCESSORS = {"x86_64": "amd64", "amd64": "amd64", "aarch64": "arm64", "arm64": "arm64"}

LEGAL_FILE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE|PATENTS)\b(?!.*\.go$)", re.IGNORECASE)
READABLE, RUNNABLE = 0o644, 0o755

Files = dict[str, bytes]


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return _build_here(Path(wheel_directory), _package_files())


def build_editable(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return _build_here(Path(wheel_directory), {"grundy.pth": f"{SOURCE}\n".encode()})


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    version = own_version()
    files = {"PKG-INFO": METADATA.format(version=version).encode()}
    for name in ("pyproject.toml", "go.mod", "go.sum", "LICENSE", "README.md", "cmd", "games", "internal", "python"):
        for path in [ROOT / name, *sorted((ROOT / name).rglob("*"))]:
            relative = path.relative_to(ROOT)
            if path.is_file() and {"testdata", "__pycache__"}.isdisjoint(relative.parts):
                files[relative.as_posix()] = path.read_bytes()
    name = f"grundy-{version}"
    with tarfile.open(Path(sdist_directory, f"{name}.tar.gz"), "w:gz") as archive:
        for path_within, data in files.items():
            entry = tarfile.TarInfo(f"{name}/{path_within}")
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return f"{name}.tar.gz"


def own_version() -> str:
    """Gives that of a source archive, or else the one that git describes."""
    if (ROOT / "PKG-INFO").exists():
        return str(re.findall(r"^Version: (.+)$", (ROOT / "PKG-INFO").read_text(), re.MULTILINE)[0])
    if not (ROOT / ".git").exists() or not shutil.which("git"):
        return "0.0.0"
    describe = ["git", "describe", "--tags", "--match", "v*", "--always", "--dirty"]
    described = subprocess.run(describe, cwd=ROOT, capture_output=True, text=True, check=False).stdout.strip()
    return python_version(described[1:] if described.startswith("v") else f"0.0.0+{described}")


def python_version(version: str) -> str:
    """Writes a version as Python's packages must: 2.0.0-rc1 is 2.0.0rc1, and 1.0.0-5-gabc is 1.0.0+5.gabc."""
    found = re.fullmatch(r"(\d+(?:\.\d+)*)(?:[-+~.]?(alpha|beta|rc)\.?(\d+))?(.*)", version)
    if not found:
        sys.exit(f"the version {version} does not start with a number")
    release, stage, number, rest = found.groups()
    candidate = {"alpha": "a", "beta": "b", "rc": "rc"}[stage] + str(int(number)) if stage else ""
    words = [str(int(word)) if word.isdigit() else word for word in re.findall(r"[a-z0-9]+", rest.lower())]
    return release + candidate + (f"+{'.'.join(words)}" if words else "")


def _go(target: str, *arguments: str) -> str:
    """Runs the go command for a target, which is GOOS/GOARCH. Either may be empty, for this machine's."""
    if not shutil.which("go"):
        sys.exit("Building grundy needs Go 1.26 or later on the PATH. A ready wheel needs none.")
    system, _, processor = target.partition("/")
    environment = os.environ | {"CGO_ENABLED": "0", "GOOS": system, "GOARCH": processor}
    command = ["go", *arguments]
    return subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout


def _build_here(folder: Path, files: Files) -> str:
    target = f"{_go('/', 'env', 'GOHOSTOS').strip()}/{PROCESSORS.get(platform.machine().lower(), '')}"
    version = own_version()
    with tempfile.TemporaryDirectory() as scratch:
        binary = Path(scratch, "grundy")
        linker_flags = f"-s -w -X github.com/grundy-dev/grundy/internal/front/cli.Version={version}"
        _go(target, "build", "-buildvcs=false", "-ldflags", linker_flags, "-o", str(binary), "./cmd/grundy")
        return write_wheel(folder, version, target, binary.read_bytes(), files)


def _package_files() -> Files:
    paths = [*sorted(SOURCE.glob("grundy/**/*.py")), SOURCE / "grundy" / "py.typed"]
    files = {path.relative_to(SOURCE).as_posix(): path.read_bytes() for path in paths}
    # This one is a link, which git checks out as a line of text where the system has none.
    return files | {"grundy/_rules.py": (ROOT / "python" / "grundy.py").read_bytes()}


def licences(target: str) -> Files:
    """Gives those of Grundy, of Go, and of each module in a target's binary."""
    listing = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}"
    listed = _go(target, "list", "-buildvcs=false", "-deps", "-f", listing, "./cmd/grundy")
    modules = dict(line.split("\t") for line in listed.splitlines() if line)
    files = {"LICENSE": (ROOT / "LICENSE").read_bytes()}
    for module, folder in sorted(modules.items()):
        found = [path for path in Path(folder).iterdir() if LEGAL_FILE.match(path.name) and path.is_file()]
        if not found:
            sys.exit(f"the module {module} has no licence to ship")
        files |= {f"{module}/{path.name}": path.read_bytes() for path in sorted(found)}
    # Some systems install Go without its LICENSE. The Go team's own modules have the same one.
    return files | {"go/LICENSE": files["golang.org/x/sys/LICENSE"]}


def write_wheel(folder: Path, version: str, target: str, binary: bytes, package: Files) -> str:
    """Gives the wheel's name. The binary is a script of its data, so pip puts it on the PATH."""
    tag = PLATFORM_TAGS.get(target) or re.sub(r"[-.]", "_", sysconfig.get_platform())
    about = f"grundy-{version}.dist-info"
    script = f"grundy-{version}.data/scripts/grundy" + (".exe" if target.startswith("windows") else "")
    tags = "".join(f"Tag: py3-none-{one}\n" for one in tag.split("."))
    files = {
        **package,
        script: binary,
        **{f"{about}/licenses/{name}": text for name, text in licences(target).items()},
        f"{about}/METADATA": METADATA.format(version=version).encode(),
        f"{about}/WHEEL": f"Wheel-Version: 1.0\nGenerator: grundy\nRoot-Is-Purelib: false\n{tags}".encode(),
    }
    record = [f"{path},sha256={_digest(data)},{len(data)}\n" for path, data in files.items()]
    files[f"{about}/RECORD"] = "".join([*record, f"{about}/RECORD,,\n"]).encode()
    name = f"grundy-{version}-py3-none-{tag}.whl"
    with zipfile.ZipFile(folder / name, "w") as wheel:
        for path, data in files.items():
            entry = zipfile.ZipInfo(path)  # with a fixed date, so that one binary always gives one wheel
            entry.create_system = 3  # Unix, whose modes are in the upper half of these attributes
            entry.external_attr = (stat.S_IFREG | (RUNNABLE if path == script else READABLE)) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return name


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


if __name__ == "__main__":
    _, to, release_version, built_for = sys.argv
    print(write_wheel(Path(to), python_version(release_version), built_for, sys.stdin.buffer.read(), _package_files()))
