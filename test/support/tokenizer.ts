import { join } from "node:path";
import { folderWith } from "./folder.js";

/** A byte-level `tokenizer.json` in GPT-2's manner, whose only merges are of white space. */
export function tokenizerFile(specialTokens = []) {
  const bytes = Array.from({ length: 0x144 }, (_, code) => String.fromCharCode(code));
  const merges = [
    ["Ċ", "Ċ"],
    ["Ġ", "Ġ"],
    ["Ċ", "ĠĠ"],
  ];
  const vocabulary = [...bytes, ...merges.map((pair) => pair.join(""))];
  const byteLevel = { type: "ByteLevel", add_prefix_space: false };
  const tokenizer = {
    added_tokens: specialTokens.map((content, index) => ({ id: vocabulary.length + index, content, special: true })),
    normalizer: null,
    pre_tokenizer: byteLevel,
    post_processor: null,
    decoder: byteLevel,
    model: { type: "BPE", vocab: Object.fromEntries(vocabulary.map((token, id) => [token, id])), merges },
  };
  return join(folderWith({ "tokenizer.json": JSON.stringify(tokenizer) }), "tokenizer.json");
}
