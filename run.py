#!/usr/bin/env python3
"""Runs Data Wrangler from a checkout, and sets up `.venv` for it on first use.

python3 run.py demo DIR      or any other `wrangler` command
python3 run.py window ...    `wrangler-gui`
python3 run.py test ...      pytest
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
DEBIAN_PACKAGES = """
    fonts-dejavu-core libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0
    libxcb-keysyms1 libxcb-render-util0 libxcb-shape0 libxcb-xinerama0 libxkbcommon-x11-0 libxkbcommon0 unixodbc
"""


def install_project(extras: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Data Wrangler in {ENVIRONMENT}. This takes a minute or two, once.", file=sys.stderr)
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(ENVIRONMENT, with_pip=True)
    subprocess.run([PROGRAMS / "python", "-m", "pip", "install", "--quiet", "-e", f".{extras}"], cwd=ROOT, check=True)
    stamp.write_text(wanted)


def install_system_libraries() -> None:
    """Qt and pyodbc need a few on Linux. Where there is no apt, they are the user's to install."""
    packages = DEBIAN_PACKAGES.split()
    if not shutil.which("apt-get"):
        return
    trial = subprocess.run(["apt-get", "install", "--simulate", "--no-upgrade", *packages], capture_output=True)
    if trial.returncode or b"\nInst " in trial.stdout:
        print(f"Installing system libraries with apt: {' '.join(packages)}", file=sys.stderr)
        apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "--yes", "--no-upgrade", *packages], check=True, stdout=subprocess.DEVNULL)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run by whatever Python the user has)
        sys.exit("Data Wrangler needs Python 3.11 or later.")
    program = {"test": "pytest", "window": "wrangler-gui"}.get(arguments[0] if arguments else "")
    try:
        if program:
            install_system_libraries()
        install_project("[dev]" if program == "pytest" else "")
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"Setting up failed: {error}")
    command = [PROGRAMS / (program or "wrangler"), *arguments[bool(program) :]]
    if arguments == ["test"] and "WRANGLER_TEST_DB" not in os.environ:
        command += ["--numprocesses=auto", "--maxprocesses=8"]
    return subprocess.run(command, cwd=ROOT if program == "pytest" else None).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
