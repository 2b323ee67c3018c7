// Search, filters and sorting for the table of all papers, kept in the URL. The table is whole without this.
(() => {
  // Laying out thousands of rows on each key press is what would make searching slow.
  const FIRST_ROWS = 200;
  const COUNTS = ["citations", "s2", "openalex"];
  // Letters that Unicode does not split into a plain letter and an accent.
  const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };
  const DASHES = /[\p{Pd}\u2212]/gu;
  const form = document.getElementById("filters");
  const table = document.getElementById("papers");
  const more = document.getElementById("more");
  const headings = [...table.querySelectorAll("th[data-sort]")];
  const collator = new Intl.Collator("en", { sensitivity: "base", numeric: true });
  const plain = (text) =>
    text
      .replace(/[\p{Quotation_Mark}`´ʻʼ′″\u00ad]/gu, "")
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{M}/gu, "")
      .replace(/[ßæœøłđðþı]/g, (letter) => LETTERS[letter])
      .replace(DASHES, "");
  const count = (text) => (/^\d+$/.test(text) ? Number(text) : null);
  const tiers = [...form.elements.tier.options].map((option) => option.value);

  const papers = [...table.tBodies[0].rows].map((row) => {
    const [rank, , paper, venue, s2, openalex, top] = row.cells;
    const link = paper.querySelector("a");
    const findings = JSON.parse(row.dataset.findings).map(([id, message]) => ({ id, message, text: plain(message) }));
    const shown = plain([link.textContent, row.dataset.byline, venue.textContent, top.textContent].join(" "));
    return {
      row,
      link,
      findings,
      shown,
      text: [shown, ...findings.map((finding) => finding.text)].join(" "),
      rules: row.dataset.rules.split(" "),
      keys: {
        rank: count(rank.textContent),
        tier: tiers.indexOf(row.dataset.tier),
        title: link.textContent,
        venue: venue.textContent || null,
        citations: count(row.dataset.citations),
        s2: count(s2.textContent),
        openalex: count(openalex.textContent),
      },
    };
  });
  const asked = new URLSearchParams(location.search);
  let sort = "rank";
  let showsAll = asked.has("all");
  let ordered = papers;

  // A missing value sorts last in either direction.
  function order() {
    const key = sort.replace("-", "");
    const sign = sort.startsWith("-") ? -1 : 1;
    ordered = [...papers].sort((one, other) => {
      const [a, b] = [one.keys[key], other.keys[key]];
      if (a === null || b === null) return (a === null) - (b === null);
      return sign * (typeof a === "string" ? collator.compare(a, b) : a - b);
    });
    for (const heading of headings) {
      if (heading.dataset.sort === key) heading.setAttribute("aria-sort", sign < 0 ? "descending" : "ascending");
      else heading.removeAttribute("aria-sort");
    }
  }

  // A row that is listed for words that it does not show names the finding that has them.
  function withMatch({ row, link, findings, shown }, words) {
    row.querySelector(".match")?.remove();
    const hidden = words.filter((word) => !shown.includes(word));
    const has = (finding) => hidden.filter((word) => finding.text.includes(word)).length;
    if (hidden.length) {
      const { id, message } = findings.reduce((best, finding) => (has(finding) > has(best) ? finding : best));
      const match = Object.assign(document.createElement("small"), { className: "match" });
      const address = `${link.getAttribute("href")}#finding-${id}`;
      match.append("Matches: ", Object.assign(document.createElement("a"), { href: address, textContent: message }));
      row.lastElementChild.append(match);
    }
    return row;
  }

  function show(most = showsAll ? Infinity : FIRST_ROWS) {
    const { q, tier, batch, rule } = Object.fromEntries(new FormData(form));
    const words = plain(q.replace(DASHES, " ")).split(/\s+/);
    const matching = ordered.filter(
      ({ row, text, rules }) =>
        (!tier || row.dataset.tier === tier) &&
        (!batch || row.dataset.batch === batch) &&
        (!rule || rules.includes(rule)) &&
        words.every((word) => text.includes(word)),
    );
    table.tBodies[0].replaceChildren(...matching.slice(0, most).map((paper) => withMatch(paper, words)));
    more.hidden = matching.length <= most;
    document.getElementById("count").textContent =
      `${matching.length} of ${papers.length} papers` + (more.hidden ? "." : `. The first ${most} are shown.`);
  }

  function update() {
    show();
    const view = [...new FormData(form), ["sort", sort === "rank" ? "" : sort], ["all", showsAll ? "1" : ""]];
    const state = view.filter(([, value]) => value);
    history.replaceState(null, "", state.length ? `?${new URLSearchParams(state)}` : location.pathname);
  }

  for (const heading of headings) {
    const key = heading.dataset.sort;
    const [first, second] = COUNTS.includes(key) ? [`-${key}`, key] : [key, `-${key}`];
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: heading.textContent });
    button.addEventListener("click", () => {
      sort = sort === first ? second : first;
      order();
      update();
    });
    heading.replaceChildren(button);
  }

  for (const field of form.elements) {
    const value = asked.get(field.name) ?? "";
    // A filter that no paper meets must show none, and not all.
    if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(value));
    field.value = value;
  }
  if (headings.some((heading) => heading.dataset.sort === asked.get("sort")?.replace(/^-/, ""))) sort = asked.get("sort");
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => {
    showsAll = true;
    const { scrollX, scrollY } = window;
    update();
    // The button is gone, so the keyboard goes on from the first new row.
    table.tBodies[0].rows[FIRST_ROWS].querySelector("a").focus({ preventScroll: true });
    scrollTo(scrollX, scrollY);
  });
  addEventListener("beforeprint", () => show(Infinity));
  addEventListener("afterprint", () => show());
  form.hidden = false;
  order();
  show();
  table.classList.add("live");
})();
