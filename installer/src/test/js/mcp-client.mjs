// Lets a Java test drive the official MCP client: one JSON request a line in, one JSON reply out.
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const client = new Client({ name: "test", version: "1" });
await client.connect(
  new StdioClientTransport({ command: process.argv[2], args: ["mcp"], env: process.env }),
);

async function call({ name, input, cancelAtProgress }) {
  const cancel = new AbortController();
  const progress = [];
  const onprogress = ({ message }) => {
    progress.push(message);
    if (cancelAtProgress && message.includes(cancelAtProgress)) cancel.abort();
  };
  const options = { signal: cancel.signal, onprogress };
  const result = await client
    .callTool({ name, arguments: input }, undefined, options)
    .catch((error) => ({ thrown: String(error) }));
  return { ...result, progress };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify(request.name ? await call(request) : await client.listTools()));
}
await client.close();
