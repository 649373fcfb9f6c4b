import DataLoader from "dataloader";
import type { FieldNode, GraphQLFieldResolver } from "graphql";
import type { Config } from "../jobs/config.js";
import type { BackgroundJobs } from "../jobs/runner.js";
import type { Location } from "../model/graph.js";
import type { Connection, OpenConnection } from "../store/connection.js";
import type { Database } from "../store/database.js";
import { type FileName, readExcerpts, readFileTexts } from "../store/queries/text.js";

/** What lives as long as the server does. */
export interface Services {
  readonly connection: Connection;
  readonly config: Config;
  readonly jobs: BackgroundJobs;
}

/** What lives for one request. */
export interface Context extends Services {
  /** Each read is cut off at the time limit. */
  readonly database: Database;
  readonly texts: DataLoader<FileName, string | undefined>;
  readonly excerpts: DataLoader<FileName & Location, string | undefined>;
  /** A loader for each place in the query, since each selects its own fields. */
  readonly nodes: Map<readonly FieldNode[], DataLoader<string, unknown>>;

  // @neo4j/graphql reads these three.
  readonly executionContext: OpenConnection["driver"];
  readonly sessionConfig: { readonly database: string };
  readonly transaction: { readonly timeout: number };
}

export type Resolver<Source, Arguments = unknown> = GraphQLFieldResolver<Source, Context, Arguments>;

export async function createContext(services: Services): Promise<Context> {
  const { connection, config } = services;
  const { driver, databaseName } = await connection.open();
  const timeoutMs = Math.ceil(config.server.limits.timeoutSeconds * 1000);
  const database: Database = {
    ...connection.database,
    read: (cypher, parameters) => connection.database.read(cypher, parameters, { timeoutMs }),
  };
  return {
    ...services,
    database,
    texts: new DataLoader((files) => readFileTexts(database, files)),
    excerpts: new DataLoader((locations) => readExcerpts(database, locations)),
    nodes: new Map(),
    executionContext: driver,
    sessionConfig: { database: databaseName },
    transaction: { timeout: timeoutMs },
  };
}
