"""Takes Python from conda-forge's packages, byte for byte.

Conda's installers rewrite paths inside programs, and Apple silicon refuses a program that differs from its signature.
So micromamba only chooses the packages and unpacks them, and the files are copied from there.
"""

import hashlib
import json
import os
import shutil
import subprocess
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from environment import ROOT

from bundling.systems import PYTHON

_CACHE = ROOT / ".bundle_cache"

# The referee needs none of these, or else every system has them already.
_UNUSED_PACKAGES = [
    *("pip", "setuptools", "wheel", "packaging", "tk", "readline", "ncurses", "tzdata", "ca-certificates", "libpython"),
    *("libgcc", "libgcc-ng", "libgomp", "_openmp_mutex", "ld_impl_*", "zstd", "libnsl", "libxcrypt"),
    *("ucrt", "vc", "vcomp14"),
]
_USED_FILES = [f"bin/python{PYTHON}", "lib/*.so.*", "lib/*.dylib", "python.exe", "*.dll", "DLLs/*.pyd"]
_UNUSED_FILES = ["lib/libpython*", "lib/*/*.dylib", "Library/lib/*", "*/vc*.dll", "*/msvcp*", "*concrt*", "vc[ac]*"]
_UNUSED_MODULES = [
    *("test", "_test*", "_ctypes_test*", "xx*", "_xx*", "idlelib", "tkinter", "_tkinter*", "turtle*", "ensurepip"),
    *("venv", "lib2to3", "pydoc_data", "config-*", "curses", "_curses*", "readline*", "_crypt*", "nis.*", "*.orig"),
    *("__pycache__", "site-packages"),
]
# The oldest systems that the download is for. SQLite is taken without ICU, which is larger than all the rest.
_SETTINGS = {
    "CONDA_OVERRIDE_WIN": "10",
    "CONDA_OVERRIDE_OSX": "13.0",
    "CONDA_OVERRIDE_GLIBC": "2.28",
    "MAMBA_PINNED_PACKAGES": "icu<0",
}


def packages_for(system):
    """Python and what it depends on, as micromamba describes each."""
    with TemporaryDirectory() as scratch:
        command = ["micromamba", "create", "--dry-run", "--json", "--yes", "--prefix", Path(scratch, "unused")]
        command += ["--override-channels", "--channel", "conda-forge", "--platform", system.conda_platform]
        plan = subprocess.check_output([*command, f"python={PYTHON}"], env=os.environ | _SETTINGS)
    return [package for package in json.loads(plan)["actions"]["LINK"] if not _fits(package["name"], _UNUSED_PACKAGES)]


def copy_python(packages, system, folder):
    """Gives the SHA-256 that its package records for each file that was copied, by the path of the copy."""
    recorded = {}
    for package in packages:
        source = unpacked(package)
        for file in json.loads((source / "info" / "paths.json").read_bytes())["paths"]:
            if not _is_used(file["_path"], system):
                continue
            copy = folder / file["_path"].removeprefix("Library/bin/")  # Windows looks for DLLs beside python.exe.
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(source / file["_path"], copy, follow_symlinks=False)
            if not copy.is_symlink():
                recorded[copy] = file["sha256"]
    return recorded


def unpacked(package):
    """The folder that holds a package's files. It is downloaded and checked on first use."""
    folder = _CACHE / package["sha256"]
    if folder.exists():
        return folder
    with urlopen(package["url"]) as response:
        content = response.read()
    if hashlib.sha256(content).hexdigest() != package["sha256"]:
        raise SystemExit(f"{package['fn']} did not arrive whole.")
    _CACHE.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=_CACHE) as scratch:
        archive, files = Path(scratch, package["fn"]), Path(scratch, "files")
        archive.write_bytes(content)
        subprocess.check_call(["micromamba", "package", "extract", archive, files], stdout=subprocess.DEVNULL)
        files.rename(folder)
    return folder


def _is_used(path, system):
    if any(_fits(part, _UNUSED_MODULES) for part in path.split("/")):
        return False
    return path.startswith(f"{system.library}/") or (_fits(path, _USED_FILES) and not _fits(path, _UNUSED_FILES))


def _fits(name, patterns):
    return any(fnmatch(name, pattern) for pattern in patterns)
