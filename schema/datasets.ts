import { datasetStates } from "../model/dataset.js";
import { decisions } from "../model/review.js";
import { folderShapes, kindNames, splits, verdicts, verifications } from "../model/sample.js";
import { staleCountOf } from "../store/datasets/datasets.js";
import { reviewOf } from "../store/datasets/reviews.js";
import {
  computedFrom,
  cypher,
  enumOf,
  incoming,
  node,
  outgoing,
  repositoryFields,
  unsearchable,
} from "./directives.js";

export const datasetTypes = /* GraphQL */ `
  "A JSON value, sent as it is and not as a string."
  scalar JSON

  ${enumOf("DatasetState", "Only a `ready` dataset can be exported.", datasetStates)}
  ${enumOf("SampleKind", "A kind of training data.", kindNames)}
  ${enumOf("Folder", "A folder of an export.", Object.keys(folderShapes))}
  ${enumOf("Split", "The part of a dataset that a sample is in.", splits)}
  ${enumOf("Verdict", "What became of a planned sample.", verdicts)}
  ${enumOf("Verification", "How far a sample was checked, weakest first.", verifications)}
  ${enumOf("Decision", "What a reviewer made of a sample. A `rejected` one is left out of exports.", decisions)}

  "The samples that one choice of settings makes of one repository."
  type Dataset ${node("Dataset")} {
    "The same request finds the same dataset, also after a re-ingest."
    id: ID!
    ${repositoryFields}
    "The git commit that it was made from."
    commit: String
    "The SPDX ids of the repository's licences at that commit."
    licence: String
    "Whether it is finished."
    state: DatasetState!
    "The seed of every random choice in it."
    seed: Float!
    "The settings that decide its samples."
    settings: JSON! ${unsearchable}
    "The account of every planned sample, and the coverage of the public API, once it is ready."
    report: JSON ${unsearchable}
    "How many of its kept samples are stale."
    staleCount: Int! ${cypher(staleCountOf("this"))}
    "When it was last asked for, in ISO 8601."
    updatedAt: String!
    "Its samples, whatever their verdict."
    samples: [Sample!]! ${outgoing("HAS_SAMPLE")}
  }

  "One planned sample. If it ended before there was a draft, it has only a verdict and a reason."
  type Sample ${node("Sample")} {
    "Unique across datasets. A refresh keeps it while the content is the same."
    id: ID!
    ${repositoryFields}
    "The id of its dataset."
    datasetId: ID! @alias(property: "dataset")
    "Its dataset."
    dataset: Dataset ${incoming("HAS_SAMPLE")}
    "Its kind."
    kind: SampleKind!
    "Its item's place in the kind's plan."
    position: Int!
    "Its place among the samples of its item."
    ordinal: Int!
    "Whether it was kept."
    verdict: Verdict!
    "Why it was rejected or failed, as one of a few fixed words, such as \`DUPLICATE\`."
    reason: String
    "The reason, in full."
    detail: String
    "Whether a re-ingest changed what it rests on. A stale sample is left out of exports."
    stale: Boolean!
    "Its review, which it shares with every sample of the repository that has the same content."
    review: Decision ${cypher(reviewOf("this"))}
    "The \`id\` of its exported row."
    rowId: ID
    "The folder that it is exported to."
    folder: Folder
    "Its split."
    split: Split
    "Its length in the dataset's tokenizer."
    tokens: Int
    "How far it was checked."
    verified: Verification
    "The \`meta\` of its exported row."
    meta: JSON ${unsearchable}
    "What a model is trained on."
    content: SampleContent ${computedFrom("id")}
    "The files that it teaches, while they exist."
    files: [File!]! ${outgoing("GROUNDED_IN")}
    "The symbols that it teaches, while they exist."
    symbols: [Symbol!]! ${outgoing("GROUNDED_IN")}
  }

  "A sample as it is exported, with reasoning inline. It has \`text\`, or \`messages\`, or the other three."
  type SampleContent {
    "A document."
    text: String
    "A chat."
    messages: [Message!]
    "The question of a preference pair."
    prompt: [Message!]
    "The better answer of a preference pair."
    chosen: [Message!]
    "The worse answer of a preference pair."
    rejected: [Message!]
  }

  ${enumOf("Speaker", "Who says a message.", ["user", "assistant"])}

  "One turn of a chat."
  type Message {
    "Who says it."
    role: Speaker!
    "What is said."
    content: String!
  }
`;
