import { jobKinds, jobStates } from "../model/job.js";
import { shownJobState } from "../store/jobs.js";
import { computedFrom, cypher, enumOf, node, repositoryFields, unsearchable } from "./directives.js";

export const jobTypes = /* GraphQL */ `
  ${enumOf("JobKind", "What a job does.", jobKinds)}
  ${enumOf("JobState", "A job whose process died or was stopped is `interrupted`, and can be resumed.", jobStates)}

  "A long operation, started through the API or the command line. It outlives the process that runs it."
  type Job ${node("Job")} {
    "What \`job\`, \`cancelJob\` and \`resumeJob\` take."
    id: ID!
    ${repositoryFields}
    "What it does."
    kind: JobKind!
    "How far it has come."
    state: JobState! ${cypher(shownJobState("this"))}
    "What it is doing, in a word or two."
    stage: String
    "How much of the stage is done."
    done: Int
    "How much the stage holds, once that is known."
    total: Int
    "What it was asked to do."
    input: JSON! ${unsearchable}
    "What it made, once it has succeeded."
    result: JSON ${unsearchable}
    "The dataset that a \`synthesize\` job made, once it has succeeded."
    dataset: Dataset ${computedFrom("kind result")}
    "Why it failed or paused."
    error: String
    "When it was first started, in ISO 8601."
    createdAt: String!
    "When it was last heard from, in ISO 8601."
    updatedAt: String!
  }

  extend type Query {
    "One job, or null if there is none with this id."
    job(
      "The job's id."
      id: ID!
      "Waits up to this long, at most 300, for a queued or running job to stop."
      waitSeconds: Float! = 0
    ): Job
  }
`;
