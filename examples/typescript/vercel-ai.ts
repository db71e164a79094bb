// A chat agent on the Vercel AI SDK, with a tool of its own. Each argument after the agent's id is one user message.
// Outside this checkout, import from '@repertoire/client'.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, stepCountIs, tool, type ModelMessage } from 'ai';
import { z } from 'zod';
import { Repertoire, compact } from '#libs/client';

const [agentId, ...userMessages] = process.argv.slice(2);
const { MODEL, OPENAI_BASE_URL: baseURL, OPENAI_API_KEY: apiKey } = process.env;
if (!agentId || !MODEL || !baseURL)
  throw new Error('Usage: MODEL=NAME OPENAI_BASE_URL=URL node vercel-ai.js AGENT MESSAGE...');

const model = createOpenAICompatible({ name: 'chat', baseURL, apiKey })(MODEL);
const tools = {
  clock: tool({ description: 'The time now.', inputSchema: z.object({}), execute: () => new Date().toISOString() }),
};
const run = new Repertoire().run(agentId);
let messages: ModelMessage[] = [];

for (const text of userMessages) {
  const turn = await run.turn(text);
  messages = [...compact(messages), turn.message];
  const request = turn.vercelAi.request({ system: 'You are a helpful colleague.', messages, tools });
  const result = await generateText({ model, stopWhen: stepCountIs(20), ...request });
  messages.push(...result.response.messages);
  console.log(result.text);
}
await run.end();
