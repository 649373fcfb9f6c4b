export const reviewTypes = /* GraphQL */ `
  extend type Query {
    "A seeded batch of a dataset's kept samples that are not stale, stratified by folder."
    reviewBatch(
      "The dataset's id."
      dataset: ID!
      "How many samples to deal, at most 200."
      size: Int! = 100
      "Another seed deals another batch."
      seed: Int! = 0
    ): ReviewBatch!
  }

  extend type Mutation {
    "Accepts or rejects a kept sample."
    reviewSample("The sample's id." id: ID!, "Null takes the review back." decision: Decision): SamplePayload!

    "Replaces a dataset's stale samples and adds new ones, with the settings that made it. Its id and reviews stay."
    refreshDataset("The dataset's id." id: ID!): JobPayload!
  }

  "The answer to a review."
  type SamplePayload {
    "Null if there are \`userErrors\`."
    sample: Sample
    "Why nothing was done."
    userErrors: [UserError!]!
  }

  "Samples to review, and what their reviews so far say of the dataset."
  type ReviewBatch {
    "In the order that they were dealt, reviewed or not."
    samples: [Sample!]!
    "The reviews in each folder."
    strata: [Stratum!]!
    "Null until one of them is reviewed."
    acceptance: Acceptance
  }

  "One folder's part in a batch."
  type Stratum {
    "The folder."
    folder: Folder!
    "How many samples its part was drawn from."
    population: Int!
    "How many of its part are reviewed."
    reviewed: Int!
    "How many of those were accepted."
    accepted: Int!
  }

  "The share of the reviewed folders' samples that would be accepted, from 0 to 1."
  type Acceptance {
    "The estimate. Each folder weighs as much as it has samples."
    rate: Float!
    "The lower end of its 95% interval."
    low: Float!
    "The upper end."
    high: Float!
  }
`;
