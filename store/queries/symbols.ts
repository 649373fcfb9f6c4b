/** A Cypher expression for which of Class, Function and Variable a symbol is. */
export function symbolLabel(symbol: string): string {
  return `CASE WHEN ${symbol}:Class THEN 'Class' WHEN ${symbol}:Function THEN 'Function' ELSE 'Variable' END`;
}
