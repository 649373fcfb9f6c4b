import { openTeacher } from "../../synthesis/teacher/teacher.js";
import { uniqueName } from "./database.js";
import { type Script, startModelServer } from "./model-server.js";

export const template = { name: "question", text: "{{context}}\n\n{{question}}" };

export function question(text: string, context = []) {
  return { template, values: { question: text }, context };
}

/** A teacher in front of a scripted server. `reopen` gives the teacher of a later run on the same repository. */
export async function scriptedTeacher(database, script: Script, model = {}, settings = {}) {
  const server = await startModelServer(script);
  const context = {
    database,
    repository: uniqueName("teacher"),
    dataset: "dataset",
    signal: new AbortController().signal,
  };
  const reopen = async (laterModel = model, laterSettings = settings, laterContext = {}) => {
    const teacher = await openTeacher({ ...context, ...laterContext }, server.teaching(laterModel, laterSettings));
    const ask = (text = "Q", passages = []) => teacher.write(question(text, passages), (answer) => answer);
    const askMany = (count: number) => Promise.all(Array.from({ length: count }, (_, index) => ask(`Q${index}`)));
    const solve = (review = async (_solution): Promise<any> => undefined) => teacher.solve(question("Q"), review);
    return { teacher, ask, askMany, solve };
  };
  return { server, context, reopen, ...(await reopen()) };
}
