import { problemKinds } from "../ingest/check/problem.js";
import { enumOf } from "./directives.js";

export const checkTypes = /* GraphQL */ `
  extend type Query {
    "Finds uses of what a library does not have, with one answer for each snippet, in order. It runs no code."
    checkCode("The repository's name." repository: String!, "At most 1,000." snippets: [SnippetInput!]!): [CodeCheck!]!
  }

  "Some code that uses a library."
  input SnippetInput {
    "A language's name, or the tag of a code fence."
    language: String!
    "The code, without a fence."
    code: String!
  }

  "The answer for one snippet. The checker is silent where it cannot know."
  type CodeCheck {
    "Whether it was checked and no problem was found."
    ok: Boolean!
    "What is wrong, in order of line."
    problems: [CodeProblem!]!
    "The keys of the library's symbols that it names outside its imports. Code that uses none is also \`ok\`."
    uses: [String!]!
    "Why it could not be checked, such as an unknown language."
    error: String
  }

  ${enumOf("ProblemKind", "What a snippet got wrong.", problemKinds)}

  "A use of something that the library does not have."
  type CodeProblem {
    "Its sort."
    kind: ProblemKind!
    "What is missing or, for \`arguments\`, what is called."
    name: String!
    "The line in the snippet, counted from 1."
    line: Int!
    "The problem in words."
    message: String!
    "The nearest real names, best first."
    suggestions: [String!]!
  }
`;
