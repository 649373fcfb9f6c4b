import { hash, timingSafeEqual } from "node:crypto";
import { BlockList, isIPv6 } from "node:net";
import type { RequestHandler } from "express";
import { UserError } from "../model/errors.js";
import { refuse } from "./errors.js";

const loopback = new BlockList();
loopback.addSubnet("127.0.0.0", 8);
loopback.addAddress("::1", "ipv6");

export function assertSafeToListen(host: string, token: string | undefined): void {
  if (token !== undefined || isLoopback(host)) return;
  throw new UserError(
    "FORBIDDEN",
    `Listening on ${host} would open your code to the network: set REPOTUTOR_TOKEN, or listen on 127.0.0.1.`,
  );
}

/** A page can point its own domain at 127.0.0.1 and so become same-origin, but it cannot change the Host header. */
export const requireLoopbackHost: RequestHandler = (request, response, next) => {
  const hostname = URL.parse(`http://${request.headers.host ?? ""}`)?.hostname ?? "";
  if (isLoopback(hostname.replace(/^\[(.*)\]$/, "$1"))) return next();
  refuse(response, 403, "FORBIDDEN", "A server without a token answers only to localhost: check the Host header.");
};

export const requireSameOrigin: RequestHandler = (request, response, next) => {
  const { origin, host } = request.headers;
  if (origin === undefined || (host !== undefined && URL.parse(origin)?.host === host.toLowerCase())) return next();
  refuse(response, 403, "FORBIDDEN", "Pages of another origin may not call this server.");
};

export function requireToken(token: string): RequestHandler {
  // Hashes have one length, which the comparison needs.
  const expected = hash("sha256", token, "buffer");
  return (request, response, next) => {
    const given = /^Bearer +(.*)$/i.exec(request.headers.authorization ?? "")?.[1] ?? "";
    if (timingSafeEqual(hash("sha256", given, "buffer"), expected)) return next();
    response.set("WWW-Authenticate", "Bearer");
    refuse(response, 401, "UNAUTHENTICATED", 'Send the server\'s token in the header "Authorization: Bearer TOKEN".');
  };
}

function isLoopback(host: string): boolean {
  return host === "localhost" || loopback.check(host, isIPv6(host) ? "ipv6" : "ipv4");
}
