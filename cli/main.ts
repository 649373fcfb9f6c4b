#!/usr/bin/env node
import { Command } from "commander";

await new Command("repotutor").description("Turn a codebase into a code graph and training data.").parseAsync();
