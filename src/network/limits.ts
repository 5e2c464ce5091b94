/** The most concepts that one agent may have. */
export const MAX_CONCEPTS = 2000;
