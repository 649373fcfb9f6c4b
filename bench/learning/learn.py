"""Trains a model on a library with the exported TRL configs, and asks it about the library before and after.

Arms: before, plain, full, cover, without-KIND and unfiltered-FILTER. `ablations` stands for all of the last three.
The work folder keeps each finished step, so the same command goes on from where it stopped.
"""

import argparse
import json
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import arms
import yaml
from commands import node, stage_rows
from questions import Question, Relation, guess_by_popularity, make_questions, reused_wordings
from scoring import score
from summary import table
from transformers import AutoTokenizer


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", help="the library: a folder or a git URL")
    parser.add_argument("--model", required=True, help="a chat model's name or absolute path")
    parser.add_argument("--work", type=Path, required=True, help="a folder for exports, models and results")
    parser.add_argument("--name", default="learning-benchmark", help="the repository's name in the database")
    parser.add_argument("--arms", nargs="+", default=[arms.BEFORE, arms.FULL, arms.PLAIN, "ablations"])
    parser.add_argument("--build", type=shlex.split, default=[], help="flags for repotutor build, as one string")
    parser.add_argument(
        "--trainer", type=shlex.split, default=[], help="flags that override the configs, as one string"
    )
    parser.add_argument("--sft-epochs", type=float, help="of the full arm, which sets every arm's tokens")
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    work: Path = options.work.resolve()
    setup = arms.Setup(options.source, options.name, options.model, work, options.build, options.trainer)
    tokenizer = AutoTokenizer.from_pretrained(setup.model)
    full = arms.build(setup, arms.FULL)
    dataset = json.loads((full / "report.json").read_text())["datasets"][0]
    kinds = [report["kind"] for report in dataset["kinds"] if report["kept"] > 0]
    library = describe_library(full)
    questions = make_questions(library["title"], library["relations"], dataset["settings"]["seed"])
    groups = group_questions(questions, library["relations"], {row["id"] for row in stage_rows(full, "sft")})

    sft_epochs = options.sft_epochs or yaml.safe_load((full / "training/sft.yaml").read_text())["num_train_epochs"]
    full_tokens = arms.stage_tokens(full, tokenizer)
    budget = full_tokens["cpt"] + sft_epochs * full_tokens["sft"]

    def run(arm: str) -> dict[str, Any]:
        if arm == arms.BEFORE:
            return {"right": score(setup.model, questions)}
        if arm == arms.PLAIN:
            export = arms.build_plain(setup, library["files"], dataset["settings"]["window"], tokenizer)
        else:
            export = arms.build(setup, arm, kinds)
        refuse_reused_wordings(export)
        tokens = arms.stage_tokens(export, tokenizer)
        epochs = arms.epochs_for(tokens, budget)
        return {"tokens": tokens, "epochs": epochs, "right": score(str(arms.train(setup, export, epochs)), questions)}

    results = {"popularity": guess_by_popularity(questions)}
    for arm in expand(options.arms, kinds, library["filters"]):
        saved = work / f"{arm}.json"
        if not saved.exists():
            saved.write_text(json.dumps(run(arm)))
        results[arm] = json.loads(saved.read_text())["right"]
        summary = f"{budget:,.0f} tokens an arm.\n\n{table(questions, groups, results, [arms.PLAIN, arms.FULL])}\n"
        (work / "summary.md").write_text(summary)
    print(summary)


def describe_library(export: Path) -> dict[str, Any]:
    saved = export / "library.json"
    if not saved.exists():
        saved.write_text(json.dumps(node("bench/learning/library.js", (export / "dataset-id").read_text())))
    return json.loads(saved.read_text())


def expand(names: Sequence[str], kinds: Sequence[str], filters: Sequence[str]) -> list[str]:
    without = [arms.WITHOUT_KIND + kind for kind in kinds] + [arms.WITHOUT_FILTER + name for name in filters]
    return [arm for name in names for arm in ([arms.COVER, *without] if name == "ablations" else [name])]


def group_questions(
    questions: Sequence[Question], relations: Sequence[Relation], rows: set[str]
) -> dict[str, list[int]]:
    """By whether a supervised row of the full arm states the edge. The documents show every edge's code."""
    groups: dict[str, list[int]] = {
        "all": list(range(len(questions))),
        "trained": [],
        "held out": [],
        "not sampled": [],
    }
    for index, question in enumerate(questions):
        relation = relations[question.relation]
        stated = not rows.isdisjoint(relation["statedBy"])
        groups["held out" if relation["heldOut"] else "trained" if stated else "not sampled"].append(index)
    return groups


def refuse_reused_wordings(export: Path) -> None:
    rows = [row for stage in arms.STAGES for row in stage_rows(export, stage)]
    texts = [row.get("text") or " ".join(turn["content"] for turn in row["prompt"] + row["completion"]) for row in rows]
    if reused := reused_wordings("\n".join(texts)):
        raise SystemExit(f"{export} has wording of the questions: {', '.join(sorted(reused))}. Reword them.")


if __name__ == "__main__":
    main()
