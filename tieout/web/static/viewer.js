"use strict";
// One page of a source, with marks on it. All places are in points on the page as it is shown.

const LEAST_ZOOM = 1; // pixels to a point: less is too small to read

class Viewer {
  // `sheetOf` gives a page's size and picture. `shapesOn` gives what is drawn over it.
  constructor(frame, sheetOf, shapesOn) {
    Object.assign(this, { frame, sheetOf, shapesOn, page: 0, zoom: 1, turns: 0, sheets: new Map() });
    new ResizeObserver(() => this.resize()).observe(frame);
  }

  static rectangle([x0, y0, x1, y1], attributes) {
    return svg("rect", { x: x0 - 2, y: y0 - 0.5, width: x1 - x0 + 4, height: y1 - y0 + 1, rx: 2, ...attributes });
  }

  async show(page) {
    this.page = page;
    if (!this.sheets.has(page)) this.sheets.set(page, this.sheetOf(page));
    const sheet = await this.sheets.get(page);
    if (page !== this.page) return;
    byId("page").value = page;
    this.pageCount = sheet.page_count || this.pageCount;
    byId("page-count").textContent = this.pageCount ? `of ${this.pageCount}` : "";
    byId("page-back").disabled = page <= 1;
    byId("page-on").disabled = page >= this.pageCount;
    if (sheet !== this.sheet) {
      this.sheet = sheet;
      this.shapes = svg("g");
      this.paper = sheet.picture && svg("svg", { role: "img", "aria-label": `Page ${page}` },
        svg("g", {}, svg("image", { href: sheet.picture, width: sheet.width, height: sheet.height, preserveAspectRatio: "none" }), this.shapes));
      this.frame.replaceChildren(this.paper || html("p", { class: "empty" }, sheet.failure));
      this.resize();
      this.frame.scrollTo(0, 0);
    }
    this.redraw();
  }

  redraw() {
    this.shapes?.replaceChildren(...this.shapesOn(this.page, this.sheet));
    this.centre();
  }

  // It moves only if the chosen mark is out of sight, so that the page keeps still while one steps through values.
  centre() {
    const [mark, frame] = [this.frame.querySelector(".chosen")?.getBoundingClientRect(), this.frame.getBoundingClientRect()];
    if (!mark) return;
    if (mark.top < frame.top + 30 || mark.bottom > frame.bottom - 30) this.frame.scrollTop += (mark.top + mark.bottom - frame.top - frame.bottom) / 2;
    if (mark.left < frame.left || mark.right > frame.right - 14) this.frame.scrollLeft += Math.min(mark.right - frame.right + 44, mark.left - frame.left - 8);
  }

  change({ zoom = 1, turns = 0 }) {
    this.zoom = Math.min(6, Math.max(0.3, this.zoom * zoom));
    this.turns += turns;
    this.resize();
  }

  resize() {
    if (!this.paper) return;
    const { width, height } = this.sheet;
    const turns = (this.sheet.turns + this.turns) % 4;
    const [across, down] = turns % 2 ? [height, width] : [width, height];
    const least = LEAST_ZOOM * Math.min(1, 620 / across);
    const scale = this.zoom * Math.max((this.frame.clientWidth - 28) / across, least);
    fill(this.paper, { viewBox: `0 0 ${across} ${down}`, width: across * scale, height: down * scale }, []);
    this.paper.firstChild.setAttribute("transform", `translate(${across / 2} ${down / 2}) rotate(${90 * turns}) translate(${-width / 2} ${-height / 2})`);
    this.centre();
  }
}
