import type { Command } from "commander";
import { UserError } from "../../model/errors.js";
import { homeFolder } from "../../store/managed/layout.js";
import { type ManagedServer, runningServer, stopServer } from "../../store/managed/server.js";
import { invoke } from "../invoke.js";

export function defineDb(program: Command): void {
  const db = program.command("db").description("manage the local Neo4j");
  db.hook("preAction", () => {
    if (!process.env.NEO4J_URI) return;
    throw new UserError(
      "INVALID_INPUT",
      "NEO4J_URI is set, so the local Neo4j is not in use. Unset it to manage that.",
    );
  });

  db.command("start")
    .description("start it, and leave it running")
    .action((_options, command: Command) =>
      invoke(command, async ({ connection, print }) => print(...status((await connection.open()).managed))),
    );

  db.command("status")
    .description("say whether it runs, and how to log in")
    .action((_options, command: Command) =>
      invoke(command, ({ print }) => print(...status(runningServer(homeFolder(process.env))))),
    );

  db.command("stop")
    .description("stop it; its data stays")
    .action((_options, command: Command) =>
      invoke(command, async ({ print }) => {
        const stopped = await stopServer(homeFolder(process.env));
        print({ stopped }, `The local Neo4j ${stopped ? "has stopped" : "was not running"}.`);
      }),
    );
}

function status(server: ManagedServer | undefined): [value: unknown, text: string] {
  if (!server) return [{ running: false }, 'The local Neo4j is not running. "repotutor db start" starts it.'];
  return [
    { running: true, ...server },
    [
      `The local Neo4j is running at ${server.uri} (process ${server.pid}).`,
      `Neo4j Browser: ${server.browserUrl}`,
      `Log in as "${server.username}", with the password in ${server.passwordFile}`,
    ].join("\n"),
  ];
}
