import { UserError } from "../../model/errors.js";
import { folderShapes } from "../../model/sample.js";
import { type ExportSettings, folderNames, type ReasoningLayout } from "../../model/settings/export.js";
import { generalRows } from "./general.js";
import { trainers } from "./trainers/index.js";

/** Every other chat template keeps think tags in the answer. That of gpt-oss has a channel for the trace. */
export function layoutOf({ reasoning, student, trainer }: ExportSettings): ReasoningLayout {
  return (
    reasoning ?? (/gpt-oss/i.test(student) && trainers[trainer].layouts.includes("thinking") ? "thinking" : "inline")
  );
}

export function hasSupervisedShares({ shares }: ExportSettings): boolean {
  return folderNames.some((folder) => folderShapes[folder] === "chat" && shares[folder] !== undefined);
}

/** Refuses settings that cannot go together, and general-domain files that do not begin as they should. */
export async function checkExportSettings(settings: ExportSettings): Promise<void> {
  const { trainer, format, codeShare, general } = settings;
  const { formats, layouts, cpt } = trainers[trainer];
  if (!formats.includes(format)) refuse("format", `The trainer ${trainer} reads only ${formats.join(" or ")}.`);
  if (!layouts.includes(layoutOf(settings))) {
    refuse("reasoning", `The trainer ${trainer} would lose the traces. Set reasoning to ${layouts.join(" or ")}.`);
  }
  if (codeShare && hasSupervisedShares(settings)) {
    refuse("codeShare", "Both codeShare and shares divide the supervised mix. Set only one of them.");
  }
  if (!cpt && general.cpt.files.length > 0) {
    refuse("general", `The trainer ${trainer} has no cpt stage to mix general documents into.`);
  }
  for (const stage of ["cpt", "sft"] as const) {
    for (const file of general[stage].files) {
      const rows = generalRows(stage, [file]);
      if ((await rows.next()).done) refuse("general", `${file} has no rows.`);
      await rows.return(undefined);
    }
  }
}

function refuse(field: keyof ExportSettings, message: string): never {
  throw new UserError("INVALID_INPUT", message, [field]);
}
