import type { Trainer } from "./trainer.js";

/** The chat files of hosted fine-tuning services, which refuse a row with any other key. */
export const openAi: Trainer = {
  title: "an OpenAI-style service",
  formats: ["jsonl"],
  layouts: ["inline", "none"],
  sft: { columns: (message) => ({ messages: [message] }), row: (body) => body },
  dpo: {
    columns: (message) => ({
      input: { messages: [message] },
      preferred_output: [message],
      non_preferred_output: [message],
    }),
    row: ({ prompt, chosen, rejected }) => {
      return { input: { messages: prompt }, preferred_output: chosen, non_preferred_output: rejected };
    },
  },
  files: () => ({}),
  instructions: () => "Upload each stage's file. Such services take no documents, so there is no `cpt` stage.",
};
