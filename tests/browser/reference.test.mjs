// The pages that Doxygen writes differ from version to version, and must work with each.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildBook, openPage } from "./support.mjs";

const files = {
  "book.toml": 'title = "Guide"\n[api]\nsources = ["src"]\n',
  "chapters/one.md": "# One\n",
  "src/lib.hpp": `namespace lib {
/// Ticks.
struct Clock {
  /// Goes on.
  void advance();
};
}
`,
};

for (const [look, environment] of [["the site's", {}], ["Doxygen's own", { GALLEY_DOXYGEN_AWESOME: "/nowhere" }]]) {
  test(`in ${look} look, the reference has navigation and search, and all that it links`, async (t) => {
    const { page, problems } = await openPage(t, buildBook(files, environment), "api/index.html");
    assert.equal(await page.locator("link[href*=awesome]").count(), environment.GALLEY_DOXYGEN_AWESOME ? 0 : 1);

    await page.locator("#top").getByRole("link", { name: "Classes", exact: true }).click();
    await page.getByRole("link", { name: "Clock", exact: true }).click();
    await page.getByText("Goes on.").first().waitFor();

    await page.getByLabel("Search").pressSequentially("adv");
    // Older versions show the results in a frame.
    const frame = await page.locator("iframe#MSearchResults").count();
    const results = frame ? page.frameLocator("iframe#MSearchResults") : page.locator("#MSearchResultsWindow");
    await results.getByRole("link", { name: "advance" }).waitFor();
    assert.deepEqual(problems, []);

    await results.getByRole("link", { name: "advance" }).click();
    await page.waitForURL(/struct.*#/);

    await page.getByRole("link", { name: "Guide" }).click();
    await page.waitForURL(/_book\/index\.html$/);
  });
}
