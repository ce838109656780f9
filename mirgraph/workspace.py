"""Where mirgraph keeps things: a workspace for the database and the trained models, and a per-user cache."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from mirgraph.errors import InputError


@dataclass(frozen=True)
class Workspace:
    """A folder with one managed database and the models trained on it."""

    path: Path

    @classmethod
    def locate(cls, path: str | Path | None = None) -> "Workspace":
        """The given folder, else `MIRGRAPH_WORKSPACE`, else one in the user's data folder."""
        chosen = path or os.environ.get("MIRGRAPH_WORKSPACE") or platformdirs.user_data_path("mirgraph") / "workspace"
        folder = Path(chosen).expanduser().resolve()
        if folder.is_file():
            raise InputError(f"The workspace {folder} is a file. Name a folder.")
        return cls(folder)

    @property
    def is_demo(self) -> bool:
        """Only a demo workspace takes generated data, and it never uses `NEO4J_URI`."""
        return (self.path / "DEMO").is_file()

    def folder(self, name: str) -> Path:
        """A folder inside the workspace that only the user can enter, made on first use."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self.path / name).mkdir(mode=0o700, exist_ok=True)
        return self.path / name

    def demo(self) -> "Workspace":
        """The demo's own workspace, which lies inside this one and shares nothing with it."""
        if self.is_demo:
            return self
        demo = Workspace(self.path / "demo-workspace")
        if not demo.is_demo and any(self.folder(demo.path.name).iterdir()):
            raise InputError(
                f"{demo.path} holds files that are not the demo's. Move them, or choose another workspace."
            )
        demo.mark_as_demo()
        return demo

    def mark_as_demo(self) -> None:
        (self.path / "DEMO").write_text("This workspace holds generated data. Nothing in it is real.\n")


def cache_folder() -> Path:
    """Downloads shared by all of the user's workspaces. Anything here can be deleted."""
    folder = Path(os.environ.get("MIRGRAPH_CACHE") or platformdirs.user_cache_path("mirgraph"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder
