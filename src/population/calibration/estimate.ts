/** A number that is known only roughly. */
export interface Estimate {
  mean: number;
  variance: number;
}

/** How much doubt in the log odds flattens the logistic curve (MacKay 1992). */
export function damping(variance: number): number {
  return 1 / Math.sqrt(1 + (Math.PI * variance) / 8);
}

export function productVariance(a: Estimate, b: Estimate): number {
  return a.variance * (b.variance + b.mean * b.mean) + b.variance * a.mean * a.mean;
}
