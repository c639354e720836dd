"""Compiles the engine with mypyc where it can, and carries the content inside the package."""

import os
import shutil
import sys
from pathlib import Path

from setuptools import Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

BUILDS_BINARIES = {"bdist_wheel", "build_ext"}
CONTENT = {"des.bundled.configs": "configs", "des.bundled.agents": "agents"}


def compiled_engine() -> list[Extension]:
    # An editable install stays interpreted, or stale binaries would hide every edit.
    if os.environ.get("TICKFIGHT_INTERPRETED") or not BUILDS_BINARIES & set(sys.argv):
        return []
    from mypyc.build import mypycify

    modules = sorted(Path("des/engine").rglob("*.py"))
    sources = [str(path) for path in modules if path.name != "__init__.py"]
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    extensions = mypycify([*flags, *sources], group_name="des.engine", debug_level="0")
    for extension in extensions:
        if sys.platform == "linux":
            # Lets the compiler inline the engine's many small functions into one another.
            extension.extra_compile_args += ["-fno-semantic-interposition", "-fno-plt"]
            extension.extra_compile_args += ["-fomit-frame-pointer"]  # the default only on x86
    return extensions


class AllOrNone(build_ext):
    """If the C compiler fails or is missing, the same source runs interpreted.

    Each module's binary hides its source and calls one shared library, so a part is of no use.
    """

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self.warn(f"the engine could not be compiled, and will run interpreted: {error}")
            for extension in self.extensions:
                Path(self.build_lib, self.get_ext_filename(extension.name)).unlink(missing_ok=True)
            self.extensions = []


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
    cmdclass={"build_ext": AllOrNone},
)
