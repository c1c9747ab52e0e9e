// The least that an MCP server can do on the official SDK: a fixed token and one tool that echoes.
import http from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

const inputSchema = z.object({ text: z.string() });

function echoServer() {
  const server = new McpServer({ name: "baseline", version: "1" });
  server.registerTool("echo", { description: "Echo", inputSchema }, ({ text }) => ({
    content: [{ type: "text", text }],
  }));
  return server;
}

const handle = toNodeHandler(createMcpHandler(echoServer, { responseMode: "json" }));
http
  .createServer((request, response) =>
    request.headers.authorization === "Bearer test" ? handle(request, response) : response.writeHead(401).end(),
  )
  .listen(Number(process.argv[2]), "127.0.0.1");
