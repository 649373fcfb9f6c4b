import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { likelyTokens } from "../synthesis/teacher/size.js";

export interface ChatServer {
  readonly baseUrl: string;
  close(): void;
}

/** An OpenAI-compatible server on loopback. A prompt with no answer is refused, in a way that is never cached. */
export async function serveChat(answer: (prompt: string) => Promise<string | undefined>): Promise<ChatServer> {
  const server = createServer((request, response) => {
    void json(request).then(async (body) => {
      const [{ content: prompt }] = (body as { messages: [{ content: string }] }).messages;
      const content = await answer(prompt);
      const usage = { prompt_tokens: likelyTokens(prompt), completion_tokens: likelyTokens(content ?? "") };
      const [status, payload] =
        content === undefined
          ? [400, { error: { code: "content_filter", message: "There is no answer yet." } }]
          : [200, { choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }], usage }];
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(payload));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close: () => server.close().closeAllConnections(),
  };
}
