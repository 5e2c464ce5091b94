/**
 * A LanguageModel that answers from `script(request, index)`: a value, which must fit the request's schema,
 * or a failure such as `{ status: 'truncated', why }`. `requests` keeps what it was asked.
 */
export function scriptedModel(script, name = 'scripted') {
  const requests = [];
  return {
    name,
    requests,
    async complete(request) {
      requests.push(request);
      const reply = await script(request, requests.length - 1);
      return 'status' in reply && 'why' in reply ? reply : { status: 'ok', value: request.schema.parse(reply) };
    },
  };
}

/** A reply to the model reader, with the lists that are not given left empty. */
export const readerReply = (lists = {}) => ({ motifs: [], links: [], values: [], positions: [], ...lists });

export function replyLink(quote, cause, sign, effect, rest = {}) {
  return { quote, cause, effect, sign, strength: 'unknown', effectKind: 'outcome', effectIs: 'neutral', ...rest };
}
