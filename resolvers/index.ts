import type { GraphQLSchema } from "graphql";
import { defined } from "../model/errors.js";
import { buildSchema } from "../schema/index.js";
import { fieldResolvers } from "./fields.js";
import { mutationResolvers } from "./mutations.js";
import { inStableOrder } from "./order.js";
import { queryResolvers } from "./queries.js";

export async function executableSchema(defaultPageSize: number): Promise<GraphQLSchema> {
  const schema = await buildSchema({ ...fieldResolvers, ...queryResolvers, ...mutationResolvers }, defaultPageSize);
  for (const field of Object.values(defined(schema.getQueryType()).getFields())) {
    if (field.args.some(({ name }) => name === "sort")) field.resolve = inStableOrder(field);
  }
  return schema;
}
