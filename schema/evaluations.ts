import { markMeanings, modes, suites } from "../model/evaluation.js";
import { enumOf, node, outgoing, repositoryFields, unsearchable } from "./directives.js";

export const evaluationTypes = /* GraphQL */ `
  ${enumOf("Mode", "What a model sees beside a task: nothing, code found by its words, or APIs from the graph.", modes)}
  ${enumOf("Suite", "Tasks that are marked alike, and so are scored together.", suites)}

  extend type Mutation {
    "Scores models on held-out tasks. The job's \`result\` holds the scores. The same request again does only what is missing."
    evaluateModel("Whom to score, and on what." input: EvaluationInput!): JobPayload!
  }

  "Models and tasks. A file is JSONL under one of the operator's source roots, and a relative path starts at the first."
  input EvaluationInput {
    "A repository's name, for its latest dataset, or a dataset's id. With \`tasks\`, a repository's name."
    name: String!
    "Models to ask, from \`models\`."
    models: [String!]
    "Files of recorded answers, to score beside them or in their place."
    answers: [String!]
    "A name for the weights being served. Jobs with the same one share replies; with none, each job asks afresh."
    checkpoint: String
    "A file of tasks, in place of the test split."
    tasks: String
    "The models never saw this repository: use all of its tasks to write modules, from both splits."
    untrained: Boolean
    "What the models see. The default is \`alone\`."
    modes: [Mode!]
    "The default is every suite that has tasks."
    suites: [Suite!]
    "The most tasks of each suite."
    limit: Int
    "The k of pass@k and compilation@k."
    k: [Int!]
    "Answers to ask for, for each programming task. The default is the largest \`k\`."
    samples: Int
    "The most context in a prompt."
    contextTokens: Int
    "For sampling. The default is each model's own."
    temperature: Float
  }

  "Some models' answers to some tasks of one repository."
  type Evaluation ${node("Evaluation")} {
    "A hash of all that decides the answers and their marks."
    id: ID!
    ${repositoryFields}
    "The scores, the tasks left out, and notes, once a run has ended."
    report: JSON ${unsearchable}
    "When it was last asked for, in ISO 8601."
    updatedAt: String!
    "Its answers so far."
    answers: [Answer!]! ${outgoing("HAS_ANSWER")}
  }

  "One answer to one task. A mark is null where it does not apply, or could not be tried."
  type Answer ${node("Answer")} {
    "Unique across evaluations."
    id: ID!
    ${repositoryFields}
    "The id of its evaluation."
    evaluationId: ID! @alias(property: "evaluation")
    "Who gave it."
    model: String!
    "What the model saw."
    mode: Mode!
    "Its task's suite."
    suite: Suite!
    "Its task's id: that of the exported row, or the one in the task file."
    task: ID!
    "Its place among the model's answers to the task, from 0."
    ordinal: Int!
    "What the model said."
    text: String!
    "What it thought first."
    reasoning: String
    "The titles of the passages that were chosen for its prompt."
    context: [String!]
    ${Object.entries(markMeanings)
      .map(([mark, meaning]) => `${JSON.stringify(meaning)} ${mark}: Boolean`)
      .join("\n")}
    "What the checker, the compiler or the tests said."
    detail: String
    "What its code needed that the sandbox lacks."
    lacked: String
  }
`;
