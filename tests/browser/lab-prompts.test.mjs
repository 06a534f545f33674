// A link's settings are not claims, so the build cannot tell when they part from the sentence around
// them. Here each such link is followed, and the lab is held against the claims that speak of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { followLink, openLab } from "./lab-support.mjs";
import { openPage, realSite, wholeSite } from "./support.mjs";

// For each link, the expression of the claim that quotes a control or a read-out.
const prompts = {
  "01-integrators.html": {
    "orbit-lab?h=0.95": { h: "near.h", "lab.highest": "near.high" },
    "orbit-lab?h=1": { h: "edge.h" },
    "orbit-lab?h=1.05": { h: "past.h" },
    "orbit-lab?method=verlet&h=1": { h: "edge.h" },
  },
  "02-fixed-steps.html": {
    "clock-lab?blend=on": { "lab.oldest": "max(ages.age)", "lab.youngest": "max(ages.age)" },
    "clock-lab?display=uneven": { "lab.oldest": "max(ages.age)", "lab.youngest": "max(ages.age)" },
    "clock-lab?display=slow&limit=3": { limit: "overload.limit", "lab.steps": "overload.steps" },
    "bounce-lab?dt=0.125": { dt: "short.dt", "rally.fix": "short.fix" },
    "bounce-lab?e=0.5": { e: "restless.e" },
  },
  "03-tunnelling.html": {
    "plate?speed=12": { speed: "speeds.speed[3]", rate: "speeds.measured[3]" },
    "plate?speed=12&rule=toi": { speed: "speeds.speed[3]" },
    "plate?speed=12&rule=substeps&substeps=2": {
      speed: "speeds.speed[3]",
      substeps: "sweeps.needed[speed==speeds.speed[3]]",
    },
    "plate?speed=20&rule=substeps&substeps=3": { speed: "V", substeps: "sweeps.needed[speed==V]" },
    "plate?speed=30&rule=substeps&substeps=4": { speed: "sweeps.speed[-1]", substeps: "sweeps.needed[-1]" },
    "plate?speed=3": { speed: "speeds.speed[0]", rate: "speeds.measured[0]" },
    "plate?speed=9": { speed: "min(sweeps.speed[discrete<1])", rate: "max(sweeps.discrete[discrete<1])" },
    "plate?speed=30": { speed: "speeds.speed[-1]", rate: "speeds.measured[-1]" },
    "plate?rule=discrete": { rate: "rules.measured[0]" },
    "plate?rule=toi": { rate: "rules.measured[2]" },
    "plate?rule=substeps&substeps=1": { rate: "split.measured[0]" },
    "plate?rule=substeps&substeps=2": { rate: "split.measured[1]" },
    "plate?rule=substeps&substeps=3": { rate: "min(split.measured[n>=3])" },
    "plate?rule=substeps&substeps=8": { substeps: "max(split.n)" },
  },
  "04-constraints.html": {
    "stack?start=cold": { "lab.depth": "sags.by_sweeps[0]" },
    "stack?start=cold&sweeps=8": { sweeps: "work", "lab.depth": "spent.sweeps" },
    "stack?start=cold&substeps=8": { substeps: "work", "lab.depth": "spent.substeps" },
    "stack?sweeps=8": { sweeps: "work" },
    "stack?substeps=8": { substeps: "work", "lab.swing": "swing.cut" },
    "stack?ratio=4.8": { ratio: "below" },
    "stack?ratio=5.2": { ratio: "above", "lab.swing": "swing.above" },
    "stack?ratio=10.4&sweeps=2": {
      ratio: "slow.ratio",
      sweeps: "slow.sweeps",
      "lab.growth": "slow.growth",
      "lab.swing": "slow.swing",
    },
    "stack?bias=0": { sweeps: "unbiased.sweeps", "lab.depth": "unbiased.sag" },
  },
};

const decimals = (text) => text.match(/\.(\d+)/)?.[1].length ?? 0;

async function holdAgainstClaim(page, lab, name, expression) {
  const claim = page.locator(`.claim[data-expression="${expression}"]`).first();
  const control = lab.root.locator(`input[data-name="${name}"]`);
  if (await control.count()) {
    const computed = Number.parseFloat(await claim.getAttribute("data-value"));
    assert.equal(Number(await control.inputValue()), computed, expression);
  } else {
    const written = await claim.textContent();
    const shown = Number.parseFloat(await lab.value(name)).toFixed(decimals(written));
    assert.equal(Number(shown), Number.parseFloat(written), expression);
  }
}

for (const [file, links] of Object.entries(prompts)) {
  for (const edition of wholeSite ? ["", "zh/"] : [""]) {
    test(`the labs of ${edition}${file} show what its prompts say`, async (t) => {
      const { page, problems } = await openPage(t, realSite(), edition + file, { reducedMotion: "reduce" });
      for (const [target, quoted] of Object.entries(links)) {
        const lab = await openLab(page, target.split("?")[0]);
        const link = page.locator(`a[href$="#${target}"]`).first();
        assert.equal(await link.count(), 1, `no link to ${target}`);
        await followLink(lab, link);
        for (const [name, expression] of Object.entries(quoted))
          await holdAgainstClaim(page, lab, name, expression);
      }
      assert.deepEqual(problems, []);
    });
  }
}
