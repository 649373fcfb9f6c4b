import { beforeAll, describe, expect, test } from "@jest/globals";
import { buildClientSchema, getIntrospectionQuery, isObjectType } from "graphql";
import { exampleQueries } from "../../server/examples.js";
import { shop, useApi } from "../support/api.js";
import { uniqueName, useDatabase } from "../support/database.js";
import { folderWith } from "../support/folder.js";

const { connection, database } = useDatabase();
const root = folderWith(shop);
const api = useApi(connection, { server: { sourceRoots: [root] } });
const name = uniqueName("shop");
const ours = `repositoryName: { eq: "${name}" }`;
const on = `repository: "${name}"`;
const named = (qualifiedName) => `where: { ${ours}, qualifiedName: { eq: "${qualifiedName}" } }`;
const names = (...qualifiedNames) => qualifiedNames.map((qualifiedName) => ({ qualifiedName }));

beforeAll(async () => {
  await api.complete(`ingestRepository(input: { source: ".", name: "${name}" })`);
  await api.complete(`ingestRepository(input: { source: ".", name: "${uniqueName("twin")}" })`);
  await api.complete(`synthesizeDataset(input: { ${on} })`);
});

describe("stored types", () => {
  test("a function comes with its relations in both directions, its file and its code", async () => {
    const { functions } = await api.query(`{ functions(${named("shop.tax.add_tax")}, limit: 1) {
      code unresolvedCalls others: otherSignatures
      calls { qualifiedName calledByFiles { path } }
      calledBy { qualifiedName parent { name label } overrides { qualifiedName overriddenBy { qualifiedName } } }
      uses { qualifiedName }
      file { path importedBy { path } }
      repository { name }
    } }`);
    expect(functions).toEqual([
      {
        code: "def add_tax(amount):\n    return round_money(amount * (1 + RATE))",
        unresolvedCalls: [],
        others: [],
        calls: [{ qualifiedName: "shop.money.round_money", calledByFiles: [{ path: "shop/money.py" }] }],
        calledBy: [
          {
            qualifiedName: "shop.cart.Cart.total",
            parent: { name: "Cart", label: "Class" },
            overrides: [{ qualifiedName: "shop.cart.Basket.total", overriddenBy: names("shop.cart.Cart.total") }],
          },
        ],
        uses: names("shop.tax.RATE"),
        file: { path: "shop/tax.py", importedBy: [{ path: "shop/cart.py" }, { path: "shop/money.py" }] },
        repository: { name },
      },
    ]);
  });

  test("edges have properties, which can be filtered on", async () => {
    const { files, functions } = await api.query(`{
      files(where: { ${ours}, path: { eq: "shop/tax.py" } }) {
        text
        importsConnection(where: { edge: { typeOnly: { eq: true } } }) { edges { node { path } } }
      }
      functions(${named("shop.tax.add_tax")}) { callsConnection { edges { properties { lines via } } } }
    }`);
    expect(files).toEqual([
      { text: shop["shop/tax.py"], importsConnection: { edges: [{ node: { path: "shop/cart.py" } }] } },
    ]);
    expect(functions[0].callsConnection.edges).toEqual([{ properties: { lines: [11], via: "import" } }]);
  });

  test("pages follow one order, in which the caller's sort comes first", async () => {
    const page = `query ($offset: Int, $limit: Int, $sort: [SymbolSort!]) {
      symbols(where: { ${ours} }, sort: $sort, offset: $offset, limit: $limit) { kind qualifiedName } }`;
    const { symbols } = await api.query(page, { sort: null, offset: null });
    const all = symbols.map(({ qualifiedName }) => qualifiedName);
    expect(all).toEqual(all.toSorted((a, b) => (a < b ? -1 : 1)));

    const paged = [];
    for (let offset = 0; offset < all.length; offset += 4) {
      paged.push(...(await api.query(page, { offset, limit: 4, sort: { kind: "DESC" } })).symbols);
    }
    expect(paged).toEqual(symbols.toSorted((a, b) => b.kind.localeCompare(a.kind)));
  });

  test("a null filter is no filter, but `eq: null` finds what has no value", async () => {
    const where = `{ ${ours}, name: null, NOT: null, kind: { eq: "function" }, publicName: { eq: null }, isTest: { eq: false } }`;
    expect(await api.query(`{ symbols(where: ${where}) { name } }`)).toEqual({ symbols: [{ name: "_send_file" }] });
  });

  test("a relation inside a fragment is paged by cursor in order", async () => {
    const page = `query ($after: String) { repositories(where: { name: { eq: "${name}" } }) { ...Files } }
      fragment Files on Repository {
        filesConnection(first: 3, after: $after) { edges { node { path } } pageInfo { hasNextPage endCursor } } }`;
    const paths = [];
    for (let info = { hasNextPage: true, endCursor: null }; info.hasNextPage;) {
      const { filesConnection } = (await api.query(page, { after: info.endCursor })).repositories[0];
      paths.push(...filesConnection.edges.map(({ node }) => node.path));
      info = filesConnection.pageInfo;
    }
    expect(paths).toEqual(Object.keys(shop).sort());
  });

  test("another program's nodes are never returned", async () => {
    await database.write(
      `MATCH (ours:Repotutor:File {repository: $name, path: 'shop/mail.py'})
       CREATE (ours)-[:IMPORTS]->(:File {repository: $name, path: 'foreign', id: $name}), (:Job {id: $name})`,
      { name },
    );
    const data = await api.query(`{
      files(where: { ${ours} }) { path imports { path } }
      dependencyPaths(${on}, from: "shop/mail.py")
      dependencyClosure(${on}, from: "shop/mail.py") { key }
      job(id: "${name}") { id }
    }`);
    await database.write("MATCH (n:File|Job {id: $name}) DETACH DELETE n", { name });
    expect(data.job).toBeNull();
    expect(data.dependencyClosure).toEqual([{ key: "shop/files.py" }]);
    expect(JSON.stringify(data)).not.toContain("foreign");
  });

  test("a sample shows its rendered content and what it rests on", async () => {
    const { samples } = await api.query(`{
      samples(where: { ${ours}, kind: { eq: cpt }, files: { some: { path: { eq: "shop/cart.py" } } } }, limit: 1) {
        meta content { text messages { role } } dataset { state report } } }`);
    expect(samples).toMatchObject([
      {
        meta: { verified: "graph" },
        content: { text: expect.stringContaining("class Cart(Basket):"), messages: null },
        dataset: { state: "ready", report: { kinds: expect.any(Array) } },
      },
    ]);
  });

  test("every field and argument is described, and no generated mutation exists", async () => {
    const schema = buildClientSchema(await api.query(getIntrospectionQuery()));
    const undescribed = Object.values(schema.getTypeMap())
      .filter((type) => isObjectType(type) && !type.name.startsWith("__"))
      .flatMap((type) => Object.values(type.getFields()))
      .flatMap((field) => [field, ...field.args])
      .filter(({ description }) => !description);
    expect(undescribed.map((field) => field.name)).toEqual([]);
    expect(Object.keys(schema.getMutationType().getFields()).join()).not.toMatch(/create|update|delete\w+s\b/);
  });

  test.each(exampleQueries)("example %# finds something", async ({ query }) => {
    const data = await api.query(query, { repository: name });
    for (const results of Object.values(data)) expect(results.length).toBeGreaterThan(0);
  });
});

