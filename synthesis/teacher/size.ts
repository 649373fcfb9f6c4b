// The teacher's tokenizer is not known, so sizes come from bytes. Code and English run at 3.5 to 5 bytes a token.

/** What a chat template adds around one message. */
const templateTokens = 256;

export function likelyTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

/** On the safe side, for fitting a window. */
export function cautiousTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}

/** A bound, for the budget: no token is shorter than a byte. */
export function mostTokens(prompt: string): number {
  return Buffer.byteLength(prompt) + templateTokens;
}

/** Ollama cuts a long prompt without a word. Only the count of tokens that it read gives this away. */
export async function wasTruncated(prompt: string, tokensRead: number): Promise<boolean> {
  // No window is this small: such a count is a placeholder, or a prompt that had no need of cutting.
  const smallestWindow = 1000;
  if (tokensRead < smallestWindow || tokensRead > likelyTokens(prompt) * 0.8) return false;
  const { countTokens } = await import("gpt-tokenizer");
  return tokensRead < countTokens(prompt, { disallowedSpecial: new Set() }) * 0.8;
}
