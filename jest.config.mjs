export default {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  extensionsToTreatAsEsm: [".ts"],
  transform: { "\\.ts$": ["@swc/jest", { jsc: { target: "es2023" } }] },
  resolver: "<rootDir>/test/support/resolver.cjs",
  globalSetup: "<rootDir>/test/support/setup.mjs",
  globalTeardown: "<rootDir>/test/support/teardown.mjs",
  testTimeout: 120_000,
};
