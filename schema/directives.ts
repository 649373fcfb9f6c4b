export function enumOf(name: string, description: string, values: readonly string[]): string {
  return `${JSON.stringify(description)} enum ${name} { ${values.join(" ")} }`;
}

/** The last label keeps out the nodes of other programs that share the database. */
export function node(...labels: readonly string[]): string {
  return `@node(labels: ${JSON.stringify([...labels, "Repotutor"])})`;
}

export function outgoing(type: string, properties?: string): string {
  return relationship(type, "OUT", properties);
}

export function incoming(type: string, properties?: string): string {
  return relationship(type, "IN", properties);
}

/** A field that resolvers/ works out from these stored ones. */
export function computedFrom(fields: string): string {
  return `@customResolver(requires: "${fields}")`;
}

export function cypher(expression: string): string {
  return `@cypher(statement: ${JSON.stringify(`RETURN ${expression} AS value`)}, columnName: "value")`;
}

export const unsearchable = "@filterable(byValue: false) @sortable(byValue: false)";

export const repositoryFields = `
  "The name of its repository. Filter on it with \`eq\`, and other repositories are not read."
  repositoryName: String! @alias(property: "repository")
  "Its repository, while that exists."
  repository: Repository ${computedFrom("repositoryName")}`;

function relationship(type: string, direction: "IN" | "OUT", properties: string | undefined): string {
  const rest = properties === undefined ? "" : `, properties: "${properties}"`;
  return `@relationship(type: "${type}", direction: ${direction}, nestedOperations: [], aggregate: false${rest})`;
}
