import neo4j, { type Driver, type QueryResult, type RoutingControl } from "neo4j-driver";
import type { Database, Parameters, QueryOptions } from "./database.js";

export interface Address {
  readonly uri: string;
  readonly username: string;
  readonly password?: string;
  readonly databaseName: string;
}

export function createDriver({ uri, username, password }: Address): Driver {
  return neo4j.driver(uri, password === undefined ? undefined : neo4j.auth.basic(username, password), {
    disableLosslessIntegers: true,
    connectionTimeout: 10_000,
    maxTransactionRetryTime: 8_000,
    notificationFilter: { minimumSeverityLevel: "OFF" },
    telemetryDisabled: true,
  });
}

/** Every call shares one bookmark manager, so that a read sees earlier writes on a cluster too. */
export function databaseOn(driver: Driver, database: string): Database {
  const query =
    (routing: RoutingControl) =>
    async <Row>(cypher: string, parameters?: Parameters, options?: QueryOptions): Promise<Row[]> => {
      const transactionConfig = { timeout: options?.timeoutMs };
      return rowsOf(await driver.executeQuery(pinned(cypher), parameters, { database, routing, transactionConfig }));
    };
  return {
    read: query("READ"),
    write: query("WRITE"),
    async transaction(work) {
      const session = driver.session({ database, bookmarkManager: driver.executeQueryBookmarkManager });
      try {
        return await session.executeWrite((transaction) =>
          work({ run: async (cypher, parameters) => rowsOf(await transaction.run(pinned(cypher), parameters)) }),
        );
      } finally {
        await session.close();
      }
    },
  };
}

/** Releases from 2026 on default to Cypher 25. */
function pinned(cypher: string): string {
  return `CYPHER 5 ${cypher}`;
}

function rowsOf<Row>({ records }: Pick<QueryResult, "records">): Row[] {
  return records.map((record) => record.toObject() as Row);
}
