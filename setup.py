"""Compiles the engine with mypyc where it can, and carries the content inside the package."""

import os
import shutil
import sys
from pathlib import Path

from setuptools import Extension, find_namespace_packages, setup

BUILDS_BINARIES = {"bdist_wheel", "build_ext"}
CONTENT = {"des.bundled.configs": "configs", "des.bundled.agents": "agents"}


def compiled_engine() -> list[Extension]:
    # An editable install stays interpreted, or stale binaries would hide every edit.
    if os.environ.get("TICKFIGHT_INTERPRETED") or not BUILDS_BINARIES & set(sys.argv):
        return []
    from mypyc.build import mypycify

    folders = ("des/engine", "des/tactics")
    sources = [str(path) for folder in folders for path in sorted(Path(folder).glob("[!_]*.py"))]
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    extensions = mypycify([*flags, *sources], group_name="des.engine", debug_level="0")
    for extension in extensions:
        extension.optional = True  # with no C compiler, the same source runs interpreted
        if sys.platform == "linux":
            # Lets the compiler inline the engine's many small functions into one another.
            extension.extra_compile_args += ["-fno-semantic-interposition", "-fno-plt"]
    return extensions


if "bdist_wheel" in sys.argv:
    shutil.rmtree("build", ignore_errors=True)  # or files deleted since the last build would ship

setup(
    packages=[
        *find_namespace_packages(include=["des", "des.*"], exclude=["*__pycache__"]),
        *CONTENT,
    ],
    package_dir=CONTENT,
    package_data={"": ["**/*.yaml", "*.html", "*.css", "*.js", "*.sql", "*.j2", "py.typed"]},
    include_package_data=False,
    ext_modules=compiled_engine(),
)
