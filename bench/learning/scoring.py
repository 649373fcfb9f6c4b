"""Ranks each question's names by their likelihood."""

from collections.abc import Sequence

import torch
from questions import Question
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase


def score(model_name: str, questions: Sequence[Question]) -> list[bool]:
    """Whether the right name is the likeliest, for each question."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    tokenizer = AutoTokenizer.from_pretrained(model_name)
    model = AutoModelForCausalLM.from_pretrained(model_name, dtype=torch.bfloat16, attn_implementation="sdpa").to(
        device
    )
    ranked = (log_likelihoods(model, tokenizer, question) for question in questions)
    return [right > max(wrong) for right, *wrong in ranked]


@torch.inference_mode()
def log_likelihoods(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, question: Question) -> list[float]:
    """Of each name with its closing backtick. One pass holds all four, each seeing only the question and itself."""
    chat = [{"role": "user", "content": question.prompt}]
    opening = tokenizer.apply_chat_template(chat, add_generation_prompt=True, enable_thinking=False, tokenize=False)
    rows = [
        tokenizer.encode(f"{opening}{question.lead}{name}`.", add_special_tokens=False) for name in question.choices
    ]
    shared = next(place for place, tokens in enumerate(zip(*rows, strict=False)) if len(set(tokens)) > 1)
    # The last shared token starts each branch, so that a branch predicts all of its own tokens.
    trunk = rows[0][: shared - 1]
    branches = [row[shared - 1 :] for row in rows]

    def tensor(values: list[int]) -> torch.Tensor:
        return torch.tensor(values, device=model.device)

    tokens = tensor(trunk + [token for branch in branches for token in branch[:-1]])
    targets = tensor([token for branch in branches for token in branch[1:]])
    owners = tensor([-1] * len(trunk) + [index for index, branch in enumerate(branches) for _ in branch[1:]])
    places = tensor(
        [*range(len(trunk)), *(len(trunk) + step for branch in branches for step in range(len(branch) - 1))]
    )
    sees = ((owners[None, :] == -1) | (owners[None, :] == owners[:, None])).tril()

    output = model(
        tokens[None], attention_mask=sees[None, None], position_ids=places[None], logits_to_keep=len(targets)
    )
    each = output.logits[0].float().log_softmax(-1).gather(1, targets[:, None])[:, 0]
    return [each[owners[len(trunk) :] == index].sum().item() for index in range(len(branches))]