describe("searchSymbols", () => {
  const search = async (text) => {
    const source = `query ($text: String!) { searchSymbols(${on}, text: $text) { symbol { name } } }`;
    return (await api.query(source, { text })).searchSymbols.map(({ symbol }) => symbol.name);
  };

  test.each(["send file", "sendFile", "SEND_FILE", "sendfile"])("%s finds the public name first", async (text) => {
    expect((await search(text))[0]).toBe("send_file");
  });

  test("parts of words rank last, and a word may be in the enclosing name", async () => {
    expect(await search("send file")).toEqual(["send_file", "send", "_send_file", "sendFileLater", "resend_profile"]);
    expect(await search("Basket.total")).toEqual(["total"]);
  });

  test.each(["", " ", "*", '" OR name:*', "') RETURN 1 //", "\0", "\\"])("%j is only text", async (text) => {
    expect(await search(text)).toEqual([]);
  });
});

describe("walks", () => {
  test("dependencyPaths stops at a cycle or at the depth", async () => {
    expect(
      await api.query(`{
        whole: dependencyPaths(${on}, from: "shop/cart.py")
        short: dependencyPaths(${on}, from: "shop/tax.py", maxDepth: 1) }`),
    ).toEqual({
      whole: [["shop/cart.py", "shop/tax.py", "shop/money.py"]],
      short: [
        ["shop/tax.py", "shop/cart.py"],
        ["shop/tax.py", "shop/money.py"],
      ],
    });
  });

  test("dependencyClosure takes a public name, and can run backwards", async () => {
    const { forwards, backwards } = await api.query(`{
      forwards: dependencyClosure(${on}, from: "shop.Cart.total", edges: CALLS) { depth symbol { qualifiedName } }
      backwards: dependencyClosure(${on}, from: "shop.money.round_money", reverse: true, maxDepth: 1) {
        symbol { name } file { path } } }`);
    expect(forwards.map(({ depth, symbol }) => `${depth} ${symbol.qualifiedName}`)).toEqual([
      "1 shop.cart.Basket.total",
      "1 shop.tax.add_tax",
      "2 shop.money.round_money",
    ]);
    expect(backwards).toHaveLength(2);
    expect(backwards).toContainEqual({ symbol: { name: "add_tax" }, file: null });
    expect(backwards).toContainEqual({ symbol: null, file: { path: "shop/money.py" } });
  });

  test("type-only and deferred imports make a cycle only when asked to", async () => {
    const { runtime, typed, deferred, order } = await api.query(`{
      runtime: importCycles(${on}) { paths loop }
      typed: importCycles(${on}, includeTypeOnly: true) { paths }
      deferred: importCycles(${on}, includeDeferred: true) { paths }
      order: topologicalOrder(${on}) }`);
    const mail = ["shop/files.py", "shop/mail.py"];
    expect(runtime).toEqual([{ paths: mail, loop: mail }]);
    expect(typed).toEqual([{ paths: ["shop/cart.py", "shop/tax.py"] }, { paths: mail }]);
    expect(deferred).toEqual([{ paths: ["shop/money.py", "shop/tax.py"] }, { paths: mail }]);
    expect(order).toEqual(["shop/money.py", "shop/tax.py", "shop/cart.py", "shop/__init__.py", ...mail]);
  });

  test.each([
    [`topologicalOrder(repository: "${name}x")`, "NOT_FOUND", `Did you mean "${name}"?`],
    [`dependencyPaths(${on}, from: "shop/card.py")`, "NOT_FOUND", 'Did you mean "shop/cart.py"?'],
    [`dependencyPaths(${on}, from: "shop/cart.py", maxDepth: 21)`, "INVALID_INPUT", "maxDepth"],
    [`dependencyClosure(${on}, from: "shop.Card") { key }`, "NOT_FOUND", '"shop.Card"'],
    [`dependencyClosure(${on}, from: "shop.Cart", edges: []) { key }`, "INVALID_INPUT", "edges"],
  ])("%s is refused", async (field, code, message) => {
    const { errors } = await api.post(`{ ${field} }`);
    expect(errors).toMatchObject([{ message: expect.stringContaining(message), extensions: { code } }]);
  });
});
