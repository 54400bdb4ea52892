"""Packing the payload into an MSI."""

import os
import uuid
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

from payload import HERE, run

_COMPONENTS = uuid.UUID("7b0e3d52-6c1a-4f0b-9a47-52d1c8e6a913")


def write_msi(work: Path, home: Path, version: str, msi: Path) -> None:
    wix = Element("Wix", xmlns="http://schemas.microsoft.com/wix/2006/wi")
    fragment = SubElement(wix, "Fragment")
    root = SubElement(fragment, "DirectoryRef", Id="INSTALLDIR")
    _add_folder(root, SubElement(fragment, "ComponentGroup", Id="Files"), home, work, version)
    ElementTree(wix).write(work / "files.wxs", "utf-8")
    run(
        "wixl",
        "--arch",
        "x64",
        "-D",
        f"Version={version}",
        "--output",
        msi,
        HERE / "product.wxs",
        "files.wxs",
        cwd=work,
    )
    for statement in (HERE / "corrections.sql").read_text("utf-8").splitlines():
        if not statement.startswith("--"):
            run("msibuild", msi, "-q", statement.replace("$(var.Version)", version))


def _add_folder(directory: Element, group: Element, folder: Path, work: Path, version: str) -> None:
    """One component a folder, as one a file would take minutes to install. An upgrade replaces them all."""
    name = f"{len(group)}"
    guid = str(uuid.uuid5(_COMPONENTS, f"{version}/{name}")).upper()
    entries = sorted(folder.iterdir())
    component = SubElement(directory, "Component", Id=f"c{name}", Guid=guid, Win64="yes")
    SubElement(group, "ComponentRef", Id=f"c{name}")
    for at, file in enumerate(filter(Path.is_file, entries)):
        source = os.path.relpath(file, work).replace("$", "$$")  # wixl takes no absolute path
        SubElement(component, "File", Id=f"f{name}_{at}", Source=source, KeyPath="no" if at else "yes")
    if not len(component):
        SubElement(component, "CreateFolder")
    for inner in filter(Path.is_dir, entries):
        _add_folder(
            SubElement(directory, "Directory", Id=f"d{len(group)}", Name=inner.name), group, inner, work, version
        )
