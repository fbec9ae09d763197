"""A repository on the Hugging Face Hub, pinned to one commit."""

import errno
import re
from contextlib import suppress
from pathlib import Path

from huggingface_hub import HfApi, constants, errors, hf_hub_download

from gate.checkpoints.quiet import first_line, quietly
from gate.checkpoints.references import HubId
from gate.checkpoints.stores import Listing, Store, join
from gate.errors import GateError, InputError, RunError
from gate.files.atomic import write_atomic

_COMMIT = re.compile(r"[0-9a-f]{40}")
_TIMEOUT = 30.0
_TOKEN = "If it is private or gated, set HF_TOKEN to a token that can read it."


class Hub(Store):
    def __init__(self, ref: HubId) -> None:
        self._ref = ref
        self._revision = ref.revision or "main"
        self._storage = Path(constants.HF_HUB_CACHE, "models--" + ref.repo.replace("/", "--"))
        self._offline = constants.HF_HUB_OFFLINE
        self._hashes: dict[str, str] = {}
        self._commit, self._files = self._from_cache() if self._offline else self._from_hub()

    def list(self, folder: str) -> Listing:
        prefix = f"{folder}/" if folder else ""
        inside = [name.removeprefix(prefix) for name in self._files if name.startswith(prefix)]
        return Listing(
            frozenset(name for name in inside if "/" not in name),
            frozenset(name.partition("/")[0] for name in inside if "/" in name),
        )

    def fetch(self, name: str) -> Path:
        try:
            with quietly():
                path = hf_hub_download(
                    self._ref.repo, name, revision=self._commit, local_files_only=self._offline
                )
        except errors.GatedRepoError as error:
            raise self._refusal(error) from error
        except Exception as error:  # the HTTP client's errors have no common base with the disk's
            full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
            raise RunError(
                f"Could not download {self.label(name)}: {first_line(error)}",
                "Free some disk space, or move HF_HOME."
                if full
                else "Run the check again: the files that arrived whole are kept.",
            ) from error
        return Path(path)

    def confirm(self, name: str, digest: str) -> None:
        if self._hashes.get(name, digest) == digest:
            return
        path = self.fetch(name)
        for copy in (path.resolve(), path):
            with suppress(OSError):
                copy.unlink()
        raise RunError(
            f"The downloaded copy of {self.label(name)} is damaged: its SHA-256 is not the Hub's.",
            "Run the check again to download it afresh.",
        )

    def finish(self) -> None:
        """Record the branch's commit as the Hub's client does, for later runs that are offline."""
        if not self._offline and self._revision != self._commit:
            with suppress(RunError):
                write_atomic(self._storage / "refs" / self._revision, self._commit)

    def label(self, name: str) -> str:
        return join(self._ref.repo, name)

    def pinned(self, folder: str) -> str:
        return f"{self.label(folder)}@{self._commit}"

    def names(self, folder: str) -> tuple[str, ...]:
        snapshot = str(self._storage / "snapshots" / self._commit / folder)
        return self.label(folder), snapshot

    def _from_hub(self) -> tuple[str, set[str]]:
        try:
            with quietly():
                info = HfApi().model_info(
                    self._ref.repo, revision=self._revision, files_metadata=True, timeout=_TIMEOUT
                )
        except Exception as error:
            refusal = self._refusal(error)
            # A branch may have moved since it was cached, but a commit cannot.
            if isinstance(refusal, RunError) and _COMMIT.fullmatch(self._revision):
                self._offline = True
                with suppress(InputError):
                    return self._from_cache()
            raise refusal from error
        siblings = info.siblings or []
        self._hashes = {file.rfilename: file.lfs.sha256 for file in siblings if file.lfs}
        return str(info.sha), {file.rfilename for file in siblings}

    def _from_cache(self) -> tuple[str, set[str]]:
        commit = self._revision
        if not _COMMIT.fullmatch(commit):
            with suppress(OSError):
                commit = (self._storage / "refs" / self._revision).read_text().strip()
            self.notes = (
                f"Offline, so {self._ref.repo} is the cached commit {commit[:12]}, "
                "which may not be the latest.",
            )
        snapshot = self._storage / "snapshots" / commit
        files = {p.relative_to(snapshot).as_posix() for p in snapshot.rglob("*") if p.is_file()}
        if not files:
            raise InputError(
                f"{self._not_a_folder()}{self._asked} is not in the Hugging Face cache.",
                "Check the name, or unset HF_HUB_OFFLINE to download it.",
            )
        return commit, files

    @property
    def _asked(self) -> str:
        return self._ref.repo + (f"@{self._revision}" if self._ref.revision else "")

    def _not_a_folder(self) -> str:
        if not self._ref.could_be_path or self._ref.revision:
            return ""
        return f"There is no folder {self.label(self._ref.folder)} in {Path.cwd()}. "

    def _refusal(self, error: Exception) -> GateError:
        repo = self._ref.repo
        if isinstance(error, errors.GatedRepoError):
            return InputError(f"{repo} is gated.", f"Accept its terms on the Hub. {_TOKEN}")
        if isinstance(error, errors.RevisionNotFoundError):
            return InputError(
                f"{repo} has no revision {self._revision}.", "Name a branch, a tag or a commit."
            )
        status = error.response.status_code if isinstance(error, errors.HfHubHTTPError) else None
        if status in (400, 401, 403, 404):
            return InputError(
                f"{self._not_a_folder()}The Hub has no model {self._asked} that you can read.",
                f"Check the name. {_TOKEN}",
            )
        return RunError(
            f"{self._not_a_folder()}Could not ask the Hub for {self._asked}: {first_line(error)}",
            "Check the name and the network, or set HF_HUB_OFFLINE=1 to use the cached copy.",
        )
