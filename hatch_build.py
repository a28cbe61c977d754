"""The wheel's build hook. It compiles the gettext catalogues and, with KARABELA_COMPILE=1, the engine and the fights.

As a program, `python hatch_build.py FOLDER` leaves a compiled copy of the checkout in FOLDER, to run tests and
benchmarks in. MYPYC_OPT_LEVEL=0 builds several times faster, and gives slower code.
"""

import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ENGINE = ("bots", "dice", "events", "extensible", "grids", "network", "protocol", "rolls", "search", "turn_order")
"""The rest of the engine runs once a fight or less, and pydantic must be able to read `setup`."""
WORDS = {"log", "prompts"}
"""The parts of a fight that no simulation runs."""
COPIED = ("builder", "db", "docs", "exports", "karabela", "resources", "tests")

MYPYCIFY = """
import os, sys
from mypyc.build import mypycify

extensions = mypycify(
    ["--follow-imports=silent", "--ignore-missing-imports", "--config-file=", *sys.argv[1:]],
    opt_level=os.environ.get("MYPYC_OPT_LEVEL", "2"),
    debug_level="0",
    multi_file=True,
    group_name="builder.engine.native",
)
extensions[0].include_dirs.append("build/builder/engine")  # Where the shared headers go.
"""

SETUP = """
from concurrent.futures import ThreadPoolExecutor
from setuptools import setup
from setuptools.command.build_ext import build_ext

class OnEveryCore(build_ext):
    def build_extensions(self):
        compile_all = self.compiler.compile
        def compile_each(sources, **options):
            objects = compile_all(sources[:1], **options)  # The first call sets the compiler up.
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return sum(pool.map(lambda source: compile_all([source], **options), sources[1:]), objects)
        self.compiler.compile = compile_each
        super().build_extensions()

for extension in extensions if os.name != "nt" else ():
    # A fused multiply-add rounds differently from Python, and a bot would then choose differently.
    extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off", "-g0"]
arguments = ["--quiet", "build_ext", "--inplace"]
setup(name="karabela", packages=[], ext_modules=extensions, cmdclass={"build_ext": OnEveryCore}, script_args=arguments)
"""

PROBE = """
import pathlib, setuptools
pathlib.Path("probe.c").write_text("#include <Python.h>\\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\\n")
setuptools.setup(name="probe", ext_modules=[setuptools.Extension("probe", ["probe.c"])], script_args=["build_ext"])
"""


def modules(root: Path) -> list[str]:
    """The engine's inner modules, the fights, and whatever else of a game's has a class marked for mypyc."""
    found = [f"builder/engine/{name}.py" for name in ENGINE]
    for file in sorted(root.glob("builder/systems/*/**/*.py")):
        path, source = file.relative_to(root), file.read_text(encoding="utf-8")
        played = "fight" in path.parts and "import " in source and not WORDS & {*path.parts, path.stem}
        # mypyc gives a package that it has compiled a wrong `__path__`, where none of its modules can be found.
        if path.stem != "__init__" and (played or "@mypyc_attr" in source):
            found.append(path.as_posix())
    return found


def binaries(root: Path) -> list[Path]:
    return [path for path in (root / "builder").rglob("*") if path.name.endswith(tuple(EXTENSION_SUFFIXES))]


def has_compiler() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        return not subprocess.run([sys.executable, "-c", PROBE], cwd=folder, capture_output=True).returncode


def compile_copy(root: Path, copy: Path, folders: tuple[str, ...]) -> None:
    for name in folders:
        if (root / name).is_dir():
            shutil.copytree(root / name, copy / name, ignore=shutil.ignore_patterns("__pycache__", "*.so", "*.pyd"))
    if subprocess.run([sys.executable, "-c", MYPYCIFY + SETUP, *modules(copy)], cwd=copy).returncode:
        sys.exit("mypyc could not compile Karabela: see above. It installs without KARABELA_COMPILE=1.")


def compile_catalogues(root: Path) -> None:
    """Done before a wheel is packed, since it may be installed in a read-only folder."""
    read_catalogue = runpy.run_path(str(root / "builder/core/text/catalogues.py"))["read_catalogue"]
    for path in (root / "resources").rglob("*.po"):
        read_catalogue(path)


class CompileHook(BuildHookInterface):
    wanted = os.environ.get("KARABELA_COMPILE") == "1"
    scratch = None

    def dependencies(self) -> list[str]:
        return ["mypy>=2.5", "pydantic>=2.11", "setuptools>=65", "tomli>=2.2"] if self.wanted else []

    def initialize(self, version: str, build_data: dict) -> None:
        root = Path(self.root)
        compile_catalogues(root)
        if version == "editable":  # They would hide every later edit of the sources.
            for stale in binaries(root):
                stale.unlink()
        if not self.wanted:
            return
        if not has_compiler():
            self.app.display_warning("No C compiler with Python's headers was found: Karabela will run as Python.")
            return
        self.scratch = tempfile.TemporaryDirectory()
        copy = Path(self.scratch.name)
        compile_copy(root, copy, ("builder", "resources"))
        for binary in binaries(copy):
            if version == "editable":
                shutil.copy(binary, root / binary.relative_to(copy))
            else:
                build_data["force_include"][str(binary)] = binary.relative_to(copy).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict, artifact_path: str) -> None:
        if self.scratch:
            self.scratch.cleanup()


def main(arguments: list[str]) -> None:
    root, copy = Path(__file__).resolve().parent, Path(*arguments[:1]).resolve()
    mark = copy / ".compiled-copy"
    if len(arguments) != 1 or copy.is_relative_to(root) or (any(copy.glob("*")) and not mark.exists()):
        sys.exit("usage: python hatch_build.py FOLDER (outside the checkout; new, empty, or an earlier compiled copy)")
    for name in COPIED:
        shutil.rmtree(copy / name, ignore_errors=True)
    copy.mkdir(parents=True, exist_ok=True)
    mark.touch()
    (copy / "pyproject.toml").unlink(missing_ok=True)  # Setuptools would read it.
    compile_copy(root, copy, COPIED)
    shutil.copy(root / "pyproject.toml", copy)


if __name__ == "__main__":
    main(sys.argv[1:])
