"""Shows that the real libraries take a repository's exports unchanged.

`datasets` loads every kind, TRL takes a step with each of its configs, and LLaMA-Factory's loader reads its export,
each in JSONL and in sharded Parquet. The two trainers need different versions of Transformers, so run it once in the
environment of each.
"""

import argparse
import contextlib
import json
import math
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import datasets
import yaml
from commands import repotutor, trl

FORMATS = {"jsonl": [], "parquet": ["--format", "parquet", "--shard-megabytes", "0.02"]}
ONE_STEP = ["--max_steps", "1", "--gradient_accumulation_steps", "1", "--warmup_steps", "0", "--logging_steps", "1"]

Export = Callable[..., Path]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dataset", help="a stored dataset's id, or its repository's name")
    parser.add_argument("--model", required=True, help="a small chat model's name or absolute path")
    parser.add_argument("--work", type=Path, required=True, help="a folder for the exports")
    parser.add_argument("--checks", nargs="+", choices=CHECKS, default=["datasets", "trl"])
    options = parser.parse_args()

    def export(name: str, *flags: str) -> Path:
        out: Path = options.work.resolve() / name
        repotutor("export", options.dataset, "--out", out, "--student", options.model, *flags)
        return out

    for name in options.checks:
        CHECKS[name](export)


def check_datasets(export: Export) -> None:
    # The same folder each time, so that rows cached from an earlier export would show.
    for reasoning in ("inline", "none", "field"):
        for name, flags in FORMATS.items():
            folder = export(f"datasets-{name}", "--reasoning", reasoning, *flags)
            outputs = report_of(folder)["outputs"]
            for output in outputs:
                loaded = datasets.load_dataset(str(folder), output["folder"], split=output["split"]).to_list()
                written = folder.with_name("datasets-jsonl") / output["folder"] / f"{output['split']}.jsonl"
                require(loaded == [json.loads(line) for line in written.read_bytes().splitlines()], f"{output} differs")
            passed(f"datasets {datasets.__version__} loads {len(outputs)} splits as {name}, reasoning {reasoning}")


def check_trl(export: Export) -> None:
    import torch

    device = [] if torch.cuda.is_available() else ["--use_cpu"]
    for (name, flags), variant in zip(FORMATS.items(), ("", "-lora"), strict=True):
        folder = export(f"trl-{name}", *flags)
        for stage in report_of(folder)["stages"]:
            config = stage["name"] + variant
            trl(folder, config, [*ONE_STEP, *device, "--save_only_model"])
            state = json.loads((folder / "models" / config / "checkpoint-1" / "trainer_state.json").read_text())
            step = state["log_history"][0]
            require(math.isfinite(step["loss"]) and step["grad_norm"] > 0, f"{config} did not learn: {step}")
            if variant:
                subprocess.run([sys.executable, "training/merge.py", f"models/{config}"], cwd=folder, check=True)
            passed(f"TRL takes a step with {config}.yaml on {name}: loss {step['loss']:.2f}")


def check_llamafactory(export: Export) -> None:
    for (name, flags), variant in zip(FORMATS.items(), ("", "-lora"), strict=True):
        folder = export(f"llamafactory-{name}", "--trainer", "llamafactory", *flags)
        report = report_of(folder)
        for stage in report["stages"]:
            config = yaml.safe_load((folder / "training" / f"{stage['name']}{variant}.yaml").read_text())
            with contextlib.chdir(folder):
                rows = load_with_llamafactory(config | {"model_name_or_path": report["settings"]["student"]})
            longest = max(len(row[key]) for row in rows for key in row if key.endswith("input_ids"))
            require(len(rows) == stage["rows"], f"{len(rows)} rows of {stage['rows']} were read")
            require(longest < config["cutoff_len"], "a row was cut")
            passed(f"LLaMA-Factory reads {len(rows)} rows with {stage['name']}{variant}.yaml on {name}")


def load_with_llamafactory(config: dict[str, Any]) -> datasets.Dataset:
    import torch
    from llamafactory.data import get_dataset, get_template_and_fix_tokenizer
    from llamafactory.hparams import get_train_args
    from llamafactory.model import load_tokenizer

    model, data, training, _, _ = get_train_args(config | {"use_cpu": not torch.cuda.is_available()})
    tokenizer = load_tokenizer(model)
    template = get_template_and_fix_tokenizer(tokenizer["tokenizer"], data)
    stage = "rm" if config["stage"] == "dpo" else config["stage"]
    return get_dataset(template, model, data, training, stage, **tokenizer)["train_dataset"]


def report_of(folder: Path) -> dict[str, Any]:
    return json.loads((folder / "report.json").read_text())


def require(holds: bool, failure: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {failure}")


def passed(claim: str) -> None:
    print(f"PASSED: {claim}", flush=True)


CHECKS = {"datasets": check_datasets, "trl": check_trl, "llamafactory": check_llamafactory}

if __name__ == "__main__":
    main()
