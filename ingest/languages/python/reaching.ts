export {};

declare module "../../facts.js" {
  interface NameExpression {
    readonly reaching?: readonly number[];
  }
}
