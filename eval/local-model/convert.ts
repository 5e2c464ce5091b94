import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { type Tensor, tagged, writeGguf } from './gguf.js';

export const SOURCE_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];

const GGUF_NAMES: Record<string, string> = {
  embed_tokens: 'token_embd',
  norm: 'output_norm',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  q_proj: 'attn_q',
  k_proj: 'attn_k',
  v_proj: 'attn_v',
  o_proj: 'attn_output',
  gate_proj: 'ffn_gate',
  up_proj: 'ffn_up',
  down_proj: 'ffn_down',
};
const TOKEN_TYPES = { normal: 1, control: 3 };

type Config = Record<string, number>;
type Stored = { dtype: string; shape: number[]; data_offsets: [number, number] };
type Tokenizer = { model: { vocab: Record<string, number>; merges: string[] }; added_tokens: { id: number }[] };

function metadataOf(config: Config, tokenizer: Tokenizer, chatTemplate: string): Record<string, Buffer> {
  const tokens: string[] = [];
  for (const [token, id] of Object.entries(tokenizer.model.vocab)) tokens[id] = token;
  const special = new Set(tokenizer.added_tokens.map(({ id }) => id));
  return {
    'general.architecture': tagged.text('llama'),
    'llama.block_count': tagged.count(config.num_hidden_layers),
    'llama.context_length': tagged.count(config.max_position_embeddings),
    'llama.embedding_length': tagged.count(config.hidden_size),
    'llama.feed_forward_length': tagged.count(config.intermediate_size),
    'llama.attention.head_count': tagged.count(config.num_attention_heads),
    'llama.attention.head_count_kv': tagged.count(config.num_key_value_heads),
    'llama.attention.layer_norm_rms_epsilon': tagged.real(config.rms_norm_eps),
    'llama.rope.freq_base': tagged.real(config.rope_theta),
    'tokenizer.ggml.model': tagged.text('gpt2'),
    'tokenizer.ggml.pre': tagged.text('smollm'),
    'tokenizer.ggml.tokens': tagged.texts(tokens),
    'tokenizer.ggml.token_type': tagged.integers(
      tokens.map((_, id) => TOKEN_TYPES[special.has(id) ? 'control' : 'normal']),
    ),
    'tokenizer.ggml.merges': tagged.texts(tokenizer.model.merges),
    'tokenizer.ggml.bos_token_id': tagged.count(config.bos_token_id),
    'tokenizer.ggml.eos_token_id': tagged.count(config.eos_token_id),
    'tokenizer.ggml.add_bos_token': tagged.flag(false),
    'tokenizer.chat_template': tagged.text(chatTemplate),
  };
}

/** Transformers rotates row i of a head with row i + half; llama.cpp rotates neighbouring rows. */
function interleaveHalves(data: Buffer, rows: number, headRows: number): Buffer {
  const width = data.length / rows;
  const result = Buffer.alloc(data.length);
  for (let row = 0; row < rows; row++) {
    const within = row % headRows;
    const from = row - within + (within >> 1) + ((within & 1) * headRows) / 2;
    data.copy(result, row * width, from * width, (from + 1) * width);
  }
  return result;
}

/** A bfloat16 is the upper half of a float32. */
function widen(data: Buffer): Buffer {
  const words = Uint32Array.from({ length: data.length / 2 }, (_, index) => data.readUInt16LE(2 * index) << 16);
  return Buffer.from(words.buffer);
}

/** Converts a SmolLM2 checkpoint. conda-forge's llama.cpp has no converter, and llama.cpp's own needs PyTorch. */
export function convertToGguf(folder: string, target: string): void {
  const json = <Value>(name: string): Value => JSON.parse(readFileSync(join(folder, name), 'utf8'));
  const config = json<Config>('config.json');
  const file = openSync(join(folder, 'model.safetensors'), 'r');
  const bytes = (start: number, end: number): Buffer => {
    const data = Buffer.alloc(end - start);
    if (readSync(file, data, 0, data.length, start) < data.length)
      throw new Error(`${folder}: the weights are cut short`);
    return data;
  };
  const dataStart = 8 + Number(bytes(0, 8).readBigUInt64LE());
  const { __metadata__, ...index }: Record<string, Stored> = JSON.parse(bytes(8, dataStart).toString());
  const tensors = Object.entries(index).map(([name, { dtype, shape, data_offsets: offsets }]): Tensor => {
    const part = GGUF_NAMES[name.split('.').at(-2) ?? ''];
    if (!part || dtype !== 'BF16') throw new Error(`${folder}: cannot convert ${name} (${dtype})`);
    const layer = /layers\.(\d+)/.exec(name)?.[1];
    const read = (): Buffer => {
      const data = bytes(dataStart + offsets[0], dataStart + offsets[1]);
      if (shape.length === 1) return widen(data);
      const headRows = config.hidden_size / config.num_attention_heads;
      return part === 'attn_q' || part === 'attn_k' ? interleaveHalves(data, shape[0], headRows) : data;
    };
    return {
      name: `${layer ? `blk.${layer}.` : ''}${part}.weight`,
      shape,
      type: shape.length === 1 ? 'F32' : 'BF16',
      read,
    };
  });
  const template = json<{ chat_template: string }>('tokenizer_config.json').chat_template;
  writeGguf(target, metadataOf(config, json('tokenizer.json'), template), tensors);
  closeSync(file);
}
