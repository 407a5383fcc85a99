"""Runs inside Pyodide at build time, and writes its two archives as bytecode for that Python.

compiler.zip holds the compiler and those modules of its dependencies that it uses. In the copy of
the standard library, the modules in use are bytecode too: compiling them is most of a start.
"""

from __future__ import annotations

import importlib
import importlib.util
import marshal
import re
import runpy
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

PROJECT, PACKAGES, OUTPUT = Path("/project"), Path("/packages"), Path("/output")
# What a visitor's pattern imports, and what xDSL imports late to print an op or an error.
FOR_PATTERNS = ("xdsl.pattern_rewriter", "xdsl.rewriter", "xdsl.printer", "xdsl.utils.diagnostic")
LIBRARY_IMPORT = re.compile(
    r"^\s*(?:from|import) (?!compiler_bridge)(\w[\w.]*)(?: import |$)", re.M
)
# A megabyte of the standard library that no rewrite pattern needs. What is in use is always kept.
LEFT_OUT = re.compile(
    r"(email|ftplib|http|imaplib|mailbox|poplib|smtplib|wsgiref|xmlrpc"  # networks
    r"|_pyrepl|doctest|multiprocessing|optparse|pdb|pickletools|pydoc|unittest"  # terminals
    r"|_pyio|html|tarfile|xml)\b"
    r"|encodings/(?!ascii|cp437|latin_1|utf_|\w*escape)"
)
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def bytecode(name: str, source: bytes) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True)
    return importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code)


def compiler_files() -> dict[str, Path]:
    """All but the parts that need more than pure Python."""
    left_out = runpy.run_path(str(PROJECT / "compiler_bridge/parts.py"))["NATIVE_ONLY"]
    files = {"browser_entry.py": PROJECT / "static/pyodide/browser_entry.py"}
    for path in sorted((PROJECT / "compiler_bridge").rglob("*")):
        name = path.relative_to(PROJECT).as_posix()
        if path.suffix in (".py", ".wgsl") and re.split("[/.]", name)[1] not in left_out:
            files[name] = path
    return files


def imported_files(files: dict[str, Path]) -> list[Path]:
    """Every module's file once all that `files` name is imported, lazy imports included."""
    sources = [path.read_text("utf-8") for path in files.values() if path.suffix == ".py"]
    for name in [
        *FOR_PATTERNS,
        *(name for text in sources for name in LIBRARY_IMPORT.findall(text)),
    ]:
        importlib.import_module(name)
    located = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    return sorted({Path(file) for file in located if file})


def write_archive(path: Path, files: dict[str, bytes], precompiled: set[str]) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            entry = (
                (name + "c", bytecode(name, content)) if name in precompiled else (name, content)
            )
            # A ZipInfo of our own has a fixed date, so equal sources give equal archives.
            archive.writestr(ZipInfo(entry[0]), entry[1], ZIP_DEFLATED, 9)


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.append(str(PACKAGES))
    files = compiler_files()
    used = imported_files(files)
    dependencies = [path for path in used if path.is_relative_to(PACKAGES)]
    for top in sorted({Path(path.relative_to(PACKAGES).parts[0]).stem for path in dependencies}):
        for licence in sorted(PACKAGES.glob(f"{top}-*.dist-info/**/LICENSE*")):
            files[f"licenses/{top}/{licence.name}"] = licence
    files |= {path.relative_to(PACKAGES).as_posix(): path for path in dependencies}
    contents = {name: path.read_bytes() for name, path in files.items()}
    write_archive(OUTPUT / "compiler.zip", contents, {name for name in files if name[-3:] == ".py"})

    library = next(Path(entry) for entry in sys.path if entry.endswith(".zip"))
    in_use = {str(path.relative_to(library)) for path in used if path.is_relative_to(library)}
    with ZipFile(library) as archive:
        kept = (name for name in archive.namelist() if name in in_use or not LEFT_OUT.match(name))
        contents = {name: archive.read(name) for name in kept}
    write_archive(OUTPUT / "python_stdlib.zip", contents, in_use)


if __name__ == "__main__":
    main()
