import { evaluate, type EvaluationResult } from "../../evaluation/evaluate.js";
import { type EvaluationRequest, readUserFiles } from "../../evaluation/request.js";
import { toolchainOf } from "../config.js";
import type { Operation } from "../operation.js";

export const evaluateOperation: Operation<EvaluationRequest, EvaluationResult> = {
  kind: "evaluate",
  access: "shared",
  async prepare(_workspace, request) {
    await readUserFiles(request);
    return request.repository;
  },
  run: (context, request) => evaluate(context.database, request, toolchainOf(context.config), context),
};
