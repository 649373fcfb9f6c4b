"""The things to train on, each for the same number of tokens."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from commands import repotutor, stage_rows, trl
from transformers import PreTrainedTokenizerBase

BEFORE, PLAIN, FULL, COVER = "before", "plain", "full", "cover"
WITHOUT_KIND, WITHOUT_FILTER = "without-", "unfiltered-"
STAGES = ("cpt", "sft")


@dataclass(frozen=True)
class Setup:
    source: str
    name: str
    model: str
    work: Path
    build_flags: Sequence[str]
    overrides: Sequence[str]
    """Flags for the trainer, the same in every arm and stage."""


def build(setup: Setup, arm: str, kinds: Sequence[str] = ()) -> Path:
    """The export of an arm. `kinds` are those of the full one."""
    export = setup.work / arm
    if not (export / "report.json").exists():
        flags = [*setup.build_flags, *_flags_of(arm, kinds), "--student", setup.model]
        built = repotutor("build", setup.source, "--name", setup.name, "--out", export, *flags)
        (export / "dataset-id").write_text(built["repositories"][0]["synthesis"]["dataset"])
    return export


def _flags_of(arm: str, kinds: Sequence[str]) -> list[str]:
    if arm == COVER:
        return ["--packing", "cover"]
    if arm.startswith(WITHOUT_FILTER):
        return ["--disable-filter", arm.removeprefix(WITHOUT_FILTER)]
    if arm.startswith(WITHOUT_KIND) and arm.removeprefix(WITHOUT_KIND) in kinds:
        return ["--kinds", ",".join(kind for kind in kinds if kind != arm.removeprefix(WITHOUT_KIND))]
    if arm == FULL:
        return []
    raise SystemExit(f"No arm is named {arm}. The kinds are {', '.join(kinds)}.")


def build_plain(setup: Setup, files: dict[str, str], window: int, tokenizer: PreTrainedTokenizerBase) -> Path:
    """The files under their paths, cut at line ends to the window, with the full export's config for documents."""
    training = setup.work / PLAIN / "training"
    (training / "cpt").mkdir(parents=True, exist_ok=True)
    shutil.copy(setup.work / FULL / "training" / "cpt.yaml", training)
    pieces: list[str] = []
    for path, text in files.items():
        pieces.append(f"{path}\n")
        for line in text.splitlines(keepends=True):
            if len(tokenizer.encode(pieces[-1] + line)) >= window:
                pieces.append(f"{path}\n")
            pieces[-1] += line
    (training / "cpt" / "train.jsonl").write_text("".join(f"{json.dumps({'text': piece})}\n" for piece in pieces))
    return training.parent


def stage_tokens(export: Path, tokenizer: PreTrainedTokenizerBase) -> dict[str, int]:
    """The tokens in one epoch of each stage that the export has, as the trainer sees them."""

    def length(row: dict[str, Any]) -> int:
        if "text" in row:
            return len(tokenizer.encode(row["text"])) + 1
        return len(tokenizer.apply_chat_template(row["prompt"] + row["completion"], return_dict=False))

    return {stage: sum(map(length, rows)) for stage in STAGES if (rows := stage_rows(export, stage))}


def epochs_for(tokens: dict[str, int], budget: float) -> dict[str, float]:
    """One epoch of an earlier stage, and as many of the last as use up the budget."""
    *earlier, last = tokens
    left = budget - sum(tokens[stage] for stage in earlier)
    return dict.fromkeys(earlier, 1.0) | {last: left / tokens[last]}


def train(setup: Setup, export: Path, epochs: dict[str, float]) -> Path:
    """Runs the export's configs in turn, and gives the last model's folder. A finished stage is not run again."""
    for stage, count in epochs.items():
        model = export / "models" / stage
        if not (model / "config.json").exists():
            trl(export, stage, [*setup.overrides, "--num_train_epochs", str(count)])
    return model
