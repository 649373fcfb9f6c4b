import { byId } from "./dom.js";

interface Answer<Data> {
  readonly data: Data;
  readonly errors?: readonly { readonly message: string }[];
}

/** The token lasts as long as the tab, and is never put in an address. */
export function logIn(token: string): void {
  sessionStorage.setItem("token", token);
}

export async function query<Data>(source: string, variables: object = {}): Promise<Data> {
  const response = await fetch("../graphql", {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${sessionStorage.getItem("token") ?? ""}` },
    body: JSON.stringify({ query: source, variables }),
  });
  byId("login").hidden = response.status !== 401;
  if (response.status === 401) throw new Error("Log in with the token that the server has in REPOTUTOR_TOKEN.");
  const { data, errors } = (await response.json()) as Answer<Data>;
  if (errors) throw new Error(errors.map(({ message }) => message).join(" "));
  return data;
}
