// Searches and sorts the list of books. Without this script a page lists them all.
"use strict";

const ROWS_A_STEP = 240;
const TEXT_SORTS = ["title", "author"];
const PLAIN_LETTERS = { æ: "ae", œ: "oe", ø: "o", đ: "d", ð: "d", ł: "l", þ: "th", ı: "i", ß: "ss" };

// Lower-case words without accents or apostrophes, so that "bronte" finds "Brontë".
function fold(text) {
  return text.normalize("NFKD").toLowerCase()
    .replace(/[\u0300-\u036f'’]/g, "")
    .replace(/[æœøđðłþıß]/g, letter => PLAIN_LETTERS[letter])
    .replace(/(?<=\p{N})-(?=\p{N})/gu, "")
    .replace(/[^\p{L}\p{N}\p{M}+#]+/gu, " ");
}

// Text runs from A and numbers from the highest. Books without the value come last either way.
function sorted(rows, key, isReversed) {
  if (!key) return isReversed ? rows.slice().reverse() : rows;
  const compare = TEXT_SORTS.includes(key) ? new Intl.Collator(undefined, { numeric: true }).compare : (a, b) => b - a;
  const known = rows.filter(row => key in row.dataset).map(row => [row.dataset[key], row]);
  known.sort(([a], [b]) => (isReversed ? compare(b, a) : compare(a, b)));
  return known.map(([, row]) => row).concat(rows.filter(row => !(key in row.dataset)));
}

class BookList {
  constructor(section) {
    this.list = section.querySelector(".books");
    this.count = section.querySelector(".count");
    this.nothing = section.querySelector(".nothing");
    this.more = section.querySelector(".more");
    this.search = document.querySelector(".search input");
    this.controls = section.querySelector(".controls");
    this.isReversed = false;
    this.texts = new Map();

    const rest = document.createElement("template");
    rest.innerHTML = document.getElementById("rest")?.textContent ?? "";
    this.rows = [...this.list.children, ...rest.content.querySelectorAll("li")];
  }

  start() {
    const { search, controls, more } = this;
    search.form.hidden = controls.hidden = false;
    search.addEventListener("input", () => this.update());
    controls.addEventListener("change", () => this.update());
    controls.reverse.addEventListener("click", () => {
      this.isReversed = !this.isReversed;
      this.update();
    });
    search.form.addEventListener("submit", event => {
      event.preventDefault();
      this.list.querySelector("a")?.focus();
    });
    more.addEventListener("click", () => this.showMore()?.querySelector("a").focus());
    document.addEventListener("keydown", event => this.handleKey(event));
    this.restore();
  }

  // The address holds the state, so a search can be linked to and Back returns to it.
  restore() {
    const state = new URLSearchParams(location.search);
    this.search.value = state.get("q") ?? "";
    for (const name of ["status", "sort"]) {
      this.controls[name].value = state.get(name) ?? "";
      if (this.controls[name].selectedIndex < 0) this.controls[name].value = "";
    }
    this.isReversed = state.has("reverse");
    this.update(history.state?.shown);
  }

  remember() {
    const { status, sort } = this.controls;
    const values = { q: this.search.value, status: status.value, sort: sort.value, reverse: this.isReversed ? "1" : "" };
    const address = new URL(location);
    address.search = new URLSearchParams(Object.entries(values).filter(([, value]) => value));
    history.replaceState({ shown: this.list.children.length }, "", address);
  }

  text(row) {
    if (!this.texts.has(row)) this.texts.set(row, fold(`${row.textContent} ${row.dataset.words ?? ""}`));
    return this.texts.get(row);
  }

  update(shown = ROWS_A_STEP) {
    const words = fold(this.search.value).split(" ").filter(Boolean);
    const status = this.controls.status.value;
    const hasStatus = row => !status || (status === "favorite" ? row.dataset.favorite : row.dataset.status === status);
    const matches = this.rows.filter(row => hasStatus(row) && words.every(word => this.text(row).includes(word)));
    this.matches = sorted(matches, this.controls.sort.value, this.isReversed);

    document.getElementById("shelves")?.toggleAttribute("hidden", words.length > 0);
    this.controls.reverse.setAttribute("aria-pressed", this.isReversed);
    const total = this.rows.length.toLocaleString();
    this.count.textContent = words.length || status ? `${matches.length.toLocaleString()} of ${total}` : total;
    this.nothing.hidden = matches.length > 0;
    this.list.replaceChildren();
    this.showMore(shown);
  }

  // Returns the first of the rows that it adds.
  showMore(count = ROWS_A_STEP) {
    const start = this.list.children.length;
    const rows = this.matches.slice(start, start + count);
    for (const row of rows) this.list.append(row);
    this.more.hidden = start + count >= this.matches.length;
    this.remember();
    return rows[0];
  }

  handleKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const row = event.target.closest(".books li");
    if (event.key === "/" && event.target !== this.search) {
      this.search.focus();
      this.search.select();
    } else if (event.key === "Escape" && this.search.value) {
      this.search.value = "";
      this.search.focus();
      this.update();
    } else if (row && event.key.startsWith("Arrow")) {
      const columns = getComputedStyle(this.list).gridTemplateColumns.split(" ").length;
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
      const index = [...this.list.children].indexOf(row) + step;
      if (index >= this.list.children.length) this.showMore();
      this.list.children[index]?.querySelector("a").focus();
    } else {
      return;
    }
    event.preventDefault();
  }
}

const section = document.getElementById("books");
if (section) new BookList(section).start();
