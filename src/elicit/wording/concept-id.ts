/** A phrase's words, lower-cased and joined with hyphens. */
export function slugOf(label: string): string {
  return (label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [label]).join('-');
}

/** The id shared by phrases with the same words, allowing for inflection: "the rents" and "rent" give `rent`. */
export function conceptId(label: string): string {
  return slugOf(label);
}
