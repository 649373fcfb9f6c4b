import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { afterAll } from "@jest/globals";
import { teacherSettings } from "../../model/settings/teacher.js";

export interface ModelRequest {
  prompt: string;
  body: any;
  headers: IncomingHttpHeaders;
  /** Counts from 0, in order of arrival. */
  index: number;
  /** For a script that writes the response itself, and returns nothing. */
  response: ServerResponse;
}

/** A string is the content of a good reply. */
export type ScriptedReply =
  | string
  | { message: object; finish?: string; usage?: object | null }
  | { status: number; body?: unknown; headers?: Record<string, string> }
  | undefined;

export type Script = (request: ModelRequest) => ScriptedReply | Promise<ScriptedReply>;

const running: (() => void)[] = [];
afterAll(() => running.forEach((stop) => stop()));

/** An OpenAI-compatible server on loopback that answers as the script says. It stops when the test file ends. */
export async function startModelServer(script: Script) {
  const requests: ModelRequest[] = [];
  const load = { now: 0, peak: 0 };
  const server = createServer((incoming, response) => {
    void json(incoming).then(async (body: any) => {
      const request = {
        prompt: body.messages[0].content,
        body,
        headers: incoming.headers,
        index: requests.length,
        response,
      };
      requests.push(request);
      load.peak = Math.max(load.peak, ++load.now);
      const reply = await script(request);
      load.now--;
      if (reply === undefined) return;
      const {
        status,
        body: payload,
        headers,
      }: any = typeof reply === "object" && "status" in reply ? reply : completion(request, reply);
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(payload));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const stop = () => server.close().closeAllConnections();
  running.push(stop);
  return {
    baseUrl,
    requests,
    load,
    stop,
    /** Settings that make this server the teacher. */
    teaching: (model: object = {}, rest: object = {}) =>
      teacherSettings.parse({ teacher: { model: "scripted", baseUrl, ...model }, ...rest }),
  };
}

export const isJudging = (prompt: string) => prompt.includes("<verdict>");
export const isSolving = (prompt: string) => prompt.includes("<reasoning>");
export const verdict = (word: "pass" | "fail") => `It was compared with the reference. <verdict>${word}</verdict>`;
export const solution = (reasoning: string, answer: string) => `<reasoning>${reasoning}</reasoning>\n${answer}`;

function completion(
  { prompt }: ModelRequest,
  reply: string | { message: object; finish?: string; usage?: object | null },
) {
  const {
    message,
    finish = "stop",
    usage = { prompt_tokens: Math.ceil(prompt.length / 4), completion_tokens: 10 },
  } = typeof reply === "string" ? { message: { content: reply } } : reply;
  return {
    status: 200,
    body: { choices: [{ message: { role: "assistant", ...message }, finish_reason: finish }], usage },
  };
}
