// axe-core, run inside a page.

import axe from "axe-core";

/**
 * What it finds serious or critical, each with the first element at fault.
 * @param {import("playwright-core").Page} page
 */
export async function seriousViolations(page) {
  await page.evaluate(axe.source);
  /** @type {import("axe-core").Result[]} */
  const violations = await page.evaluate("axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}
