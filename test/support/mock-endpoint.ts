import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** A 200 reply. `content` that is not text is sent as JSON. */
export function completion(content, { finish = 'stop', refusal = null, usage = [100, 20], headers = {} } = {}) {
  const text = typeof content === 'string' || content === null ? content : JSON.stringify(content);
  const choices = [{ index: 0, message: { role: 'assistant', content: text, refusal }, finish_reason: finish }];
  const counts = usage && { prompt_tokens: usage[0], completion_tokens: usage[1] };
  return { status: 200, headers, body: { object: 'chat.completion', choices, usage: counts } };
}

/** An error in OpenAI's form. It asks for no wait, so that retries keep tests quick. */
export function failure(status, message, fields = {}, headers = { 'retry-after': '0' }) {
  return { status, headers, body: { error: { message, ...fields } } };
}

export const truncation = () => completion('{"links": [{"quo', { finish: 'length' });
export const refusal = () => completion(null, { refusal: 'I cannot help with that.' });
export const outOfQuota = () => failure(429, 'You are over your quota.', { code: 'insufficient_quota' });
/** Never answers. */
export const hang = () => new Promise(() => {});
/** Sends the headers and part of a body, then nothing. */
export const stall = () => ({ stall: true });
export const dropConnection = () => ({ drop: true });

/**
 * An OpenAI-compatible server on loopback, closed when the test ends.
 * `respond({ user, body, headers }, index)` answers each call but the probe; `screen(body)` may answer any first.
 * `requests` has all that arrived, and `calls` all but the probes.
 */
export async function mockEndpoint(respond, { screen = (_body) => undefined } = {}) {
  const mock = { baseUrl: '', requests: [], calls: [], mostAtOnce: 0, close };
  let open = 0;
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const seen = { path: request.url, headers: request.headers, body, user: body.messages.at(-1).content };
    const isProbe = body.messages[0].content.startsWith('This is a connection check.');
    mock.requests.push(seen);
    if (!isProbe) mock.calls.push(seen);
    mock.mostAtOnce = Math.max(mock.mostAtOnce, ++open);
    const probed = () => completion({ ok: true }, { usage: [10, 5] });
    const reply = await (screen(body) ?? (isProbe ? probed() : respond(seen, mock.calls.length - 1)));
    open--;
    if (reply.drop) return request.socket.destroy();
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers });
    if (reply.stall) response.write('{"choices"');
    else response.end(JSON.stringify(reply.body));
  });
  async function close() {
    if (!server.listening) return;
    server.close();
    server.closeAllConnections();
    await once(server, 'close');
  }
  await once(server.listen(0, '127.0.0.1'), 'listening');
  mock.baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  onTestFinished(close);
  return mock;
}
