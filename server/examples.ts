const repository = JSON.stringify({ repository: "flask" }, null, 2);

/** The tabs that GraphiQL opens with. */
export const exampleQueries: readonly { readonly query: string; readonly variables?: string }[] = [
  {
    query: `# Each tab holds an example. Set "repository" under Variables to a name from this list.
# If the server has a token, put {"Authorization": "Bearer TOKEN"} under Headers.
query Repositories {
  repositories {
    name
    commit
    fileCount
    symbolCount
    datasets { id state }
  }
}`,
  },
  {
    query: `query Search($repository: String!) {
  searchSymbols(repository: $repository, text: "send file", limit: 3) {
    score
    symbol {
      qualifiedName
      signature
      calledBy(limit: 5) { qualifiedName }
      calls(limit: 5) { qualifiedName }
      code
    }
  }
}`,
    variables: repository,
  },
  {
    query: `query Calls($repository: String!) {
  functions(where: { repositoryName: { eq: $repository }, isPublic: { eq: true } }, limit: 10) {
    qualifiedName
    callsConnection(first: 5) {
      totalCount
      edges {
        properties { lines via }
        node { qualifiedName }
      }
    }
  }
}`,
    variables: repository,
  },
  {
    query: `query Imports($repository: String!) {
  importCycles(repository: $repository) { paths loop }
  topologicalOrder(repository: $repository)
}`,
    variables: repository,
  },
  {
    query: `query Samples($repository: String!) {
  datasets(where: { repositoryName: { eq: $repository } }, limit: 1) {
    samples(where: { kind: { eq: single_hop }, verdict: { eq: kept } }, limit: 5) {
      content { messages { role content } }
      symbols(limit: 5) { qualifiedName }
    }
  }
}`,
    variables: repository,
  },
  {
    query: `query Jobs {
  jobs(sort: { createdAt: DESC }, limit: 10) {
    id
    kind
    state
    stage
    done
    total
    error
  }
}`,
  },
];
