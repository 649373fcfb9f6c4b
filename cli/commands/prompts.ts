import type { Command } from "commander";
import { invoke } from "../invoke.js";

export function definePrompts(program: Command): void {
  program
    .command("prompts")
    .description("print what teachers are told, in the form that the config file overrides it in")
    .argument("[names...]", "only these prompts")
    .action((names: string[], _options, command: Command) =>
      invoke(command, async ({ config, print }) => {
        const [{ stringify }, { builtInPrompts }, { checkOverrides, templateNamed }] = await Promise.all([
          import("yaml"),
          import("../../synthesis/prompts.js"),
          import("../../synthesis/teacher/templates.js"),
        ]);
        const overrides = config.teaching.prompts;
        checkOverrides(builtInPrompts, overrides);
        const chosen = names.length > 0 ? names.map((name) => templateNamed(builtInPrompts, name)) : builtInPrompts;
        const prompts = Object.fromEntries(chosen.map(({ name, text }) => [name, overrides[name] ?? text]));
        print(prompts, stringify({ teaching: { prompts } }, { blockQuote: "literal", lineWidth: 0 }).trimEnd());
      }),
    );
}
