"""Puts a download together, packs it, and checks that Python's files came through unchanged."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import textwrap
import tomllib
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from environment import LOCKS, ROOT

from bundling import conda
from bundling.systems import PYTHON, system_named

_HERE = Path(__file__).parent
_VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]


def build(system, output):
    """Gives the archive's path."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "Table Referee")
        python, packages = folder / "python", conda.packages_for(system)
        libraries = python / system.library / "site-packages"
        recorded = conda.copy_python(packages, system, python)
        _add_the_referee(system, libraries)
        _compile(python, Path(scratch, "compiler"))
        _add_launchers(system, folder)
        _add_the_start(system, folder)
        _add_licences(packages, libraries, folder / "licences")
        archive = _pack(folder, Path(scratch, f"table-referee-{_VERSION}-{system.name}"), system)
        _check_unchanged(archive, {path.relative_to(scratch): digest for path, digest in recorded.items()})
        output.mkdir(parents=True, exist_ok=True)
        return Path(shutil.move(archive, output / archive.name))


def _add_the_referee(system, libraries):
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--no-deps", "--only-binary", ":all:"]
    command += ["--python-platform", system.wheel_platform, "--python-version", PYTHON, "--link-mode", "copy"]
    subprocess.check_call([*command, "--target", libraries, "--requirement", LOCKS["play"]])
    shutil.rmtree(libraries / "bin")  # The libraries' own commands hold the paths of this computer.
    for package in ("referee", "web_mirror"):
        shutil.copytree(ROOT / package, libraries / package, ignore=shutil.ignore_patterns("__pycache__"))


def _compile(python, compiler):
    """Bytecode is the same on every system, so a Linux Python of the same version makes it.

    It is marked never to be checked against its source, because unpacking an archive can change a file's time.
    """
    here = system_named("linux")
    conda.copy_python(conda.packages_for(here), here, compiler)
    command = [compiler / "bin" / f"python{PYTHON}", "-I", "-W", "ignore", "-m", "compileall", "-q", "-j", "0"]
    subprocess.check_call([*command, "--invalidation-mode", "unchecked-hash", "-s", python, python])


def _add_launchers(system, folder):
    for name, source in system.launchers.items():
        text = (_HERE / "launchers" / source).read_text(encoding="utf-8")
        text = text.replace("@PYTHON@", PYTHON).replace(" @COMMAND@", "" if "console" in name else " page")
        _write(folder / name, text, system)
        (folder / name).chmod(0o755)


def _add_the_start(system, folder):
    page, console, command = system.launchers
    text = (_HERE / "start.txt").read_text(encoding="utf-8")
    text = text.format(version=_VERSION, page=page, console=console, command=command, first_start=system.first_start)
    lines = (textwrap.fill(line, 80, subsequent_indent="   " * line[:1].isdigit()) for line in text.split("\n"))
    _write(folder / "Start here.txt", "\n".join(lines), system)


def _write(path, text, system):
    path.write_text(text, encoding="utf-8", newline="\r\n" if system.is_windows else "\n")


def _add_licences(packages, libraries, folder):
    """Makes a folder of licences for each part, and a list of all the parts."""
    (folder / "table-referee").mkdir(parents=True)
    shutil.copy(ROOT / "LICENSE", folder / "table-referee")
    contents = [f"table-referee {_VERSION}: MIT"]
    for package in packages:
        contents.append(f"{package['name']} {package['version']}: {package['license']}")
        if (texts := conda.unpacked(package) / "info" / "licenses").exists():  # SQLite is in the public domain.
            shutil.copytree(texts, folder / package["name"])
    for library in distributions(path=[str(libraries)]):
        contents.append(f"{library.name} {library.version}")
        texts = [file for file in library.files if file.name.upper().startswith(("LICEN", "COPYING", "AUTHORS"))]
        if not texts:
            raise SystemExit(f"{library.name} comes with no licence.")
        (folder / library.name).mkdir()
        for text in texts:
            shutil.copy(text.locate(), folder / library.name)
    (folder / "contents.txt").write_text("\n".join(sorted(contents, key=str.casefold)) + "\n", encoding="utf-8")


def _pack(folder, stem, system):
    """Only a tar file keeps symbolic links, and the permission to run a program."""
    if system.is_windows:
        return Path(shutil.make_archive(stem, "zip", folder.parent, folder.name))
    archive = Path(f"{stem}.tar.gz")
    with tarfile.open(archive, "w:gz", compresslevel=6) as files:
        files.add(folder, folder.name, filter=lambda file: file.replace(uid=0, gid=0, uname="", gname="", deep=False))
    return archive


def _check_unchanged(archive, recorded):
    with TemporaryDirectory() as folder:
        shutil.unpack_archive(archive, folder)
        for path, digest in recorded.items():
            if hashlib.sha256(Path(folder, path).read_bytes()).hexdigest() != digest:
                raise SystemExit(f"{path} differs from the file in its package.")
