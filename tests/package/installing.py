"""Installing the project as a user would: in a new environment, on a machine with no Node and no compiler."""

import ctypes
import os
import shutil
import stat
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]
GIT_AND_ITS_TOOLS = ("git", "basename", "sed", "uname")
_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE = 24, 1


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, encoding="utf-8", timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def repository(folder):
    """A git repository of the checkout as it stands, so that what is not committed yet is tested too."""
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, folder)
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "--message", "Snapshot"]):
        run("git", *settings, *command, cwd=folder, env=_own_environment())
    return folder


def wheel(folder):
    """Built from the source distribution, as a release is."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    (built,) = folder.glob("*.whl")
    return built


class Installation:
    def __init__(self, folder, source):
        self.prefix, self.home, tools = folder / "env", folder / "home", folder / "tools"
        self.home.mkdir()
        tools.mkdir()
        for found in filter(None, map(shutil.which, GIT_AND_ITS_TOOLS)):
            (tools / Path(found).name).symlink_to(found)
        venv.create(self.prefix, symlinks=os.name != "nt")
        paths = sysconfig.get_paths("venv", vars={"base": self.prefix, "platbase": self.prefix})
        self.scripts, self.package = Path(paths["scripts"]), Path(paths["purelib"]) / "mexican_train"
        self.python = shutil.which("python", path=self.scripts)
        self._install(source, _own_environment() | {"PATH": str(tools)})

        home = dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(self.home))
        system = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
        self.options = {
            "cwd": self.home,
            "env": {"PATH": str(self.scripts), "PYTHONUTF8": "1", **home, **system},
        }

    def command(self, *arguments, **options):
        return run(shutil.which("mexican-train", path=self.scripts), *arguments, **self.options, **options)

    def script(self, source):
        return run(self.python, "-c", source, **self.options)

    def make_read_only(self):
        # Folders only: the files may be hard links into the installer's cache.
        for folder, _, _ in os.walk(self.prefix):
            Path(folder).chmod(stat.S_IRUSR | stat.S_IXUSR)
        if sys.platform == "linux" and os.geteuid() == 0:
            # Root would write there regardless, so the commands give up that privilege.
            prctl = ctypes.CDLL(None).prctl
            self.options["preexec_fn"] = lambda: prctl(_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, 0, 0, 0)

    def remove(self):
        for folder, _, _ in os.walk(self.prefix):
            Path(folder).chmod(stat.S_IRWXU)
        shutil.rmtree(self.prefix)

    def _install(self, source, environment):
        wanted = ["--constraint", ROOT / "requirements-dev.txt", source]
        options = {"env": environment, "cwd": self.home}
        # uv takes seconds where pip takes a minute, but only pip reads a mirror from pip.conf.
        uv = [sys.executable, "-m", "uv", "pip", "install", "--python", self.python, *wanted]
        if subprocess.run([*map(str, uv)], capture_output=True, timeout=900, **options).returncode:
            run(
                sys.executable,
                "-m",
                "pip",
                "--python",
                self.python,
                "install",
                "--no-compile",
                *wanted,
                **options,
            )


def _own_environment():
    """Without what would point Python or git back at the checkout."""
    unwanted = ("PYTHONPATH", "VIRTUAL_ENV", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE")
    return {name: value for name, value in os.environ.items() if name not in unwanted}
