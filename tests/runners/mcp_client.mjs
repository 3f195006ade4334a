// Calls each tool through the official SDK, which checks the replies against the tools' schemas.
import {Client} from '@modelcontextprotocol/client';
import {StdioClientTransport} from '@modelcontextprotocol/client/stdio';

const [command, revision, calls] = process.argv.slice(2);
const mode = revision === 'legacy' ? revision : {pin: revision};
const client = new Client({name: 'test', version: '1'}, {versionNegotiation: {mode}});
await client.connect(new StdioClientTransport({command, args: ['mcp'], env: process.env}));
const replies = {tools: (await client.listTools()).tools.map((tool) => tool.name)};
for (const [name, args] of Object.entries(JSON.parse(calls))) {
  replies[name] = await client.callTool({name, arguments: args});
}
await client.close();
console.log(JSON.stringify(replies));
