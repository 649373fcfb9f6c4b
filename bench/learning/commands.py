"""Runs repotutor and the trainers as a user would."""

import contextlib
import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

DIST = Path(__file__).resolve().parents[2] / "dist"


def node(script: str, *arguments: str | Path) -> Any:
    """The JSON that one of the project's built scripts prints."""
    done = subprocess.run(["node", DIST / script, *arguments], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def repotutor(*arguments: str | Path) -> Any:
    return node("cli/main.js", *arguments, "--json")


def trl(export: Path, config: str, overrides: Sequence[str]) -> None:
    """`trl sft --config` or `trl dpo --config` from the export's folder, in this process to import PyTorch once."""
    from trl.scripts import dpo, sft

    script = dpo if config.startswith("dpo") else sft
    with contextlib.chdir(export):
        arguments = ["--config", f"training/{config}.yaml", *overrides]
        script.main(*script.make_parser().parse_args_and_config(arguments))


def stage_rows(export: Path, stage: str) -> list[dict[str, Any]]:
    shards = sorted((export / "training" / stage).glob("train*.jsonl"))
    return [json.loads(line) for shard in shards for line in shard.read_text(encoding="utf-8").splitlines()]
