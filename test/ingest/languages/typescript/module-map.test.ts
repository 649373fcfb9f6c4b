import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { ModuleMap } from "../../../../ingest/languages/typescript/modules/module-map.js";

function moduleMap(paths: string[], manifests: Record<string, unknown> = {}) {
  const texts = Object.entries(manifests).map(
    ([path, value]) => [path, typeof value === "string" ? value : JSON.stringify(value)] as const,
  );
  const map = new ModuleMap(new Set(paths), new Map(texts), "import");
  return {
    entryPoints: () => Object.fromEntries(map.entryPoints().map(({ specifier, path }) => [specifier, path])),
    find: (specifier: string, from = "src/app.ts") => {
      const target = map.resolve(specifier, from);
      return target.kind === "resolved" ? target.path : target.kind;
    },
  };
}

describe("relative specifiers", () => {
  const { find } = moduleMap([
    "src/a.ts",
    "src/a/index.ts",
    "src/b.mts",
    "src/c.js",
    "src/c.d.ts",
    "src/d.d.ts",
    "src/e.f.tsx",
    "index.js",
  ]);

  test.each([
    ["./a", "src/a.ts"],
    ["./a.js", "src/a.ts"],
    ["./a.ts", "src/a.ts"],
    ["./a/", "src/a/index.ts"],
    ["./b.mjs", "src/b.mts"],
    ["./c", "src/c.js"],
    ["./d", "src/d.d.ts"],
    ["./e.f", "src/e.f.tsx"],
    ["..", "index.js"],
    ["../dist/a.js", "src/a.ts"],
    ["./a.css", "external"],
    ["./absent", "unknown"],
    ["../../outside", "unknown"],
  ])("%s is %s", (specifier, expected) => expect(find(specifier)).toBe(expected));
});

describe("compiler options", () => {
  test("the longest alias wins, and its targets are tried in order", () => {
    const paths = { "@/*": ["none/*", "src/*"], "@/ui/*": ["kit/*"] };
    const { find } = moduleMap(["src/x.ts", "src/ui/x.ts", "kit/x.ts"], {
      "tsconfig.json": `// A comment\n{ "compilerOptions": { "paths": ${JSON.stringify(paths)}, }, }`,
    });
    expect([find("@/x"), find("@/ui/x"), find("@/y")]).toEqual(["src/x.ts", "kit/x.ts", "unknown"]);
  });

  test("inherited paths are relative to the base file, except for ${configDir}", () => {
    const { find } = moduleMap(["shared/index.ts", "app/src/x.ts", "config/src/x.ts"], {
      "config/package.json": { name: "@shop/config" },
      "config/tsconfig.base.json": {
        compilerOptions: { paths: { "@shop/shared": ["../shared"], "~/*": ["${configDir}/src/*"] } },
      },
      "app/tsconfig.json": { extends: ["@shop/config/tsconfig.base", "./tsconfig.json"] },
    });
    expect([find("@shop/shared", "app/a.ts"), find("~/x", "app/a.ts")]).toEqual(["shared/index.ts", "app/src/x.ts"]);
  });

  test("a project file captures neither a built-in module nor a package", () => {
    const { find } = moduleMap(["src/util.js", "src/api.js", "lib/react.js"], {
      "jsconfig.json": { compilerOptions: { baseUrl: "src" } },
    });
    expect([find("api"), find("util"), find("react")]).toEqual(["src/api.js", "external", "external"]);
  });
});

describe("packages", () => {
  const { find, entryPoints } = moduleMap(
    [
      "kit/src/index.ts",
      "kit/src/io/node.ts",
      "kit/src/io/web.ts",
      "kit/src/locales/de.ts",
      "kit/dist/index.js",
    ].concat(["old/lib/main.js", "old/lib/extra.js", "bundled/src/index.ts", "test/fixtures/react/index.js"]),
    {
      "kit/package.json": {
        name: "@shop/kit",
        exports: {
          ".": { types: "./dist/index.d.ts", import: "./dist/index.js" },
          "./io": { browser: "./dist/esm/io/web.js", default: "./dist/esm/io/node.js" },
          "./locales/*": "./dist/locales/*.js",
        },
        imports: { "#io/*": "./dist/io/*.js" },
      },
      "old/package.json": { name: "old", main: "lib/main" },
      "bundled/package.json": { name: "bundled", main: "dist/bundled.umd.js" },
      "test/fixtures/react/package.json": { name: "react" },
    },
  );

  test.each([
    ["@shop/kit", "kit/src/index.ts"],
    ["@shop/kit/io", "kit/src/io/node.ts"],
    ["@shop/kit/locales/de", "kit/src/locales/de.ts"],
    ["@shop/kit/locales/xx", "missing"],
    ["@shop/kit/src/index.js", "missing"],
    ["#io/web", "kit/src/io/web.ts"],
    ["old/lib/extra", "old/lib/extra.js"],
    ["old/invented", "missing"],
    ["old/dist/old.min.js", "unknown"],
    ["../../old", "old/lib/main.js"],
    ["react", "external"],
  ])("%s is %s", (specifier, expected) => expect(find(specifier, "kit/src/index.ts")).toBe(expected));

  test("entry points are traced back to their source", () => {
    expect(entryPoints()).toEqual({
      "@shop/kit": "kit/src/index.ts",
      "@shop/kit/io": "kit/src/io/node.ts",
      "@shop/kit/locales/de": "kit/src/locales/de.ts",
      old: "old/lib/main.js",
      bundled: "bundled/src/index.ts",
    });
  });
});

test("no manifest or specifier leads to anything but a listed file", () => {
  const paths = ["index.js", "src/a.ts"];
  fc.assert(
    fc.property(fc.jsonValue(), fc.string(), (value, specifier) => {
      const { find, entryPoints } = moduleMap(paths, {
        "package.json": { name: "p", main: value, exports: value, imports: value },
        "tsconfig.json": { extends: value, compilerOptions: { paths: value, baseUrl: value } },
      });
      for (const result of [find(specifier), find(`p/${specifier}`), ...Object.values(entryPoints())]) {
        expect([...paths, "external", "unknown", "missing"]).toContain(result);
      }
    }),
    { seed: 1 },
  );
});
