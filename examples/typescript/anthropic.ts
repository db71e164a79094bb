// A chat agent on the Anthropic SDK. Each argument after the agent's id is one user message.
// Outside this checkout, import from '@repertoire/client'.
import Anthropic from '@anthropic-ai/sdk';
import { Repertoire, compact } from '#libs/client';

const [agentId, ...userMessages] = process.argv.slice(2);
const model = process.env.MODEL;
if (!agentId || !model) throw new Error('Usage: MODEL=NAME node anthropic.js AGENT MESSAGE...');

const anthropic = new Anthropic();
const run = new Repertoire().run(agentId);
let messages: Anthropic.MessageParam[] = [];

for (const text of userMessages) {
  const turn = await run.turn(text);
  messages = [...compact(messages), turn.message];
  for (;;) {
    const request = turn.anthropic.request({ system: 'You are a helpful colleague.', messages });
    const reply = await anthropic.messages.create({ model, max_tokens: 4096, ...request });
    messages.push({ role: 'assistant', content: reply.content });
    for (const block of reply.content) if (block.type === 'text') console.log(block.text);

    const results = await turn.anthropic.answer(reply);
    if (results.length === 0) break;
    messages.push({ role: 'user', content: results });
  }
}
await run.end();
