export const STYLES = `
body { font: 15px/1.5 system-ui, "Segoe UI", Helvetica, Arial, sans-serif; color: #1f2933; max-width: 900px; margin: 32px auto; padding: 0 20px; }
h1 { font-size: 26px; margin: 0 0 4px; line-height: 1.2; }
h2 { font-size: 18px; margin: 28px 0 8px; padding-top: 14px; border-top: 1px solid #e4e7eb; }
p { margin: 6px 0; }
svg { max-width: 100%; height: auto; display: block; margin: 10px 0; }
.note { color: #52606d; font-size: 13px; }
.headline { font-size: 18px; }
.warning { background: #fff4d6; border-left: 3px solid #c99a2e; padding: 6px 10px; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: 6px 12px 6px 0; border-bottom: 1px solid #e4e7eb; }
.number { font-variant-numeric: tabular-nums; font-weight: 600; white-space: nowrap; }
blockquote { margin: 4px 0; padding-left: 10px; border-left: 2px solid #cbd2d9; color: #3e4c59; font-size: 14px; overflow-wrap: anywhere; }
tr, svg { break-inside: avoid; }
`;
