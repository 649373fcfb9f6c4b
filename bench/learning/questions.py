"""Questions with four real names to choose from, in wordings that no kind uses."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict

CHOICES = 4
End = Literal["source", "target"]


class Relation(TypedDict):
    """An edge, as `library.ts` prints it."""

    kind: str
    source: str
    target: str
    heldOut: bool
    statedBy: list[str]


@dataclass(frozen=True)
class Question:
    relation: int
    """The place of its edge in the list of relations."""
    form: str
    prompt: str
    lead: str
    """The reply, up to the name."""
    choices: tuple[str, ...]
    """The first is right."""


# By the kind of edge and the end that is asked for: the question, and how the reply begins.
WORDINGS: dict[tuple[str, End], tuple[str, str]] = {
    ("CALLS", "target"): ("When `{}` runs, what gets invoked along the way?", "Running `{}` invokes"),
    ("CALLS", "source"): (
        "I put a breakpoint in `{}`. Whose frame could sit right above it?",
        "`{}` gets invoked from",
    ),
    ("USES", "target"): ("Tell me a type or a constant that `{}` cannot do without.", "`{}` cannot do without"),
    ("USES", "source"): ("Suppose I rename `{}`. Where will I have to edit?", "Renaming `{}` forces an edit in"),
    ("IMPORTS", "target"): ("What else gets pulled in once `{}` is loaded?", "Loading `{}` pulls in"),
    ("IMPORTS", "source"): ("Suppose I delete `{}`. What will stop loading?", "`{}` gets pulled in by"),
    ("INHERITS", "target"): ("What sits one step above `{}` in its family tree?", "One step above `{}` sits"),
    ("INHERITS", "source"): ("What sits one step below `{}` in its family tree?", "One step below `{}` sits"),
    ("CONTAINS", "source"): ("I want to read the body of `{}`. What should I open?", "To read `{}`, open up"),
}


def make_questions(library: str, relations: Sequence[Relation], seed: int) -> list[Question]:
    return [question for form in WORDINGS for question in _questions_of(library, relations, form, seed)]


def _questions_of(library: str, relations: Sequence[Relation], form: tuple[str, End], seed: int) -> Iterator[Question]:
    kind, asked = form
    given: End = "source" if asked == "target" else "target"
    edges = [(index, edge[given], edge[asked]) for index, edge in enumerate(relations) if edge["kind"] == kind]
    right: defaultdict[str, set[str]] = defaultdict(set)
    for _, subject, answer in edges:
        right[subject].add(answer)

    prompt, lead = WORDINGS[form]
    for index, subject, answer in edges:
        # Wrong names are other questions' answers, drawn by frequency, to lessen what popularity earns.
        others = [name for _, _, name in edges if name not in right[subject] and name != subject]
        random.Random(f"{seed} {form} {subject} {answer}").shuffle(others)
        wrong = list(dict.fromkeys(others))[: CHOICES - 1]
        if len(wrong) == CHOICES - 1 and answer != subject:
            text = f"I am working on {library}. {prompt.format(subject)}"
            yield Question(index, f"{kind} {asked}", text, f"{lead.format(subject)} `", (answer, *wrong))


def guess_by_popularity(questions: Sequence[Question]) -> list[bool]:
    """How one does who knows only how often each name is an answer. A hub is seldom wrong, so this beats chance."""
    counts = Counter((question.form, question.choices[0]) for question in questions)

    def guess(question: Question) -> str:
        names = random.Random(question.prompt + question.choices[0]).sample(question.choices, CHOICES)
        return max(names, key=lambda name: counts[question.form, name])

    return [guess(question) == question.choices[0] for question in questions]


def reused_wordings(training_text: str) -> set[str]:
    """The runs of four words that the questions share with a training text. There should be none."""
    text = " ".join(_words(training_text))
    phrases = [_words(phrase) for wording in WORDINGS.values() for part in wording for phrase in part.split("{}")]
    runs = {" ".join(words[start : start + 4]) for words in phrases for start in range(len(words) - 3)}
    return {run for run in runs if f" {run} " in text}


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
