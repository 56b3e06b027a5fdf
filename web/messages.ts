// Writes .cache/messages.ts from what scripts/messages printed. `make messages` formats it and puts it in place.
import { readFileSync, writeFileSync } from "node:fs";
import { compile, type JSONSchema } from "json-schema-to-typescript";

const { schema, constants }: { schema: JSONSchema; constants: Record<string, unknown> } = JSON.parse(
  readFileSync("../.cache/messages.json", "utf8"),
);

const bannerComment = "// Written by `make messages` from the Go types that core/query/table.go names. Do not edit.";
const types = await compile(schema, "Queries", { bannerComment });
const values = Object.entries(constants).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`);
writeFileSync("../.cache/messages.ts", [types.replaceAll(": {};", ": Record<string, never>;"), ...values].join("\n"));
