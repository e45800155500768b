// Searches and sorts a list of books across all its pages. Without this script the pages link to one another.
"use strict";

const ROWS_A_STEP = 120;
const FIELDS = ["address", "name", "byline", "cover", "title", "author", "status", "words", "rating", "year", "read", "added", "favorite", "shelves"];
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
  const known = rows.filter(row => row[key] !== null);
  known.sort((a, b) => (isReversed ? compare(b[key], a[key]) : compare(a[key], b[key])));
  return known.concat(rows.filter(row => row[key] === null));
}

// The index comes as scripts, which a page may load even from file://.
async function loadBooks({ root, parts, shelf }) {
  window.shelfieBooks = [];
  await Promise.all(Array.from({ length: Number(parts) }, (_, index) => new Promise((onload, onerror) => {
    const src = `${root}assets/shelfie-books-${index + 1}.js`;
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  })));
  const books = window.shelfieBooks.flat().map(values => Object.fromEntries(FIELDS.map((name, index) => [name, values[index]])));
  return books.filter(book => !shelf || book.shelves.includes(shelf));
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The same markup as the pages' own.
function item(book, root) {
  const cover = book.cover ? element("img", { src: root + book.cover, alt: "", loading: "lazy" }) : element("span", { className: "drawn", ariaHidden: "true" });
  if (!book.cover) {
    Object.assign(cover.dataset, { title: book.name, author: book.byline ?? "" });
    cover.style.setProperty("--hue", new TextEncoder().encode(book.name).reduce((hue, byte) => (hue * 31 + byte) % 359, 0));
  }
  const link = element("a", { href: `${root}books/${book.address}.html` },
    element("span", { className: "cover" }, cover), element("span", { className: "title", dir: "auto" }, book.name), " ",
    element("span", { className: "author", dir: "auto" }, book.byline ?? ""));
  if (book.rating) {
    link.append(element("span", { className: "stars", ariaLabel: `${book.rating} of 5 stars` }));
    link.lastChild.setAttribute("role", "img");
    link.lastChild.style.setProperty("--rating", book.rating);
  }
  return element("li", {}, link);
}

class BookList {
  constructor(section) {
    this.source = section.dataset;
    this.list = section.querySelector(".books");
    this.count = section.querySelector(".count");
    this.nothing = section.querySelector(".nothing");
    this.more = section.querySelector(".more");
    this.pager = section.querySelector(".pager");
    this.search = document.querySelector(".search input");
    this.controls = section.querySelector(".controls");
    this.isReversed = false;
    this.ownRows = [...this.list.children];
    this.total = this.count.textContent;
    this.matches = null;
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
    search.form.addEventListener("submit", async event => {
      event.preventDefault();
      await this.update();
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

  // The index is loaded only once it is needed. Until then, and with nothing asked, the page shows its own books.
  async update(shown = ROWS_A_STEP) {
    const { status, sort, reverse } = this.controls;
    const isAsked = () => Boolean(fold(this.search.value).trim() || status.value || sort.value || this.isReversed);
    const books = isAsked() ? await (this.books ??= loadBooks(this.source)) : null;
    const words = fold(this.search.value).split(" ").filter(Boolean);
    const hasStatus = book => !status.value || (status.value === "favorite" ? book.favorite : book.status === status.value);
    const hasWords = book => {
      book.text ??= fold(`${book.name} ${book.byline ?? ""} ${book.words}`);
      return words.every(word => book.text.includes(word));
    };
    this.matches = books && isAsked() ? sorted(books.filter(book => hasStatus(book) && hasWords(book)), sort.value, this.isReversed) : null;

    document.querySelector(".lead").hidden = words.length > 0;
    reverse.setAttribute("aria-pressed", this.isReversed);
    this.count.textContent = words.length || status.value ? `${this.matches.length.toLocaleString("en")} of ${this.total}` : this.total;
    this.nothing.hidden = this.matches?.length !== 0;
    this.pager?.toggleAttribute("hidden", this.matches !== null);
    this.list.replaceChildren(...(this.matches ? [] : this.ownRows));
    this.showMore(shown);
  }

  // Returns the first of the rows that it adds.
  showMore(count = ROWS_A_STEP) {
    const start = this.list.children.length;
    const rows = (this.matches ?? []).slice(start, start + count).map(book => item(book, this.source.root));
    this.list.append(...rows);
    this.more.hidden = start + count >= (this.matches?.length ?? 0);
    this.remember();
    return rows[0];
  }

  handleKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const row = event.target.closest("#books .books li");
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
